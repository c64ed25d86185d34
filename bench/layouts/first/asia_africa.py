"""Statements from Asia, Australia, the Gulf and Africa."""

from bench.layouts.sheet import Sheet


def in_savings_summary_last() -> Sheet:
    """Long UPI narrations, headings on the first page only, and the summary after the rows."""
    s = Sheet(
        "in", "Narmada Bank Ltd", "MR. ADITYA KULKARNI", "2024-07-01 2024-07-31", "serif blue", figure="1,234,567.89"
    )
    s.open("hyphens", "50100418822731", 48, "118420.36")
    s.running_head = "*{bank}|Account No : {number}~Statement From : {start} To : {end}"
    s.footer = "*Closing balance includes funds earmarked for hold and uncleared funds|Page No .: {page}"
    s.masthead()
    s.write("{holder}~{address}~JOINT HOLDERS :~Nomination : Registered", "box", width=240)
    s.write(
        """Account Branch|: BANER~Phone no.|: 020 5550 6161~OD Limit|: 0.00~Currency|: INR~Cust ID|: 88412207
        Account No|: {number}~A/C Open Date|: 14/03/2016~RTGS/NEFT IFSC|: NRMB0000223""",
        x=290,
        tab=85,
    )
    s.write("From : {start}    To : {end}|Statement of account")
    headings = "Date|Narration|Chq./Ref.No.|Value Dt|Withdrawal Amt.|Deposit Amt.|Closing Balance"
    s.table(headings, "40 * 76 40 70r 58r 68r", "bars tint once")
    s.rows("{day:dd/MM/yy}|{text}|{reference:0>16}|{day:dd/MM/yy}|{debit}|{credit}|{balance}")
    s.write("*STATEMENT SUMMARY :-")
    s.table("Opening Balance|Dr Count|Cr Count|Debits|Credits|Closing Bal", "*c *c *c *c *c *c", "bare")
    s.row("{opening}|{count[out]}|{count[in]}|{debits}|{credits}|{closing}")
    s.write("Generated On: {issued} 10:42|Requesting Branch Code: NET~~{terms}")
    return s


def in_public_bank_grid() -> Sheet:
    """A full grid whose dates wrap, lakh grouping, and an opening balance among the account's details."""
    s = Sheet("in", "Sahyadri State Bank", "Mrs. KAVITA JOSHI", "2023-12-01 2024-01-31", "blue 9", dates="d MMM yyyy")
    s.open("slashes", "00000030418822716", 32, "214330.18")
    s.masthead()
    s.write(
        """Account Name|: {holder}~Address|: FLAT 402, SHANTI RESIDENCY, PUNE-411045~Date|: {issued}
        Account Number|: {number}~Account Description|: REGULAR SB CHQ-INDIVIDUALS~Drawing Power|: 0.00
        Interest Rate(% p.a.)|: 2.7~MOD Balance|: 0.00~CIF No.|: 85541882207~IFS Code|: SAHB0004412
        Balance as on {start}|: {opening}""",
        tab=130,
    )
    s.write("#Account Statement from {start} to {end}")
    s.table(
        "Txn Date|Value Date|Description|Ref No./Cheque No.|Debit|Credit|Balance", "48r 48r * 82 62r 62r 70r", "grid"
    )
    s.rows("{day}|{day}|{text}|{reference}|{debit}|{credit}|{balance}")
    s.write("{terms}")
    return s


