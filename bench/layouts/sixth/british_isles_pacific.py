"""Statements from the United Kingdom, Ireland and Australia."""

from bench.layouts.sheet import Sheet


def gb_high_street_current() -> Sheet:
    """The holder under a column heading, a sort code and an IBAN beside the number, and a date once a day."""
    s = Sheet("gb_sixth", "Northern & Provincial Bank Plc", "MISS ELEANOR J TRAVIS", "2024-10-05 2024-11-04", "purple")
    s.open("high_street", "60418275", 38, "4188.52")
    s.footer = """{bank}. Registered in England and Wales No. 929555. Registered Office: 25 Park Row, Leeds LS1 5QL.
        Authorised by the Prudential Regulation Authority and regulated by the Financial Conduct Authority."""
    s.running_head = "Account Name: {holder}|Account No {number}   Sort Code 56-99-36"
    s.write("#Northern & Provincial", "11", width=180)
    s.table("Account Name|Account No|Sort Code|Page No", "* 70 60 50", "bare", "{holder}|{number}|56-99-36|1", x=190)
    s.write("MISS E J TRAVIS~8 MOORLAND AVENUE~HALIFAX~WEST YORKSHIRE~HX2 7LT", "9", width=220)
    s.write(
        """#Select Account~*Summary~Statement Date|{end:dd MMM yyyy}
        Period Covered|{start:^dd MMM yyyy} to {end:^dd MMM yyyy}~Previous Balance|{opening:£#}~Paid In|{credits:£#}
        Withdrawn|{debits:£#}~New Balance|{closing:£#}~BIC|NOPRGB2L~IBAN|GB41NOPR569936{number}""",
        x=290,
    )
    s.write("*Welcome to your statement~Why file paper? You can see seven years of statements online.")
    s.table("Date|Description|Paid In(£)|Withdrawn(£)|Balance(£)", "62 * 60r 68r 62r", "ruled tint bottom")
    s.row("{start:^dd MMM yyyy}|BROUGHT FORWARD|||{opening}")
    s.rows("{once:^dd MMM}|{text}|{credit}|{debit}|{balance:#;# OD}", carry=("", "|BROUGHT FORWARD|||{running}"))
    s.write("{terms}", "7")
    return s


def gb_app_bank() -> Sheet:
    """Newest first, with figures above their captions, no opening balance, and the bank in a legal note."""
    s = Sheet("gb_sixth", "Pebble Bank Limited", "Joshua Okonkwo-Reed", "2025-07-01 2025-07-31", "orange 9")
    s.open("app", "27730914", 29, "3066.20")
    s.write("#pebble", "16", width=200)
    s.write("#Personal Account statement~{start} - {end}", "right 11", x=220)
    s.write("*{holder}~Flat 9, Tannery Wharf~Leeds~LS10 1PZ~United Kingdom", width=220)
    s.write(
        """#{closing:£#}~Personal Account balance~(Excluding all Pots)~#£1,250.00~Balance in Pots~#-{debits:£#}
        Total outgoings~#+{credits:£#}~Total deposits""",
        "right 8",
        x=300,
    )
    s.write("Sort code: 04-99-04~Account number: {number}~BIC: PEBLGB2L~IBAN: GB07 PEBL 0499 0427 7309 14")
    s.table("Date|Description|(GBP) Amount|(GBP) Balance", "70 * 85r 85r", "ruled roomy middle newest")
    s.rows("{day:dd/MM/yyyy}|{text}|{amount}|{balance}")
    s.write(
        """{bank} (pebble.example) is a company registered in England No. 9446555.
        Registered Office: 5 Appold Yard, London EC2A 2AG. Financial Services Register number 730555.~{terms}""",
        "7",
    )
    return s


