"""Statements from Europe."""

from bench.layouts.sheet import Sheet


def gb_current_payment_types() -> Sheet:
    """Type codes, figures on a narration's last line, and balances carried from page to page."""
    s = Sheet("gb", "Albion & Eastern Bank", "Mr Daniel Frewin", "2024-04-17 2024-05-16", "red")
    s.open("coded", "41872236", 44, "2864.12")
    s.running_head = "*{start:d MMMM} to {end:d MMMM yyyy}|Your Statement~{holder}|Sortcode 40-99-17  Account {number}"
    s.footer = "12 King Street Stroud Gloucestershire GL5 3BX|Sheet {page}"
    s.masthead("Contact tel 03457 555 404~Text phone 03457 555 563~#Your Statement")
    s.write("{holder}~{address}", width=250)
    s.write(
        """*Account Summary~Opening Balance|{opening:£#}~Payments In|{credits:£#}~Payments Out|{debits:£#}
        Closing Balance|{closing:£#}~Arranged Overdraft Limit|£500.00""",
        "ruled",
        x=320,
    )
    s.write("*{start:d MMMM} to {end:d MMMM yyyy}")
    s.table("Account Name|Sortcode|Account Number|Sheet Number", "* 70 90 80", "bare", "{holder}|40-99-17|{number}|214")
    s.write("*Your Bank Account details", "band")
    s.table("Date|Payment type and details|<|Paid out|Paid in|Balance", "55 30 * 75r 75r 80r", "tight bottom")
    s.row("*{eve:dd MMM yy}||BALANCE BROUGHT FORWARD|||{opening}")
    carry = "*||BALANCE CARRIED FORWARD|||{running:#;# D}", "*||BALANCE BROUGHT FORWARD|||{running:#;# D}"
    s.rows("{once:dd MMM yy}|{code}|{text}|{debit}|{credit}|{eod:#;# D}", carry=carry)
    s.row("*{end:dd MMM yy}||BALANCE CARRIED FORWARD|||{closing:#;# D}")
    s.table("Credit Interest Rates|balance|AER variable|Overdraft Rates|balance|EAR variable", "110 *r *r 110 *r *r")
    s.row("Credit interest is not paid|||Arranged overdraft|up to 25.00|0.00%", "||||over 25.00|39.90%")
    s.write("{terms}")
    return s


def gb_app_bank_newest_first() -> Sheet:
    """An app bank's statement: newest first, large totals at the right, and no opening balance."""
    s = Sheet("gb", "Plover Bank", "Imogen Achebe", "2024-09-01 2024-09-30", "orange 9")
    s.open("short", "70315582", 31, "1930.44")
    s.footer = (
        "{bank} Limited is a company registered in England No. 09446555. Registered Office: 5 Appold Row, London."
    )
    s.masthead("#Personal Account statement~{start:dd/MM/yyyy} - {end:dd/MM/yyyy}")
    s.write("*{holder}~{address}~~Sort code: 04-99-04~Account number: {number}~BIC: PLOVGB2L", width=260)
    s.write(
        """#{closing:£#}~Personal Account balance~(Excluding all Pots)~#£1,250.00~Balance in Pots
        #-{debits:£#}~Total outgoings~#+{credits:£#}~Total deposits""",
        "right",
        x=320,
    )
    s.table("Date|Description|(GBP) Amount|(GBP) Balance", "80 * 90r 90r", "ruled roomy newest")
    s.rows("{day:dd/MM/yyyy}|{text}|{amount}|{balance}")
    s.write("{terms}", "8")
    return s


