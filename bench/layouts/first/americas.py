"""Statements from the Americas."""

from bench.layouts.sheet import Sheet


def us_checking_ending_daily_balance() -> Sheet:
    """A check-number column, a balance on each day's last row, and a fee summary and a worksheet after the rows."""
    s = Sheet("us", "Prairie Star Bank", "MORGAN E HALVORSEN", "2024-03-08 2024-04-05", "letter red")
    s.open("checking", "7730418826", 46, "4182.55")
    s.running_head, s.footer = "{end:MMMM d, yyyy}|Account number: {number}", "Member FDIC|Page {page} of {pages}"
    s.masthead("#Everyday Checking~{end:MMMM d, yyyy}")
    s.write("{holder}~{address}", width=300)
    s.write("#Questions?~Available by phone 24 hours a day:~*1-800-555-0142~P.O. Box 6995, Omaha, NE 68103", x=350)
    s.write("#You and Prairie Star~Open a savings account with $25.00 by 06/30/2024 and earn a $200.00 bonus.")
    s.write(
        """#Statement period activity summary~Beginning balance on {start:M/d}|{opening:$#}
        Deposits/Additions|{credits}~Withdrawals/Subtractions|- {debits}
        *Ending balance on {end:M/d}|{closing:$#}""",
        "ruled",
        width=280,
    )
    s.write("Account number: {number}~*{holder}~For Direct Deposit use Routing Number (RTN): 104555017", x=320)
    s.write("#Transaction history")
    headings = "~Date|Check~Number|Description|Deposits/~Additions|Withdrawals/~Subtractions|Ending daily~balance"
    s.table(headings, "36 44r * 62r 68r 66r", "ruled 7.5")
    s.rows("{day:M/d}|{cheque}|{text}|{credit}|{debit}|{eod}")
    s.row("*Ending balance on {end:M/d}|||||{closing}", "*Totals|||{credits:$#}|{debits:$#}")
    s.write("#Monthly service fee summary~Fee period {start} - {end}|You paid {sum[fee]:$#}")
    s.table("How to avoid the monthly service fee|Minimum required|This fee period", "* 110r 110r")
    s.row("Minimum daily balance|$5,000.00|{lowest:$#}", "Total of qualifying deposits|$7,500.00|{sum[salary]:$#}")
    s.turn()
    s.write("#Worksheet to balance your account~A. Enter the ending balance on this statement|$ ____________")
    s.write("B. Add deposits not shown|+ $ ____________~C. Subtract outstanding checks|- $ ____________~~{terms}")
    return s


def us_business_sections() -> Sheet:
    """Sections by type with totals, checks in two columns, and daily ledger balances in three."""
    s = Sheet("us", "Tidewell Harbor Bank", "RIDGELINE CABINETS LLC", "2023-10-01 2023-10-31", "letter blue 8.5")
    s.open("business", "3250 7714 0982", 58, "18240.17")
    s.running_head = "{holder}   Account # {number}|{start:MMMM d, yyyy} to {end:MMMM d, yyyy}"
    s.footer = "|Page {page} of {pages}"
    s.masthead("*Customer service information~1.888.555.0170~P.O. Box 25118, Tampa, FL 33622")
    s.write("{holder}~{address}")
    s.write("#Your Business Checking", "12")
    s.write("for {start:MMMM d, yyyy} to {end:MMMM d, yyyy}|Account number: {number}")
    s.write(
        """#Account summary~Beginning balance on {start:MMMM d, yyyy}|{opening:$#}
        Deposits and other credits|{credits}~Withdrawals and other debits|-{sum[out -cheque -fee]}
        Checks|-{sum[cheque]}~Service fees|-{sum[fee]}
        *Ending balance on {end:MMMM d, yyyy}|{closing:$#}""",
        "ruled",
        width=330,
    )
    s.write(
        "~~No. of deposits/credits: {count[in]}~No. of withdrawals/debits: {count[out]}~Average ledger balance: "
        "{average:$#}",
        x=355,
    )
    s.write("#Earn a $300 statement credit~when you spend $3,000 in the first 90 days with a new business card.", "box")
    s.turn()
    s.write("{terms}")
    s.turn()
    for title, kinds in ("Deposits and other credits", "in"), ("Withdrawals and other debits", "out -cheque -fee"):
        s.write(f"#{title}")
        s.table("Date|Description|Amount", "60 * 90r", "ruled")
        s.rows("{day:MM/dd/yy}|{text}|{amount}", kinds, carry=("||continued on the next page", ""))
        s.row(f"*Total {title.lower()}||{{subtotal:$#}}")
    s.write("#Checks")
    s.tiles("Date|Check #|Amount", "60 90 100r", "{day:MM/dd/yy}|{cheque}|{amount}", "cheque", 2)
    s.write("*Total checks|-{sum[cheque]:$#}~*Total # of checks|{count[cheque]}", "below", x=290)
    s.write("#Service fees")
    s.table("Date|Transaction description|Amount", "60 * 90r", "ruled")
    s.rows("{day:MM/dd/yy}|{text}|{amount}", "fee")
    s.row("*Total service fees||{subtotal:$#}")
    s.write("#Daily ledger balances")
    s.tiles("Date|Balance ($)", "60 100r", "{day:MM/dd}|{daily}", "days", 3)
    return s


