"""Statements from Europe."""

from bench.layouts.sheet import Sheet


def gb_classic_money_in_first() -> Sheet:
    """Money in before money out, a type after the description, and balances labelled only by their dates."""
    s = Sheet("gb", "Cheviot Bank plc", "MR O ADEYEMI", "2024-08-01 2024-08-31", "green 8.5")
    s.open("short", "44188220", 41, "3120.09")
    s.running_head, s.footer = "*CLASSIC|Sort Code 30-99-74  Account Number {number}", "|Page {page} of {pages}"
    s.masthead("{issued:dd MMMM yyyy}")
    s.write("{holder}~{address}", width=250)
    s.write("#Your Account~Sort Code|30-99-74~Account Number|{number}", x=340)
    s.write("#CLASSIC|{start:dd MMMM yyyy} to {end:dd MMMM yyyy}")
    s.write("Money In|{credits:£#}~Money Out|{debits:£#}", "ruled", width=220)
    s.write("Balance on {start:dd MMMM yyyy}|{opening:£#}~Balance on {end:dd MMMM yyyy}|{closing:£#}", "ruled", x=270)
    s.write("#Your Transactions")
    s.table("Date|Description|Type|Money In (£)|Money Out (£)|Balance (£)", "58 * 36 72r 76r 72r", "ruled")
    s.rows("{day:dd MMM yy}|{text}|{code}|{credit}|{debit}|{balance}", carry=("|||(Continued on next page)|<|<", ""))
    s.write("#Transaction types")
    s.table("", "30 * 30 * 30 *", "grid", "BGC|Bank Giro Credit|CPT|Cashpoint|DD|Direct Debit")
    s.row("DEB|Debit Card|FPI|Faster Payment In|FPO|Faster Payment Out")
    s.write("{terms}", "7.5")
    return s


def ie_current_overdrawn() -> Sheet:
    """An account that is overdrawn, with dr after its balances, and notices of the interest rate among the rows."""
    s = Sheet("ie", "Western Counties Bank", "SEAN MAC DONAGH", "2024-02-06 2024-03-05", "purple")
    account = s.open("current", "44188-220", 34, "-412.38")
    s.footer = "{bank} is regulated as a credit institution.|Page {page}"
    s.masthead("#Statement of Account")
    s.write("{holder}~{address}", width=220)
    s.write(
        """Branch|Eyre Square Galway~National Sort Code|93-99-96~Account Name|{holder}~Account Number|{number}
        Date of Statement|{end}~Authorised Limit|€3,000""",
        x=290,
        tab=95,
    )
    s.table("Date|Details|Debit €|Credit €|Balance €|", "62 * 70r 70r 70r 18", "tint")
    s.row("{start}|BALANCE FORWARD|||{opening:#|;#|dr}")
    template = "{once}|{text}|{debit}|{credit}|{eod:#|;#|dr}"
    carry = "", "|BALANCE FORWARD|||{running:#|;#|dr}"
    s.rows(template, account.rows[:12], carry=carry)
    s.row("|Interest Rate~Lending @ 11.850%")
    s.rows(template, account.rows[12:], carry=carry)
    s.write("{terms}", "7")
    return s


def de_business_trailing_signs() -> Sheet:
    """Debit and credit columns with signs after the figures, the narration below its row, and a closing of fees."""
    s = Sheet("de", "Kreisbank Werratal", "Brandt Elektrotechnik GmbH", "2024-06-01 2024-06-28", "red")
    s.open("giro", "44188220", 32, "12408.77")
    s.running_head = "*Kontoauszug 6/2024|Konto-Nr. {number}, {holder}"
    s.footer = "{bank}, Anstalt des öffentlichen Rechts, HRA 2555|Seite {page} von {pages}"
    s.masthead("Ihr Ansprechpartner:~Katrin Möller~Telefon 05651 555-0")
    s.write("{holder}~{address}")
    s.write("#Kontoauszug 6/2024|{end:d. MMMM yyyy}~Geschäftsgirokonto {number}, DE71 5229 9930 0044 1882 20")
    s.table("Datum|Wert|Erläuterung|Betrag Soll EUR|Betrag Haben EUR", "54 54 * 80r 88r", "tint tight")
    s.row("*||Kontostand am {eve}, Auszug Nr. 5|{opening:|#+;#-|}")
    s.rows("{day}|{later}|{head}|{debit:#-}|{credit:#+}", under="||{tail}")
    s.row("*||Kontostand am {end} um 20:04 Uhr|{closing:|#+;#-|}")
    s.write("Der Kontostand kann Beträge mit späterer Wertstellung enthalten.~Anzahl Anlagen 1")
    s.turn()
    s.write("""#Rechnungsabschluss: Anlage 1~Kontostand in EUR am {end}|{closing:# +;# -}
        Zinsen für eingeräumte Kontoüberziehung 12,7500 v.H. bis 10.000,00|0,00~Entgelte|{sum[fee]}-
        *Kontostand/Rechnungsabschluss in EUR am {end}|{closing:# +;# -}~~{terms}""")
    return s


