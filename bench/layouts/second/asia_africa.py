"""Statements from Asia, the Pacific and the Gulf."""

from bench.layouts.sheet import Sheet


def in_card_reward_points() -> Sheet:
    """A card with reward points before the amount, Cr after credits, and a worked example of interest."""
    s = Sheet("in", "Konkan Bank Cards", "NEHA BHANDARI", "2024-09-13 2024-10-12", "blue")
    account = s.open("card", "4375 XXXX XXXX 2207", 26, "28410.60")
    s.footer = "GSTIN 33AAACK5555H2Z6|Page {page} of {pages}"
    s.masthead("#Credit Card Statement~Statement Date: {end}~Card No: {number}")
    s.write("{holder}~{address}")
    s.table(
        "Payment Due Date|Total Dues|Minimum Amount Due|Credit Limit|Available Credit Limit",
        "*c *c *c *c *c",
        "band grid",
    )
    s.row("{due}|{closing}|{minimum}|{limit}|{available}")
    s.write("*Account Summary")
    s.table(
        "Opening~Balance|Payment/~Credits|Purchase/~Debits|Finance~Charges|Total Dues", "*c *c *c *c *c", "tint grid"
    )
    s.row("{opening}|{credits}|{debits}|0.00|{closing}")
    s.write("#Domestic Transactions")
    s.table("Date|Transaction Description|Reward Points|Amount (in Rs.)", "100 * 70r 85r", "band ruled", "*|{holder}")
    for row in account.rows:
        points = int(-row.amount / 150) * 4 if row.kind == "card" else ""
        s.rows(f"{{day}} {{time}}|{{text}}|{points}|{{amount:# Cr;#}}", [row])
    s.table(
        "Reward Points Opening Balance|Earned|Redeemed|Closing Balance", "*c *c *c *c", "tint grid", "4,210|612|0|4,822"
    )
    s.turn()
    s.write("#Illustration of finance charges~The following example assumes a statement dated the 18th of each month.")
    s.table(
        "Date|Transaction|Amount (Rs.)", "90 * 90r", "grid", "10 April|Purchase of household goods|15,000.00", width=380
    )
    s.row("15 April|Purchase of groceries|5,000.00", "12 May|Payment into card account|2,000.00 Cr")
    s.write("{terms}")
    return s


def in_transactions_dr_cr_flag() -> Sheet:
    """Serial numbers, one amount column with a DR or CR flag, and cells centred on a wrapped narration."""
    s = Sheet(
        "in",
        "Vindhya Commercial Bank",
        "SHREE GANESH TRADERS",
        "2024-04-01 2024-04-30",
        "purple 7.5",
        dates="dd-MM-yyyy",
        figure="1234567.89",
    )
    s.open("slashes", "918020044188220", 39, "342118.55")
    s.masthead()
    s.write("*{holder}~Joint Holder :- -~{address}", width=280)
    s.write("Customer No : 884418822~Scheme : CA - BUSINESS CLASSIC~Currency : INR~IFSC Code : VNDB0000418", x=340)
    s.write("*Statement of Account No : {number} for the period (From : {start} To : {end})", "centre")
    headings = "S.No|Tran Date|Transaction Particulars|Chq No|Amount(INR)|DR/CR|Balance(INR)|Branch Name"
    s.table(headings, "26c 50 * 36 58r 32c 60r 62", "grid middle", "*||OPENING BALANCE||||{opening}")
    s.rows("{index}|{day}|{text}|{cheque}|{amount:#|CR;#|DR}|{balance}|BANER [MH]")
    s.row("*||TRANSACTION TOTAL DR/CR {debits}/{credits}", "*||CLOSING BALANCE||||{closing}")
    s.write("{terms}~~*Legends :~CLG - Cheque Clearing Transaction~INB - Internet Banking~~++++ End of Statement ++++")
    return s


def ph_wallet_history() -> Sheet:
    """A wallet's history with times and reference numbers, and its totals as last rows of the table."""
    s = Sheet("ph", "PitakaPay", "ROWENA S. MAGSINO", "2024-08-01 2024-08-31", "blue")
    s.open("wallet", "09175550418", 36, "28420.50")
    s.write("#{bank} Transaction History~{holder} - {number}~{start:yyyy-MM-dd} to {end:yyyy-MM-dd}", "centre 10")
    s.table("Date and Time|Description|Reference No.|Debit|Credit|Balance", "86 * 74 56r 56r 60r", "ruled centred")
    s.row("|STARTING BALANCE||||{opening}")
    s.rows("{day:yyyy-MM-dd} {time}|{text}|{serial:.13}|{debit}|{credit}|{balance}")
    s.row("|ENDING BALANCE||||{closing}", "|Total Debit||{debits}", "|Total Credit|||{credits}")
    return s


def ae_current_zero_cells() -> Sheet:
    """Newest first, with 0.00 in the unused amount column and Cr after each balance."""
    s = Sheet(
        "ae", "Al Sahil National Bank PJSC", "RASHID KAMAL YOUSUF", "2024-01-01 2024-01-31", "blue", dates="dd MMM yyyy"
    )
    s.open("current", "1014418822001", 27, "24118.62")
    s.footer = "{bank} is licensed and regulated in the United Arab Emirates.|Page {page} of {pages}"
    s.masthead("#Statement of Account~Tax Registration No. 100035555600003")
    s.write("*{holder}~{address}", width=250)
    s.write(
        """Account Number|{number}~IBAN|AE07 0990 0010 1441 8822 001~Currency|AED~Statement Period|From {start} to {end}
        Opening Balance|{opening}~Closing Balance|{closing}""",
        "tint",
        x=270,
        tab=85,
    )
    s.table(
        "Transaction~Date|Value Date|Narration|Debit|Credit|Running~Balance",
        "60 60 * 58r 58r 72r",
        "band ruled newest middle",
    )
    s.rows("{day}|{later}|{text}|{debit0}|{credit0}|{balance:# Cr;# Dr}")
    s.write("{terms}", "7")
    return s