def us_card_two_cardholders() -> Sheet:
    """A card with a payment coupon, sections for two cardholders, fees, interest and totals for the year."""
    s = Sheet("us", "Summit One Bank", "RENEE K DALTON", "2024-12-14 2025-01-13", "letter blue")
    purchases = s.open("card", "XXXX XXXX XXXX 6204", 38, "1288.40").select("card fx")
    s.footer = "Additional information on the next page|Page {page} of {pages}"
    s.masthead("Voyager Credit Card, Account Number {number}~{start:MMM d, yyyy} - {end:MMM d, yyyy}", "7")
    s.write(
        """#Payment Information~Payment Due Date|{due:MMM d, yyyy}~*New Balance|{closing:$#}
        Minimum Payment Due|{minimum:$#}~~LATE PAYMENT WARNING: If we do not receive your minimum payment by your due \
        date, you may have to pay a late fee of up to $40.00.""",
        "box",
        width=260,
    )
    s.write(
        """#Account Summary~Previous Balance|{opening:$#}~Payments|- {sum[payment]:$#}
        Other Credits|- {sum[refund]:$#}~Transactions|+ {sum[card fx]:$#}~Cash Advances|+ $0.00
        Fees Charged|+ {sum[fee]:$#}~Interest Charged|+ {sum[finance]:$#}~*New Balance|= {closing:$#}
        Credit Limit|{limit:$#}~Available Credit|{available:$#}""",
        "box ruled",
        x=275,
    )
    s.table(
        "If you make no additional charges and each month you pay...|You will pay off in about...|And pay an "
        "estimated total of...",
        "* *c *c",
        "grid",
        "Minimum Payment|11 Years|$5,412",
        "$96|3 Years|$3,456",
    )
    s.y = 590
    s.write("Please detach and return this portion with your payment. " + "- " * 55)
    s.table("Payment Due Date|New Balance|Minimum Payment Due|Amount Enclosed", "* * * *", "bare")
    s.row("{due:MMM d, yyyy}|{closing:$#}|{minimum:$#}|$ __________")
    s.write("{holder}~{address}", width=260)
    s.write("{bank}~P.O. Box 60599~City of Industry CA 91716-0599", x=330)
    s.turn()
    for title, rows, total in (
        ("{holder} #6204: Payments, Credits and Adjustments", "in", ""),
        ("{holder} #6204: Transactions", purchases[::2], "*{holder} #6204: Total Transactions|||{subtotal:$#;$#}"),
        (
            "PAUL DALTON #1187: Transactions",
            purchases[1::2],
            "*PAUL DALTON #1187: Total Transactions|||{subtotal:$#;$#}",
        ),
        ("Fees", "fee", "*Total Fees for This Period|||{sum[fee]:$#}"),
        ("Interest Charged", "finance", "*Total Interest for This Period|||{sum[finance]:$#}"),
    ):
        s.write(f"#{title}")
        s.table("Trans Date|Post Date|Description|Amount", "65 65 * 80r", "ruled")
        s.rows("{day:MMM d}|{later:MMM d}|{text}|{amount:- $#;$#}", rows)
        s.row(total)
    s.write("*Totals Year-to-Date~Total Fees charged|{sum[fee]:$#}~Total Interest charged|{sum[finance]:$#}", "tint")
    s.table("Type of Balance|Annual Percentage Rate (APR)|Balance Subject to Interest Rate", "* *r *r", "band")
    s.row("Purchases|24.99% P|{average:$#}", "Cash Advances|29.99% P|$0.00")
    return s


