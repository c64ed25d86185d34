"""Statements of credit unions and of business accounts."""

from bench.layouts.sheet import Sheet


def union_shares_and_credit_line() -> Sheet:
    """Two shares and a line of credit in one table, with each ID and balance forward in an ordinary row."""
    s = Sheet("us_sample", "Millworkers Federal Credit Union", "MARY A MEMBER", "2020-07-01 2020-07-31", "letter")
    s.masthead("{holder}~Statement Period {start} - {end}")
    s.table("Date|Transaction Description|Charges and~Withdrawals|Payments~and Credits|Balance", "44 * 70r 70r 70r")
    for name, kind, number, count, opening in (
        ("REGULAR SHARE", "share", "55102-00", 3, "1905.11"),
        ("SHARE DRAFT", "draft", "55102-10", 13, "3240.86"),
        ("LINE OF CREDIT LOAN", "card_loan", "55102-L1", 3, "2850.00"),
    ):
        s.open(kind, number, count, opening)
        s.row(f"*{{start:MM/dd}}|ID {{number}} {name} Balance Forward|||{{opening}}")
        s.rows("{day:MM/dd}|{text}|{debit}|{credit}|{balance}")
        s.row("{end:MM/dd}|Ending Balance|||{closing}", "|")
    s.row("|Annual Percentage Rate 11.900%, Daily Periodic Rate .032603%", "|A payment of 75.00 is due on 08/25/20")
    s.write("Total Dividends Year to Date|14.02~Total Finance Charges Year to Date|188.40", "dots", width=300)
    return s


def business_check_images() -> Sheet:
    """Checks three across, daily balances, and a page of images whose captions repeat the checks."""
    s = Sheet("us", "Ozark Merchants Bank", "RIVERBEND PLUMBING LLC", "2021-05-01 2021-05-28", "letter serif 9")
    checks = s.open("business", "7700412", 36, "28410.92").select("cheque")
    s.masthead("{holder}~Account {number}~Images {count[cheque]}")
    s.write("""{start} Beginning Balance|{opening}~{count[in]} Deposits/Other Credits +|{credits}
        {count[out]} Checks/Other Debits -|{debits}~{end} Ending Balance, 28 Days in Period|{closing}""")
    for title, which in ("Deposits/Other Credits", "in"), ("Other Debits", "out -cheque"):
        s.write(f"- - - - - - - - {title} - - - - - - - -", "centre")
        s.table("", "60 * 80r", "tight")
        s.rows("{day}|{text}|{amount:#;#}", which)
    s.write("- - - - Checks listed in numerical order - - - -", "centre")
    s.tiles("Check|Date|Amount", "45 45 60r", "{cheque}|{day:MM/dd}|{debit}", "cheque", 3, "tight")
    s.write("- - - - - - - - Daily Ending Balance - - - - - - - -", "centre")
    s.tiles("Date|Balance", "45 65r", "{day:MM/dd}|{daily}", "days", 4, "tight")
    s.turn()
    for n, row in enumerate(checks):
        caption = s.fields.fill("Check {cheque}  Paid {day}  {net:$#;$#}", row)
        s.write(f"[image]~~~~{caption}", "box centre", x=n % 2 * 276, width=260)
    return s


def business_number_first() -> Sheet:
    """Amounts come before descriptions, checks read across two panels, and a fee analysis follows."""
    s = Sheet("us", "Tidewater Commerce Bank", "BLUE HERON CAFE INC", "2022-10-01 2022-10-31", "letter red")
    s.open("business", "1-045-7712-9034", 30, "19220.18")
    s.masthead("Business Statement~Account Number: {number}~{start:MMM d, yyyy}~through~{end:MMM d, yyyy}")
    s.write("{holder}~{address}")
    s.table("Account Summary|# Items||", "* 45r 25r 80r", "bare", width=330)
    s.row("Beginning Balance on {start:MMM d}||$|{opening}", "Deposits|{count[in]}||{credits}")
    s.row(
        "Other Withdrawals|{count[out -cheque]}||{sum[out -cheque]:#-}", "Checks Paid|{count[cheque]}||{sum[cheque]:#-}"
    )
    s.row("*Ending Balance on {end:MMM d, yyyy}||$|{closing}")
    for title, which in ("Deposits", "in"), ("Other Withdrawals", "out -cheque"):
        s.write(f"*{title}")
        s.table("Date|||Amount|Description of Transaction|Ref Number", "24 18r 22r 62r * 70r", "tight")
        s.rows("{day:MMM}|{day:d}|$|{amount:#;#-}|{text}|{serial:.10}", which)
    s.write("*Checks Presented Conventionally")
    s.tiles("Check|Date|Ref Number|Amount", "45 50 75 70r", "{cheque}|{day:MMM d}|{serial:.10}|{debit}", "cheque", 2)
    s.table("Service Activity for September 2022|Volume|Unit Price|Total Charge", "* 60r 70r 80r", "tint")
    s.row("Paid items|41|0.25|Waived", "Cash deposited per $100|62|0.30|18.60", "Earnings credit|||18.60-")
    return s
