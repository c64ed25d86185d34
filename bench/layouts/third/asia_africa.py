"""Statements from Asia, Australia, the Gulf and Africa."""

from bench.layouts.sheet import Sheet


def in_savings_mode_deposits_first() -> Sheet:
    """A summary with fixed deposits, then a mode column, deposits before withdrawals and a B/F row."""
    s = Sheet(
        "in", "Indus Peninsula Bank", "MS. FARAH QURESHI", "2024-10-01 2024-10-31", "orange 7.5", dates="dd-MM-yyyy"
    )
    s.open("slashes", "XXXXXXXX8220", 42, "184210.42")
    s.footer = "Never share your OTP, CVV or passwords with anyone.|Page {page} of {pages}"
    s.masthead("Your Base Branch: Baner, Pune 411045")
    s.write("{holder}~{address}")
    s.write("*Summary of Accounts held under Cust ID: 554418822 as on {end:MMMM dd, yyyy}")
    s.table(
        "ACCOUNT TYPE|A/c BALANCE(I)|FIXED DEPOSITS (LINKED) BAL.(II)|TOTAL BALANCE(I+II)|NOMINATION",
        "* 80r 110r 95r 70r",
        "tint",
    )
    s.row("Savings A/c {number}|{closing}|0.00|{closing}|Registered")
    s.table("DEPOSIT NO.|OPEN DATE|DEP. AMT.|ROI%|PERIOD|MAT. AMT.|MAT. DATE", "* * *r *r *r *r *r", "tint")
    s.row("XXXXXXXX4471|12-06-2024|1,00,000.00|7.10|12 Mths|1,07,291.00|12-06-2025")
    s.write(
        "*Statement of Transactions in Savings Account Number: {number} in INR for the period {start:MMMM dd, yyyy} - "
        "{end:MMMM dd, yyyy}"
    )
    s.table("DATE|MODE|PARTICULARS|DEPOSITS|WITHDRAWALS|BALANCE", "50 40 * 62r 70r 66r", "band ruled middle")
    s.row("*{start}||B/F|||{opening}")
    s.rows("{day}|{code}|{text}|{credit}|{debit}|{balance}")
    s.row("*||TOTAL|{credits}|{debits}|{closing}")
    s.write("{terms}")
    return s


def in_cash_credit_ledger() -> Sheet:
    """A typed ledger of an overdraft account: Dr after each balance, and totals carried from page to page."""
    s = Sheet(
        "in", "THE MULA VALLEY URBAN CO-OP BANK LTD", "M/S PATIL AGRO AGENCIES", "2024-01-01 2024-03-31", "mono 7.5"
    )
    s.open("hyphens", "004418822000073", 58, "-642118.40")
    s.running_head, s.footer = "{bank}|A/C NO: {number}", "REP31|Page No: {page}"
    s.write("*{bank}~BANER BRANCH, PUNE   IFSC: GUCB0000004", "centre 9")
    s.write("TO:~{holder}~{address}", width=250)
    s.write(
        "A/C NO|: {number}~SCHEME|: CASH CREDIT   INR~SANCTION LIMIT|: 10,00,000.00~RATE OF INT|: 11.50 %",
        x=290,
        tab=80,
    )
    s.write("STATEMENT OF ACCOUNT FOR THE PERIOD FROM {start} TO {end}", "centre")
    s.table("DATE|PARTICULARS|CHQ.NO.|WITHDRAWALS|DEPOSITS|BALANCE", "52 * 40 64r 64r 78r", "dashes tight")
    s.row("{start}|Opening Balance||||{opening:#Cr;#Dr}")
    carry = "|Carried Forward||||{running:#Cr;#Dr}", "|Brought Forward||||{running:#Cr;#Dr}"
    s.rows("{day}|{text}||{debit}|{credit}|{balance:#Cr;#Dr}", carry=carry)
    s.set_dashes()
    s.row("Grand Total:|||{debits}|{credits}|{closing:#Cr;#Dr}")
    s.set_dashes()
    s.write("{terms}")
    return s


