"""Statements from the Americas."""

from bench.layouts.sheet import Sheet


def us_community_line_printer() -> Sheet:
    """A core system's typed statement: counts in the summary, trailing minus signs, checks three across."""
    s = Sheet("us", "Growers & Millers Bank of Elkton", "LOUISE M PRATT", "2023-08-16 2023-09-15", "letter mono 8.5")
    s.open("short", "4418207", 37, "5210.48")
    s.running_head = "Date {end:M/dd/yy}    Page continued|Account Number {number}"
    s.footer = "NOTICE: SEE REVERSE SIDE FOR IMPORTANT INFORMATION|Page {page}"
    s.write("#{bank}~P.O. Box 40, Elkton, OH 44415", "serif centre 11")
    s.write("{holder}~{address}", width=280)
    s.write("Date|{end:M/dd/yy}~Primary Account|{number}~Enclosures|{count[cheque]}", x=360)
    s.write("* * * * * * * * * * CHECKING ACCOUNT * * * * * * * * * *", "centre")
    s.write(
        """HOMETOWN CHECKING~Account Number|{number}~Previous Balance|{opening}~{count[in]} Deposits/Credits|{credits}
        {count[out -fee]} Checks/Debits|{sum[out -fee]}~Service Charge|{sum[fee]}~Interest Paid|.00
        Current Balance|{closing}""",
        width=230,
    )
    s.write(
        """Number of Enclosures|{count[cheque]}~Statement Dates|{start:M/dd/yy} thru {end:M/dd/yy}
        Days in the statement period|31~Average Ledger|{average}~Average Collected|{average}""",
        x=270,
    )
    for title, kinds in ("DEPOSITS AND ADDITIONS", "in"), ("OTHER WITHDRAWALS", "out -cheque"):
        s.write(f"--- {title} ---", "centre")
        s.table("Date|Description|Amount", "45r * 90r", "dashes tight", width=440)
        s.rows("{day:M/dd}|{text}|{amount:#;#-}", kinds)
    s.write("--- CHECKS IN NUMBER ORDER ---", "centre")
    s.tiles("Date|Check No|Amount", "38r 55r 65r", "{day:M/dd}|{cheque}|{debit}", "cheque", 3, "dashes tight")
    s.write("Note: * denotes missing check numbers")
    s.write("--- DAILY BALANCE INFORMATION ---", "centre")
    s.tiles("Date|Balance", "38r 100r", "{day:M/dd}|{daily}", "days", 3, "dashes tight")
    return s


def us_card_rewards_panel() -> Sheet:
    """A card whose rows run beside a rewards panel, under one heading with subheadings."""
    s = Sheet("us", "Meridian Card Bank, N.A.", "VICTOR A NAKASHIMA", "2024-06-19 2024-07-18", "letter blue")
    s.open("card", "3308", 27, "2140.19")
    s.footer = "Customer Service 1-855-555-4583|Page {page} of {pages}"
    s.masthead("*{holder}~Account number ending in: {number}~Billing Period: {start:MM/dd/yy}-{end:MM/dd/yy}")
    s.write(
        """#JULY STATEMENT~*Minimum payment due:|{minimum:$#}~*New balance as of {end:MM/dd/yy}:|{closing:$#}
        *Payment due date:|{due:MM/dd/yy}~~Late Payment Warning: you may have to pay a late fee of up to $41 and your \
        APRs may be increased up to the Penalty APR of 29.99%.""",
        width=290,
    )
    s.write(
        """#Account Summary~Previous balance|{opening:$#}~Payments|-{sum[payment]:$#}~Credits|-{sum[refund]:$#}
        Purchases|+{sum[card fx]:$#}~Cash advances|+$0.00~Fees|+{sum[fee]:$#}~Interest|+{sum[finance]:$#}
        *New balance|{closing:$#}~Credit limit|$8,000""",
        "tint",
        x=340,
    )
    s.write("#ACCOUNT SUMMARY")
    s.write(
        """#Cash Back Rewards~Previous total|$41.20~Earned on purchases|$12.87~Earned on payments|$4.50
        Redeemed|-$25.00~*Total available|$33.57~~Redeem for a statement credit once you reach $25.00.~~*Refer a friend
        Get $100.00 for each approved referral, up to $500.00 a year.""",
        "box aside",
        x=390,
    )
    s.table("Trans.~date|Post~date|Description|Amount", "36 36 * 62r", "tight", width=375)
    s.row("*Payments, Credits and Adjustments")
    s.rows("|{day:MM/dd}|{text}|{amount:-$#;$#}", "in")
    s.row("*Standard Purchases")
    s.rows("{day:MM/dd}|{later:MM/dd}|{text}|{debit:$#}", "card fx")
    for title, kind in ("Fees", "fee"), ("Interest", "finance"):
        s.write(f"#{title} charged")
        s.table("Date|Description|Amount", "72 * 62r", "tight", width=375)
        s.rows("{day:MM/dd}|{text}|{debit:$#}", kind)
        s.row(f"*TOTAL {title.upper()} FOR THIS PERIOD||{{subtotal:$#;$#}}")
    s.write(
        "*2024 totals year-to-date~Total fees charged in 2024|$64.12~Total interest charged in 2024|$188.40",
        "box",
        width=375,
    )
    s.table(
        "Balance type|Annual percentage rate (APR)|Balance subject to interest rate|Interest charge",
        "* *r *r *r",
        "tint",
    )
    s.row("Standard Purch|21.24% (V)|{average:$#} (D)|{sum[finance]:$#}", "Standard Adv|29.99% (V)|$0.00 (D)|$0.00")
    return s


