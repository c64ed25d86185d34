"""Statements from the euro area, the United Kingdom and the United States."""

from bench.layouts.sheet import Sheet


def de_cooperative_s_h() -> Sheet:
    """Amounts that end in S or H, posting numbers after the type, and a balance carried between pages."""
    s = Sheet("de_seventh", "Raiffeisenbank Emsaue eG", "Wiebke Terhalle", "2025-05-01 2025-05-30", "blue")
    s.open("giro", "DE20 2806 9955 0047 1193 00", 24, "5217.66")
    s.footer = "Bitte beachten Sie die Hinweise am Ende des Kontoauszugs|Blatt {page} von {pages}"
    s.masthead("*Kontokorrent~EUR-Konto Kontonummer 47119300~Kontoauszug Nr. 5/2025~erstellt am {end} 22:04")
    s.write("Marktstraße 9, 49808 Lingen~~{holder}~Kiefernweg 31~49811 Lingen", width=240)
    s.write("IBAN: {number}~BIC: GENODEF1EMA~Ihr Berater: Hendrik Schulte", "right", x=280)
    s.table("Bu-Tag|Wert|Vorgang||", "40 40 * 70r 70r", "tint", "*||alter Kontostand vom {eve}||{opening:# H;# S}")
    carry = "||Übertrag auf nächstes Blatt||{running:# H;# S}", "||Übertrag||{running:# H;# S}"
    s.rows("{day:dd.MM.}|{later:dd.MM.}|{text}|{debit:# S}|{credit:# H}", carry=carry)
    s.row("*||neuer Kontostand vom {end}||{closing:# H;# S}")
    s.write("{terms}", "7")
    return s


def nl_codes_and_counter_accounts() -> Sheet:
    """Balances in the letterhead, two-letter codes, and the other party's IBAN before its name."""
    s = Sheet("nl_seventh", "Meierij Bank U.A.", "R.A.M. van Hoof", "2024-11-01 2024-11-30", "orange")
    s.open("betaal", "NL26 MEIJ 0152 7738 04", 25, "4120.93")
    s.footer = "{bank}, statutair gevestigd te Utrecht|Blad {page} van {pages}"
    s.masthead("#Rekeningafschrift~Basisrekening")
    s.write("{holder}~Lijsterbesstraat 112~5616 LE EINDHOVEN", width=220)
    s.write(
        """Datum vanaf|{start}~Datum tot en met|{end}~Beginsaldo|{opening:# CR;# D}~Eindsaldo|{closing:# CR;# D}
        Totaal afgeschreven|{debits}~Totaal bijgeschreven|{credits}""",
        "tint",
        x=310,
    )
    s.table("IBAN / Rekeningnummer|BIC", "200 *", "bare", "{number} EUR|MEIJNL2U")
    s.table("Rente~datum|Type|Tegenrekening/naam/omschrijving|Bedrag af~(debet)|Bedrag bij~(credit)", "36 28 * 60r 60r")
    s.rows("{day:dd-MM}|{code}|{text}|{debit}|{credit}")
    s.write("bc = betaalautomaat   bg = bankgiro   cb = bijschrijving   ei = euro-incasso   id = iDEAL~{terms}", "7")
    return s


def fr_releve_postal() -> Sheet:
    """The new balance at the top, and operations whose first line says what they are."""
    s = Sheet("fr_seventh", "La Banque Méridionale", "MME AURELIE CASTAING", "2025-01-06 2025-02-05", "blue")
    s.open("courant", "FR44 2099 1010 1612 4471 8K03 729", 26, "4806.52")
    s.footer = "{bank} - S.A. à Directoire et Conseil de Surveillance - RCS Paris 421 555 645|Page {page}/{pages}"
    s.masthead("#Relevé de vos comptes - n° 2~Relevé édité le {issued:d MMMM yyyy}")
    s.write("*Vos contacts~Votre Centre Financier~31900 TOULOUSE CEDEX 9~Identifiant client : 480 2217 93", width=230)
    s.write("~{holder}~APPARTEMENT 14~9 ALLEE DES SOUPIRS~31000 TOULOUSE", "9", x=310)
    s.write("*Compte Courant|Nouveau solde au {end} {closing:+ #;- #} €~IBAN : {number}|BIC : LBMEFRPPTOU", "tint")
    s.write("#Vos opérations du {start} au {end}")
    s.table("Date|Opérations|Débit (€)|Crédit (€)", "40 * 76r 76r", "band ruled", "*|Ancien solde au {eve}||{opening}")
    s.rows("{day:dd/MM}|{text}|{debit}|{credit}")
    s.row("|Total des opérations|{debits}|{credits}", "*|Nouveau solde au {end}||{closing}")
    s.write("{terms}", "7")
    return s


