"""Real statements as they look once names and numbers have been replaced."""

from bench.layouts.marks import retype
from bench.layouts.sheet import Sheet


def anonymised_new_transactions() -> Sheet:
    """A card whose payments precede a supplementary holder's rows, with a grand total and an instalment summary."""
    s = Sheet("sg_sample", "Raffles Quay Bank", "", "2022-12-16 2023-01-15", "red")
    rows = s.open("card", "4119 XXXX XXXX 0000", 27, "1540.66").select("all -payment")
    s.running_head, s.footer = "{bank}|Credit Cards Statement of Account", "GST Reg No: MR-XXXXXXX-X|{page} of {pages}"
    s.masthead("STATEMENT DATE {end}~PAYMENT DUE DATE {due}")
    s.write("XXXXXXXX~{terms}~~{terms}", "7")
    s.table("DATE|DESCRIPTION|AMOUNT (S$)|", "55 * 75r 22", "roomy", "*ALTITUDE CARD NO.: {number}")
    s.row("|PREVIOUS BALANCE|{opening}")
    line = "{day:^dd MMM}|{text}|{amount:#;#}|{net:CR; }"
    s.rows(line, "payment")
    for name, part in ("XXXX XXX", rows[::2]), ("XXXXXX XX (SUPP)", rows[1::2]):
        s.row(f"*|NEW TRANSACTIONS {name}")
        s.rows(line, part)
        s.row("|SUB-TOTAL:|{subtotal:#;#}|{subtotal:CR; }")
    s.row("*|GRAND TOTAL FOR ALL CARD ACCOUNTS:|{closing}")
    s.table("INSTALMENT PLAN|START|PRINCIPAL|MONTHS LEFT|OUTSTANDING", "* 60 70r 80r 80r", "tint")
    s.row("XXXXXX ELECTRONICS|12 OCT|1,800.00|9|1,350.00")
    retype(s, "XXX|MART", "mono", -1.8)
    return s


def anonymised_blanked_descriptions() -> Sheet:
    """Some descriptions were erased and others retyped; terms come first, and balances are carried over pages."""
    s = Sheet("sg", "Sampan Point Bank", "", "2021-08-01 2021-08-31", "9")
    rows = s.open("savings", "XXX-X-XXX123", 26, "8804.15").rows
    s.masthead("As at {end}")
    s.write("XXXXX XXXXX~~*General Information~{terms}~~*Codes~GIRO: Interbank transfer~NETS: Point of sale")
    s.turn()
    s.write("*Savings Account|Account No. {number}")
    s.table("Date|Description|Withdrawal (-)|Deposit (+)|Balance (SGD)", "62 * 80r 75r 80r", "tint roomy")
    s.row("*|Balance Brought Forward|||SGD {opening}")
    carry = "*|Balance Carried Forward|||{running}", "*|Balance Brought Forward|||{running}"
    for n, row in enumerate(rows):
        words = "{text}" if n % 4 else ""
        s.rows(f"{{day:dd/MM/yyyy}}|{words}|{{debit}}|{{credit}}|{{eod}}", [row], carry=carry)
    s.row("*|Total Balance Carried Forward:|{debits}|{credits}|{closing}")
    retype(s, r"PayNow|XXX|^\d{8,}$", "serif", 2)
    return s


def anonymised_card_beside_coupon() -> Sheet:
    """A store card with a coupon first, a promotional balance table, and retyped dates without a year."""
    s = Sheet("us", "Maple Street Retail Bank", "FIRSTNAME LASTNAME", "2023-12-08 2024-01-07", "letter orange")
    s.open("card", "XXXX XXXX XXXX 9999", 18, "2210.04")
    s.write("{bank}~PO BOX XXXXX~~{holder}~XXX XXXXX ST", width=250)
    s.write("Account number|{number}~New Balance|{closing:$#}~Amount Enclosed|$_______.__", "box", x=300)
    s.write("- " * 90 + "~Statement Closing Date {end}|31 days in billing cycle")
    s.table("Previous Balance||Credits||Charges||New Balance", "*c 14c *c 14c *c 14c *c", "tint")
    s.row("{opening:$#}|-|{credits:$#}|+|{debits:$#}|=|{closing:$#}")
    s.write("*CASH BACK~Earned|$12.40~Redeemed|-$25.00~Balance|$41.77", "box below aside", x=420)
    s.table("Date|Reference #|Description|Amount", "40 90 * 62r", "zebra", width=405)
    s.rows("{day:MM/dd}|XXXXXXXXXX{serial:.4}|{text}|{amount:($#);$#}")
    s.table("Purchase Date|Promotion|Initial Amount|Expires|Promotional Balance", "75 * 80r 70r 100r", "band")
    s.row("06/14/2023|No interest if paid in 12 months|$899.00|06/14/2024|$449.50")
    retype(s, r"^\d\d/\d\d$|NAME|XXX", "serif", -2)
    return s