def us_app_bank_settlement_dates() -> Sheet:
    """An app bank, newest first, with a type, an amount and a net amount, and a settlement date last."""
    s = Sheet("us_app", "Larkbank", "Jasmine Ortega", "2024-02-01 2024-02-29", "letter green")
    s.open("spending", "269144188220", 33, "1842.07")
    s.footer = "|Page {page} of {pages}"
    s.masthead("Member Services~(844) 555-6363")
    s.write("{holder}~{address}")
    s.write(
        "#Checking Account Statement~*Account number~{number}~*Statement period~"
        "{end:MMMM yyyy} ({start:MMMM dd, yyyy} - "
        "{end:MMMM dd, yyyy})",
        "9",
    )
    s.write(
        """#Summary~Beginning balance on {start:MMMM dd, yyyy}|{opening:$#}
        Deposits|{sum[salary receive]:$#}
        ATM Withdrawals|-{sum[atm]:$#}~Purchases|-{sum[card bill]:$#}~Adjustments|{sum[refund]:$#}
        Transfers out|-{sum[send]:$#}~Fees|$0.00~*Ending balance on {end:MMMM dd, yyyy}|{closing:$#}""",
        "ruled",
    )
    s.write("#Transactions")
    headings = "TRANSACTION DATE|DESCRIPTION|TYPE|AMOUNT|NET AMOUNT|SETTLEMENT DATE"
    s.table(headings, "85 * 75 60r 65r 85r", "ruled roomy newest 7.5")
    s.rows("{day:M/dd/yyyy}|{text}|{code}|{amount:$#}|{net:$#}|{later:M/dd/yyyy}")
    s.turn()
    s.write("#Error Resolution Procedures~{terms}")
    return s


def us_amount_before_description() -> Sheet:
    """Unsigned amounts before the description, in sections whose totals are told in sentences at the right."""
    s = Sheet("us", "Allegheny Union Bank", "CARL T BRENNAMAN", "2023-12-19 2024-01-18", "letter serif orange 9")
    s.open("short", "53-4418-8220", 34, "6320.75")
    s.running_head = "*Standard Checking Statement|For the period {start} to {end}~Account number: {number} - continued"
    s.footer = "Member FDIC|Page {page} of {pages}"
    s.masthead("Primary account number: {number}~Number of enclosures: 0")
    s.write("*For the period {start} to {end}~~{holder}~{address}", width=280)
    s.write("For 24-hour banking, sign on to online banking.~For customer service call 1-888-555-2265", x=320)
    s.write("#Balance Summary")
    s.table(
        "Beginning~balance|Deposits and~other additions|Checks and other~deductions|Ending~balance",
        "*r *r *r *r",
        "bare",
        "{opening}|{credits}|{debits}|{closing}",
        "||Average monthly~balance|Charges~and fees",
        "||{average}|{sum[fee]}",
        width=380,
    )
    s.write("#Activity Detail")
    for title, kinds in (
        ("Deposits and Other Additions", "in"),
        ("Banking/Debit Card Withdrawals and Purchases", "card atm"),
        ("Online and Electronic Banking Deductions", "bill"),
        ("Checks and Other Deductions", "cheque fee"),
    ):
        s.write(f"*{title}", "10", width=370)
        s.write(f"There were {{count[{kinds}]}} {title} totaling {{sum[{kinds}]:$#}}.", "aside 8", x=395)
        s.table("Date|Amount|Description", "40 70r *", "bare tight", width=380)
        s.rows("{day:MM/dd}|{amount:#;#}|{flat}", kinds)
    s.write("#Daily Balance Detail")
    s.tiles("Date|Balance", "40 70r", "{day:MM/dd}|{daily}", "days", 4, "tight")
    return s