def sg_savings_value_date() -> Sheet:
    """Narrations of several lines, balances brought and carried forward, and a list of transaction codes."""
    s = Sheet("sg", "Kallang Straits Bank", "GOH HUI LING", "2024-10-01 2024-10-31", "red")
    s.open("savings", "601418822001", 30, "14208.91")
    s.running_head, s.footer = "*PREMIER SAVINGS|{start} TO {end}~Account No. {number}", "|Page {page} of {pages}"
    s.masthead("65 Chulia Walk, Singapore 049555~#STATEMENT OF ACCOUNT")
    s.write("{holder}~{address}", width=250)
    s.write("For enquiries, please call our Customer Service Officers at 1800 555 3333", x=330)
    s.write(s.running_head)
    s.table("Transaction~Date|Value~Date|Description|Cheque|Withdrawal|Deposit|Balance", "58 42 * 45 65r 65r 70r")
    s.row("*||BALANCE B/F||||{opening}")
    s.rows("{day:^dd MMM}|{later:^dd MMM}|{text}||{debit}|{credit}|{balance}")
    s.row("*||BALANCE C/F||||{closing}", "||Total Withdrawals/Deposits||{debits}|{credits}")
    s.row("||Total Interest Paid This Year|||48.17", "||Average Balance|||{average}")
    s.write("{terms}", "box 7")
    s.table("TRANSACTION CODE|DESCRIPTION", "110 *", "tint 7", "A/C|Account", "IBG|Interbank GIRO", "POS|Point of Sale")
    return s


def my_savings_bilingual() -> Sheet:
    """Malay and English headings stacked, and a sign after each amount."""
    s = Sheet("my", "Bank Seri Mutiara Berhad", "AHMAD FAIZAL BIN OSMAN", "2024-03-01 2024-03-31", "mono")
    s.open("savings", "162418-822073", 29, "8320.45")
    s.running_head, s.footer = (
        "*{bank}|{number}",
        "Wang yang keluar berlebihan ditandakan dengan DR|MUKA / PAGE : {page}",
    )
    s.write("#{bank}~14th Floor, Menara Mutiara, 100 Jalan Tun Perak, 50050 Kuala Lumpur", "sans centre")
    s.write("{holder}~{address}", width=240)
    s.write("TARIKH PENYATA~STATEMENT DATE|: {end:dd/MM/yy}~NOMBOR AKAUN~ACCOUNT NUMBER|: {number}", x=310, tab=100)
    s.write("*URUSNIAGA AKAUN / ACCOUNT TRANSACTIONS|SAVINGS ACCOUNT-i", "sans")
    headings = "TARIKH MASUK~ENTRY DATE|BUTIR URUSNIAGA~TRANSACTION DESCRIPTION|JUMLAH URUSNIAGA~TRANSACTION AMOUNT"
    s.table(headings + "|BAKI PENYATA~STATEMENT BALANCE", "72 * 104r 100r", "bars band tight")
    s.row("|BEGINNING BALANCE||{opening}")
    s.rows("{day:dd/MM/yy}|{text}|{amount:#+;#-}|{balance:#;#DR}")
    s.row("|ENDING BALANCE :|{closing:#;#DR}", "|TOTAL CREDIT :|{credits}", "|TOTAL DEBIT :|{debits}")
    s.write("Perhatian / Note~{terms}", "sans 7")
    return s


def au_everyday_cr_balances() -> Sheet:
    """Figures on a narration's last line, CR after each balance, and the totals as an equation."""
    s = Sheet("au", "Southern Wattle Bank", "BRIDGET A COSGROVE", "2024-05-01 2024-07-31", "9")
    s.open("everyday", "06 3999 10418822", 40, "3904.26")
    s.running_head, s.footer = "|Account Number {number}", "ABN 48 555 123 124|Statement 31 (Page {page} of {pages})"
    s.masthead("#Your Statement")
    s.write("{holder}~{address}", width=250)
    s.write(
        """Account Number|{number}~Statement Period|{start} - {end}~Closing Balance|{closing:$# CR;$# DR}
        Enquiries|13 5501""",
        "ruled",
        x=290,
    )
    s.write(
        "#Everyday Account~Enjoy no monthly account fee when you deposit at least $2,000 each calendar month.~{terms}"
    )
    s.table("Date|Transaction|Debit|Credit|Balance", "45 * 70r 70r 90r", "tint ruled bottom")
    s.row("{start:dd MMM}|{start:yyyy} OPENING BALANCE|||{opening:$# CR}")
    s.rows("{day:dd MMM}|{text}|{debit}|{credit:$#}|{balance:$# CR;$# DR}")
    s.row("{end:dd MMM}|{end:yyyy} CLOSING BALANCE|||{closing:$# CR;$# DR}")
    s.table("Opening balance|-|Total debits|+|Total credits|=|Closing balance", "*c 15c *c 15c *c 15c *c", "tint")
    s.row("{opening:$# CR}||{debits:$#}||{credits:$#}||{closing:$# CR;$# DR}")
    s.write("#Transaction Summary")
    s.table("Transaction Type|Free|Chargeable|Unit Price|Fee Charged", "160 *r *r *r *r", "grid")
    s.row("Staff assisted withdrawals|0|0|$3.00|$0.00", "Cheques written|0|0|$3.00|$0.00")
    return s


