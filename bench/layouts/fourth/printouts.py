"""Pages printed from net banking and wallets."""

from bench.layouts.sheet import Sheet


def printout_day_headers() -> Sheet:
    """A wallet with a heading for each day, no column headings or balances, and a plus as the only sign."""
    s = Sheet("sg_sample", "PayLeaf", "Tan Mei Ling", "2024-06-10 2024-06-24", "green 10")
    s.open("wallet", "+65 8000 1234", 23, "2400.00")
    s.masthead("{holder}~Wallet {number}")
    s.write("#Activity~All amounts in SGD")
    s.table("", "45 * 90r", "newest")
    s.rows("{time}|{text}|{amount:+#;#}", under="|{code}", daily="*{day:EEEE, d MMMM yyyy}")
    return s


def printout_browser_page() -> Sheet:
    """A browser's header and footer, a menu at the side, a search form, and an available balance above the rows."""
    s = Sheet("us", "Lakeview Online Banking", "", "2023-01-05 2023-02-14", "letter blue")
    s.open("checking", "...4417", 34, "6044.12")
    s.running_head = "{issued:M/d/yy}, 9:41 AM|Account Activity"
    s.footer = "https://online.example.com/accounts/activity?id=2|{page}/{pages}"
    s.write(s.running_head, "7")
    s.write("*{bank}|Help     Sign out", "band")
    s.write("#Everyday Checking {number}~Available balance|$4,918.20~Showing {start} to {end}", width=300)
    s.write("Accounts~Transfers~Pay bills~Send money~Statements~Offers: earn $200.00", "tint aside", width=100)
    s.table("Date|Description|Category|Amount|", "62 * 48 62r 42", "newest ruled once", x=110)
    s.rows("{once:MMM d, yyyy}|{text}|{code}|{amount:$#;–$#}|Details >")
    s.write("Back to top     1 - 34 of 34", "centre")
    return s


def printout_upi_cards() -> Sheet:
    """Each payment is a card of several lines, with the time under the date and a word for its direction."""
    s = Sheet("in_sample", "TapRupee", "Kiran Joshi", "2025-03-01 2025-03-31", "purple 9")
    s.open("wallet", "98XXXXXX10", 21, "90000.00")
    s.masthead("Transaction Statement for {number}~{start:dd MMM, yyyy} - {end:dd MMM, yyyy}")
    s.table("Date|Transaction Details|Type|Amount", "90 * 60 80r", "newest tint roomy ruled")
    s.rows("{day:MMM dd, yyyy}~{time} hrs|{text}|{net:CREDIT;DEBIT}|{amount:Rs.@;Rs.@}")
    s.footer = "This is a system generated statement.|Page {page} of {pages}"
    return s
