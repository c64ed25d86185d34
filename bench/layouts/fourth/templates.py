"""Office and design templates, and the demonstration statements of OCR vendors."""

from bench.layouts.marks import watermark
from bench.layouts.sheet import Sheet


def template_accounting_format() -> Sheet:
    """A spreadsheet's accounting format: the sign at the cell's left, dashes for nothing, and unused rows."""
    s = Sheet("us_sample", "Ledgerline Bank", "Alex Morgan", "2022-04-01 2022-04-30", "letter green 9")
    s.open("plain", "111-234-567-890", 13, "4000.00")
    s.masthead("#STATEMENT")
    s.write("Name|{holder}~Account|{number}~From|{start:M/d/yyyy}~To|{end:M/d/yyyy}", tab=60)
    s.table("Date|Description|Withdrawal|<|Deposit|<|Balance|<", "60r * 14 62r 14 62r 14 66r", "band ruled")
    s.row("|Opening balance|||||$|{opening}")
    s.rows("{day:M/d/yyyy}|{text}|$|{debit:#;;-}|$|{credit:#;;-}|$|{balance:#;(#)}")
    s.row(*["||$|-|$|-|$|{closing}"] * 4, "*|Total|$|{debits}|$|{credits}")
    return s


def template_centred_cells() -> Sheet:
    """Large centred cells that wrap, dates in words on two lines, and the summary under a thank-you."""
    s = Sheet("us_sample", "Larkspur & Vine Bank", "Olivia Wilder", "2024-09-01 2024-09-30", "vera purple 10")
    s.open("plain", "0123 4567 8901", 9, "2500.00")
    s.write("#BANK STATEMENT~{bank}", "band centre 14")
    s.write("*Prepared for~{holder}~{address}", width=250)
    s.write("*Account No.~{number}~*Month~September 2024", "right", x=300)
    s.table("DATE|DETAILS|MONEY IN|MONEY OUT|BALANCE", "92c *c 88c 88c 92c", "grid tint middle roomy")
    s.rows("{day:MMMM d, yyyy}|{text}|{credit:$ #;;—}|{debit:$ #;;—}|{balance:$ #}")
    s.write("#Thank you!~hello@example.com", width=200)
    s.write("Starting Balance :|{opening:$ #}~*Final Balance :|{closing:$ #}", "tint", x=290)
    return s


def template_general_numbers() -> Sheet:
    """Unformatted numbers with no, one or two decimals, under a sheet's column letters and beside its row numbers."""
    s = Sheet("gb_sample", "Northgate Savings", "Sam Taylor Ltd", "2021-10-01 2021-10-31", "9")
    s.open("plain", "87654321", 18, "6200.50")
    s.table("|A|B|C|D|E", "22c 62r * 58r 58r 62r", "grid centred tight", "|{bank}|<", "|Customer|{holder}")
    s.row("|Account|{number}", "|Currency|GBP||Opening|{opening:@}", "*|Date|Narrative|In|Out|Balance")
    s.rows("{index}|{day:d-MMM-yy}|{text}|{credit:@}|{debit:@}|{balance:@}")
    s.row("||||Closing|{closing:@}")
    s.footer = "Sheet1|Page {page}"
    return s


def template_slipped_balance() -> Sheet:
    """A word processor's table whose running balance goes wrong halfway, with the summary in a sentence."""
    s = Sheet("us_sample", "Summit Ridge Bank", "Chris Doe", "2023-03-01 2023-03-31", "letter serif 11")
    s.open("plain", "9876543210", 12, "5000.00")
    s.slip(6, "100.00")
    s.write("#{bank}~Monthly Account Statement", "centre")
    s.write("""Dear {holder},~~Below is the activity on account {number} from {start:MMMM d} to {end:MMMM d, yyyy}.
        Your opening balance was {opening:$#} and your closing balance is {closing:$#}.""")
    s.table("Date|Description|Type|Amount|Balance", "62 * 65 85 85", "grid")
    s.rows("{day:MMM d}|{text}|{net:Credit;Debit}|{amount:$#;$#}|{balance:$#}")
    s.write("Sincerely,~~[Branch Manager]")
    return s


def template_income_beside_expenses() -> Sheet:
    """Deposits and withdrawals in two tables side by side, with large figures above their captions."""
    s = Sheet("us_app", "Bloom Bank", "Avery Quinn", "2025-02-01 2025-02-28", "landscape orange 9")
    s.open("spending", "5550 1200 34", 20, "3180.00")
    s.masthead("{holder} / Account {number}~{start:d MMMM} – {end:d MMMM yyyy}")
    s.table("", "*c *c *c *c", "16", "*{opening:$#}|{credits:$#}|{debits:$#}|{closing:$#}")
    s.table("", "*c *c *c *c", "", "Opening balance|Total deposits|Total withdrawals|Closing balance")
    top = s.y + 12
    for x, title, which in (0, "Deposits", "in"), (396, "Withdrawals", "out"):
        s.y = top
        s.table(f"{title}|<|<\nDate|Description|Amount", "60 * 80r", "band zebra", x=x, width=370)
        s.rows("{day:MMM dd}|{text}|{amount:$#;$#}", which)
        s.row("*|Total|{subtotal:$#;$#}")
    return s


def demo_wrong_totals() -> Sheet:
    """A vendor's demonstration with 0.00 in empty cells, no balances, and a summary that its rows do not give."""
    s = Sheet("us", "Demo National Bank", "Acme Widgets Inc.", "2019-06-01 2019-06-30", "letter blue 9")
    s.open("short", "000-123456-7", 11, "17500.00")
    s.misprint("debits", "350.00")
    s.misprint("closing", "-350.00")
    s.masthead("Statement period~{start:yyyy.MM.dd} - {end:yyyy.MM.dd}")
    s.write("{holder}~{address}~Account # {number}")
    s.table("Description|Date|Debit|Credit", "* 80c 85c 85c", "zebra band middle roomy")
    s.rows("{text}|{day:MM-dd}|{debit0:$#}|{credit0:$#}")
    s.write("Balance on {start:MMMM d}:|{opening:$#}~Total money in:|{credits:$#}", "dots", width=250)
    s.write("Total money out:|{debits:$#}~Balance on {end:MMMM d}:|{closing:$#}", "dots", x=285)
    watermark(s, "DEMO DOCUMENT", 50, 25)
    return s