def hk_integrated_account() -> Sheet:
    """A portfolio summary, then a current and a savings account with deposits first and a balance each day."""
    s = Sheet("hk", "Pearl Estuary Bank Limited", "MR LEUNG KA HO", "2024-06-16 2024-07-15", "red")
    accounts = {"HKD Current": s.open("current", "441-882207-001", 7, "48210.00")}
    accounts["HKD Savings"] = s.open("savings", "441-882207-833", 24, "126408.72")
    s.running_head, s.footer = "*Integrated Account Statement|{end:d MMMM yyyy}", "|Page {page} of {pages}"
    s.masthead("#Integrated Account Statement~Branch: NORTH POINT~{end:d MMMM yyyy}")
    s.write("{holder}~{address}")
    s.write("#Portfolio Summary")
    s.table(
        "Account Type|Account Number|CCY|Credit Limit|Balance (DR=Debit)|HKD Equivalent",
        "* 85 32 65r 90r 80r",
        "tint ruled",
    )
    s.row("HKD Current|{number[0]}|HKD|20,000.00|{closing[0]}|{closing[0]}")
    s.row("HKD Savings|{number[1]}|HKD||{closing[1]}|{closing[1]}", "*Net Position|||||{wealth}")
    s.write("#Account Activities")
    for name, account in accounts.items():
        s.use(account)
        s.write(f"*{name}   {{number}}")
        s.table(
            "Date|Transaction Details|Deposit|Withdrawal|Balance~(DR=Debit)", "42 * 80r 80r 85r", "tint tight bottom"
        )
        s.row("{eve:d MMM}|B/F BALANCE|||{opening}")
        s.rows("{once:d MMM}|{text}|{credit}|{debit}|{eod:#;#DR}")
        s.write(
            """Total No. of Deposits: {count[in]}|Total Deposit Amount: HKD {credits}
            Total No. of Withdrawals: {count[out]}|Total Withdrawal Amount: HKD {debits}""",
            "box",
        )
    s.write("*Exchange Rate~USD 7.8065   GBP 10.1320   CNY 1.0748~~{terms}", "7")
    return s


def th_savings_one_amount_column() -> Sheet:
    """Withdrawals and deposits under one heading, told apart by their position, with details after the balance."""
    s = Sheet("th", "Chao Phraya Farmers Bank", "MISS PIMCHANOK WONGSA", "2024-07-01 2024-07-31", "green 7.5")
    s.open("savings", "044-1-88220-7", 38, "84210.55")
    s.footer = "Issued by mobile banking|PAGE/OF {page}/{pages}"
    s.masthead("#Statement of Savings Account")
    s.write("Account {holder}~{address}", width=250)
    s.write(
        """Account Number|{number}~Period|{start} - {end}~*Ending Balance|{closing}
        Total Withdrawal {count[out]} Items|{debits}~Total Deposit {count[in]} Items|{credits}""",
        "box ruled",
        x=290,
    )
    headings = "Date|Time/~Eff.Date|Descriptions|Withdrawal / Deposit|<|Outstanding~Balance (THB)|Details"
    s.table(headings, "40 38 82 50r 46r 66r *", "tint centred", "{start:dd-MM-yy}||Beginning Balance|||{opening}")
    s.rows("{day:dd-MM-yy}|{time}|{code}|{debit}|{credit}|{balance}|{text}")
    s.write("{terms}")
    return s


