"""Statements from the United States and Canada."""

from bench.layouts.sheet import MARGIN, Sheet


def us_national_checking() -> Sheet:
    """Signed amounts and a balance. The bank stands in a return address, and the holder only in the postal one."""
    bank, holder = "Meridian Chartered Bank, N.A.", "NOLAN P FITZGERALD"
    s = Sheet("us_sixth", bank, holder, "2025-02-14 2025-03-13", "letter blue 8.5")
    s.open("national", "000000738120466", 44, "6218.40")
    period = "{start:MMMM dd, yyyy} through {end:MMMM dd, yyyy}"
    s.running_head, s.footer = f"|{period}~|Account Number: {{number}}", "|Page {page} of {pages}"
    s.write("#MERIDIAN~{bank}~P O Box 182051~Wilmington, DE 19850 - 2051", width=250)
    s.write(f"{period}~Account Number: {{number}}", "right", x=280)
    s.write("~~00048211 DRE 703 219 07325 NNNNNNNNNNN 1 000000000 06 0000", "6", width=280)
    s.write(
        """*CUSTOMER SERVICE INFORMATION~Web site:|meridianchartered.example~Service Center:|1-800-555-9935
        Para Espanol:|1-877-555-4273~International Calls:|1-713-555-1679""",
        "7.5",
        x=340,
    )
    s.write("{holder}~2210 WHITAKER MILL RD~RALEIGH NC 27608-1433")
    s.write("~#CHECKING SUMMARY|Meridian Total Checking", width=380)
    s.table("|AMOUNT", "* 80r", "", "*Beginning Balance|{opening:$#}", "Deposits and Additions|{credits}", width=380)
    s.row("ATM & Debit Card Withdrawals|-{sum[card atm]}", "Electronic Withdrawals|-{sum[send bill]}")
    s.row("Fees|-{sum[fee]}", "*Ending Balance|{closing:$#}")
    s.write("Your monthly service fee was waived because you had direct deposits of $500.00 or more.")
    s.write("#TRANSACTION DETAIL")
    s.table("DATE|DESCRIPTION|AMOUNT|BALANCE", "44 * 66r 72r", "ruled", "*|Beginning Balance||{opening:$#}")
    s.rows("{day:MM/dd}|{text}|{amount}|{balance}")
    s.row("*|Ending Balance||{closing:$#}")
    s.write("{terms}~~|{bank} Member FDIC", "7")
    return s


def us_checking_in_sections() -> Sheet:
    """A cover page with the summary, a page of small print, then deposits, withdrawals and fees without balances."""
    bank, holder = "Bank of the Sonoran, N.A.", "CAMILLE R OYELARAN"
    s = Sheet("us_sixth", bank, holder, "2024-09-07 2024-10-08", "letter red 8.5")
    s.open("sections", "4570 3318 9024", 33, "5102.77")
    period = "{start:MMMM d, yyyy} to {end:MMMM d, yyyy}"
    s.running_head, s.footer = f"{{holder}}   !   Account # {{number}}   !   {period}", "|Page {page} of {pages}"
    s.write("#BANK OF THE SONORAN", "13")
    s.write("P.O. Box 15284~Phoenix, AZ 85038~~~~{holder}~918 E LOMA VISTA DR UNIT 4~TEMPE, AZ  85282-3310", width=250)
    s.write(
        """*Customer service information~~Customer service: 1.800.555.1000~En Español: 1.800.555.6086~~{bank}
        P.O. Box 25118~Tampa, FL 33622-5118""",
        x=340,
    )
    s.write(f"~#Your Advantage Plus Banking~for {period}|Account number: {{number}}~*{{holder}}", "10")
    s.write("#Account summary")
    s.write(
        """Beginning balance on {start:MMMM d, yyyy}|{opening:$#}~Deposits and other additions|{credits}
        Withdrawals and other subtractions|-{sum[out -fee]}~Checks|-0.00~Service fees|-{sum[fee]}
        *Ending balance on {end:MMMM d, yyyy}|{closing:$#}""",
        "ruled",
        width=340,
    )
    s.write("*Earn 3% cash back~Apply by December 31 and get a $200 bonus when you spend $1,000 in 90 days.", "tint")
    s.turn()
    s.write("#IMPORTANT INFORMATION: BANK DEPOSIT ACCOUNTS~{terms}~~© 2024 {bank} Member FDIC")
    s.turn()
    sections = {"Deposits and other additions": "in", "Withdrawals and other subtractions": "out -fee"}
    for title, which in (sections | {"Service fees": "fee"}).items():
        s.write(f"#{title}")
        s.table("Date|Description|Amount", "56 * 90r", "ruled")
        s.rows("{day:MM/dd/yy}|{text}|{amount}", which, carry=("||continued on next page", ""))
        s.row(f"*Total {title.lower()}||{{subtotal:$#}}")
    return s


