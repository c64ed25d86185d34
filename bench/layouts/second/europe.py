"""Statements from Europe."""

from bench.layouts.sheet import Sheet


def gb_building_society_margin() -> Sheet:
    """The year above dates that have none, and the account's details in a margin beside the rows."""
    s = Sheet("gb", "Wessex Vale Building Society", "Ms Carys Hopwood", "2023-12-10 2024-01-09", "blue")
    account = s.open("worded", "18822073", 30, "2410.66")
    s.footer = "{bank}, Vale House, Swindon SN38 9NW|{page} of {pages}"
    s.masthead("#Your Current Account statement")
    s.write("{holder}~{address}")
    s.write("#Transactions")
    s.write(
        """Statement date|{end}~Statement no|88~Sort code|07-99-16~Account no|{number}~~*Start balance|{opening:£#}
        *End balance|{closing:£#}~~Average credit balance|{average:£#}~Average debit balance|£0.00~
        *Receiving an international payment?~BIC|WSXVGB21~~Your arranged overdraft limit is £750.00""",
        "tint aside 7.5",
        x=380,
    )
    s.table("Date|Description|£Out|£In|£Balance", "38 * 50r 50r 55r", "band ruled", width=370)
    s.row("2023|Balance from statement 87 dated {eve:dd/MM/yyyy}|||{opening}")
    for year in 2023, 2024:
        s.row("2024" if year == 2024 else "")
        s.rows("{once:dd MMM}|{text}|{debit}|{credit}|{eod}", [row for row in account.rows if row.day.year == year])
    s.write("{terms}", width=370)
    return s


def ie_app_bank_pending() -> Sheet:
    """A balance summary by product, and pending and reverted payments that are not part of the balance."""
    s = Sheet("ie", "Voltpay Bank UAB", "AOIFE DONNELLAN", "2024-07-01 2024-07-31", dates="MMM d, yyyy")
    s.open("app", "IE29VOLT99036044188220", 28, "1264.30")
    s.footer = "Report lost or stolen card +370 5 555 3608. Get help directly in app.|Page {page} of {pages}"
    s.masthead("#EUR Statement~Generated on the {issued}")
    s.write("#{holder}~{address}", width=260)
    s.write("IBAN|{number}~BIC|VOLTIE23", x=320, tab=35)
    s.write("#Balance summary")
    s.table("Product|Opening balance|Money out|Money in|Closing balance", "* 85 75 75 80r", "ruled roomy")
    figures = "|{opening:€#}|{debits:€#}|{credits:€#}|{closing:€#}"
    s.row("Account (Current Account)" + figures, "*Total" + figures)
    s.write(
        "The balance on your statement might differ from the balance shown in your app. The statement balance only "
        "reflects completed transactions.",
        "6.5",
    )
    s.write("#Pending from {start:MMMM d, yyyy} to {end:MMMM d, yyyy}")
    s.table("Start date|Description|Money out|Money in", "85 * 75 155", "ruled", "{end}|Harbour Hotel|€120.00")
    s.write("#Account transactions from {start:MMMM d, yyyy} to {end:MMMM d, yyyy}")
    s.table("Date|Description|Money out|Money in|Balance", "85 * 75 75 80r", "ruled")
    s.rows("{day}|{text}|{debit:€#}|{credit:€#}|{balance:€#}")
    s.write("#Reverted from {start:MMMM d, yyyy} to {end:MMMM d, yyyy}")
    s.table("Start date|Description|Money out|Money in", "85 * 75 155", "ruled", "Jul 12, 2024|City Scooters|€1.00")
    return s


