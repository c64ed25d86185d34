"""Specimens that banks publish to explain their statements."""

from bench.layouts.marks import annotate, call_out, watermark
from bench.layouts.sheet import Sheet


def specimen_numbered_key() -> Sheet:
    """Numbers beside the figures and rows, a key to them below, and a watermark across the table."""
    s = Sheet("us_sample", "Harbor Elm Bank", "JANE CUSTOMER", "2011-01-19 2011-02-07", "letter red 9")
    s.open("plain", "1234567890", 7, "1500.00")
    s.write("#How to read your statement", "centre 14")
    s.masthead("Account {number}~{start:M/d/yy} thru {end:M/d/yy}")
    s.write("{holder}~{address}", width=220)
    s.write("Balance last statement|{opening}~Additions|{credits}~Subtractions|{debits}~Balance now|{closing}", x=310)
    s.table("Date|Activity|Additions|Subtractions|Balance", "50 * 80r 80r 80r", "tint roomy")
    s.rows("{day:M/d}|{text}|{credit}|{debit}|{balance}")
    s.write("""1. Your balance on the first day, for example $1,000.00.~2. All deposits and other credits.
        3. The date on which an item posted, such as 1/25.~4. Your pay, if it comes by direct deposit.
        5. Withdrawals at other banks' machines cost $2.50""")
    call_out(s, "Balance last|Additions|Date|Paycheck|Cash with")
    watermark(s, "SAMPLE")
    return s


def specimen_notes_both_margins() -> Sheet:
    """A shrunken statement between two margins of notes, whose lines are level with its rows."""
    s = Sheet("gb_sample", "Wexcombe Bank", "Mr A N Other", "2016-02-27 2016-03-29", "landscape purple")
    s.open("plain", "01234567", 11, "2210.45")
    s.write("#Your {bank} statement explained")
    s.write("{holder}~{address}~~Sort code 00-00-00|Account no. {number}~{start} to {end}", "below", x=150, width=460)
    s.table("Date|Type|Details|Paid out|Paid in|Balance", "56 32 * 52r 52r 58r", "ruled 7.5", x=150, width=460)
    s.row("|||||", "|<|Start balance|||{opening:£#}")
    s.rows("{day:dd MMM yy}|{code}|{text}|{debit:£#}|{credit:£#}|{eod:£#}")
    s.row("*||End balance|||{closing:£#}")
    annotate(s, "Sort code", "Quote these numbers when someone wants to pay you.", 0, 135)
    annotate(s, "Start balance", "Date: the day the money moved. A purchase on 5 Mar may show on 7 Mar.", 0, 135, 14)
    annotate(s, "Paid out", "Balance: OD after a figure, as in £25.00 OD, means you were overdrawn.", 622, 140, 30)
    annotate(s, "Start balance", "Type: DD is a direct debit and SO a standing order.", 0, 135, 90)
    annotate(s, "End balance", "We charge 50p a day on overdrafts over £15.00", 622, 140, -30)
    return s


def specimen_card_lettered() -> Sheet:
    """A card with lettered call-outs, a table of payoff times, and few rows with reference numbers first."""
    s = Sheet("us", "Prairie Star Card Services", "JOHN Q CARDHOLDER", "2012-11-24 2012-12-23", "letter blue")
    s.open("card", "XXXX-XXXX-XXXX-1234", 8, "1535.07")
    s.masthead("{holder}~Account Number {number}~{start:MMMM d, yyyy} to {end:MMMM d, yyyy}")
    s.write(
        """*Summary of Account Activity~Previous Balance|{opening:$#}~Payments|-{sum[payment]:$#}
        Other Credits|-{sum[refund]:$#}~Purchases|+{sum[card fx]:$#}~Past Due Amount|+$0.00~Fees Charged|+{sum[fee]:$#}
        Interest Charged|+{sum[finance]:$#}~*New Balance|{closing:$#}""",
        "box",
        width=240,
    )
    s.write("*Payment Information~Minimum Payment Due|{minimum:$#}~Payment Due Date|{due:M/d/yy}", "box", x=270)
    s.table("If you pay each month|You will pay off in|And pay in total", "* *c *c", "grid", x=270)
    s.row("Only the minimum|10 years|$3,284.00", "$62.00|3 years|$2,232.00")
    s.table("Reference Number|Trans Date|Post Date|Description of Transaction or Credit|Amount", "100 55 55 * 70r")
    for title, kinds in ("Transactions", "all -fee -finance"), ("Fees", "fee"), ("Interest Charged", "finance"):
        s.row(f"*|||{title}")
        s.rows("{serial:.16}|{day:M/d}|{later:M/d}|{text}|{amount:$#-;$#}", kinds)
    s.row("*|||TOTAL INTEREST FOR THIS PERIOD|{sum[finance]:$#}")
    s.write(
        "*2012 Totals Year-to-Date~Total fees charged in 2012|$90.14~Total interest in 2012|$18.27", "box", width=250
    )
    call_out(s, "Summary of|Payment Information|Transactions|2012 Totals|INTEREST CHARGE ON", "ABCDE", after=True)
    return s