def za_cheque_accrued_charges() -> Sheet:
    """Unmarked debits and Cr credits in one column, beside a column of charges that are not yet taken."""
    s = Sheet("za", "First Highveld Bank", "MR SIPHO DLAMINI", "2024-11-12 2024-12-12", "green")
    account = s.open("cheque", "62418822073", 34, "31842.10")
    s.footer = "Branch Number 250999   Account Number {number}|Page {page} of {pages}"
    s.masthead("P O Box 1153, Johannesburg 2000~Lost Cards 087-555-9406~Bank VAT Registration Number 4210555051")
    s.write("{holder}~{address}", width=240)
    s.write(
        "*Gold Cheque Account : {number}~Statement Period : {start} to {end}~Statement Date : {end}", "right", x=250
    )
    s.write(
        """*Statement Balances~Opening Balance|{opening:# Cr}~Closing Balance|{closing:# Cr;# Dr}
        Inclusive of VAT @ 15.00%|14.22 Dr""",
        "box",
        width=180,
    )
    s.write("*Bank Charges~Service Fees|{sum[fee]} Dr~Cash Deposit Fees|0.00~Other Fees|0.00", "box", x=185, width=160)
    s.write("*Interest Rate~Credit Rate|Tiered~Debit Rate|21.75%~Facility Limit|0.00", "box", x=350)
    s.write("*Transactions in RAND (ZAR)")
    s.table("Date|Description|Amount|Balance|Accrued~Bank~Charges", "40 * 75r 80r 48r", "bars tint")
    for row in account.rows:
        charge = {"atm": "12.50", "bill": "3.50"}.get(row.kind, "")
        s.rows("{day:dd MMM}|{text}|{amount:#Cr;#}|{balance:#Cr;#}|" + charge, [row])
    s.row("*|Closing Balance||{closing:#Cr;#Dr}")
    s.write(
        """*Turnover for Statement Period~No. Credit Transactions {count[in]}|{credits} Cr
        No. Debit Transactions {count[out]}|{debits} Dr""",
        "box",
        width=260,
    )
    s.write("{terms}", "7")
    return s


def ng_current_landscape() -> Sheet:
    """A landscape grid with the remarks last and the totals in a box of account details."""
    s = Sheet("ng", "Guardian Crest Bank Plc", "ADAEZE NWOSU", "2024-02-01 2024-02-29", "landscape orange")
    s.open("current", "0141882207", 35, "1284550.72")
    s.footer = "This is a computer generated statement.|{page}"
    s.masthead("#CUSTOMER STATEMENT~*{holder}~{address}")
    s.write(
        """Statement Period|{start} to {end}~Print. Date|{issued}~Account No|{number}~Account Type|CURRENT ACCOUNT
        Currency|NGN~Total Debit|{debits}~Total Credit|{credits}~Closing Balance|{closing}~Usable Balance|{closing}
        Opening Balance|{opening}""",
        "box",
        width=300,
        tab=110,
    )
    headings = "Trans. Date|Value. Date|Reference|Debits|Credits|Balance|Originating Branch|Remarks"
    s.table(headings, "62 62 70 70r 70r 78r 90 *", "grid band")
    s.rows("{day}|{day}|'{serial:.10}|{debit}|{credit}|{balance}|{code}|{text}")
    s.write("{terms}")
    return s