def us_business_checking() -> Sheet:
    """A firm's account with counts in its summary, long ACH and wire narrations, checks and daily balances."""
    s = Sheet("us_sixth", "Trinity Forks Bank", "KESSLER TILE & STONE LLC", "2023-11-01 2023-11-30", "letter green")
    s.open("business", "1877402953", 40, "23904.16")
    s.running_head, s.footer = "*Business Checking|Account {number}", "Member FDIC|Page {page} of {pages}"
    s.masthead("Statement Period: {start} - {end}~Primary Account: {number}~Enclosures: 0")
    s.write("Camp Bowie Office~6100 Camp Bowie Blvd~Fort Worth, TX 76116~RETURN SERVICE REQUESTED", "7")
    s.write("{holder}~ATTN: MIRIAM KESSLER~3405 ALTA MERE DR STE 120~FORT WORTH TX 76116-5207", "9", width=280)
    s.write("*Questions?~Your banker: Doug Renfro~(817) 555-0164~Routing number 111900999", "box", x=350)
    s.table("ACCOUNT SUMMARY|INSTANCES|AMOUNT", "* 70r 90r", "band", "Beginning Balance||{opening:$#}", width=380)
    s.row("Deposits and Additions|{count[in]}|{credits}", "Checks Paid|{count[cheque]}|-{sum[cheque]}")
    s.row("Other Withdrawals|{count[out -cheque]}|-{sum[out -cheque]}", "*Ending Balance|{count[all]}|{closing:$#}")
    for title, which in ("Deposits and Additions", "in"), ("Other Withdrawals", "out -cheque"):
        s.write(f"#{title.upper()}")
        s.table("DATE|DESCRIPTION|AMOUNT", "44 * 100r", "ruled")
        s.rows("{day:MM/dd}|{text}|{amount:#;#}", which)
        s.row(f"*Total {title}||{{subtotal:$#;$#}}")
    s.write("#CHECKS PAID")
    s.tiles("CHECK NO.|DATE PAID|AMOUNT", "65 65 90r", "{cheque}|{day:MM/dd}|{debit}", "cheque", 2, "ruled")
    s.write("#DAILY ENDING BALANCE")
    s.tiles("DATE|AMOUNT", "45 90r", "{day:MM/dd}|{daily}", "days", 3, "tight")
    s.write("{terms}", "7")
    return s


