"""Office and design templates, and the demonstration statements of OCR vendors."""

from bench.layouts.marks import watermark
from bench.layouts.sheet import Sheet


def template_summary_in_sidebar() -> Sheet:
    """A coloured sidebar holds the holder and the summary; dates are stacked, and signs stand apart."""
    s = Sheet("us_app", "Fern & Field Bank", "Harper Russo", "2023-07-01 2023-07-31", "vera green 9")
    s.open("spending", "123-456-7890", 13, "2750.00")
    s.write(
        """#{bank}~~{holder}~Account {number}~~{start:MMM d} - {end:MMM d, yyyy}~~~Opening Balance~#{opening:$#}~
        Deposits~#{credits:$#}~~Withdrawals~#{debits:$#}~~Closing Balance~#{closing:$#}""",
        "band aside",
        width=150,
    )
    s.table("Date|Transaction|Amount|Balance", "42c * 88r 80r", "roomy middle ruled", x=165)
    s.rows("{day:dd}~{day:^MMM}|{text}|{amount:+ $ #;- $ #}|{balance:$ #}")
    return s


def template_register_with_blanks() -> Sheet:
    """A cheque register with a tick column, $0.00 in empty cells, and formulas filled down past the last row."""
    s = Sheet("us", "Unnamed Bank", "Morgan Lee", "2020-01-01 2020-01-31", "landscape blue 9")
    s.open("short", "4455667", 14, "3875.00")
    s.write("#Bank Account Statement|Current balance {closing:$#}")
    s.write("Account holder: {holder}     Account no: {number}     Year: 2020|Beginning balance {opening:$#}")
    s.table(
        "Num|Date|Payee / Description|Category|C|Payment (-)|Deposit (+)|Balance",
        "45c 55c * 90 20c 85c 85c 90c",
        "grid band",
    )
    s.rows("{cheque}|{day:d-MMM}|{flat}|{code}|x|{debit0:$#}|{credit0:$#}|{balance:$#}")
    s.row(*["|||||$0.00|$0.00|{closing:$#}"] * 5)
    s.footer = "Free template|© Example Sheets"
    return s


def template_mixed_hand_typed() -> Sheet:
    """Typed by hand: each row has its own way with dates, pound signs and decimals."""
    s = Sheet("gb_sample", "Albion Town Bank", "Ms R Patel", "2022-05-13 2022-06-12", "serif 11")
    rows = s.open("plain", "11223344", 14, "3400.00").rows
    s.write("#{bank}~Statement for {holder}, account {number}~{start:d MMMM} to {end:d MMMM yyyy}")
    s.table("Date|What for|Out|In|Balance", "82 * 70 70 78", "grid bottom", "|Brought forward|||£{opening:@}")
    dates, figures = ("d MMM", "dd/MM/yy", "d MMMM", "dd/MM/yyyy"), ("£#", "@", "£ #")
    for n, row in enumerate(rows):
        day, figure = dates[n % 4], figures[n % 3]
        s.rows(f"{{day:{day}}}|{{text}}|{{debit:{figure};;-}}|{{credit:{figure}}}|{{balance:£#}}", [row])
    s.row("*|Carried forward|||{closing:£#}")
    return s


def template_invoice_like() -> Sheet:
    """An invoice's design: numbered items, a description over its date, and totals stacked under the last column."""
    s = Sheet("us_sample", "Studio North Bank", "Daniel Gallego", "2024-01-15 2024-02-14", "orange 10")
    s.open("plain", "0000 1111 2222", 10, "1800.00")
    s.misprint("closing", "-9.00")
    s.write("#Statement", "24", width=250)
    s.write("*{bank}~No. 000124~Date: {issued:d MMMM, yyyy}", "right", x=300)
    s.write("*ISSUED TO:~{holder}~Account No.: {number}")
    s.table("NO|DESCRIPTION|CREDIT|DEBIT", "34c * 95c 95c", "band")
    s.rows("{index:02}|{text}~{day:d MMMM yyyy}|{credit:$#;;--}|{debit:$#;;--}")
    s.row("|", "||Previous balance|{opening:$#}", "||Total credit|{credits:$#}", "||Total debit|{debits:$#}")
    s.row("*||Ending balance|{closing:$#}")
    return s


def demo_balance_before_amounts() -> Sheet:
    """Each row has its balance before and after, the currency follows figures, and the summary is in the footer."""
    s = Sheet(
        "ie", "Specimen Bank Europe", "Example Trading Ltd", "2021-11-01 2021-11-30", "vera blue", figure="1.234.567,89"
    )
    s.open("current", "IE00 SPEC 0000 0012 3456 78", 15, "7300.00")
    s.masthead("{holder}~IBAN {number}~{start:dd.MM.yyyy} – {end:dd.MM.yyyy}")
    s.table("Date|Description|Balance before|Amount|Balance after", "62c *c 88c 80c 88c", "tint middle roomy ruled")
    s.rows("{day:dd.MM.yyyy}|{text}|{running:# €}|{amount:# €}|{balance:# €}")
    s.footer = "Opening balance {opening:# €}  ·  Closing balance {closing:# €}|For testing only"
    watermark(s, "TEST", 130, 0)
    return s


def demo_newest_with_wrong_row() -> Sheet:
    """Newest first, with the opening balance as the last row, weekdays in dates, and a balance that jumps."""
    s = Sheet("au", "Coral Coast Bank", "Jack Example", "2020-09-01 2020-09-30", "red 9")
    s.open("everyday", "123456789", 14, "4100.00")
    s.slip(9, "-20.00")
    s.masthead("{holder}~BSB 000-000 Account {number}~{start} to {end}")
    s.table("Date|Particulars|Credits|Debits|Balance", "72 * 72c 72c 80c", "newest zebra middle band")
    s.row("*|Closing balance|||{closing:$#}")
    s.rows("{day:EEE d MMM}|{text}|{credit:$#;;–}|{debit:-$#;;–}|{balance:$#}")
    s.row("*|Opening balance|||{opening:$#}")
    return s