def us_credit_union_shares() -> Sheet:
    """A member's savings and checking shares in turn, with trailing minus signs and dividends for the year."""
    s = Sheet(
        "us", "Olentangy Mills Federal Credit Union", "WALTER J OSTROWSKI", "2024-06-01 2024-06-30", "letter green"
    )
    shares = {"REGULAR SAVINGS": s.open("savings", "408812-01", 4, "6210.09")}
    shares["FREE CHECKING"] = s.open("short", "408812-10", 27, "3377.62")
    s.footer = "Federally insured by NCUA|Page {page}"
    s.masthead("*STATEMENT OF ACCOUNT~Statement Period {start:MM/dd/yy} thru {end:MM/dd/yy}")
    s.write("{holder}~{address}", width=250)
    s.write(
        "*Your balances at a glance~Savings|{closing[0]}~Checking|{closing[1]}~*Total Shares|{wealth}", "box", x=320
    )
    s.write("Auto loans as low as 5.49% APR. A $20,000.00 loan for 60 months is $381.93 a month.", "tint centre")
    for name, share in shares.items():
        s.use(share)
        s.write(f"*{name}|Account No. {{number}}", "band")
        s.table("Date|Transaction Description|Amount|Balance", "50 * 80r 80r", "tight")
        s.row("{start:MM/dd}|Previous Balance||{opening}")
        s.rows("{day:MM/dd}|{text}|{amount:#;#-}|{balance:#;#-}")
        s.row("*{end:MM/dd}|Ending Balance||{closing}")
        s.write("{count[in]} Deposits totaling {credits}   {count[out]} Withdrawals totaling {debits}")
    s.table("|Total For This Period|Total Year-to-Date", "160 110r 110r", "grid")
    s.row("Total Overdraft Fees|$0.00|$28.00", "Total Returned Item Fees|$0.00|$0.00")
    s.write("*YEAR TO DATE SUMMARY~Total Dividends Paid|31.74", "dots", width=260)
    return s


def ca_chequing_side_panel() -> Sheet:
    """A date once a day, a balance at the end of the day, and a panel beside the summary."""
    s = Sheet("ca", "Dominion Lakes Bank", "HEATHER MACISAAC", "2024-01-12 2024-02-12", "letter blue 8.5")
    s.open("chequing", "02782-5094431", 36, "5120.33")
    s.running_head, s.footer = "#Details of your account activity - continued", "|{page} of {pages}"
    s.masthead("#Your personal banking account statement~From {start:MMMM d, yyyy} to {end:MMMM d, yyyy}")
    s.write("{holder}~{address}", width=250)
    s.write("Your account number:|{number}~How to reach us:|1-800-555-2511", "ruled", x=320)
    s.write(
        """#Summary of your account for this period~Your opening balance on {start:MMMM d, yyyy}|{opening:$#}
        Total deposits into your account|+ {credits}~Total withdrawals from your account|- {debits}
        *Your closing balance on {end:MMMM d, yyyy}|= {closing:$#}""",
        "ruled",
        width=320,
    )
    s.write(
        "*Protect your savings~Contribute up to $7,000 to your TFSA this year and earn 4.50% for 90 days.",
        "tint",
        x=350,
    )
    s.write("#Details of your account activity")
    s.table("Date|Description|Withdrawals ($)|Deposits ($)|Balance ($)", "48 * 90r 80r 80r", "ruled bottom")
    s.row("*|Opening Balance|||{opening}")
    s.rows("{once:d MMM}|{text}|{debit}|{credit}|{eod}")
    s.row("*|Closing Balance|||{closing:$#}")
    s.write("{terms}", "7")
    return s


