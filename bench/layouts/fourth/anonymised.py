"""Real statements as they look once names and numbers have been replaced."""

from bench.layouts.marks import retype
from bench.layouts.sheet import Sheet


def anonymised_two_cards() -> Sheet:
    """Two cards, each with a previous-balance row and a subtotal; instalments, GST, and a rewards table."""
    s = Sheet("sg_sample", "Merlion Overseas Bank", "", "2023-06-13 2023-07-12", "blue")
    s.masthead("Statement Date {end:^dd MMM yyyy}~Total Credit Limit SGD 24,000")
    s.write("XXXX XXX XXXX~XXX XXXXXXX XX~SINGAPORE XXXXXX")
    for name, digits, count, opening in ("ONE CARD", 1111, 14, "912.40"), ("MILES CARD", 2222, 5, "688.15"):
        s.open("card", f"XXXX-XXXX-XXXX-{digits}", count, opening)
        s.write(f"*{name}~{{number}} XXXX XXX XXXX", "tint")
        s.table("Post~Date|Trans~Date|Description of Transaction|Transaction Amount~SGD", "45 45 * 100r")
        s.row("||PREVIOUS BALANCE|{opening}")
        s.rows("{day:^dd MMM}|{day:^dd MMM}|{text}|{amount:# CR;#}")
        s.row("||SUB TOTAL|{closing}", f"*||TOTAL BALANCE FOR {name}|{{closing}}")
    s.table("Points|Previous|Earned|Used|Current|Expiring", "* *r *r *r *r *r", "grid")
    s.row("Rewards|12,480.00|615.00|0.00|13,095.00|30 SEP 2024")
    s.write("{terms}", "6")
    retype(s, "XXXX", "serif", 1.8)
    return s


def anonymised_retyped_figures() -> Sheet:
    """No period or bank; every amount and some dates were typed again in other fonts, off their lines."""
    s = Sheet("us_sample", "", "", "2022-07-06 2022-08-04", "letter 9")
    s.open("masked", "XXXXXX0000", 21, "5120.77")
    s.write("XXXXX X XXXXXXX~XXXX XXXXXXX XX|Printed {issued}~|Account Number: {number}")
    s.write("TRANSACTION DETAIL", "box bold", width=130)
    s.table("DATE|DESCRIPTION|AMOUNT|BALANCE", "50 * 80r 80r", "bare", "*|Beginning Balance||{opening:$#}")
    s.rows("{day:MM/dd}|{text}|{amount:#;- #}|{balance}")
    s.row("*|Ending Balance||{closing:$#}")
    s.turn()
    s.write("{terms}~~This Page Intentionally Left Blank")
    retype(s, r"\.\d\d$", "serif", 2.2)
    retype(s, r"^07/1|XXXXX X", "mono", -1.5)
    return s


def anonymised_card_with_emi() -> Sheet:
    """A card with GST rows, C and D marks, a list of loans with dates and amounts, and a worked example."""
    s = Sheet("in_sample", "Narmada Cards", "", "2024-01-17 2024-02-16", "purple")
    s.open("card", "XXXX XXXX XXXX XX42", 19, "28410.50")
    s.masthead("XXXXXX XXXXX~Credit Card Number {number}~GSTIN 06XXXXXXXXXX1ZV")
    s.table("Previous Balance|Payments & Credits|Purchases & Debits|Total Outstanding", "*c *c *c *c", "grid tint")
    s.row("{opening}|{credits}|{debits}|{closing}")
    s.table("Date|Transaction Details~for Statement dated {end:dd MMM yy}|Amount (Rs.)|", "60 * 75r 18", "band", x=130)
    s.write("*REWARD SUMMARY~Opening|2,140~Earned|388~Redeemed|0~Closing|2,528", "box aside", width=120)
    s.rows("{day:dd MMM yy}|{text}|{amount:#;#}|{net:C;D}")
    s.write("*Active instalment plans")
    s.table("Booked on|Plan|Loan amount|EMIs left|Outstanding", "70 * 80r 60r 80r", "grid")
    s.row("02 Oct 23|Merchant EMI XXXX|45,000.00|5|25,714.30", "19 Jul 23|Easy Cash XXXX|20,000.00|5|8,633.12")
    s.turn()
    s.write("#Most Important Terms and Conditions~{terms}~The following example shows how interest is charged.")
    s.table(
        "Date|Example|Amount", "90 * 80r", "grid", "10 April 2019|Purchase|5,000.00", "15 May 2019|Payment|1,000.00"
    )
    retype(s, "XXXX", "vera", -1.2)
    return s


