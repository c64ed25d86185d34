"""Statements from India, Singapore, Kenya and the Gulf."""

from bench.layouts.sheet import MARGIN, Sheet


def in_private_savings() -> Sheet:
    """A summary of accounts, the number and period in one sentence, and long narrations centred on their rows."""
    s = Sheet("in_sixth", "Vindhya Bank Limited", "MS.SHRUTI VENKATESAN", "2025-09-01 2025-09-30", "orange 7.5")
    s.open("private", "602701554318", 46, "184220.65")
    s.footer = "{bank}, Regd. Office: Vindhya Tower, Old Padra Road, Vadodara 390007|Page {page} of {pages}"
    s.running_head = "{holder}"
    s.write("#Vindhya Bank", "band 13")
    s.write("{holder}~B-704, PALM MEADOWS, 3RD CROSS,~WHITEFIELD~BENGALURU~KARNATAKA - INDIA - 560066", width=250)
    s.write("Your Base Branch: 12, ITPL MAIN ROAD,~BENGALURU, 560048~~Dial your Bank 1800 555 1080", x=320)
    s.write("*Summary of Accounts held under Cust ID: 557203841 as on {end:MMMM dd, yyyy}~ACCOUNT DETAILS - INR")
    s.table(
        "ACCOUNT TYPE|A/c BALANCE(I)|FIXED DEPOSITS(II)|TOTAL BALANCE(I+II)|NOMINATION", "* 80r 90r 95r 75r", "tint"
    )
    s.row("Savings A/c {number}|{closing}|0.00|{closing}|Registered")
    s.write(
        "*Statement of Transactions in Savings Account Number: {number} in INR for the period "
        "{start:MMMM dd, yyyy} - {end:MMMM dd, yyyy}"
    )
    s.table("DATE|MODE|PARTICULARS|DEPOSITS|WITHDRAWALS|BALANCE", "52 40 * 62r 70r 66r", "ruled tint middle")
    s.row("{start:dd-MM-yyyy}||B/F|||{opening}")
    s.rows("{day:dd-MM-yyyy}||{text}|{credit}|{debit}|{balance}")
    s.row("*||TOTAL|{credits}|{debits}|{closing}")
    s.write("*Account Related Other Information")
    s.table("ACCOUNT TYPE|ACCOUNT NUMBER|MICR CODE|IFS CODE|NAME OF NOMINEE", "* * * * *", "tint")
    s.row("Savings|{number}|560229555|VNDH0006027|R VENKATESAN")
    s.write("{terms}", "7")
    return s


def in_current_grid() -> Sheet:
    """A firm's download whose logo is a picture, so that only other banks are named, in its narrations."""
    s = Sheet(
        "in_sixth", None, "SREE MURUGAN AGENCIES", "2024-04-01 2024-05-15", "purple serif 8.5", figure="1234567.89"
    )
    s.open("current", "921020047731865", 52, "342118.40")
    s.canvas.box(MARGIN + 200, MARGIN, 120, 24, s.colour)
    s.y += 26
    s.write("*{holder}~Joint Holder :- -~NO 41 GOVINDAPPA STREET~SOWCARPET~CHENNAI~TAMIL NADU-INDIA~600001", width=260)
    s.write(
        """Customer ID :884201763~IFSC Code :ARVL0000424~MICR Code :600211555~Nominee Registered : N
        Registered Mobile No :XXXXXX4471~Scheme :CA - BUSINESS CLASSIC~Currency :INR""",
        x=340,
    )
    period = "(From : {start:dd-MM-yyyy} To : {end:dd-MM-yyyy})"
    s.write(f"*Statement of Account No :{{number}} for the period {period}", "centre")
    s.table("Tran Date|Chq No|Particulars|Debit|Credit|Balance|Init.~Br", "54 38 * 58r 58r 62r 28", "grid centred once")
    s.row("*||OPENING BALANCE|||{opening}")
    s.rows("{day:dd-MM-yyyy}||{text}|{debit}|{credit}|{balance}|424")
    s.row("*||TRANSACTION TOTAL|{debits}|{credits}", "*||CLOSING BALANCE|||{closing}")
    s.write("{terms}~~BRANCH ADDRESS - 82, NSC BOSE ROAD, CHENNAI 600079. TEL:044-25550142", "7.5")
    s.write("++++ End of Statement ++++", "centre")
    return s