def gb_card_cr_suffix() -> Sheet:
    """A credit card with CR after payments, two dates, interest rates and a giro slip."""
    s = Sheet("gb", "Pennine Card Services", "MRS HELEN STAVELEY", "2023-11-06 2023-12-05", "green")
    s.open("card", "5434 **** **** 9921", 24, "912.77")
    s.footer = "Authorised and regulated by the Financial Conduct Authority|Page {page} of {pages}"
    s.masthead("#Your credit card statement~{end:dd MMMM yyyy}")
    s.write("{holder}~{address}~~Card number {number}~Your credit limit {limit:£#}", width=250)
    s.write(
        """*Summary of your account~Previous balance|{opening:£#}~Payments received|{credits:£#} CR
        New transactions, fees and charges|{debits:£#}~*Your new balance|{closing:£#}~Minimum payment due|{minimum:£#}
        To reach your account by|{due:dd MMMM yyyy}~Next month's estimated interest|£31.08""",
        "tint",
        x=280,
    )
    s.write(
        "*Minimum payments~If you make only the minimum payment each month, it will take you longer and cost you "
        "more to clear your balance."
    )
    s.y = 640
    s.write("*bank giro credit~Date ______________~Paid in by ______________~{holder}~{number}", "box", width=280)
    s.write(
        "Total cash|__________~Cheques|__________~*£|__________~Sort code|77-99-01~Amount due|{closing}", "box", x=300
    )
    s.turn()
    s.table("Date of transaction|Date entered|Description|Amount £|", "85 80 * 70r 24", "band")
    s.row("*||BALANCE FROM PREVIOUS STATEMENT|{opening}")
    s.rows("{day:^dd MMMM}|{later:^dd MMMM}|{text}|{amount:#|CR;#|}")
    s.row("*||New balance|{closing:£#}")
    s.write("#Breakdown of balance")
    s.table("Balance Type|Effective Annual Rate (%)|Outstanding Balance (£)|Interest Charged (£)", "* *r *r *r", "grid")
    s.row("Purchases (Standard)|22.94|{closing}|{sum[finance]}", "Cash (Standard)|27.95|0.00|0.00")
    return s


def de_giro_soll_haben_letters() -> Sheet:
    """S and H after each amount, dates without a year, and a carry-over on each page."""
    s = Sheet("de", "Raiffeisenbank Habichtswald eG", "Annegret Thielemann", "2024-02-01 2024-02-29", "blue 8.5")
    s.open("giro", "DE27 5206 9999 0004 4182 07", 29, "3188.46")
    s.running_head = "*{bank}|Kontoauszug 2/2024~IBAN: {number}"
    s.footer = "Bitte beachten Sie die Hinweise am Ende des Kontoauszugs|Blatt {page} von {pages}"
    s.masthead("*Kontokorrent~EUR-Konto~Kontoauszug Nr. 2/2024~erstellt am {end} 22:14")
    s.write("Frau~{holder}~{address}", width=240)
    s.write(
        "IBAN: {number}~BIC: GENODEF9HBW~Ihr Berater: Herr Wenzel, 0561 555-214~Dispositionskredit: 2.000,00", x=290
    )
    s.table("Bu-Tag|Wert|Vorgang||", "42 42 * 80r 80r", "tint")
    s.row("*||alter Kontostand vom {eve}||{opening:# H;# S}")
    carry = "||Übertrag auf nächstes Blatt||{running:# H;# S}", "||Übertrag||{running:# H;# S}"
    s.rows("{day:dd.MM.}|{later:dd.MM.}|{text}|{debit:# S}|{credit:# H}", carry=carry)
    s.row("*||neuer Kontostand vom {end}||{closing:# H;# S}")
    s.write("Sollzinssatz für eingeräumte Kontoüberziehung 11,250 % bis 2.000,00 EUR~~{terms}", "7.5")
    return s


def fr_releve_debit_credit() -> Sheet:
    """Ruled debit and credit columns, with the old and new balances standing in the credit column."""
    s = Sheet("fr", "Banque Ligérienne", "MME SOLENE GUERIN", "2024-09-07 2024-10-06", "red")
    s.open("courant", "30999 01470 00050418822 61", 33, "2741.09")
    s.running_head = "*RELEVÉ DE COMPTE|n° {number}"
    s.footer = "{bank}, S.A. au capital de 1 062 354 722,50 EUR - 552 555 222 RCS Nantes|Page {page}/{pages}"
    s.masthead("#RELEVÉ DE COMPTE~COMPTE DE PARTICULIER - en euros~n° {number}~du {start} au {end}")
    s.write(
        "*VOS CONTACTS~Votre agence NANTES GRASLIN~Téléphone : 02 40 55 50 12~Votre conseiller : M. PERRIN", width=240
    )
    s.write("{holder}~{address}", x=310)
    s.write("#RELEVÉ DES OPÉRATIONS")
    s.table("Date|Valeur|Nature de l'opération|Débit|Crédit", "54 54 * 75r 75r", "bars tint centred")
    s.row("*||SOLDE PRÉCÉDENT AU {eve}|{opening:|#;#|}")
    s.rows("{day}|{later}|{text}|{debit}|{credit}", carry=("||||suite >>>", ""))
    s.row("*||TOTAUX DES MOUVEMENTS|{debits}|{credits}", "*||NOUVEAU SOLDE AU {end}|{closing:|+ #;- #|}")
    s.write("*Votre programme de fidélité~Au {end}, vous disposez de 12 480 points.", "box")
    s.write("{terms}", "7")
    return s