def anonymised_cardholders_one_balance() -> Sheet:
    """One balance for three cardholders, with subtotals, a number under each row and a points panel."""
    s = Sheet("ca", "Borealis Card Bank", "MR XXXXX SAMPLE", "2021-12-11 2022-01-10", "letter 7.5")
    rows = s.open("card", "4500 XX** **** 0001", 24, "1893.22").rows
    s.masthead("{holder}~{number}~STATEMENT FROM {start:^MMM dd, yyyy} TO {end:^MMM dd, yyyy}")
    s.write("*POINTS~Previous|18,220~Earned|1,406~~*CONTACT US~1-800-555-0190", "tint below aside", x=390)
    s.table("TRANSACTION~DATE|POSTING~DATE|ACTIVITY DESCRIPTION|AMOUNT ($)", "65 48 * 62r", "tight", width=375)
    s.row("||PREVIOUS STATEMENT BALANCE|{opening:$#}")
    for n in range(3):
        s.row(f"*XXXXX XXXXXX - 4500 XX** **** 000{n + 1}")
        s.rows("{day:^MMM dd}|{later:^MMM dd}|{text}|{amount:-$#;$#}", rows[n::3], under="||{serial:.23}")
        s.row("*||SUBTOTAL OF MONTHLY ACTIVITY|{subtotal:-$#;$#}")
    s.row("*||NEW BALANCE|{closing:$#}")
    retype(s, "XX", "mono", 1)
    return s


def anonymised_altered_amounts() -> Sheet:
    """The altered amounts no longer give the printed total; cash rebates and a slip follow."""
    s = Sheet("sg_sample", "Tembusu Straits Bank", "JOHN DOE", "2023-09-02 2023-10-01", "red serif 9")
    s.open("card", "1234-5678-9012-3456", 16, "1004.90")
    s.misprint("closing", "-212.35")
    s.masthead("{holder}")
    s.table("STATEMENT DATE|PAYMENT DUE DATE|CREDIT LIMIT|MINIMUM DUE", "*c *c *c *c", "band")
    s.row("{end:dd-MM-yyyy}|{due:dd-MM-yyyy}|S$15,000|S$50.00")
    s.table("TRANSACTION DATE|DESCRIPTION|AMOUNT (SGD)", "110 * 90r", "tint", "*{holder}|{number}")
    s.row("|LAST MONTH'S BALANCE|{opening}")
    s.rows("{day:dd/MM}|{text}|{amount:(#);#}")
    s.row("|SUBTOTAL|{closing}", "*|TOTAL AMOUNT DUE|{closing}")
    s.write("*Cashback summary~Dining 5%|4.12~Groceries 3%|6.80~To be credited on 01/11|10.92", "box", width=220)
    s.write("Please detach and return with your cheque~{number}|Amount enclosed S$ __________", "box")
    retype(s, r"JOHN|1234-|^\d\d\.\d\d$", "sans", 1.4)
    return s


def anonymised_german_blanked() -> Sheet:
    """Bookings without column headings, with the year only in the balances' lines and X'd IBANs."""
    s = Sheet("de", "Volkskasse Musterstadt", "Max Mustermann", "2020-03-01 2020-03-31", "mono 8.5")
    s.open("giro", "DE00 XXXX XXXX XXXX XXXX 00", 17, "3305.18")
    s.footer = "{bank}|Blatt {page}"
    s.write("{bank}|Kontoauszug Nr. 3~{holder}|IBAN {number}~XXXXXXXstr. X~XXXXX XXXXXX")
    s.table("", "45 45 * 100r", "tight", "||Kontostand in EUR am {eve}|{opening:# H;# S}")
    s.rows("{day:dd.MM.}|{later:dd.MM.}|{head}|{amount:# H;# S}", under="||{tail}|")
    s.row("|||-------------", "||Kontostand in EUR am {end}|{closing:# H;# S}")
    s.write("Ihr Dispositionskredit|2.000,00 EUR~{terms}", "7")
    retype(s, "XXX|Mustermann|EREF", "sans", 1.5)
    return s