def ca_card_spend_categories() -> Sheet:
    """Payments apart from charges, a category column, and a spending report with totals for the year."""
    s = Sheet("ca", "Imperial Maple Bank", "MR ANDRE LAFLEUR", "2024-08-23 2024-09-22", "letter red")
    s.open("card", "4500 XXXX XXXX 7712", 29, "1406.52")
    s.running_head, s.footer = (
        "Prepared for: {holder} - {start:MMMM d} to {end:MMMM d, yyyy}",
        "|Page {page} of {pages}",
    )
    s.masthead("*{holder}~Account number {number}~Statement Date {end:MMMM d, yyyy}")
    s.write("#Your account at a glance")
    s.table("", "* 70r 15c 75r", "ruled", "*Previous balance|||{opening:$#}", "Payments|{sum[payment]:$#}", width=330)
    s.write(
        "*Summary~Credit limit|{limit:$#}~Available|{available:$#}~*Interest rates~Purchases|20.99%~Cash|22.99%",
        "tint aside",
        x=360,
    )
    s.row("Other credits|{sum[refund]}", "*Total credits||-|{credits:$#}", "Purchases|{debits}", "Interest|0.00")
    s.row("*Total charges||+|{debits:$#}", "*Total balance||=|{closing:$#}")
    s.write(
        "#Your minimum payment due~Current month's minimum payment|{minimum:$#}~Please pay this amount by|{due}",
        width=330,
    )
    s.write("#Transactions from {start:MMMM d} to {end:MMMM d, yyyy}~*Your payments")
    s.table("Trans~date|Post~date|Description|Amount($)", "45 45 * 70r")
    s.rows("{day:MMM dd}|{later:MMM dd}|{text}|{amount}", "payment")
    s.row("*Total payments|||{subtotal:$#}")
    s.write("*Your new charges and credits")
    s.table(
        "Trans~date|Post~date|Description|Spend Categories|Amount($)",
        "45 45 * 130 70r",
        "zebra",
        "*Card number {number}",
    )
    s.rows("{day:MMM dd}|{later:MMM dd}|{text}|{code}|{amount:-#;#}", "all -payment")
    s.row("*Total for {number}||||{subtotal:-$#;$#}")
    s.write("#Spend Report")
    s.table(
        "|This month|<|Year-to-date|<\nSpend Categories|Transactions|Amount($)|Transactions|Amount($)",
        "180 *r *r *r *r",
    )
    s.row("In Canada|{count[card]}|{sum[card]}|188|7,412.90", "Foreign Currency|{count[fx]}|{sum[fx]}|9|612.44")
    return s


def qc_caisse_folio() -> Sheet:
    """A credit union's folio of two accounts in French, with a code column and an empty one for fees."""
    s = Sheet("qc", "Caisse de la Rive-Bleue", "GENEVIÈVE BOUCHARD", "2024-02-01 2024-02-29", "letter green")
    accounts = {
        "COMPTE D'OPÉRATIONS COURANTES": s.open("operations", "441882-EOP", 27, "3218.44"),
        "COMPTE D'ÉPARGNE STABLE": s.open("epargne", "441882-ES1", 3, "12040.10"),
    }
    s.footer = "|Page {page} de {pages}"
    s.masthead("#RELEVÉ DE COMPTE~Pour la période du {start} au {end}")
    s.write("{holder}~{address}", width=260)
    s.write("Transit|815-20999~Folio|441882", "box", x=390)
    for title, account in accounts.items():
        s.use(account)
        s.write(f"*{title}|{{number}}", "tint")
        s.table("Date|Code|Description|Frais|Retrait|Dépôt|Solde", "45r 35 * 40r 68r 68r 75r", "bars")
        s.row("||Solde reporté||||{opening}")
        s.rows("{day:^d MMM}|{code}|{text}||{debit}|{credit}|{balance:#;#-}")
    s.write("*COMPTE DE CAPITAL~Part de qualification|5,00", "box")
    s.write("{terms}")
    return s