def gb_credit_card() -> Sheet:
    """A card with a summary in plain words, payments before spending, and only a statement date for its period."""
    s = Sheet("gb_sixth", "Aldersgate Bank UK PLC", "Mr Howard Pickering", "2023-03-13 2023-04-12", "blue 9")
    s.open("card", "4929 1055 0338 7006", 19, "742.86")
    s.footer = "Aldersgate is a trading name of {bank}. Registered in England No. 9740555.|Page {page} of {pages}"
    s.write("#Aldersgate", "15")
    s.write("{holder}~The Old Forge~Main Street~Poppleton~York YO26 6JT", width=240)
    s.write("Card number {number}~Customer services 0800 555 0900~From abroad +44 1604 555 230", x=320)
    s.write("#Your Platinum Visa statement~{end:d MMMM yyyy}", "11")
    s.write(
        """*Your new balance:|{closing:£#}~Minimum payment:|{minimum:£#}~Please pay by:|{due:d MMMM yyyy}
        Your credit limit:|{limit:£#}~Available to spend:|{available:£#}""",
        "tint",
        width=240,
    )
    s.write(
        """*Your activity~Your previous balance|{opening:£#}~Payments and refunds|{credits:£#}
        Your new activity|{debits:£#}~Interest charged|£0.00~*Your new balance|{closing:£#}""",
        x=280,
    )
    s.write("#Your transactions")
    s.table("", "50 * 70r 24", "ruled", "*Your previous balance||{opening:£#}", width=420)
    for title, which in ("Payments towards your account", "payment"), ("How you've used your card", "card refund"):
        s.row(f"*{title}")
        s.rows("{day:dd MMM}|{text}|{amount:£#;£#}|{net:CR; }", which)
    s.row("*Your new balance||{closing:£#}")
    s.write("If you make only the minimum payment, it will take longer and cost more to clear your balance.", "8")
    return s


def ie_current() -> Sheet:
    """Terse narrations, a balance once a day, and a branch with its own address and telephone."""
    s = Sheet("ie_sixth", "Bank of Desmond", "MR CIARAN O'DRISCOLL", "2022-09-01 2022-09-30", "blue 8.5")
    s.open("current", "58203377", 45, "5230.74")
    s.footer = "{bank} is regulated by the Central Bank of Ireland.|Page {page} of {pages}"
    s.running_head = "Account number {number}|Statement number 114"
    s.masthead("32 SOUTH MALL CORK~Tel (021) 555 6644~Branch code 90-99-68~Bank Identifier Code BDESIE2D")
    s.write("{holder}~4 ARDFALLEN GROVE~DOUGLAS ROAD~CORK", width=230)
    s.write(
        """Your account name|{holder}~|CURRENT ACCOUNT~Account number|{number}~IBAN|IE55 BDES 9099 6858 2033 77
        Statement date|{end}~Number|114""",
        x=270,
        tab=95,
    )
    s.write("#Your Current Account Statement|All amounts in EUR")
    s.table("Date|Transaction details|Payments - out|Payments - in|Balance", "66 * 78r 74r 70r", "band bars")
    s.row("{eve:dd MMM yyyy}|BALANCE FORWARD|||{opening}")
    carry = "|||SUBTOTAL:|{running}", "|BALANCE FORWARD|||{running}"
    s.rows("{once:dd MMM yyyy}|{text}|{debit}|{credit}|{eod:#;# OD}", carry=carry)
    s.write("{terms}", "7")
    return s


def au_everyday() -> Sheet:
    """Osko and Bpay narrations that wrap, with a customer number and a BSB beside the account number."""
    s = Sheet("au_sixth", "Capricorn Banking Corporation", "MS IMOGEN K RAFFERTY", "2024-01-15 2024-02-15", "red 8.5")
    s.open("choice", "618 204", 36, "5904.31")
    s.footer = "{bank} ABN 33 007 555 141 AFSL and Australian credit licence 233555|Statement No. 42  Page {page}"
    s.running_head = "*Capricorn Choice"
    s.write("#Capricorn~~*Electronic Statement~~#Capricorn Choice", "11", width=250)
    s.write(
        """*Statement Period~{start:d MMMM yyyy} - {end:d MMMM yyyy}~~*Account Name~{holder}~~*Customer ID
        4471 9028   RAFFERTY, IMOGEN KATE~~*BSB|Account Number~734-999|{number}~~Opening Balance|+ {opening:$#}
        Total Credits|+ {credits:$#}~Total Debits|- {debits:$#}~*Closing Balance|+ {closing:$#}""",
        x=310,
    )
    s.write("*TRANSACTIONS~Please check all entries on this statement and promptly inform us of any error.")
    s.table("DATE|TRANSACTION DESCRIPTION|DEBIT|CREDIT|BALANCE", "52 * 78r 78r 78r", "zebra bottom")
    s.row("*{start:dd/MM/yy}|STATEMENT OPENING BALANCE|||{opening}")
    s.rows("{day:dd/MM/yy}|{text}|{debit}|{credit}|{balance}")
    s.row("*{end:dd/MM/yy}|CLOSING BALANCE|||{closing}")
    s.write("*MORE INFORMATION~{terms}", "7")
    return s
