"""Specimens that banks publish to explain their statements."""

from bench.layouts.marks import annotate, call_out, watermark
from bench.layouts.sheet import Sheet


def specimen_guide_column() -> Sheet:
    """A column of numbered explanations at the left of a statement in sections, each of a few rows."""
    s = Sheet("us", "Copper Valley Bank", "JAMES C MORRISON", "2014-10-10 2014-11-09", "letter green")
    s.open("short", "00009752", 8, "3069.96")
    s.write(
        """#Reading your statement~~*1 Summary~What came in and went out between 10/10 and 11/9.~~*2 Deposits
        Checks over $5,000.00 may be held for 2 days.~~*3 Withdrawals~Card, ATM and electronic payments.~~*4 Checks
        Listed by number. Keep $1,500.00 to avoid the fee.""",
        "tint aside",
        width=135,
    )
    s.write("#{bank}~{holder}|Account # {number}~|{start:MMMM d, yyyy} to {end:MMMM d, yyyy}", x=165)
    s.table("Summary of Your Account|", "* 80r", "band", "Beginning balance on {start:MMMM d}|{opening:$#}", x=165)
    s.row("Deposits and other credits|+{credits}", "Withdrawals and checks|-{debits}", "*Ending balance|{closing:$#}")
    for title, which in ("Deposits and Other Credits", "in"), ("Withdrawals and Other Debits", "out -cheque"):
        s.table(f"{title}|Date|Amount", "* 60c 80r", "band", x=165)
        s.rows("{flat}|{day:MM-dd}|{amount:#;#}", which)
        s.row("*Total||{subtotal:$#;$#}")
    s.table("Checks Paid: Number|Date Paid|Amount|Reference", "* 60c 70r 90r", "band", x=165)
    s.rows("{cheque}|{day:MM-dd}|{debit}|{serial:.10}", "cheque")
    call_out(s, "Summary of|Deposits and Other|Withdrawals and Other|Checks Paid")
    return s


def specimen_card_numbers_in_rows() -> Sheet:
    """A card specimen with numbers after an amount and before a date, and an interest table."""
    s = Sheet("gb", "Pennine Card", "MRS A SAMPLE", "2017-12-19 2018-01-18", "blue 9")
    s.open("card", "5400 0000 0000 0000", 7, "842.19")
    s.masthead("{holder}~Card number {number}~Statement date {end:dd MMMM yyyy}")
    s.write("Credit limit|£3,000~Minimum payment|{minimum:£#}~To reach us by|{due}", "box", width=230)
    s.write("This is an example. Your figures will differ.", "tint", x=280)
    s.table("Date of~transaction|Date~entered|Description|Amount £|", "85 85 * 70r 24", "ruled")
    s.row("||BALANCE FROM PREVIOUS STATEMENT|{opening}")
    s.rows("{day:^dd MMMM}|{later:^dd MMMM}|{text}|{amount:#;#}|{net:CR; }")
    s.row("*||New balance|{closing:£#}")
    s.table("Balance type|Annual rate|Balance|Interest", "* 80r 80r 80r", "tint", "Purchases|18.9%|{closing}|0.00")
    s.write("1 The most you can borrow.~2 What you owed last time.~3 When you used your card.~4 What you owe now.")
    call_out(s, "Credit limit|BALANCE FROM|JANUARY|New balance")
    call_out(s, "842.19", "2", after=True)
    watermark(s, "EXAMPLE ONLY", 56, 30)
    return s


def specimen_accounts_side_by_side() -> Sheet:
    """Two accounts' small tables stand side by side, with explanations beneath each."""
    s = Sheet("us_sample", "Meadowlark Bank", "Taylor Student", "2015-08-03 2015-09-01", "landscape purple")
    s.masthead("Lesson 4: a combined statement~{holder}~{start} - {end}")
    for x, name, kind, number, count in (0, "Checking", "plain", "11-2233", 7), (398, "Savings", "share", "44-5566", 3):
        s.open(kind, number, count, "1250.00")
        s.y = 100
        s.table(f"{name} Account {{number}}|<|<|<\nDate|Item|Amount|Balance", "44 * 62r 62r", "grid", x=x, width=368)
        s.row("{start:M/d}|Previous balance||{opening:$#}")
        s.rows("{day:M/d}|{text}|{amount:$#;($#)}|{balance:$#}")
        s.row("*{end:M/d}|New balance||{closing:$#}")
    annotate(s, "Checking Account", "Brackets, as in ($20.00), show money that left the account.", 0, 300, 190)
    annotate(s, "Savings Account", "At 0.25% a year, $1,000.00 earns about $0.21 a month.", 420, 300, 110)
    watermark(s, "SAMPLE", 110, 20)
    return s


def specimen_notes_at_right() -> Sheet:
    """Notes at the right of the balance column, a date once a day, and a total of fees among the rows."""
    s = Sheet("nz", "Kowhai Bank", "MR J BLOGGS", "2013-03-28 2013-05-02", "orange")
    s.open("everyday", "12-3456-0123456-00", 12, "2640.30")
    s.masthead("{holder}~Account no {number}~Opening date {start:dd MMM yy}~Closing date {end:dd MMM yy}")
    s.table("Date|Transaction|Debit/~Withdrawal $|Deposit $|Balance $", "40 * 62r 55r 58r", "tint", width=405)
    s.row("{start:dd MMM}|Opening Balance|||{opening}")
    s.rows("{once:dd MMM}|{text}|{debit}|{credit}|{eod:#;# OD}")
    s.row("|Fees waived this period $3.50", "*{end:dd MMM}|Closing Balance|||{closing}")
    annotate(s, "Opening Balance", "1. The balance at the end of your last statement, on 27 Mar", 412, 110)
    annotate(
        s,
        "Opening Balance",
        "2. We show a balance after each day. Payments after 10.00 pm count next day",
        412,
        110,
        70,
    )
    annotate(s, "Fees waived", "3. Each manual transaction costs 3.00", 412, 110, -12)
    watermark(s, "Sample statement", 44, 50)
    return s


def specimen_placeholder_figures() -> Sheet:
    """A French specimen with lettered call-outs, whose invented closing balance does not follow from its rows."""
    s = Sheet("fr", "Banque des Deux Rives", "M. JEAN EXEMPLE", "2019-01-08 2019-02-06", "red 9")
    s.open("courant", "00012345678", 8, "2000.00")
    s.misprint("closing", "150.00")
    s.write("#Comment lire votre relevé de compte ?", "band centre")
    s.masthead("{holder}~Compte n° {number}~du {start} au {end}")
    s.table("Date|Nature de l'opération|Valeur|Débit|Crédit", "40 * 55 72r 72r", "bars tint")
    s.row("*|SOLDE PRÉCÉDENT AU {eve}|||{opening:# €}")
    s.rows("{day:dd.MM}|{text}|{later:dd.MM.yy}|{debit:# €}|{credit:# €}")
    s.row("*|NOUVEAU SOLDE AU {end}|||{closing:# €}")
    s.write("A Le solde du relevé précédent.~B Un retrait de 20,00 € hors réseau coûte 1,00 €.", width=250)
    s.write("C Un chèque est débité dès sa présentation.~D Votre solde en fin de période.", x=270)
    call_out(s, "SOLDE PRÉ|RETRAIT|CHEQUE|NOUVEAU", "ABCD", after=True)
    watermark(s, "SPÉCIMEN", 80)
    return s