def br_fatura_cartao() -> Sheet:
    """A card bill with offers to pay by instalments, a payment slip, and next month's instalments after the rows."""
    s = Sheet("br", "Banco Ipanema", "THIAGO R ALMEIDA", "2024-09-04 2024-10-03", "orange")
    s.open("card", "5162.XXXX.XXXX.4410", 30, "1980.45")
    s.footer = "{bank} S.A. CNPJ 60.555.190/0001-04|{page}/{pages}"
    s.masthead("Cartão {number}~Fechamento: {end}")
    s.write("{holder}~{address}", width=240)
    s.write(
        """#Resumo da fatura em R$~Total da fatura anterior|{opening}~Pagamento efetuado|-{sum[payment]}
        Lançamentos atuais|{sum[all -payment]}~*Total desta fatura|{closing}""",
        "ruled",
        x=280,
    )
    s.table("O total da sua fatura é:|Com vencimento em:|Limite total de crédito:", "*c *c *c", "tint 10")
    s.row("*{closing:R$ #}|{due}|{limit:R$ #}")
    s.write("*Pagamento mínimo~{minimum:R$ #}~Juros do rotativo: 14,90% a.m.~CET: 448,12% a.a.", "box", width=250)
    s.write("*Parcelamento da fatura~Entrada de R$ 310,20 + 11x R$ 310,20~Total a pagar: R$ 3.722,40", "box", x=265)
    s.y = 660
    s.write("*Recibo do Pagador|34199.75009 04418.822041 00173.090002 1 000")
    s.table("Nosso Número|Vencimento|Valor do Documento", "* * *r", "grid", "175/04418822-0|{due}|{closing:R$ #}")
    s.turn()
    for title, kinds in ("Pagamentos efetuados", "payment"), ("Lançamentos: compras e saques", "all -payment"):
        s.write(f"#{title}")
        if kinds == "payment":
            s.write(
                """*Limites de crédito~Limite total|{limit}~Disponível|{available}~Limite de saque|800,00~
                *Encargos desta fatura~Juros de mora 1,00% a.m.|0,00~Multa por atraso 2,00%|0,00""",
                "tint aside",
                x=320,
            )
        s.table("DATA|ESTABELECIMENTO|VALOR EM R$", "38 * 70r", "tight", width=300)
        s.rows("{day:dd/MM}|{text}|{amount:- #;#}", kinds)
        s.row("*Total||{subtotal:- #;#}")
    s.write("#Compras parceladas - próximas faturas~Próxima fatura|642,18~Demais faturas|1.926,54", width=300)
    return s


def cl_cartola_pesos() -> Sheet:
    """Whole pesos with points between the thousands, a branch column, and a footing of totals."""
    s = Sheet("cl", "Banco Austral de Comercio", "FRANCISCA LAGOS VERA", "2024-06-01 2024-06-28", "letter blue 7.5")
    s.open("corriente", "00-144-18822-07", 31, "2841560")
    s.masthead("#Estado de Cuenta~CUENTA CORRIENTE")
    s.write("SR(A)(ES)~{holder}~{address}", width=230)
    s.write("N° DE CUENTA|: {number}~CARTOLA N°|: 6~MONEDA|: PESOS~DESDE|: {start}~HASTA|: {end}", x=330, tab=75)
    s.table(
        "LINEA DE CREDITO APROBADO|UTILIZADO|DISPONIBLE|VENCIMIENTO",
        "*c *c *c *c",
        "grid",
        "1.500.000|0|1.500.000|31/03/2025",
    )
    headings = (
        "FECHA~DIA/MES|DETALLE DE TRANSACCION|SUCURSAL|N° DOCTO|MONTO CHEQUES~O CARGOS|MONTO DEPOSITOS~O ABONOS|SALDO"
    )
    s.table(headings, "40 * 52 48r 76r 82r 60r", "bars tint centred", "{start:dd/MM}|SALDO INICIAL|||||{opening}")
    s.rows("{day:dd/MM}|{text}|{code}|{serial:.7}|{debit}|{credit}|{eod}")
    s.row("{end:dd/MM}|SALDO FINAL|||||{closing}")
    s.table("RETENCION A 1 DIA|DEPOSITOS Y ABONOS|CHEQUES|OTROS CARGOS|SALDO DISPONIBLE", "*r *r *r *r *r", "grid tint")
    s.row("0|{credits}|0|{debits}|{closing}")
    s.write("{terms}")
    return s