def de_direktbank_valuta_below() -> Sheet:
    """The value date under the booking date, one signed amount, and the balances in a box at the top."""
    s = Sheet("de", "Mainufer Direktbank AG", "Tobias Rehbein", "2024-10-01 2024-10-31", "orange 9")
    s.open("giro", "DE12 5009 9917 5441 8822 07", 26, "4418.90")
    s.running_head = "*Girokonto Nummer 5441882207~Kontoauszug {end:MMMM yyyy}"
    s.footer = "{bank} · Sitz: Frankfurt am Main · HRB 7555 · USt-IdNr. DE 114 555 103|Seite {page} von {pages}"
    s.masthead()
    s.write("Herrn~{holder}~{address}", width=250)
    s.write(
        """Datum|{end}~Auszugsnummer|10~Eingeräumte Kontoüberziehung|3.000,00 Euro~Alter Saldo|{opening} Euro
        *Neuer Saldo|{closing} Euro~IBAN|{number}""",
        "ruled",
        x=290,
    )
    s.write("#Girokonto Nummer 5441882207~#Kontoauszug {end:MMMM yyyy}")
    s.table("Buchung~Valuta|Buchung / Verwendungszweck|Betrag (EUR)", "75 * 80r", "ruled")
    s.rows("{day}~{later}|{text}|{amount}")
    s.row("*|Neuer Saldo|{closing}")
    s.write(
        "*Kunden-Information~Vorliegender Freistellungsauftrag|1.000,00~Bisher verbrauchter Betrag|212,40", width=330
    )
    s.write("{terms}", "8")
    return s


def nl_af_bij_column() -> Sheet:
    """Newest first, with unsigned amounts and the words Af and Bij in a column of their own."""
    s = Sheet("nl", "Domstad Bank N.V.", "Mw F. van Rijswijk", "2024-03-01 2024-03-31", "orange")
    s.open("betaal", "NL20 DOMB 0004 4188 22", 27, "2207.18")
    s.footer = "{terms}|Pagina {page}/{pages}"
    s.masthead("#Afschrift Betaalrekening")
    s.write("{holder}~{address}", width=230)
    s.write("*Periode~{start} t/m {end}~*Beginsaldo~€ {opening}~*Eindsaldo~€ {closing}", x=250, width=130)
    s.write("*Rekeningnummer~{number}~*Totaal bij~€ {credits}~*Totaal af~€ {debits}", x=390)
    s.table("Geboekt op|Naam / Omschrijving / Mededelingen|Type|Bedrag (EUR)|Af/Bij", "62 * 85 70r 36", "ruled newest")
    s.rows("{day}|{text}|{code}|{amount:#|Bij;#|Af}")
    return s


def ch_kontoauszug_apostrophes() -> Sheet:
    """Apostrophes between thousands, the value date between the amounts and the balance, and a turnover row."""
    s = Sheet("ch", "Limmattaler Kantonsbank", "Corinne Aebischer", "2024-11-01 2024-11-30", "red 8.5")
    s.open("privat", "CH93 0099 9020 4418 8220 7", 28, "14822.35")
    s.footer = "Formular ohne Unterschrift|Seite {page}/{pages}"
    s.masthead("Postfach, 8010 Zürich~Tel. 0844 555 823")
    s.write("*Privatkonto CHF~IBAN {number}~Kunden-Nr. 230-441882", width=260)
    s.write("Frau~{holder}~{address}", x=320)
    s.write("#Kontoauszug~{start} - {end} / Monatlich~Erstellt am {issued:d. MMMM yyyy}", width=240)
    s.write(
        """*Ihr Konto auf einen Blick~Anfangssaldo|{opening}~Total Gutschriften|{credits}~Total Belastungen|{debits}
        *Schlusssaldo|{closing}""",
        "tint",
        x=320,
    )
    s.table("Datum|Informationen|Belastungen|Gutschriften|Valuta|Kontostand", "48 * 70r 70r 55r 72r", "ruled")
    s.row("*{start:dd.MM.yy}|Anfangssaldo||||{opening}")
    s.rows("{day:dd.MM.yy}|{text}|{debit}|{credit}|{later:dd.MM.yy}|{balance}")
    s.row("*|Umsatztotal|{debits}|{credits}", "*{end:dd.MM.yy}|Schlusssaldo||||{closing}")
    s.write("{terms}")
    return s


