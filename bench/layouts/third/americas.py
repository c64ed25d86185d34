"""Statements from the Americas."""

from bench.layouts.fields import total
from bench.layouts.sheet import Sheet


def us_combined_with_certificate() -> Sheet:
    """A summary of two accounts and a certificate, then each account with its own summary and rows."""
    s = Sheet("us", "Granite Coast Bank", "ELAINE P SORENSEN", "2024-09-21 2024-10-21", "letter green")
    accounts = {"PREMIER CHECKING": s.open("checking", "000000844188220", 28, "7412.90")}
    accounts["MONEY MARKET SAVINGS"] = s.open("savings", "000003944188227", 5, "21408.33")
    s.running_head, s.footer = "|{start:MMMM dd, yyyy} through {end:MMMM dd, yyyy}", "|Page {page} of {pages}"
    s.masthead("{start:MMMM dd, yyyy} through {end:MMMM dd, yyyy}~Primary Account: {number[0]}")
    s.write("{holder}~{address}", width=260)
    s.write("*CUSTOMER SERVICE INFORMATION~Service Center:|1-800-555-9935~Para Espanol:|1-877-555-4273", "ruled", x=340)
    s.write("#Your Combined Statement")
    s.table("Account|Account Number|Balance Last Statement|Balance This Statement", "* 110 110r 110r", "tint")
    s.row("Premier Checking|{number[0]}|{opening[0]:$#}|{closing[0]:$#}")
    s.row("Money Market Savings|{number[1]}|{opening[1]}|{closing[1]}", "*Total||{wealth[opening]:$#}|{wealth:$#}")
    s.table("Certificates|Maturity Date|Rate|Current Value", "* 110 110r 110r", "tint")
    s.row("12 Month CD ...4410|03/14/2025|4.35%|$10,262.18")
    for name, account in accounts.items():
        s.use(account)
        s.write(f"#{name}|Account Number: {{number}}", "band")
        s.write(
            """Beginning Balance|{opening:$#}~Total Credits ({count[in]})|{credits}~Total Debits ({count[out]})|{debits}
            *Ending Balance|{closing:$#}""",
            width=240,
        )
        s.write(
            "Annual Percentage Yield Earned|0.15%~Interest Earned|{sum[interest]:$#}~Interest Paid YTD|$38.16", x=300
        )
        s.table("Date|Description|Debits|Credits|Balance", "54 * 62r 62r 68r", "zebra 7.5")
        s.row("{start}|Beginning Balance|||{opening:$#}")
        s.rows("{day}|{text}|{debit:$#}|{credit:$#}|{balance:$#}")
        s.row("{end}|Ending Balance|||{closing:$#}")
    s.write("{terms}", "7")
    return s


def us_charge_card_summaries() -> Sheet:
    """Each section has a summary above its detail; an asterisk marks posting dates, and foreign spend has a column."""
    s = Sheet("us", "Centennial Express", "NOAH B FERRANTE", "2024-03-04 2024-04-02", "letter blue")
    s.open("card", "7-41008", 25, "3120.64")
    s.running_head, s.footer = "*{holder}|Account Ending {number}", "Continued on reverse|p. {page}/{pages}"
    s.masthead("{holder}~Closing Date {end:MM/dd/yy}~Account Ending {number}")
    s.write(
        "#New Balance|{closing:$#}~#Minimum Payment Due|{minimum:$#}~#Payment Due Date|{due:MM/dd/yy}", "box", width=300
    )
    s.write(
        """*Reward Points|84,210~~*Account Summary~Previous Balance|{opening:$#}~Payments/Credits|-{credits:$#}
        New Charges|+{sum[card fx]:$#}~Fees|+{sum[fee]:$#}~Interest Charged|+{sum[finance]:$#}~*New Balance|{closing:$#}
        Credit Limit|{limit:$#}~Days in Billing Period: 30""",
        "box",
        x=340,
    )
    s.y = 620
    s.write("*Payment Coupon~Do not staple or use paper clips~~{holder}~{address}", width=280)
    s.write(
        "Payment Due Date~*{due:MM/dd/yy}~New Balance~*{closing:$#}~Minimum Payment Due~*{minimum:$#}", "right", x=380
    )
    s.turn()
    s.write("*Payments and Credits", "band")
    s.table("Summary|Total", "* 80r", "ruled", "Payments|-{sum[payment]:$#}", "Credits|-{sum[refund]:$#}")
    s.row("*Total Payments and Credits|-{credits:$#}")
    s.table("Detail|*Indicates posting date|Amount", "55 * 80r", "ruled")
    s.rows("{day:MM/dd/yy}*|{text}|{amount:-$#}", "in")
    s.write("*New Charges", "band")
    s.table("Summary|Total", "* 80r", "ruled", "*Total New Charges|{sum[card fx]:$#}")
    s.table("Detail||Foreign Spend|Amount", "55 * 165r 80r", "ruled", "*{holder}", "Card Ending {number}")
    s.rows("{day:MM/dd/yy}|{head}|{tail}|{debit:$#}", "card fx")
    for title, kind in ("Fees", "fee"), ("Interest Charged", "finance"):
        s.write(f"*{title}", "band")
        s.table("||Amount", "55 * 80r", "ruled")
        s.rows("{day:MM/dd/yy}|{text}|{debit:$#}", kind)
        s.row(f"*Total {title} for this Period||{{subtotal:$#;$#}}")
    s.write(
        "*2024 Fees and Interest Totals Year-to-Date~Total Fees in 2024|$250.00~Total Interest in 2024|$96.31", "box"
    )
    return s