def ke_mobile_money() -> Sheet:
    """A wallet, newest first, with times, a status column and a summary by type, but no opening balance."""
    s = Sheet("ke", "PesaLeo", "MERCY ACHIENG ODHIAMBO", "2024-06-01 2024-06-30", "green 7.5", dates="dd MMM yyyy")
    s.open("wallet", "254700555418", 45, "96240.00")
    s.footer = "{terms}~|Page {page} of {pages}"
    s.write("#{bank} STATEMENT", "centre 12")
    s.write(
        "Customer Name:|{holder}~Mobile Number:|{number}~Statement Period:|{start} - {end}~Request Date:|{issued}",
        tab=100,
    )
    s.write("#SUMMARY", "centre")
    s.table("TRANSACTION TYPE|PAID IN|PAID OUT", "* 110r 110r", "band grid", "SEND MONEY:|0.00|{sum[send]}")
    s.row(
        "RECEIVED MONEY:|{sum[receive]}|0.00", "AGENT DEPOSIT:|{sum[deposit]}|0.00", "AGENT WITHDRAWAL:|0.00|{sum[atm]}"
    )
    s.row(
        "PAY BILL:|0.00|{sum[bill]}",
        "BUY GOODS:|0.00|{sum[card]}",
        "OTHERS:|0.00|{sum[fee]}",
        "*TOTAL:|{credits}|{debits}",
    )
    s.write("#DETAILED STATEMENT", "centre")
    headings = "Receipt No.|Completion Time|Details|Transaction Status|Paid In|Withdrawn|Balance"
    s.table(headings, "58 80 * 56 54r 56r 58r", "band grid newest")
    s.rows("SF{serial:.8}|{day:yyyy-MM-dd} {time}:{index:02}|{text}|Completed|{credit}|{debit:-#}|{balance}")
    return s


def jp_futsu_yokin() -> Sheet:
    """An ordinary deposit in whole yen, with the amounts before the description."""
    s = Sheet("jp", "みなと中央銀行", "佐藤 美咲", "2024-08-01 2024-08-31", "japanese green 9")
    s.open("futsu", "4188220", 24, "684210")
    s.footer = "株式会社{bank}|{page} / {pages} ページ"
    s.masthead("#入出金明細~発行日 {issued}")
    s.write("{address}~{holder} 様", width=250)
    s.write("店名|横浜支店（218）~預金種目|普通預金~口座番号|{number}~照会期間|{start}～{end}", "box", x=260, tab=55)
    s.table(
        "年月日|お支払金額（円）|お預り金額（円）|お取引内容|差引残高（円）", "72 90r 90r * 90r", "grid tint centred"
    )
    s.row("|||繰越残高|{opening}")
    s.rows("{day:yyyy/MM/dd}|{debit}|{credit}|{text}|{balance}")
    s.row("合計|{debits}|{credits}")
    s.write("{end}現在の残高|{closing}円", "below", x=280)
    s.write("{terms}", "8")
    return s


def id_tabungan_mutasi() -> Sheet:
    """Debits marked DB, a narration in two columns, and a balance on each day's last row."""
    s = Sheet("id", "Bank Nusa Sentosa", "RATNA PUSPITA", "2024-01-01 2024-01-31", "blue")
    s.open("tabungan", "5270418822", 32, "18450210.37")
    s.running_head, s.footer = "*REKENING TABUNGAN|NO. REKENING : {number}", "|HALAMAN : {page} / {pages}"
    s.masthead("#REKENING TABUNGAN~KCP KEBAYORAN")
    s.write("{holder}~{address}", "box", width=240)
    s.write("NO. REKENING|: {number}~PERIODE|: {end:^MMMM yyyy}~MATA UANG|: IDR", "box", x=280, tab=90)
    s.write("CATATAN:~{terms}", "box 7")
    s.table("TANGGAL|KETERANGAN|<|CBG|MUTASI|<|SALDO", "50 105 * 32 80r 22 85r", "tint centred")
    s.row("{start:dd/MM}|SALDO AWAL|||||{opening}")
    carry = "||||Bersambung ke halaman berikut|<|<", ""
    s.rows("{day:dd/MM}|{head}|{tail}||{amount:#|;#|DB}|{eod}", carry=carry)
    s.table("", "90 100r 40r", "tight", "SALDO AWAL :|{opening}", "MUTASI CR :|{credits}|{count[in]}", x=150)
    s.row("MUTASI DB :|{debits}|{count[out]}", "SALDO AKHIR :|{closing}")
    return s