def us_credit_union() -> Sheet:
    """A member's savings and checking under one member number, which each account's number extends."""
    bank = "Puget Machinists Federal Credit Union"
    s = Sheet("us_sixth", bank, "DOLORES A YAMAMOTO", "2025-06-01 2025-06-30", "letter blue")
    s.open("shares", "3094471-01", 4, "8340.12")
    s.open("member", "3094471-10", 27, "3977.58")
    s.running_head, s.footer = "{holder}|Page continued", "Federally insured by NCUA|Page {page} of {pages}"
    s.write("#{bank}~PO Box 97050, Tacoma, WA 98497~253.555.0700  •  pugetmachinists.example", width=330)
    s.write("*Statement of Accounts~Member No.|3094471~From|{start:MM/dd/yy}~Through|{end:MM/dd/yy}", "box", x=360)
    s.write("~{holder}~7716 S ALASKA ST~TACOMA WA 98408-1309", "9", width=250)
    s.write("~*Summary~Regular Savings|{closing[0]}~Free Checking|{closing[1]}~*Total Shares|{wealth}", x=360)
    for name, account in zip(("REGULAR SAVINGS", "FREE CHECKING"), s.fields.accounts, strict=True):
        s.use(account)
        s.write(f"*{name}|Account {{number}}", "band")
        s.table("Date|Transaction Description|Withdrawals|Deposits|Balance", "44 * 70r 66r 66r", "tight")
        s.row("{start:MM/dd}|Beginning Balance|||{opening}")
        s.rows("{day:MM/dd}|{text}|{debit:#-}|{credit}|{balance}")
        s.row("*{end:MM/dd}|Ending Balance|||{closing}", "|Dividends Paid Year to Date $6.18")
    s.write("{terms}", "7")
    return s


def us_community_preprinted() -> Sheet:
    """Typed for letterhead paper, so the bank is not named. Signs trail, and daily balances follow the activity."""
    s = Sheet("us_sixth", None, "WALTER E BRUBAKER", "2022-04-11 2022-05-10", "letter mono 9")
    s.open("community", "7041188", 24, "7460.93")
    s.running_head = "|Date {end:M/dd/yy}~|Primary Account {number}"
    s.write("~~~|Date {end:M/dd/yy}   Page 1~|Primary Account   {number}~|Enclosures   {count[cheque]}")
    s.write("{holder}~11820 COUNTY ROAD 14~GOSHEN IN 46528", x=50, look="below")
    s.write("~OUR LOBBIES WILL BE CLOSED MONDAY, MAY 30 FOR MEMORIAL DAY.~~---- CHECKING ACCOUNT ----", "centre")
    s.write(
        """GOLDEN YEARS CHECKING~Account Number|{number}~Previous Balance|{opening}
        {count[in -interest]} Deposits/Credits|{sum[in -interest]}~{count[out]} Checks/Debits|{debits}
        Service Charge|.00~Interest Paid|{sum[interest]}~Ending Balance|{closing}""",
        width=230,
    )
    s.write(
        """~Statement Dates|{start:M/dd/yy} thru {end:M/dd/yy}~Days in the statement period|30
        Average Ledger|{average}~Annual Percentage Yield Earned|0.45%""",
        x=260,
    )
    s.write("Activity in Date Order")
    s.table("Date|Description|Amount", "44 * 90r", "bare tight", width=440)
    s.rows("{day:M/dd}|{text}|{amount:#;#-}")
    s.write("Daily Balance Information")
    s.tiles("Date|Balance", "44 90r", "{day:M/dd}|{daily}", "days", 3, "bare tight")
    return s