def gb_narrated_in_sentences() -> Sheet:
    """Narrations that are whole sentences, some with the amount in them, and money in before money out."""
    s = Sheet("gb_seventh", "Castellan UK plc", "MR OWEN J MILBURN", "2025-10-04 2025-11-03", "red")
    s.open("sentences", "40718265", 25, "4471.09")
    s.footer = "{bank}. Registered Office: 2 Regent Square, London NW1 3AN|Page {page} of {pages}"
    s.write("#Castellan", "16")
    s.write("{holder}~19 ROTHBURY TERRACE~NEWCASTLE UPON TYNE~NE6 5XH", width=240)
    s.write("*Everyday Current Account~Telephone Banking 0330 555 5123~Lost or stolen cards 0800 555 3138", x=330)
    s.write(
        """#Your account summary for {start} to {end}~Account name: {holder}
        Account number: {number}   Sort Code: 09-55-28   Statement number: 11/2025
        Balance brought forward from {eve:d MMM} Statement|{opening:£#}~Total money in:|{credits:£#}
        Total money out:|-{debits:£#}~*Your balance at close of business {end}|{closing:£#}""",
        "box",
        width=380,
    )
    s.table("Date|Description|Money in|Money out|£ Balance", "40 * 52r 54r 56r", "ruled")
    s.row("{start:d MMM}|Balance brought forward from previous statement|||{opening}")
    s.rows("{day:d MMM}|{text}|{credit}|{debit}|{balance}")
    s.row("*{end:d MMM}|Balance carried forward to next statement:|||{closing}")
    s.write("{terms}", "7")
    return s


def gb_society_flex() -> Sheet:
    """A statement date but no period, the year above the first row, and a balance for each day."""
    s = Sheet("gb_seventh", "Northumbria Building Society", "Miss Priya Dhillon", "2025-02-18 2025-03-17", "blue 8.5")
    s.open("society", "27730418", 26, "3962.40")
    s.footer = "{bank} is authorised by the Prudential Regulation Authority.|{page} of {pages}"
    s.masthead("#Your FlexiDay account~statement")
    s.write("Private & Confidential~{holder}~4 Hallgarth View~Durham~DH1 3BQ", width=240)
    s.write(
        """Statement date|{issued:d MMMM yyyy}~Statement no|73~Sort code|07-55-46~Account no|{number}
        *Start balance|{opening:£#}~*End balance|{closing:£#}""",
        "tint",
        x=340,
    )
    s.table("Date|Description|£Out|£In|£Balance", "44 * 62r 62r 68r", "band bars")
    s.row("*2025|Balance from statement 72 dated {eve:dd/MM/yyyy}|||{opening}")
    s.rows("{once:dd MMM}|{text}|{debit}|{credit}|{eod}")
    s.write("{terms}", "7")
    return s


def us_amounts_first_by_kind() -> Sheet:
    """Unsigned amounts before their descriptions, in sections that each say their count and total."""
    s = Sheet("us_seventh", "Three Rivers National Bank", "DENISE M KOWALCHIK", "2025-07-18 2025-08-18", "letter")
    s.open("grouped", "10-4482-7719", 27, "5930.61")
    s.footer = "{bank} Member FDIC|Page {page} of {pages}"
    s.write("#Performance Checking Statement~{bank}", "10", width=300)
    s.write("Primary account number: {number}~Number of enclosures: 0", "right", x=320)
    s.write("*For the period {start} to {end}~~{holder}~742 BROOKLINE BLVD~PITTSBURGH PA 15226-2104", width=260)
    s.write("For customer service call 1-888-555-2265~Write to: Customer Service~PO Box 609, Pittsburgh PA", x=330)
    s.write("#Balance Summary")
    headings = "Beginning~balance|Deposits and~other additions|Checks and other~deductions|Ending~balance"
    s.table(headings, "90r 90r 90r 90r", "bare", "{opening}|{credits}|{debits}|{closing}")
    for title, which in {
        "Deposits and Other Additions": "in",
        "Checks and Substitute Checks": "cheque",
        "Banking/Debit Card Withdrawals and Purchases": "card atm",
        "Online and Electronic Banking Deductions": "bill send",
        "Other Deductions": "fee",
    }.items():
        s.write(f"*{title}|There were {{count[{which}]}} totaling {{sum[{which}]:$#}}.")
        s.table("Date|Amount||Description", "40 64r 10 *", "tight")
        s.rows("{day:MM/dd}|{amount:#;#}||{text}", which)
    s.write("#Daily Balance Detail")
    s.tiles("Date|Balance", "40 64r", "{day:MM/dd}|{daily}", "days", 4, "tight")
    return s