def vn_sao_ke_bilingual() -> Sheet:
    """Whole dong under Vietnamese and English headings, with a document number under each date."""
    s = Sheet("vn", "Ngan hang TMCP Song Hong", "PHAM QUOC BAO", "2024-09-01 2024-09-30", "serif green 9")
    s.open("thanh_toan", "0071004418822", 27, "48210500")
    s.footer = "|Trang/Page {page}/{pages}"
    s.masthead()
    s.write("#SAO KE TAI KHOAN~*STATEMENT OF ACCOUNT", "centre")
    s.write(
        """Chu tai khoan/ Account name:|{holder}~So tai khoan/ Account number:|{number}~Loai tien/ Currency:|VND
        Tu/ From: {start}|Den/ To: {end}~*So du dau ky/ Opening balance:|{opening}""",
        tab=160,
    )
    headings = (
        "Ngay GD/ Date~So CT/ Doc No|So tien ghi no~Debit|So tien ghi co~Credit|So du~Balance|Noi dung chi tiet~Details"
    )
    s.table(headings, "80c 75r 75r 75r *", "grid tint centred")
    s.rows("{day}~{serial:.9}|{debit}|{credit}|{balance}|{text}")
    s.row("*Tong so/ Total|{debits}|{credits}")
    s.write("*So du cuoi ky/ Closing balance:|{closing}", tab=160)
    s.write("{terms}")
    return s


def ae_card_summary_last() -> Sheet:
    """A card with CR joined to its credits, and a strip of summary figures after the rows."""
    s = Sheet("ae", "Khaleej Pearl Bank", "LEENA MATHEW", "2024-04-10 2024-05-09", "blue")
    s.open("card", "4033 XXXX XXXX 2207", 23, "4210.88")
    s.footer = "24 hour phone banking 600 55 5000|Page {page} of {pages}"
    s.masthead("#Credit Card Statement")
    s.write("{holder}~{address}", width=250)
    s.write(
        "Card Number:|{number}~Card Type:|PLATINUM~Statement Period:|{start:dd-MMM-yy} to {end:dd-MMM-yy}",
        x=290,
        tab=85,
    )
    s.table(
        "Credit Limit|Available Credit Limit (AED)|Statement Date|Payment Due Date|Minimum Payment Due",
        "*c *c *c *c *c",
        "band",
    )
    s.row("{limit}|{available}|{end}|{due}|{minimum}")
    s.table(
        "Transaction Date|Posting Date|Description|Amount",
        "80 70 * 80r",
        "band zebra",
        "*||Primary Card Number {number}",
    )
    s.rows("{day}|{later}|{text}|{amount:#CR;#}")
    s.write("*STATEMENT SUMMARY")
    headings = (
        "Previous Statement Due (AED)|Purchase / Cash Advance (AED)|Interest/Other Charges (AED)|Payments/Credits (AED)"
    )
    s.table(headings + "|Current Balance (AED)", "*c *c *c *c *c", "grid tint")
    s.row("{opening}|{sum[card fx]}|{sum[finance]}|{credits}|{closing}")
    s.write(
        "Warning: if you make only the minimum payment, it will take 94 months to repay. Finance charge 3.49% a month."
    )
    return s


def au_business_dot_leaders() -> Sheet:
    """A date once a day, dots from each narration to its figure, and a notice of charges among the rows."""
    s = Sheet("au", "Murray Basin Bank", "COBURG CYCLES PTY LTD", "2024-06-01 2024-06-28", "red serif 9")
    account = s.open("everyday", "44-188-2207", 47, "18420.61")
    s.running_head, s.footer = "#Transaction Details (continued)", "Statement number 84|Page {page} of {pages}"
    s.masthead("#Business Everyday Account~For further information call 13 55 12")
    s.write("{holder}~{address}~~BSB number 083-999~Account number {number}", width=240)
    s.write(
        """*Account Balance Summary~Opening balance|{opening:$# Cr}~Total credits|{credits:$#}~Total debits|{debits:$#}
        *Closing balance|{closing:$# Cr;$# Dr}~~Statement starts {start:d MMMM yyyy}~Statement ends {end:d MMMM yyyy}
        """,
        "box",
        x=300,
    )
    s.write("#Transaction Details")
    s.table("Date|Particulars|Debits|Credits|Balance", "60 * 65r 65r 80r", "tight bottom")
    s.row("{start}|Brought forward|||{opening:# Cr}", "|Please note from today your debit interest rate is 14.47% p.a.")
    carry = "|Carried forward|||{running:# Cr}", "|Brought forward|||{running:# Cr}"
    s.rows("{once}|{text}" + "." * 30 + "|{debit}|{credit}|{eod:# Cr;# Dr}", account.rows, carry=carry)
    s.write("*Summary of Government Charges")
    s.table("|From 1 July to date|Last year to 30 June", "130 100r 100r", "", "Withholding tax|$0.00|$0.00")
    s.write("{terms}", "7.5")
    return s