def us_rewards_card() -> Sheet:
    """A card with a payment coupon and warnings on its first page. The issuer is named only in the small print."""
    s = Sheet("us_sixth", "Larchmont Bank USA", "TERESA J LINDGREN", "2024-12-18 2025-01-17", "letter blue")
    s.open("card_rewards", "XXXX XXXX XXXX 5092", 30, "1284.61")
    s.running_head = "{holder}|Statement Date: {end:MM/dd/yy}"
    s.footer = "Your Voyager Rewards card is issued by {bank}, Member FDIC.|Page {page} of {pages}"
    s.write("#VOYAGER REWARDS", "13", width=260)
    s.write("Manage your account online: voyagercard.example~Customer Service: 1-800-555-3880", "right", x=280)
    s.write(
        """*ACCOUNT SUMMARY~Account Number: {number}~Previous Balance|{opening:$#}~Payment, Credits|-{credits:$#}
        Purchases|+{sum[card]:$#}~Cash Advances|$0.00~Fees Charged|$0.00~Interest Charged|+{sum[finance]:$#}
        *New Balance|{closing:$#}~Opening/Closing Date|{start:MM/dd/yy} - {end:MM/dd/yy}~Credit Limit|$8,000
        Available Credit|{available:$#}""",
        "box",
        width=250,
    )
    s.write(
        """*PAYMENT INFORMATION~New Balance|{closing:$#}~Payment Due Date|{due:MM/dd/yy}
        Minimum Payment Due|{minimum:$#}~
        Late Payment Warning: If we do not receive your minimum payment by the date above, you may pay a $40.00 fee.
        Minimum Payment Warning: If you pay only the minimum, you will pay more in interest and for longer.""",
        "box",
        x=270,
    )
    s.write("*REWARDS SUMMARY~Previous points balance|21,408~Points earned|1,172~Total points|22,580", width=250)
    s.y = 590
    s.write("Detach and return with your payment. Make your check payable to Cardmember Service.", "centre 7")
    s.write("P.O. BOX 15123~WILMINGTON, DE 19850-5123", width=200)
    s.write("Payment Due Date:|{due:MM/dd/yy}~New Balance:|{closing:$#}~Amount Enclosed|$__________", x=330)
    s.write("{holder}~56 CEDAR BLUFF CT~CARY NC 27513-4802", width=250)
    s.write("CARDMEMBER SERVICE~PO BOX 6294~CAROL STREAM IL 60197-6294", x=330)
    s.turn()
    s.write("#ACCOUNT ACTIVITY")
    s.table("Date of~Transaction|Merchant Name or Transaction Description|$ Amount", "80 * 70r")
    for title, which in ("PAYMENTS AND OTHER CREDITS", "in"), ("PURCHASE", "card"), ("INTEREST CHARGED", "finance"):
        s.row(f"*{title}")
        s.rows("{day:MM/dd}|{text}|{amount:-#;#}", which)
    s.write("*2025 Totals Year-to-Date~Total fees charged|$0.00~Total interest charged|{sum[finance]:$#}", "box")
    s.table("Balance Type|Annual Percentage Rate|Balance Subject to Interest|Interest Charges", "* *r *r *r", "tint")
    s.row("Purchases|24.49%(v)|{average:$#}|{sum[finance]:$#}", "Cash Advances|29.99%(v)|- 0 -|- 0 -")
    return s


def us_union_card() -> Sheet:
    """A card with two dates, a column of reference numbers, and CR after credits."""
    s = Sheet("us_sixth", "First Tamarack Bank & Trust", "GREGORY S HALE", "2023-07-04 2023-08-03", "letter serif 9")
    s.open("card_business", "4798 51** **** 2264", 21, "611.35")
    s.footer = "Billing inquiries: PO Box 6335, Fargo ND 58125-6335, 1-866-555-4545|Page {page} of {pages}"
    s.masthead("*Visa Platinum Statement~Billing Cycle: {start} - {end}")
    s.table("Cardholder Name|Account Number|Credit Line|Payment Due Date", "* * * *", "grid tint")
    s.row("{holder}|{number}|{limit:$#}|{due}")
    s.table("Previous Balance|Payments|Credits|Purchases|New Balance|Minimum Due", "*r *r *r *r *r *r", "grid tint")
    s.row("{opening:$#}|{sum[payment]:$#}|{sum[refund]:$#}|{debits:$#}|{closing:$#}|{minimum:$#}")
    s.write("#Transactions")
    s.table("Trans Date|Post Date|Reference Number|Description|Amount|", "54 50 118 * 56r 22", "tint")
    s.rows("{day:MM/dd}|{later:MM/dd}|{code}|{text}|{amount:$#;$#}|{net:CR; }")
    s.row("|||TOTAL FEES FOR THIS PERIOD|$0.00", "|||TOTAL INTEREST FOR THIS PERIOD|$0.00")
    s.write("To avoid interest on purchases, pay the New Balance by the due date. The annual rate is 17.24%.", "8")
    return s