def nz_everyday_particulars() -> Sheet:
    """Type codes and a narration in two columns, with totals at the end of the page and of the period."""
    s = Sheet("nz", "Tasman Kauri Bank", "MISS A R TAMIHANA", "2024-02-15 2024-04-14", "blue 8.5")
    s.open("everyday", "01-0999-0441882-00", 52, "4120.77")
    s.running_head, s.footer = (
        "#Everyday account - continued",
        "AP Automatic Payment  DC Direct Credit  DD Direct Debit  EP EFTPOS|Page {page} of {pages}",
    )
    s.masthead("#Account statement")
    s.write("{holder}~{address}")
    s.write("#Today's statements")
    s.table("Account type|Account number|Balance", "* 150 90r", "tint", "Everyday|{number}|{closing}")
    s.write("Account name|{holder}~Statement number|41~Statement period|{start} - {end}", tab=100)
    s.table(
        "Date|Transaction type and details|<|<|Withdrawals|Deposits|Balance", "42 24 * 90 68r 62r 68r", "tint ruled"
    )
    s.row("*{start:dd MMM}|Opening balance|||||{opening}")
    carry = "*|Balance at end of page|||||{running:$#}", "|Balance brought forward from previous page|||||{running}"
    s.rows("{day:dd MMM}|{code}|{head}|{tail}|{debit}|{credit}|{balance:#;# OD}", carry=carry)
    s.row("*|Totals at end of period|||{debits:$#}|{credits:$#}|{closing:$#}")
    s.write("Your available credit is $1,000.00 as at the closing date of this statement.~{terms}")
    return s


def sg_card_brackets() -> Sheet:
    """A card with credits in brackets, last month's balance as the first row, and no summary of the old balance."""
    s = Sheet("sg", "Raffles Quay Bank Ltd", "DARREN KOH", "2024-12-16 2025-01-15", "red 8.5")
    s.open("card", "5420-1244-1882-2073", 31, "842.15")
    s.footer = "Co. Reg. No. 193555032W|Page {page} of {pages}"
    s.masthead("Credit Card Centre~1800 555 2121")
    s.write("{holder}~{address}")
    headings = "STATEMENT DATE|PAYMENT DUE DATE|TOTAL CREDIT LIMIT|TOTAL MINIMUM DUE"
    s.table(headings, "*c *c *c *c", "tint grid", "{end:dd-MM-yyyy}|{due:dd-MM-yyyy}|S$8,000|{minimum:S$#}")
    s.write("A late charge of S$100 applies if the minimum is not received by the due date. Interest is 27.78% p.a.")
    s.table("TRANSACTION DATE|DESCRIPTION|AMOUNT (SGD)", "105 * 90r", "band", "*EVERYDAY CARD", "*{holder}|{number}")
    s.row("|LAST MONTH'S BALANCE|{opening}")
    s.rows("{day:dd/MM}|{text}|{amount:(#);#}")
    s.row("|SUBTOTAL|{closing}", "*|TOTAL|{closing}", "*|TOTAL AMOUNT DUE|{closing}")
    s.write("*NEWS & INFORMATION~Spend S$800 by 28 February and receive S$40.00 cashback.", "box")
    return s


def cn_jiaoyi_mingxi() -> Sheet:
    """A landscape list with dates of eight digits, a signed amount, and the other party after the balance."""
    s = Sheet("cn", "钱江商业银行", "周雨桐", "2024-03-01 2024-03-31", "landscape chinese 9")
    s.open("huoqi", "6217001544188220731", 35, "28410.66")
    s.footer = "生成时间：{issued} 09:41:22|第{page}页/共{pages}页"
    s.write("#{bank}个人活期账户全部交易明细", "centre 12")
    s.table(
        "", "* * * *", "", "卡号/账号：{number}|客户名称：{holder}|起始日期：{start:yyyyMMdd}|结束日期：{end:yyyyMMdd}"
    )
    s.table(
        "序号|摘要|币别|钞汇|交易日期|交易金额|账户余额|对方账号|对方户名",
        "35c 70 60 35 65 80r 85r 130 *",
        "grid centred",
    )
    s.rows("{index}|{code}|人民币元|钞|{day:yyyyMMdd}|{amount}|{balance}|62{serial:.4}*********{serial:.1}207|{text}")
    s.write("支出合计：{debits}  收入合计：{credits}~{terms}")
    return s


def kr_georae_naeyeok() -> Sheet:
    """Whole won, newest first, with a time after the date and 0 in the unused amount column."""
    s = Sheet("kr", "한울은행", "박지훈", "2024-09-01 2024-09-30", "korean")
    s.open("yegeum", "110-441-882207", 30, "4821500")
    s.footer = "{bank} 고객센터 1599-5550|{page} / {pages}"
    s.write("#거래내역조회", "centre 13")
    s.table("", "70 * 70 *", "grid", "예금주|{holder}|계좌번호|{number}", "예금종류|저축예금|조회기간|{start} - {end}")
    s.row("현재잔액|{closing}원|출금가능금액|{closing}원")
    s.table(
        "거래일시|적요|내용|출금액(원)|입금액(원)|잔액(원)|거래점",
        "92 58 * 68r 68r 72r 48c",
        "grid tint centred newest",
    )
    s.rows("{day} {time}|{code}|{text}|{debit0}|{credit0}|{balance}|마포")
    s.row("합계|||{debits}|{credits}")
    s.write("{terms}", "7")
    return s