def fr_courant_par_rubrique() -> Sheet:
    """Rows grouped by kind with a subtotal for each, dates like 04.03, and the balances outside the table."""
    s = Sheet(
        "fr", "Caisse Armoricaine de Dépôts", "M. THEO LE GALL", "2024-03-01 2024-03-31", "blue", figure="1.234.567,89"
    )
    s.open("courant", "04 4188220 73", 30, "3418.27")
    s.footer = "{bank}, société coopérative au capital de 1 140 000 000 euros|Page {page}/{pages}"
    s.masthead("#Relevé de vos comptes~Relevé n° 112 au {end}")
    s.write("*Votre conseillère~Mme Cadiou~02 98 55 50 17", width=220)
    s.write("{holder}~{address}", x=310)
    s.write("#Synthèse de vos avoirs~Compte de dépôt|{closing:+ # €;- # €}~Livret d'épargne|+ 7.650,00 €", "tint")
    s.write("#Compte de dépôt n° {number}~*Solde créditeur au {eve}|{opening:+ #}")
    s.table("Date|Détail des opérations en euros|Valeur|Montant", "40 * 50 80r", "band")
    for title, kinds in (
        ("Virements reçus", "in"),
        ("Paiements par carte et retraits", "card atm"),
        ("Paiements par chèque", "cheque"),
        ("Prélèvements et virements émis", "bill send"),
        ("Frais bancaires et cotisations", "fee"),
    ):
        s.row(f"*|{title.upper()}")
        s.rows("{day:dd.MM}|{text}|{later:dd.MM.yy}|{amount:+ #;- #}", kinds)
        s.row("*|Sous-total||{subtotal:+ #;- #}")
    s.write("*Solde créditeur au {end}|{closing:+ #}", "tint")
    s.write("{terms}", "7")
    return s


def be_extrait_numerote() -> Sheet:
    """Numbered entries without column headings, a value date in words, and the sign apart from its figure."""
    s = Sheet("be", "Banque Mosane SA", "MME CLAIRE DEWAELE", "2024-05-01 2024-05-31", "mono 8.5")
    s.open("vue", "BE68 0994 4188 2207", 22, "2914.52")
    s.running_head, s.footer = "{number}|Extrait 2024-005", "{bank} - RPM Bruxelles TVA BE 0403.555.185|{page}/{pages}"
    s.write("#{bank}|Extrait 2024-005", "sans 10")
    s.write("{holder}~{address}~~Compte à vue {number}  BIC: MOSABEBB  EUR")
    s.table("", "32 62 * 100 70r 16", "ruled", "*SOLDE AU {eve}||||{opening:#|+;#|-}")
    s.rows("{index:04}|{day}|{text}|(VAL. {later})|{amount:#|+;#|-}")
    s.row("*SOLDE AU {end}||||{closing:#|+;#|-}")
    s.write("{terms}", "sans 7")
    return s


def no_kontoutskrift() -> Sheet:
    """The explanation first, dates of four bare digits on both sides of the amounts, and an archive reference."""
    s = Sheet("no", "Sparebanken Byfjorden", "Håkon Tveit", "2024-10-01 2024-10-31", "blue")
    s.open("brukskonto", "3624.44.18822", 35, "41208.15")
    s.footer = "Foretaksregisteret NO 832 555 332|Side {page} av {pages}"
    s.masthead("Telefon 915 05555")
    s.write("{holder}~{address}", width=240)
    s.write("IBAN|NO93 3624 4418 822~BIC|BYFJNOBB~Valuta|NOK", x=340, tab=45)
    s.write("*Kontoutskrift nr. 10 for konto {number} i perioden {start} - {end} Brukskonto", "9")
    s.table("Forklaring|Rentedato|Ut av konto|Inn på konto|Bokført|Arkivref.", "* 50c 70r 70r 45c 58r", "tint")
    s.row("*Saldo fra kontoutskrift {eve}|||{opening}")
    s.rows("{text}|{day:ddMM}|{debit}|{credit}|{day:ddMM}|{serial:.9}")
    s.row("*Saldo i Deres favør|||{closing}")
    s.write("Rentesats for innskudd: 0,10 % til kr 100.000,00, deretter 0,25 %.~{terms}")
    return s


def fi_tiliote() -> Sheet:
    """Each booking date as a heading above its rows, signs after the amounts, and totals for the month and year."""
    s = Sheet("fi", "Pirkan Osuussäästö", "Koivula Design Oy", "2024-02-01 2024-02-29", "orange")
    s.open("tili", "FI21 5730 0844 1882 20", 25, "8412.06")
    s.footer = "{bank}, Y-tunnus 0555522-1|Sivu {page}"
    s.masthead("#TILIOTE 2/2024~Kausi {start} - {end}")
    s.write("{holder}~{address}", width=250)
    s.write("Yritystili EUR~IBAN {number}~BIC PIOSFIHH", x=330)
    s.table("Arkistointitunnus|Maksup.~Arvop.|Saaja/Maksaja~Viesti|Selite|Tap.~nro|Määrä", "105 44 * 80 28r 78r")
    s.row("*||SALDO {eve}|||{opening:# +;# -}")
    template = "{day:yyMMdd}/{serial:.12}|{day:dd.MM.}~{later:dd.MM.}|{text}|{code}|{index}|{amount:# +;# -}"
    s.rows(template, daily="*KIRJAUSPÄIVÄ {day:dd.MM.yy}")
    s.row("*||SALDO {end}|||{closing:# +;# -}", "||PANOT YHTEENSÄ|{count[in]} KPL||{credits} +")
    s.row("||OTOT YHTEENSÄ|{count[out]} KPL||{debits} -", "||PANOT VUODEN ALUSTA|||21 408,90 +")
    s.write("{terms}", "7")
    return s
