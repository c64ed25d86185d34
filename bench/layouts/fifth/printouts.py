"""Pages printed from net banking and wallets."""

from bench.layouts.sheet import Sheet


def printout_month_headers() -> Sheet:
    """An app's list under month headings, with each date beneath its description and a plus for money in."""
    s = Sheet("ie", "Lumo Money", "Aoife Byrne", "2024-11-18 2024-12-20", "purple 10")
    rows = s.open("app", "IE29 LUMO 9900 0012 3456 78", 22, "1900.00").rows
    s.masthead("{holder}~{number}")
    s.write("Search transactions|Filter: All", "box")
    for month in sorted({row.day.replace(day=1) for row in rows}, reverse=True):
        s.write(f"#{month:%B %Y}")
        s.table("", "* 100r", "newest ruled middle")
        s.rows("{flat}~{day:d MMM}, {time}|{amount:+ €#;€#}", [row for row in rows if row.day.month == month.month])
    return s


def printout_daily_net() -> Sheet:
    """Each day's heading carries that day's balance; the rows have a status and no dates."""
    s = Sheet("ph", "PitakaPay", "Andrea Santos", "2024-08-12 2024-08-25", "blue 9")
    s.open("wallet", "0917 000 1234", 25, "48000.00")
    s.running_head, s.footer = "Transaction History|{issued:M/d/yyyy}", "https://wallet.example/history|{page}/{pages}"
    s.masthead("{holder}~Mobile {number}~{start} to {end}")
    s.table("Details|Reference|Status|Amount", "* 95 70 105r", "newest once")
    s.rows(
        "{time}  {text}|{serial:.13}|Completed|{amount:+PHP #;-PHP #}",
        daily="*{day:MMMM d, yyyy}||End of day|{daily:PHP #}",
    )
    s.write("You have reached the end of the list", "centre")
    return s


def printout_search_results() -> Sheet:
    """A search form and buttons precede rows whose amount comes first and whose date comes last."""
    s = Sheet("ca", "Laurentide Direct", "WEN ZHAO", "2022-03-15 2022-04-20", "letter serif 9")
    s.open("chequing", "05812-1004417", 27, "5200.00")
    s.write("{bank} - Account Details|Page 1 of 1~Home > Accounts > History|Welcome, {holder}")
    s.write("Account:|Chequing {number}~From:|{start}~To:|{end}~Amount between:|$0.00 and $99,999.99", "box", tab=100)
    s.write("[Search]  [Download]  [Print]|Overdraft limit: $500.00")
    s.table("|Funds out|Funds in|Transaction|Date", "20 70r 70r * 80r", "newest zebra tint")
    s.rows("[+]|{debit:$#}|{credit:$#}|{flat}|{day}")
    s.write("Results per page: 25  50  100|Previous  1  Next")
    return s