def us_template_one_page() -> Sheet:
    """A one-page office template with ISO dates, a reference column and a row of totals."""
    s = Sheet(
        "us", "First Example Bank", "John Q. Sample", "2023-10-09 2023-11-08", "letter vera blue", dates="yyyy-MM-dd"
    )
    s.open("short", "00418-220-731-4", 14, "1555.40")
    s.masthead("#CHECKING ACCOUNT STATEMENT~Page : 1 of 1")
    s.write("410 Orchard Street~Kansas City MO 64106~~{holder}~{address}", width=250)
    s.write("*Statement period~{start} to {end}~*Account No.~{number}", "box centre", x=360)
    s.y += 20
    s.table("Date|Description|Ref.|Withdrawals|Deposits|Balance", "62 * 40r 72r 66r 66r", "bars band roomy")
    s.row("{eve}|Previous balance||||{opening}")
    s.rows("{day}|{head}|{serial:.4}|{debit}|{credit}|{balance}")
    s.row("*|*** Totals ***||{debits}|{credits}")
    return s


def ca_date_in_fourth_column() -> Sheet:
    """The description first, a date like OCT03 between the deposits and the balance, and a table of fees."""
    s = Sheet("ca", "Northern Larch Trust", "MS PARVEEN GILL", "2023-09-29 2023-10-31", "letter green")
    s.open("chequing", "2207-6441882", 31, "2388.15")
    s.masthead("#Statement of Account")
    s.write("{holder}~{address}", width=260)
    s.write(
        """Branch No.|2207~Account No.|{number}~Account Type|EVERY DAY CHEQUING
        Statement From - To|{start:^MMM d/yy} - {end:^MMM d/yy}""",
        "box ruled",
        x=300,
    )
    s.table("Description|Withdrawals|Deposits|Date|Balance", "* 80r 80r 45c 80r", "bars band centred tight")
    s.row("STARTING BALANCE|||{start:^MMMdd}|{opening}")
    s.rows("{flat}|{debit}|{credit}|{day:^MMMdd}|{eod:#;#OD}")
    s.row("*|{debits}|{credits}")
    s.table(
        "Account/Transaction Type|Number|Fees|Rebate Balance|Waived Fees|Paid Fees", "150 *r *r *r *r *r", "grid tint"
    )
    s.row("MONTHLY PLAN FEE|1|{sum[fee]:$#}|$3,000.00|$0.00|{sum[fee]:$#}", "NON-BANK ATM|0|$2.00||$0.00|$0.00")
    s.write("{terms}", "7")
    return s


def br_conta_digital_por_dia() -> Sheet:
    """An app bank without column headings: each day has its money in, its money out, and then its balance."""
    s = Sheet("br", "Violeta Pagamentos S.A.", "Larissa Monteiro Dias", "2024-04-01 2024-04-30", "purple 8.5")
    account = s.open("conta", "4418822-0", 24, "3210.55")
    s.footer = "Extrato gerado dia {issued:dd 'de' MMMM 'de' yyyy} às 10:12|{page} de {pages}"
    s.masthead("*{holder}~Agência 0001 Conta {number}")
    s.write("*{start:^dd 'de' MMMM 'de' yyyy} a {end:^dd 'de' MMMM 'de' yyyy}|VALORES EM R$", "ruled")
    s.write("~Saldo final do período~#{closing:R$ #}", "10", width=200)
    s.write(
        """*Saldo inicial|{opening}~Rendimento líquido|+0,00~Total de entradas|+{credits}~Total de saídas|-{debits}
        *Saldo final do período|{closing}""",
        x=280,
    )
    s.write("*Movimentações")
    s.table("", "75 150 * 80r")
    for last in account.day_ends:
        date = s.fields.fill("{day:^dd MMM yyyy}", last)
        for title, kinds in ("Total de entradas", "in"), ("Total de saídas", "out"):
            if rows := [row for row in account.select(kinds) if row.day == last.day]:
                s.row(f"*{date}|{title}||{s.fields.place.show(total(rows), '+ #;- #')}")
                s.rows("|{head}|{tail}|{amount:#;#}", rows)
                date = ""
        s.row(s.fields.fill("*|Saldo do dia||{daily}", last))
    s.write("{terms}", "7")
    return s