def pt_extrato_combinado() -> Sheet:
    """Dates written month.day, spaces between thousands, and a summary of assets and loans first."""
    s = Sheet("pt", "Banco Lusitano do Mondego", "RUI MANUEL FONSECA", "2024-10-01 2024-10-31", "purple")
    s.open("ordem", "45441882207", 49, "5120.84")
    s.running_head, s.footer = (
        "EXT. N. 2024/010|CONTA: {number}",
        "{bank}, S.A. Capital Social 3 000 000 000 Euros|PAG: {page:05}",
    )
    s.masthead("#EXTRATO COMBINADO~N. 2024/010")
    s.write("CONTA: {number}~MOEDA BASE: EUR", width=240)
    s.write("{holder}~{address}", x=300)
    s.table("RESUMO DAS CONTAS|SALDOS CREDORES|SALDOS DEVEDORES", "* 110r 110r", "band", "DEPOSITOS A ORDEM|{closing}")
    s.row("DEPOSITOS A PRAZO|10 000.00", "CREDITO HABITACAO||84 212.55")
    s.write("*CONTA SIMPLES N. {number}|EXTRATO DE {start} A {end}")
    s.table(
        "DATA~LANC.|DATA~VALOR|DESCRITIVO|DEBITO|CREDITO|SALDO",
        "36r 40r * 70r 70r 75r",
        "band",
        "||SALDO INICIAL|||{opening}",
    )
    carry = "||A TRANSPORTAR|||{running}", "||TRANSPORTE|||{running}"
    s.rows("{day:M.dd}|{later:M.dd}|{text}|{debit}|{credit}|{balance}", carry=carry)
    s.row("*||SALDO FINAL|||{closing}", "||SALDO DISPONIVEL|||{closing}")
    s.write("{terms}", "7")
    return s


def se_kontoutdrag() -> Sheet:
    """ISO dates, a voucher number, and spaces between thousands in adjacent amount and balance columns."""
    s = Sheet("se", "Fyrisbygdens Sparbank", "Maja Söderholm", "2024-01-01 2024-01-31", "9")
    s.open("konto", "8327-9, 944 188 220-7", 30, "38412.50")
    s.footer = "{bank}, org.nr 502017-5553|Sida {page} ({pages})"
    s.masthead("#Kontoutdrag~Utskriftsdatum {issued}")
    s.write("Kontohavare|{holder}~Privatkonto|{number}~Period|{start} - {end}~Valuta|SEK", tab=75, width=280)
    s.write("Ingående saldo|{opening}~Insättningar|{credits}~Uttag|-{debits}~*Utgående saldo|{closing}", x=340)
    s.table("Bokföringsdag|Valutadag|Ver.nr|Text|Belopp|Bokfört saldo", "72 60 55 * 62r 72r", "zebra newest")
    s.rows("{day}|{later}|{serial:.8}|{text}|{amount}|{balance}")
    s.write("{terms}", "8")
    return s


def tr_hesap_hareketleri() -> Sheet:
    """An online print-out with TL after each figure, a label column, and only the present balance."""
    s = Sheet("tr", "Marmara Güven Bankası A.Ş.", "ZEYNEP KARACA", "2024-05-01 2024-05-31", "vera green 7.5")
    s.open("vadesiz", "TR33 0099 9005 1978 4418 8220 07", 34, "64218.40")
    s.footer = "Büyük Mükellefler V.D. 879 555 7566|Sayfa {page}/{pages}"
    s.masthead("#Hesap Hareketleri")
    s.write(
        """Ad Soyad|: {holder}~Şube|: KADIKÖY~IBAN|: {number}~Hesap Türü|: Vadesiz TL~Bakiye|: {closing} TL
        Kullanılabilir Bakiye|: {closing} TL""",
        tab=100,
    )
    s.write("{start} - {end} tarihleri arasındaki {count[all]} adet hesap hareketiniz aşağıda listelenmiştir.")
    s.table("Tarih|Açıklama|Etiket|Tutar|Bakiye", "56 * 70 76r 78r", "band ruled newest")
    s.rows("{day}|{text}|{code}|{amount:+# TL;-# TL}|{balance:# TL}")
    s.write("{terms}")
    return s
