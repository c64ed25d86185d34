"""Statements that scripts make for data sets."""

from bench.layouts.sheet import Sheet


def synthetic_wrapped_timestamps() -> Sheet:
    """Timestamps wrap onto three lines, long references break, and a flag precedes the amount."""
    s = Sheet("in_sample", "Godavari Mercantile Bank", "SRI LAKSHMI AGENCIES", "2024-07-01 2024-07-31", "landscape 8.5")
    s.open("current", "9180200441127", 31, "842190.66")
    s.write("#{bank}", "centre")
    s.table("", "100 * 100 *", "grid", "Account Name|{holder}|Account Number|{number}")
    s.row("Statement Period|{start} - {end}|Interest Rate|0.00% p.a.", "Opening Balance|{opening:Rs. #}|MICR|520211004")
    s.table(
        "Transaction ID|Txn Posted Date|Value Date|Cheque No.|Description|Cr/Dr|Transaction Amount|Available Balance",
        "70 52 62 52c * 38c 75r 75r",
        "grid band middle cramped",
    )
    s.rows("{serial:.18}|{day:dd MMM}~{day:yyyy}~{time}:30|{later}|{cheque}|{text}|{net:CR;DR}|{amount:#;#}|{balance}")
    s.write("Total Debits: {debits:Rs. #} ({count[out]})    Total Credits: {credits:Rs. #} ({count[in]})")
    s.write("*Closing Balance: {closing:Rs. #}")
    return s


def synthetic_dataframe_dump() -> Sheet:
    """A data frame printed whole: an index from nought, floats, nan in empty cells, and the account on every row."""
    s = Sheet("us_app", "Synthetic Savings Bank", "Rebecca Hall", "2022-02-01 2022-03-15", "letter 7.5")
    rows = s.open("spending", "60318842", 47, "9100.25").rows
    s.write("Bank Statement - {bank}~Customer: {holder}", "11")
    s.table(
        "|Account|Date|Description|Deposit|Withdrawal|Balance|Currency", "22c 50c 92c *c 50c 55c 52c 45c", "grid once"
    )
    for n, row in enumerate(rows):
        s.rows(
            f"{n}|{{number}}|{{day:yyyy-MM-dd}} 00:00:00|{{text}}|{{credit:@;;nan}}|{{debit:@;;nan}}|{{balance:@}}|USD",
            [row],
        )
    return s


def synthetic_records_in_lines() -> Sheet:
    """No table: each transaction is two labelled lines."""
    s = Sheet("gb_sample", "Thamesmead Digital Bank", "Oliver Grant", "2025-01-01 2025-01-31", "10")
    s.open("plain", "40918273", 12, "2980.14")
    s.write("#{bank}~Account Holder: {holder}~Account Number: {number}~Period: {start} - {end}")
    s.write("Opening Balance: {opening:£#}~~*Transactions")
    s.table("", "* *", "ruled roomy")
    s.rows("Date: {day:dd/MM/yyyy}~Description: {text}|Amount: {amount:£#}~Balance: {balance:£#}")
    s.write("Closing Balance: {closing:£#}")
    return s


def synthetic_months_in_turn() -> Sheet:
    """A quarter with a table and a total for each month, 0.00 in empty cells, and Cr wrapped under balances."""
    s = Sheet("in", "Konkan Co-operative Bank", "FARIDA KHAN", "2023-10-01 2023-12-31", "serif green 9")
    rows = s.open("hyphens", "0021100100448", 38, "164002.80").rows
    s.masthead("{holder}~A/c {number}~From {start:dd-MMM-yy} To {end:dd-MMM-yy}")
    s.write("Balance B/F|{opening:# Cr}", "bold")
    for month in sorted({row.day.replace(day=1) for row in rows}):
        part = [row for row in rows if row.day.month == month.month]
        s.write(f"#{month:%B %Y}")
        s.table("Post Date|Narration|Chq/Ref|Dr Amt|Cr Amt|Balance", "44 * 62 60r 62r 58r", "grid centred cramped")
        s.rows("{day:dd-MMM-}~{day:yyyy}|{text}|{serial:.10}|{debit0}|{credit0}|{balance:#~Cr}", part)
        s.row("*|Net movement for the month: {subtotal}|<|<|<|{running}")
    s.write("Balance C/F|{closing:# Cr}", "bold")
    return s


def synthetic_mobile_money() -> Sheet:
    """Eight columns on a narrow page, with the balances broken across lines and a reference last."""
    s = Sheet("ng", "Lagoon Microfinance Bank", "CHINEDU OKEKE", "2025-04-01 2025-04-30", "green 8")
    s.open("current", "8012345678", 29, "2450300.00")
    s.masthead("{holder}~Account Number {number}~{start:dd MMM yyyy} - {end:dd MMM yyyy}")
    s.table("Opening Balance|Total Debit|Debit Count|Total Credit|Closing Balance", "* * * * *", "bare")
    s.row("{opening:NGN #}|{debits:NGN #}|{count[out]}|{credits:NGN #}|{closing:NGN #}")
    s.table(
        "Trans. Time|Value Date|Description|Debit|Credit|Balance After|Channel|Transaction Reference",
        "56 38 * 56 56 48 42 66",
        "tint ruled middle cramped",
    )
    s.rows(
        "{day:yyyy MMM dd} {time}:12|{day:dd MMM yyyy}|{text}|{debit:#;;--}|{credit:#;;--}|{balance}|Mobile|{serial}"
    )
    return s