def ca_chequing() -> Sheet:
    """The logo is a picture and the bank is named in a trademark line. A branch address stands above the holder's."""
    s = Sheet("ca_sixth", "The Bank of Rupert's Land", "MS ANIKA THORSEN", "2024-05-21 2024-06-20", "letter red")
    s.open("chequing", "40212 01877 25", 31, "4821.09")
    s.running_head = "{holder}|{number}~Your Preferred Package account|{start:MMMM d} to {end:MMMM d, yyyy}"
    s.footer = "® Registered trademark of {bank}.|Page {page} of {pages}"
    s.canvas.box(MARGIN, MARGIN, 110, 22, s.colour)
    s.write("~~~40212~240 8TH AVENUE SW~CALGARY ALBERTA T2P 1B5", "7")
    s.write("{holder}~304-1122 KENSINGTON RD NW~CALGARY AB T2N 3P3", "9", width=250)
    s.write("*Your account number:~{number}~~*Questions?~Call 1 800 555-6842", x=370)
    s.write("#Your Preferred Package account summary")
    s.write(
        """*Opening Balance on {start:MMMM d, yyyy}|{opening:$#}~Minus total withdrawals|{debits:$#}
        Plus total deposits|{credits:$#}~*Closing Balance on {end:MMMM d, yyyy}|{closing:$#}""",
        "ruled",
        width=320,
    )
    s.write("#Here's what happened in your account this statement period")
    s.table("Date|Transactions|Amounts~withdrawn ($)|Amounts~deposited ($)|Balance ($)", "44 * 76r 76r 70r", "ruled")
    s.row("*{start:MMM d}|Opening Balance|||{opening}")
    s.rows("{day:MMM d}|{text}|{debit}|{credit}|{balance}", carry=("|continued on next page", ""))
    s.row("*{end:MMM d}|Closing Balance|||{closing:$#}")
    s.write("{terms}", "7")
    return s


def ca_card_with_side_panel() -> Sheet:
    """A card whose payment details and summary stand in a panel at the right of its rows."""
    s = Sheet("ca_sixth", "Dominion Lakes Bank", "MR ETIENNE BOUCHARD", "2025-03-06 2025-04-07", "letter green 7.5")
    s.open("card", "4520 88XX XXXX 3167", 22, "903.44")
    s.footer = "*Trademark of its owner, used under licence.|{page} OF {pages}"
    s.write("#{bank} Cash Back Visa* Card~{holder}  {number}", "9")
    s.write(
        """STATEMENT DATE: {end:MMMM dd, yyyy}~PREVIOUS STATEMENT: {eve:MMMM dd, yyyy}
        STATEMENT PERIOD: {start:MMMM dd, yyyy} to {end:MMMM dd, yyyy}""",
        width=330,
    )
    s.write(
        """*CONTACT INFORMATION~Customer Service|1-800-555-8472~~*PAYMENT INFORMATION~Minimum Payment|$10.00
        Payment Due Date|{due}~Credit Limit|$8,000~Available Credit|{available:$#}~Annual Interest Rate|20.99%~
        *CALCULATING YOUR BALANCE~Previous Balance|{opening:$#}~Payments & Credits|{credits:$#}
        Purchases & Other Charges|{sum[card fx]:$#}~Interest|{sum[finance]:$#}~Fees|$0.00~*NEW BALANCE|{closing:$#}""",
        "tint aside",
        x=366,
    )
    s.table("TRANSACTION~DATE|POSTING~DATE|ACTIVITY DESCRIPTION|AMOUNT($)", "64 44 * 56r", "ruled", width=354)
    s.row("*||PREVIOUS STATEMENT BALANCE|{opening:$#}")
    s.rows("{day:^MMM d}|{later:^MMM d}|{text}|{amount:-$#;$#}")
    s.row("*||TOTAL NEW BALANCE|{closing:$#}")
    s.write("~{holder}~61 EDGEMONT ESTATES DR NW~CALGARY AB T3A 2M4", width=250)
    s.write("~Send payments to:~P.O. BOX 611~AGINCOURT ON M1S 5J7", x=366)
    return s