def anonymised_domestic_and_foreign() -> Sheet:
    """Domestic and international tables, times on dates, points before amounts, and a GST summary."""
    s = Sheet("in", "Vindhya Bank", "XXXXX KUMAR", "2023-05-13 2023-06-12", "blue 7.5")
    rows = s.open("card", "4375 XXXX XXXX 0000", 22, "31206.00").rows
    abroad = s.fields.account.select("card")[::5]
    s.masthead("Name : {holder}~Statement Date:{end}~Card No: {number}")
    s.table("Opening~Balance|Payment/~Credits|Purchase/~Debits|Finance~Charges|Total Dues", "*c " * 5, "grid", x=170)
    s.row("{opening}|{credits}|{debits}|0.00|{closing}")
    s.table("Overlimit|3 Months+|2 Months|1 Month|Current Dues", "*c " * 5, "grid", x=170)
    s.row("0.00|0.00|0.00|0.00|{minimum}")
    s.write("Domestic Transactions", "band")
    s.table("Date|Transaction Description|Points|Amount (in Rs.)", "90 * 45r 85r", "zebra", "|{holder}")
    s.rows("{day} {time}:07|{text}|{index}|{amount:#Cr;#}", [row for row in rows if row not in abroad])
    s.write("International Transactions", "band")
    s.table("Date|Transaction Description||Amount (in Rs.)", "90 * 80r 85r", "zebra")
    for row in abroad:
        s.rows(f"{{day}}|{{text}}|USD {-row.amount / 83:.2f}|{{debit}}", [row])
    s.table("GST Summary|IGST|CGST|SGST|Total", "* 70r 70r 70r 70r", "tint", "Billed {end}|{sum[tax]}|0|0|{sum[tax]}")
    retype(s, "XXX|Ref#", "vera", 1.6)
    return s


def anonymised_scrambled_amounts() -> Sheet:
    """A retyped amount broke the chain of balances; the year is only in the date of issue."""
    s = Sheet("my", "Bank Seri Pantai", "XXXX BIN XXXXX", "2024-02-01 2024-02-29", "mono")
    s.open("savings", "000000-000000", 16, "9120.40")
    s.slip(3, "-48.00")
    s.masthead("TARIKH PENYATA / STATEMENT DATE : {issued:dd/MM/yy}~NOMBOR AKAUN : {number}")
    s.write("{holder}~XX JALAN XXXXX")
    s.table("TARIKH~DATE|BUTIR URUSNIAGA~DESCRIPTION|JUMLAH~AMOUNT|BAKI~BALANCE", "52c * 85r 85r", "bars tight")
    s.row("|BEGINNING BALANCE||{opening}")
    s.rows("{day:dd/MM}|{text}|{amount:#+;#-}|{balance}")
    s.row("|ENDING BALANCE :|{closing}", "|TOTAL CREDIT :|{credits}", "|TOTAL DEBIT :|{debits}")
    s.write("{terms}", "6 sans")
    retype(s, r"XXX|\d[+-]$", "sans", 1.7)
    return s


def anonymised_brazilian_bill() -> Sheet:
    """A card bill in two newspaper columns, with no column headings and next bills' instalments last."""
    s = Sheet("br", "Banco Ipê Roxo", "FULANO DE TAL", "2024-04-04 2024-05-03", "purple 7.5")
    rows = s.open("card", "XXXX.XXXX.XXXX.0000", 26, "2480.90").rows
    s.masthead("{holder}~Cartão {number}~Emissão: {end}~Vencimento: {due}")
    s.write(
        """Total da fatura anterior|{opening:R$ #}~Pagamentos e créditos|-{credits:R$ #}
        Lançamentos atuais|{debits:R$ #}~*Total desta fatura|{closing:R$ #}""",
        "tint",
        width=250,
    )
    s.write("Parcele em 12x de R$ 310,45~Juros de 9,90% a.m.~Limite total|R$ 16.000,00", "box", x=270)
    s.write("#Lançamentos")
    top = s.y
    for x, part in (0, rows[:15]), (270, rows[15:]):
        s.y = top
        s.table("", "34 * 52r", "ruled", x=x, width=249)
        s.rows("{day:dd/MM}|{text}|{amount:- #;#}", part)
    s.row("|", "*Compras parceladas - próximas faturas", "|Próxima fatura|412,30", "|Demais faturas|1.236,90")
    retype(s, "XXX|FULANO", "serif", 1.5)
    return s