def br_conta_saldo_do_dia() -> Sheet:
    """Amounts marked (+) and (-), with a row for the balance after each day."""
    s = Sheet("br", "Banco Serra Azul", "MARIANA COSTA PRADO", "2024-08-01 2024-08-31", "blue")
    account = s.open("conta", "48211-7", 30, "7412.80")
    s.masthead("#Extrato de Conta Corrente")
    s.write("Cliente: {holder}~Agência: 3112-4  Conta: {number}|Período: {start} a {end}")
    s.write("#Lançamentos")
    s.table("Dia|Lote|Documento|Histórico|Valor", "62 45 80 * 90r", "tint ruled")
    s.row("{eve}|||Saldo Anterior|{opening:# (+);# (-)}")
    for last in account.day_ends:
        s.rows("{day}|13105|{serial:.9}|{text}|{amount:# (+);# (-)}", [r for r in account.rows if r.day == last.day])
        s.row("*|||Saldo do dia|{running:# (+);# (-)}")
    s.row("*{end}|||S A L D O|{closing:# (+);# (-)}")
    s.write(
        """*Informações Adicionais~Limite Cheque Especial|R$ 2.500,00~Taxa de juros ao mês|7,73%
        Data de Débito de Juros|{issued}""",
        width=260,
    )
    s.write("{terms}", "7")
    return s


def mx_cuenta_cargos_abonos() -> Sheet:
    """Operation and settlement dates under stacked headings, and a first page of financial information."""
    s = Sheet("mx", "Banco del Pacífico Norte", "ALEJANDRO VEGA SALCIDO", "2024-05-01 2024-05-31", "letter blue")
    s.open("cuenta", "1528840317", 28, "38420.65")
    s.running_head, s.footer = (
        "|No. de Cuenta {number}",
        "{bank}, Institución de Banca Múltiple|PAGINA {page} / {pages}",
    )
    s.masthead("#Estado de Cuenta~Cuenta Básica")
    s.write("{holder}~{address}", width=260)
    s.write(
        """Periodo|DEL {start} AL {end}~Fecha de Corte|{end}~No. de Cuenta|{number}~No. de Cliente|D4471902
        No. Cuenta CLABE|555 320 01528840317 4""",
        "box ruled",
        x=290,
    )
    s.write("#Información Financiera|MONEDA NACIONAL")
    s.write(
        """*Rendimiento~Saldo Promedio|{average}~Días del Periodo|31~Tasa Bruta Anual %|0.000~ISR Retenido (-)|0.00
        Total Comisiones|{sum[fee]}""",
        "box",
        width=255,
    )
    s.write(
        """*Comportamiento~Saldo Anterior|{opening}~Depósitos / Abonos (+)   {count[in]}|{credits}
        Retiros / Cargos (-)   {count[out]}|{debits}~Saldo Final|{closing}~Saldo Promedio Mínimo Mensual:|4,000.00
        """,
        "box",
        x=275,
    )
    s.write("#Detalle de Movimientos Realizados")
    s.table("FECHA|<|||||SALDO\nOPER|LIQ|COD.|DESCRIPCIÓN|CARGOS|ABONOS|OPERACIÓN", "42 42 32 * 65r 65r 70r", "tight")
    s.rows("{day:^dd/MMM}|{later:^dd/MMM}|{code}|{text}|{debit}|{credit}|{eod}")
    s.write("*Total de Movimientos")
    s.table("", "150 80r 20 170 40r", "", "TOTAL IMPORTE CARGOS|{debits}||TOTAL MOVIMIENTOS CARGOS|{count[out]}")
    s.row("TOTAL IMPORTE ABONOS|{credits}||TOTAL MOVIMIENTOS ABONOS|{count[in]}")
    s.write("{terms}", "7")
    return s