def ar_caja_de_ahorro() -> Sheet:
    """Credits before debits, debits with a minus sign, and a recap of the taxes withheld."""
    s = Sheet("ar", "Banco del Litoral Unido", "MARTIN EZEQUIEL FUNES", "2024-06-28 2024-07-31", "orange")
    s.open("ahorro", "4041882-2 073-1", 29, "1842107.33")
    s.running_head, s.footer = "*Resumen de Caja de Ahorro en Pesos", "CUIT 30-55500173-5|Página {page} / {pages}"
    s.masthead("#Resumen de Caja de Ahorro en Pesos")
    s.write("*{holder}~{address}~IVA: Consumidor Final")
    s.write("*Datos de la cuenta~Número de cuenta~{number}~CBU~0999073130004041882217", "tint", width=180)
    s.write("*Período de movimientos~{start}~{end}", "tint", x=190, width=150)
    s.write("*Saldos~Saldo inicial~{opening:$#}~Saldo final~{closing:$#}", "tint", x=350)
    s.write("#Movimientos")
    s.table("Fecha|Descripción|Origen|Crédito|Débito|Saldo", "48 * 40 76r 76r 82r", "ruled")
    s.rows("{day:dd/MM/yy}|{text}|0073|{credit}|{debit:-#}|{balance:#;#-}")
    s.row("*Total|||{credits:$#}|-{debits:$#}|{closing:$#}")
    s.write("*Consolidado de retención de impuestos~Período {start} al {end}  Total Impuesto Ley 25.413|{sum[tax]}")
    s.write("{terms}", "7")
    return s


def co_ahorros_trimestre() -> Sheet:
    """A quarter across the new year, with dates like 3/01, a signed value and a summary in two halves."""
    s = Sheet(
        "co", "Banco Cordillera Central", "DANIELA RESTREPO CANO", "2023-11-01 2024-01-31", "letter", dates="yyyy/MM/dd"
    )
    s.open("ahorros", "44188220731", 56, "8412650.18")
    s.running_head, s.footer = "*ESTADO DE CUENTA|NÚMERO {number}", "VIGILADO|PÁGINA: {page}"
    s.masthead("#ESTADO DE CUENTA~DESDE: {start}   HASTA: {end}~CUENTA DE AHORROS~NÚMERO {number}")
    s.write("{holder}~{address}")
    s.write("Estrena carro con cuotas desde $890,000 al mes y tasa de 1.29% M.V.", "box centre 10")
    s.write("*RESUMEN", "band centre")
    s.table("", "100 12 90r 40 * 12 90r", "tight", "SALDO ANTERIOR|$|{opening}||SALDO PROMEDIO|$|{average}")
    s.row(
        "TOTAL ABONOS|$|{credits}||CUENTAS X COBRAR|$|.00",
        "TOTAL CARGOS|$|{debits}||VALOR INTERESES PAGADOS|$|{sum[interest]}",
    )
    s.row("SALDO ACTUAL|$|{closing}||RETEFUENTE|$|.00")
    s.table("FECHA|DESCRIPCIÓN|SUCURSAL|DCTO.|VALOR|SALDO", "38r * 65 38 80r 85r", "band centred tight")
    s.rows("{day:d/MM}|{text}|{code}||{amount}|{balance}")
    s.row("|FIN ESTADO DE CUENTA")
    s.write("{terms}", "7")
    return s


def pe_ahorros_debe_haber() -> Sheet:
    """Dates like 03ABR, no running balance, and the old and new balances in the credit column."""
    s = Sheet("pe", "Banco Inca del Sur", "ROSA QUISPE HUAMAN", "2024-04-01 2024-04-30", "mono blue")
    s.open("ahorros", "193-44188220-0-73", 33, "9214.60")
    s.footer = "|PAGINA {page} DE {pages}"
    s.write("#{bank}|Estado de Cuenta de Ahorros", "sans 9")
    s.write("{holder}~{address}", width=250)
    s.write("CODIGO DE CUENTA|{number}~MONEDA|SOLES~DEL {start:dd/MM/yy} AL {end:dd/MM/yy}", "box", x=300)
    s.table(
        "FECHA~PROC.|FECHA~VALOR|DESCRIPCION|MED~AT|CARGOS / DEBE|ABONOS / HABER",
        "38 38 * 28 85r 85r",
        "bars tint centred",
    )
    s.row("||SALDO ANTERIOR|||{opening}")
    s.rows("{day:^ddMMM}|{later:^ddMMM}|{text}|{code}|{debit}|{credit}")
    s.row("||TOTAL MOVIMIENTO||{debits}|{credits}", "*||SALDO|||{closing}")
    s.write("*MENSAJE AL CLIENTE~{terms}", "box sans 7")
    return s