def us_trailing_minus_sections() -> Sheet:
    """Narrations of two lines with their references, in sections whose withdrawals end in a minus."""
    s = Sheet("us_seventh", "Ore Harbor Bank, N.A.", "ERIK S HALVERSTAD", "2024-08-09 2024-09-10", "letter blue")
    s.open("two_line", "1 047 8826 3051", 24, "7284.90")
    period = "Statement Period:~{start:MMM d, yyyy}~through~{end:MMM d, yyyy}"
    s.footer, s.running_head = "{bank} Member FDIC|Page {page} of {pages}", "{holder}|Account Number: {number}"
    s.masthead(f"*Account Statement~Account Number:~{{number}}~{period}")
    s.write("000031877 01 SP 106481 E~{holder}~3315 E SUPERIOR ST~DULUTH MN 55804-1822")
    s.write("*GOLD CHECKING|Member FDIC", "band")
    s.write(
        """*Account Summary~Beginning Balance on {start:MMM d}|$ {opening}~Deposits / Credits|{credits}
        Card Withdrawals|{sum[card atm]}-~Other Withdrawals|{sum[bill send fee]}-~Checks Paid|{sum[cheque]}-
        *Ending Balance on {end:MMM d, yyyy}|$ {closing}""",
        width=260,
    )
    sections = {"Deposits / Credits": "in", "Card Withdrawals": "card atm", "Other Withdrawals": "bill send fee"}
    for title, which in (sections | {"Checks Paid": "cheque"}).items():
        s.write(f"#{title}")
        s.table("Date|Description of Transaction|Amount", "44 * 80r")
        s.rows("{day:MMM d}|{text}|{amount:#;#-}", which)
        s.row(f"*|Total {title}|{{subtotal:$ #;$ #-}}")
    s.write("{terms}", "7")
    return s


def us_online_bank_categories() -> Sheet:
    """A greeting in place of a title, a Debit or Credit column, and signs set apart from the dollars."""
    s = Sheet("us_seventh", "Beacon One Bank", "Marisol Echeverria", "2025-08-01 2025-08-31", "letter blue")
    s.open("online", "36118840527", 25, "4655.38")
    s.footer = "beaconone.example   1-888-555-0727   P.O. Box 60, St. Cloud, MN 56302|Page {page} of {pages}"
    s.masthead()
    s.write("{holder}~1580 Grand Ave Apt 3~St Paul MN 55105")
    s.write("#Here's your August 2025 bank statement.", "11", width=340)
    s.write("STATEMENT PERIOD~{start:MMM d} - {end:MMM d, yyyy}", "right", x=360)
    s.write("#{closing:$#}~TOTAL ENDING BALANCE IN ALL ACCOUNTS", "tint")
    s.write("#Everyday Checking - {number}~0.10% ANNUAL PERCENTAGE YIELD (APY) EARNED|31 DAYS IN STATEMENT CYCLE")
    s.table("DATE|DESCRIPTION|CATEGORY|AMOUNT|BALANCE", "42 * 58 66r 66r", "ruled roomy")
    s.row("*{start:MMM d}|Opening Balance|||{opening:$#}")
    s.rows("{day:MMM d}|{text}|{code}|{amount:+ $#;- $#}|{balance:$#}")
    s.row("*{end:MMM d}|Closing Balance|||{closing:$#}")
    s.write("{terms}", "7")
    return s