def es_extracto_importe_saldo() -> Sheet:
    """A signed amount and a balance on every row, with short dates and the closing balance in a footing."""
    s = Sheet("es", "Banco del Ebro", "CARMEN IBARRA LOZANO", "2024-11-01 2024-11-30", "blue")
    s.open("cuenta", "ES61 0999 4410 2702 0155 8831", 26, "4306.71")
    s.footer = "{bank}, S.A. - Plaza de San Nicolás 4 - Reg. Merc. hoja Z-17 A - CIF A-48555169|HOJA {page:03}"
    s.masthead("#EXTRACTO MENSUAL DE CUENTAS~EXTRACTO DE {end:^MMMM yyyy}~Fecha de emisión: {issued}")
    s.write("IBAN {number}~Titulares: {holder}~BIC: EBROESMM", "box", width=280)
    s.write("{holder}~{address}", x=320)
    s.table("F.Oper.|F.Valor|Concepto|Importe|Saldo", "45 45 * 80r 80r", "band zebra")
    s.row("||SALDO ANTERIOR - - - - - - - - - - -||{opening}")
    s.rows("{day:dd/MM}|{later:dd/MM}|{text}|{amount}|{balance}")
    s.table(
        "Todos los importes de este extracto se expresan en:|SALDO A NUESTRO FAVOR|SALDO A SU FAVOR",
        "* 130r 120r",
        "grid",
    )
    s.row("EURO|{closing:|#;#|}")
    s.write("Tiene un préstamo preconcedido de hasta 12.000,00 € al 6,95 % TIN (7,18 % TAE).~~{terms}", "7.5")
    return s


def it_estratto_scalare() -> Sheet:
    """A quarter's statement with the description last, followed by the balances by value date."""
    s = Sheet("it", "Banca Popolare del Panaro", "LORENZO MALAGOLI", "2024-04-01 2024-06-30", "green")
    s.open("conto", "IT44 K099 9912 9000 0000 4418 207", 37, "8123.50")
    s.footer = "{bank} S.p.A. - Capitale sociale Euro 2.100.435.182,40|Pagina {page} di {pages}"
    s.masthead("#ESTRATTO CONTO N. 2/2024~AL {end}")
    s.write("Filiale di Modena Centro~IBAN {number}~Divisa EUR", width=260)
    s.write("{holder}~{address}", x=310)
    s.write("#Riepilogo generale")
    s.table("Saldo iniziale al {eve}|Totale uscite|Totale entrate|Saldo finale al {end}", "*c *c *c *c", "grid tint")
    s.row("*{opening:+#;-#}|-{debits}|+{credits}|{closing:+#;-#}")
    s.write("#Elenco movimenti")
    s.table("DATA|VALUTA|USCITE|ENTRATE|DESCRIZIONE", "48 48 68r 68r *", "bars band 7.5")
    s.row("*{eve:dd/MM/yy}||{opening:|#;#|}|SALDO INIZIALE")
    s.rows("{day:dd/MM/yy}|{later:dd/MM/yy}|{debit}|{credit}|{text}")
    s.row("*{end:dd/MM/yy}||{closing:|#;#|}|SALDO FINALE")
    s.turn()
    s.write("#Riassunto scalare")
    s.tiles("Valuta|Saldi per valuta", "70 120r", "{day:dd/MM/yy}|{daily}", "days", 2, "tint")
    s.write("*Elementi per il conteggio delle competenze~Interessi creditori|0,00~Giacenza media|{average}", "box")
    s.write("{terms}")
    return s
