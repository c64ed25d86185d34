"""Statements that scripts make for data sets."""

from bench.layouts.sheet import Sheet


def synthetic_broken_figures() -> Sheet:
    """Equal narrow columns, in which dates and the larger figures break across two lines."""
    s = Sheet("in_sample", "Kadamba Vale Bank", "MEHTA TRADERS", "2024-01-01 2024-03-31", "9")
    s.open("current", "502000418822", 44, "1284410.25")
    s.write("#{bank}~Statement of Account", "centre")
    s.write("Name|: {holder}~A/c No|: {number}~Period|: {start} to {end}~Opening Balance|: INR {opening}", tab=90)
    s.table(
        "Txn Date|Value Date|Particulars|Branch Code|Debit|Credit|Balance", "48 48 * 44 56r 56r 52r", "grid cramped"
    )
    s.rows("{day:dd-MM-yyyy}|{later:dd-MM-yyyy}|{text}|4412|{debit}|{credit}|{balance}")
    s.write("Closing Balance: INR {closing}")
    return s


def synthetic_eleven_columns() -> Sheet:
    """A landscape page of eleven centred columns, with a time under the posting date and NA in empty cells."""
    s = Sheet("in", "Sahyadri Commercial Bank", "ROHAN KULKARNI", "2023-08-01 2023-08-31", "landscape blue 7.5")
    s.open("slashes", "004401558812", 33, "215880.40")
    s.masthead("Detailed Statement")
    s.table("", "90 * 90 *", "grid", "Name:|{holder}|A/C No:|{number}", "From:|{start}|To:|{end}")
    s.table(
        "No.|Tran Id|Value Date|Transaction Date|Posted On|Cheque no|Remarks|Mode|Withdrawal (Dr)|Deposit (Cr)|Balance",
        "24c 54c 52c 58c 58c 44c *c 36c 60c 60c 66c",
        "grid tint middle",
    )
    s.rows(
        "{index}|S{serial:.8}|{day:dd/MMM/}~{day:yyyy}|{day:dd/MMM/yyyy}|{day}~{time}:00|{cheque}|{text}|{code}|"
        "{debit:#;;NA}|{credit:#;;NA}|{balance}"
    )
    s.write(
        "*Page Total~Opening Bal:|{opening}~Withdrawls:|{debits}~Deposits:|{credits}~Closing Bal:|{closing}", tab=80
    )
    return s


def synthetic_code_over_amount() -> Sheet:
    """A web page's table with the currency code wrapped above each figure, and headings in snake case."""
    s = Sheet("ae", "Falcon Gulf Bank", "Layla Haddad", "2025-05-01 2025-05-31", "vera")
    s.open("current", "AE070331234567890123456", 24, "48210.00")
    s.write("#{bank}")
    s.write("account_holder: {holder}~iban: {number}~period: {start:yyyy-MM-dd} / {end:yyyy-MM-dd}")
    s.write("opening_balance: {opening:AED #}~closing_balance: {closing:AED #}", x=300)
    s.table("txn_date|description|txn_type|amount|running_ balance", "64 * 58 60r 60r", "ruled middle once")
    s.rows("{day:yyyy-MM-dd}|{flat}|{net:CREDIT;DEBIT}|{amount:AED~#;AED~#}|{balance:AED~#}")
    return s


def synthetic_markdown_pipes() -> Sheet:
    """A chat model's plain-text table, with bars between cells and its markup left in."""
    s = Sheet("us_app", "Evergreen Fictional Bank", "Jordan Smith", "2024-11-01 2024-11-30", "letter mono 8.5")
    s.open("spending", "****6789", 19, "2345.67")
    s.write(""" =={bank}==~~- **Account Holder:** {holder}~- **Account Number:** {number}
        - **Statement Period:** {start:MMMM d} - {end:MMMM d, yyyy}~- **Beginning Balance:** {opening:$#}""")
    s.table("¦ Date|¦ Description|¦ Amount|¦ Balance|¦", "80 * 85 85 14", "dashes tight")
    s.rows("¦ {day:MM/dd/yy}|¦ {text}|¦ {amount:+$#;-$#}|¦ {balance:$#}|¦")
    s.write("- **Ending Balance:** {closing:$#}~~Note: this statement is fictional.")
    return s


def synthetic_flagged_balance() -> Sheet:
    """Amounts and balances both end in (Dr) or (Cr), the date is third, and each page repeats the account's details."""
    s = Sheet(
        "in_sample", "Uttar Union Bank", "ANITA DESAI", "2022-04-01 2022-06-30", "serif red 9", figure="1,234,567.89"
    )
    s.open("current", "3188 0201 0044 120", 58, "190455.00")
    s.running_head = "*{bank}|IFSC UUBN0531880~{holder}|Account Number {number}~Currency INR|{start} To {end}"
    s.footer = "NEFT: National Electronic Fund Transfer, UPI: Unified Payment Interface|Page No {page}"
    s.write(s.running_head)
    s.table("S.No|Transaction Id|Date|Remarks|Amount(Rs.)|Balance(Rs.)", "30 68 56 * 78 82", "grid centred")
    s.rows("{index}|S{serial:.9}|{day}|{text}|{amount:@ (Cr);@ (Dr)}|{balance:@ (Cr);@ (Dr)}")
    s.write("*** End of Statement ***", "centre")
    return s