def sg_consolidated() -> Sheet:
    """PayNow and GIRO narrations of up to five lines, with balances carried between pages."""
    s = Sheet("sg_sixth", "Selat Raya Bank Ltd", "CHERYL NG HUI MIN", "2024-10-01 2024-10-31", "red")
    s.open("multiplier", "271-408836-2", 27, "14208.93")
    s.footer = "{bank} Co. Reg. No. 196855306E   GST Reg No: MR-8555180-3|Page {page} of {pages}"
    s.running_head = "*Everyday Plus Account|Account No. {number}"
    s.write("#Selat Raya", "16", width=200)
    s.write("#Consolidated Statement", "right", x=250)
    s.write("{holder}~BLK 547 BEDOK NORTH ST 3 #11-1462~SINGAPORE 460547", width=250)
    s.write("S/N: EN05300418826~For enquiries, call 1800 555 1111", "right", x=300)
    s.write("#Account Summary as at {end}")
    s.table("Account|Account No.|Balance (Base Currency)|Balance (SGD Equivalent)", "* 90 120r 120r", "tint")
    s.row("Everyday Plus Account|{number}|SGD {closing}|{closing}")
    s.write("#Transaction Details as at {end}")
    s.write("*Everyday Plus Account|Account No. {number}", "tint")
    s.table("Date|Description|Withdrawal (-)|Deposit (+)|Balance (SGD)", "58 * 74r 68r 76r", "ruled")
    s.row("*|Balance Brought Forward|||{opening}")
    carry = "*|Balance Carried Forward|||{running}", "*|Balance Brought Forward|||{running}"
    s.rows("{day:dd/MM/yyyy}|{text}|{debit}|{credit}|{balance}", carry=carry)
    s.row("*|Total Balance Carried Forward:|{debits}|{credits}|{closing}")
    s.write("{terms}", "7")
    return s


def ke_mobile_money() -> Sheet:
    """A wallet, newest first, whose number is a telephone's and whose references have a column."""
    s = Sheet("ke_sixth", "T-PESA", "Esther Nyambura Gitau", "2025-05-01 2025-05-31", "green 7.5")
    s.open("wallet", "0722555418", 42, "96350.00")
    s.footer = "Statement Verification Code: 7QK2M9XD. For self-help dial *334#|Page {page} of {pages}"
    s.write("#{bank} STATEMENT", "centre 12")
    s.write(
        """Customer Name:|{holder}~Mobile Number:|{number}~Email Address:|e.gitau@mail.example
        Statement Period:|{start:dd MMM yyyy} - {end:dd MMM yyyy}~Request Date:|{issued:dd MMM yyyy}""",
        "9",
        tab=100,
    )
    s.write("*SUMMARY", "centre")
    s.table("TRANSACTION TYPE|PAID IN|PAID OUT", "* 110r 110r", "band grid", "SEND MONEY:|0.00|{sum[send]}")
    s.row("RECEIVED MONEY:|{credits}|0.00", "PAYBILL:|0.00|{sum[bill]}", "BUY GOODS:|0.00|{sum[card]}")
    s.row("OTHERS:|0.00|{sum[fee]}", "*TOTAL:|{credits}|{debits}")
    s.write("*DETAILED STATEMENT", "centre")
    headings = "Receipt No.|Completion Time|Details|Transaction Status|Paid In|Withdrawn|Balance"
    s.table(headings, "68 80 * 54 52r 52r 54r", "band grid newest")
    s.rows("{code}|{day:yyyy-MM-dd} {time}:00|{text}|Completed|{credit}|{debit:-#}|{balance}")
    s.write("Disclaimer: personal information shared with you should be used only for the purpose that you stated.")
    return s


def ae_credit_card() -> Sheet:
    """A card whose summary is a row of boxes below its transactions, with CR joined to the figure."""
    s = Sheet("ae_sixth", "Al Khaleej Crescent Bank PJSC", "RANIA MAHMOUD SALEH", "2024-06-11 2024-07-10", "blue")
    s.open("card", "5239 XXXX XXXX 8810", 24, "3418.75")
    s.footer = "{bank} is licensed by the Central Bank of the UAE. TRN 100035555600003|Page {page} of {pages}"
    s.masthead("#Credit Card Statement")
    s.write("{holder}~Villa 27, Street 14B~Al Barsha 2~PO Box 71904, Dubai~UAE", width=230)
    s.write(
        """Card Number|{number}~Card Type|Titanium Mastercard~Statement Period|{start:dd-MMM-yy} to {end:dd-MMM-yy}
        Call centre|600 55 0000""",
        x=280,
        tab=90,
    )
    headings = "Credit Limit|Available Credit Limit (AED)|Statement Date|Payment Due Date|Minimum Payment Due"
    s.table(headings, "*c *c *c *c *c", "band grid", "{limit}|{available}|{end}|{due}|{minimum}")
    s.table("Transaction Date|Posting Date|Description|Amount (AED)", "80 70 * 80r", "band zebra")
    s.row("*||Primary Card Number {number}")
    s.rows("{day}|{later}|{text}|{amount:#CR;#}")
    s.write("*STATEMENT SUMMARY")
    headings = "Previous Statement Due (AED)|Purchase / Cash Advance (AED)|Interest/Other Charges (AED)"
    s.table(f"{headings}|Payments/Credits (AED)|Total Payment Due (AED)", "*c *c *c *c *c", "tint grid")
    s.row("{opening}|{sum[card]}|{sum[fee tax]}|{credits}|{closing}")
    s.write("Warning: if you make only the minimum payment, you will pay more in interest, at 3.49% a month.", "7")
    return s
