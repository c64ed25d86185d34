"""Statements of credit unions and of business accounts."""

from bench.layouts.sheet import Sheet


def union_suffixes_and_car_loan() -> Sheet:
    """Suffixes with summaries in their headings, a recap of cleared drafts, and a loan that had no activity."""
    s = Sheet("us_sample", "Chalkhill Teachers CU", "ROBERT T MEMBER", "2019-04-01 2019-06-30", "letter mono")
    s.masthead("{holder}~{start:^ddMMMyy} THRU {end:^ddMMMyy}")
    for name, kind, number, count in ("PRIME SHARE", "share", "80417-S1", 4), ("CHECKING", "draft", "80417-S9", 22):
        s.open(kind, number, count, "6112.48")
        s.write(f"*{name} {{number}}|PREVIOUS BALANCE {{opening}}", "tint")
        s.table("POSTED|EFFECT|AMOUNT|BALANCE|TRANSACTION", "45 45 70r 70r *", "dashes tight")
        s.rows("{day:^MMMdd}|{day:^MMMdd}|{amount:#;#-}|{balance}|{text}")
        s.write("NEW BALANCE {closing}     DIVIDENDS YTD 7.63")
    s.write("RECAP OF CLEARED DRAFTS (ALSO LISTED ABOVE)")
    s.tiles("DRAFT|DATE|AMOUNT", "42 42 60r", "{cheque}|{day:^MMMdd}|{net:#;#}", "cheque", 3, "tight")
    s.write("*USED AUTO LOAN 80417-L2|PRINCIPAL BALANCE 9,412.66", "tint")
    s.write(
        "PAYMENTS DEFERRED. NO ACTIVITY THIS PERIOD.~ANNUAL PERCENTAGE RATE 4.250%   NEXT PAYMENT 312.00 DUE 15JUL19"
    )
    return s


def business_typed_with_captions() -> Sheet:
    """A typed ledger with the date between credits and balance, then captions of deposit slips and checks."""
    s = Sheet("us", "Threshers & Millers State Bank", "HOLLIS FEED & SEED", "2018-08-01 2018-08-31", "letter mono")
    account = s.open("business", "22 418 7", 28, "31877.05")
    s.masthead("{holder}~ACCOUNT: {number}~{start} THRU {end}~DOCUMENTS: {count[cheque deposit]}")
    s.write("=" * 100 + "~BUSINESS CHECKING ACCOUNT {number}~" + "=" * 100, "centre")
    s.table("DESCRIPTION|DEBITS|CREDITS|DATE|BALANCE", "* 66r 66r 56r 72r", "bare tight")
    s.row("BALANCE LAST STATEMENT ..........................|||{eve:MM/dd/yy}|{opening}")
    s.rows("{text}|{debit}|{credit}|{day:MM/dd/yy}|{balance}")
    s.row("BALANCE THIS STATEMENT ..........................|||{end:MM/dd/yy}|{closing}")
    s.write("TOTAL CREDITS ({count[in]})|{credits}~TOTAL DEBITS ({count[out]})|{debits}", width=230)
    s.write("AVERAGE BALANCE|{average}~MINIMUM BALANCE|{lowest}", x=300)
    s.turn()
    for n, row in enumerate(account.select("cheque deposit")):
        caption = s.fields.fill("{day} {code} {cheque} {net:$#;$#}", row)
        s.write(f"~~~~~{caption}", "box centre 7", x=n % 3 * 182, width=172)
    return s


def business_commercial_ledger() -> Sheet:
    """Effective and posted dates, an amount in the middle, a table of checks, and totals before their labels."""
    s = Sheet("us", "Great Plains Commercial Bank", "NORTHSTAR FABRICATION CO", "2023-02-01 2023-02-28", "letter blue")
    s.open("business", "4000 1188 23", 48, "88410.37")
    s.running_head = "Account number: {number}|{start:MMMM d, yyyy} - {end:MMMM d, yyyy}"
    s.masthead("{holder}~{start:MMMM d, yyyy} - {end:MMMM d, yyyy}")
    s.table("Account number|Beginning balance|Total credits|Total debits|Ending balance", "* *r *r *r *r")
    s.row("{number}|{opening:$#}|{credits:$#}|-{debits:$#}|{closing:$#}")
    for title, which in ("Electronic deposits/bank credits", "in"), ("Electronic debits/bank debits", "out -cheque"):
        s.write(f"*{title}")
        s.table("Effective~date|Posted~date|Amount||Transaction detail", "50 45 75r 14 *", "ruled", x=50)
        s.rows("|{day:MM/dd}|{amount:#;#}||{flat}", which)
        s.row(f"*||{{subtotal:$#;$#}}||Total {title.lower()}")
    s.write("*Checks paid")
    s.tiles("Number|Amount|Date", "45 60r 45r", "{cheque}|{debit}|{day:MM/dd}", "cheque", 3, "ruled")
    s.write("*{sum[cheque]:$#}   Total checks paid~~*Daily ledger balance summary")
    s.tiles("Date|Balance", "45 90r", "{day:MM/dd}|{daily}", "days", 3, "ruled")
    s.write("Average daily ledger balance {average:$#}")
    return s