def za_money_in_out_categories() -> Sheet:
    """Summaries by category and scheduled payments come first; fees are in a column beside money in and out."""
    s = Sheet(
        "za",
        "Karoo Capital Bank",
        "MS LERATO MAHLANGU",
        "2024-08-01 2024-08-31",
        "blue",
        figure="1 234 567.89",
        dates="dd/MM/yyyy",
    )
    account = s.open("cheque", "1441882207", 36, "19420.18")
    s.footer = "24hr Client Care Centre 0860 55 20 43|Page {page} of {pages}"
    s.masthead("#Main Account Statement~Tax Invoice")
    s.write("{holder}~{address}~~*Account {number}", width=220)
    s.write(
        """From Date:|{start}~To Date:|{end}~Opening Balance:|{opening:R#}~Closing Balance:|{closing:R#}
        Available Balance:|{closing:R#}""",
        x=330,
    )
    s.write("*Money In Summary|{credits:R#}~Salary|{sum[salary]:R#}~Other Income|{sum[receive]:R#}", "tint", width=250)
    s.write(
        """*Money Out Summary|-{debits:R#}~Card Payments|-{sum[card]:R#}~Digital Payments|-{sum[send]:R#}
        Debit Orders|-{sum[bill]:R#}~Cash Withdrawals|-{sum[atm]:R#}~Fees|-{sum[fee]:R#}""",
        "tint",
        x=269,
    )
    s.write("#Scheduled Payments")
    s.table("", "60 * 70r", "", "01/09/2024|Ubuntu Life|-R412.00", "03/09/2024|Highveld Fibre|-R699.00", width=250)
    s.write("#Transaction History")
    s.table("Date|Description|Category|Money In|Money Out|Fee*|Balance", "52 * 55 54r 56r 40r 58r", "ruled")
    for row in account.rows:
        figures = "||{amount}" if row.kind == "fee" else "{credit}|{debit:-#}|"
        s.rows("{day}|{text}|{code}|" + figures + "|{balance}", [row])
    s.write("Fee* includes VAT at 15%.~{terms}", "7")
    return s


def ph_savings_bank_codes() -> Sheet:
    """A quarter's savings statement with details in a second column, and its totals in the table's footing."""
    s = Sheet("ph", "Bank of the Visayan Isles", "ERNESTO B VILLANUEVA", "2024-01-08 2024-04-07", "letter red")
    s.open("savings", "4418-8220-73", 35, "124810.26")
    s.footer = "|Page {page} of {pages}"
    s.masthead("PERIOD COVERED {start:^MMM dd, yyyy} - {end:^MMM dd, yyyy}~NO: {number}")
    s.write("{holder}~{address}")
    s.write("#ACCOUNT SUMMARY FOR THE PERIOD (PHP)")
    s.table("BEGINNING BALANCE|TOTAL CREDITS|TOTAL DEBITS|ENDING BALANCE", "*c *c *c *c", "grid band")
    s.row("{opening}|{credits}|{debits}|{closing}")
    s.table("DATE|DESCRIPTION|REF|DETAILS|DEBIT AMT|CREDIT AMT|BALANCE", "38 105 30 * 60r 62r 66r", "band 7.5")
    s.row("|BEGINNING BALANCE|||||{opening}")
    s.rows("{day:MMM dd}|{head}|{code}|{tail}|{debit}|{credit}|{eod}")
    s.row("*|BALANCE THIS STATEMENT|||||{closing}", "|TOTAL DEBIT|||{debits}", "|TOTAL CREDIT||||{credits}")
    s.write("{terms}", "7")
    return s