def specimen_three_products() -> Sheet:
    """Chequing, savings and a term deposit on one page, with a boxed explanation before each."""
    s = Sheet("ca", "Tamarack Trust", "PAT SAMPLE", "2009-12-15 2010-01-14", "letter green")
    s.masthead("Sample statement - for illustration only~{start} - {end}~{holder}")
    for name, number, count, opening in ("Chequing", "100-234-5", 6, "2975.10"), ("Savings", "200-234-1", 2, "800.00"):
        s.open("chequing", number, count, opening)
        s.write(f"{name}: the first line is what you had, and the last is what you have now.", "tint serif", width=330)
        s.table("Details|Cheques & debits|Deposits & credits|Date|Balance", "* 80r 90r 55c 70r", "bars")
        s.row(f"*{name} {{number}}", "Balance forward|||{eve:MMM dd}|{opening}")
        s.rows("{flat}|{debit}|{credit}|{day:MMM dd}|{balance}")
        s.row("{count[out]} debits, {count[in]} credits|{debits}|{credits}||{closing}")
    s.write("Term deposits: these are shown for your information, and do not change until they mature.", "tint serif")
    s.table("Term|Issued|Matures|Rate|Principal", "* 90 90 60r 80r", "bars")
    s.row("1 year|Jun 30, 2009|Jun 30, 2010|1.25%|5,000.00", "3 year|Jan 5, 2008|Jan 5, 2011|3.10%|2,500.00")
    watermark(s, "SPECIMEN", 70, 0)
    return s


def specimen_bubbles_among_rows() -> Sheet:
    """A page of guidance first, then explanations that lie over the table between its rows."""
    s = Sheet("au", "Banksia Mutual", "MS SALLY CITIZEN", "2018-05-17 2018-08-16", "orange 9")
    rows = s.open("everyday", "06 2000 12345678", 10, "3050.00").rows
    s.write("#Understanding your statement~~We have changed how your statement looks. Here is a guide.~~{terms}", "11")
    s.table("Example|Debit|Credit|Balance", "* 70r 70r 80r", "grid", "If you start with|||$100.00 CR")
    s.row("and spend|$20.00||$80.00 CR")
    s.turn()
    s.masthead("Account Number {number}~Period {start} - {end}~{holder}")
    s.table("Date|Transaction|Debit|Credit|Balance", "50 * 65r 65r 85r", "band")
    s.row("{start:dd MMM}|{start:yyyy} OPENING BALANCE|||{opening:$# CR}")
    for part in rows[:3], rows[3:7], rows[7:]:
        s.rows("{day:dd MMM}|{text}|{debit}|{credit:$#}|{balance:$# CR;$# DR}", part)
        s.y += 22
    s.row("{end:dd MMM}|{end:yyyy} CLOSING BALANCE|||{closing:$# CR}")
    annotate(s, "CLOSING", "Your closing balance leaves out purchases that are still pending", 290, 220, -18)
    annotate(s, "OPENING", "Carried over from statement 14", 215, 115)
    call_out(s, "Period|Transaction|CLOSING")
    return s
