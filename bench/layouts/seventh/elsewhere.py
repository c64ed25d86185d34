"""Statements from India, Singapore, Malaysia, Australia, Nigeria and Canada."""

from bench.layouts.sheet import Sheet


def in_bracketed_dr_cr() -> Sheet:
    """One amount column with (Dr) or (Cr), references repeated in a column, and the summary last."""
    s = Sheet("in_seventh", "Aravalli Mercantile Bank", "Tanvi Agarwal", "2025-06-01 2025-06-30", "red 7.5")
    s.open("suffixed", "7412908853", 27, "96412.30")
    s.footer = "{bank} Ltd. CIN: L65110MH1985PLC055137|Page {page} of {pages}"
    s.masthead("#Account Statement")
    s.write("*{holder}~Tower 6, Flat 1103, Lotus Greens~Sector 78~Noida - 201305~Uttar Pradesh, India", width=250)
    s.write(
        """Period|: {start:dd-MM-yyyy} To {end:dd-MM-yyyy}~Cust.Reln.No|: 40817265~Account No|: {number}
        Currency|: INR~Branch|: NOIDA SECTOR 18~Nominee Name|: Rakesh Agarwal~IFSC Code|: ARMB0005033""",
        x=300,
        tab=70,
    )
    s.table("Date|Narration|Chq/Ref No|Withdrawal (Dr)/~Deposit (Cr)|Balance", "50 * 82 70r 72r", "band ruled")
    s.rows("{day:dd-MM-yyyy}|{text}|{reference}|{amount:#(Cr);#(Dr)}|{balance:#(Cr);#(Dr)}")
    s.write(
        """*Statement Summary~Opening Balance|{opening:#(Cr)}~Total Withdrawal Amount|{debits:#(Dr)}
        Total Deposit Amount|{credits:#(Cr)}~Closing Balance|{closing:#(Cr);#(Dr)}~Withdrawal Count|{count[out]}""",
        width=230,
    )
    s.write("{terms}", "7")
    return s


def in_numbered_remarks() -> Sheet:
    """A public bank's grid with serial numbers, transaction ids, and names cut short."""
    s = Sheet("in_seventh", "Gomti Bank of India", "SANJAY KUMAR VERMA", "2024-09-01 2024-09-30", "blue 7.5")
    s.open("public", "438702010019476", 26, "71208.54")
    s.footer = "This is a system generated output and requires no signature.|Page No {page}"
    s.write("#{bank}~HAZRATGANJ BRANCH, LUCKNOW~*DETAILS OF STATEMENT", "centre 10")
    s.write("Name|{holder}~Address|3/214 VIKAS NAGAR~City|LUCKNOW~Pin|226022~Mobile No|91XXXXXX2036", width=260, tab=60)
    s.write(
        "Customer Id|219004471~Account No|{number}~Account Type|Savings Account~Currency|INR~IFSC|GMTI0543870",
        x=290,
        tab=75,
    )
    s.write("*Statement Period From -{start} To {end}")
    s.table("S.No|Date|Transaction Id|Remarks|Amount(Rs.)|Balance(Rs.)", "26c 50 62 * 68r 68r", "grid tint roomy")
    s.rows("{index}|{day}|S{serial:.8}|{text}|{amount:# (Cr);# (Dr)}|{balance:# (Cr);# (Dr)}")
    s.write("NEFT : National Electronic Fund Transfer   UPI : Unified Payment Interface~{terms}", "7")
    return s


def in_tran_type_landscape() -> Sheet:
    """A wide page with value dates, types, and a last column that says the balance is in credit."""
    s = Sheet("in_seventh", "The Periyar Bank Ltd", "ANN MARIA THOMAS", "2025-03-01 2025-03-31", "landscape blue")
    s.open("southern", "14290100273658", 26, "138754.00")
    s.footer = "{bank}, Corporate Office: Periyar Towers, Aluva 683101|Page {page} of {pages}"
    s.write("#PERIYAR BANK", "band 12")
    s.write(
        """Name|: {holder}~Communication Address|: PUTHENPURAYIL HOUSE, EDAPPALLY, KOCHI 682024
        Type Of Account|: Savings Account~Mode of Operation|: SINGLE~Currency|: INR""",
        width=420,
        tab=110,
    )
    s.write("Branch Name|: Palarivattom~Account Number|: {number}~IFSC|: PRYR0001429", x=480, tab=90)
    s.write("*Statement of Account for the period {start:yyyy-MM-dd} to {end:yyyy-MM-dd}", "centre")
    headings = "Date|Value Date|Particulars|Tran Type|Cheque Details|Withdrawals|Deposits|Balance|DR/CR"
    s.table(headings, "64 64 * 46 46 66r 66r 70r 38c", "grid tint", "||Opening Balance|||||{opening}|Cr")
    s.rows("{day:^dd-MMM-yyyy}|{later:^dd-MMM-yyyy}|{text}|{code}|{cheque}|{debit}|{credit}|{balance}|Cr")
    s.row("*||GRAND TOTAL|||{debits}|{credits}")
    s.write("{terms}", "7")
    return s


def sg_overview_first() -> Sheet:
    """An overview of deposits, then FAST, PayNow and GIRO rows with the currency under each heading."""
    s = Sheet("sg_seventh", "Keppel Straits Bank Limited", "MR DESMOND YEO WEI LIANG", "2025-04-01 2025-04-30", "blue")
    s.open("one", "358-312-907-4", 25, "21640.18")
    s.footer = "{bank}, 18 Battery Place Singapore 048655. Co. Reg. No. 193555026Z|Page {page} of {pages}"
    s.masthead("Contact Us~Call 1800 555 2121")
    s.write("{holder}~BLK 662C JURONG WEST ST 64 #09-318~SINGAPORE 643662")
    s.write("#Statement of Account~Period: {start} to {end}~~*Account Overview as at {end}")
    s.table("Deposits|Currency|Credit Line|Balance", "* 60 70r 80r", "tint", "Uno Account~{number}|SGD|0.00|{closing}")
    s.write("#Account Transaction Details~*Uno Account {number}")
    s.table("Date|Description|Withdrawals~SGD|Deposits~SGD|Balance~SGD", "46 * 76r 76r 80r", "tint ruled")
    s.row("{start:dd MMM}|BALANCE B/F|||{opening}")
    s.rows("{day:dd MMM}|{text}|{debit}|{credit}|{balance}")
    s.row("*|Total|{debits}|{credits}|{closing}")
    s.write("End of Transaction Details~~{terms}", "7")
    return s


def my_duitnow_savings() -> Sheet:
    """Labels in English and Malay, a tax column, and counts and totals after the closing balance."""
    s = Sheet("my_seventh", "Seri Mutiara Bank Berhad", "FARAH NADIA BINTI ROSLAN", "2025-01-01 2025-01-31", "red 7.5")
    s.open("simpanan", "76-2104587-3", 25, "12873.45")
    s.footer = "{bank} (197201005518)|Page / Halaman {page} of {pages}"
    s.masthead("#Statement of Account~Penyata Akaun")
    s.write("{holder}~27 JALAN PLUMBUM 7/101~SEKSYEN 7~40000 SHAH ALAM SELANGOR", width=240)
    s.write("Statement Period / Tempoh Penyata|{start} - {end}~Branch / Cawangan|SHAH ALAM", x=270)
    s.write("*Savings Account Transaction Details / Butir-butir Transaksi Akaun Simpanan", "band")
    s.write("Account No / No Akaun {number}|(Protected by PIDM up to RM250,000 for each depositor)")
    headings = "Date~Tarikh|Description~Diskripsi|Withdrawal~Pengeluaran~(RM)|Deposits~Deposit~(RM)|Tax~Cukai~(RM)"
    s.table(f"{headings}|Balance~Baki~(RM)", "54 * 66r 62r 40r 66r", "tint", "|OPENING BALANCE||||{opening}")
    s.rows("{day}|{text}|{debit}|{credit}||{balance}")
    s.row("*|CLOSING BALANCE / BAKI PENUTUP||||{closing}")
    s.table("No of Withdrawals|No of Deposits|Total Withdrawals|Total Deposits", "*c *c *c *c", "grid")
    s.row("{count[out]}|{count[in]}|{debits}|{credits}")
    s.write("{terms}", "7")
    return s


def au_smart_access() -> Sheet:
    """Figures on a narration's last line, balances with $ and CR, and the sums as an equation."""
    s = Sheet("au_seventh", "Federation Bank of Australia", "MS IMOGEN R TALBOT", "2024-07-01 2024-07-31", "8.5")
    s.open("access", "06 6118 10473392", 25, "6904.27")
    s.footer = "{bank} ABN 48 555 123 124 AFSL 255945|Statement 41 (Page {page} of {pages})"
    s.masthead("#Your Statement")
    s.write("~{holder}~8/42 SOLOMON ST~FREMANTLE WA 6160", width=240)
    s.write("Account Number|{number}~Statement Period|{start} - {end}~Closing Balance|{closing:$# CR}", "ruled", x=290)
    s.write("#Easy Access~Name: {holder}~Note: Have you checked your statement today? Cheques are subject to clearing.")
    s.table("Date|Transaction|Debit|Credit|Balance", "42 * 62r 62r 80r", "tint ruled bottom")
    s.row("{start:dd MMM}|{start:yyyy} OPENING BALANCE|||{opening:$# CR}")
    s.rows("{day:dd MMM}|{text}|{debit}|{credit:$#}|{balance:$# CR;$# DR}")
    s.row("{end:dd MMM}|{end:yyyy} CLOSING BALANCE|||{closing:$# CR}")
    s.table("Opening balance|-|Total debits|+|Total credits|=|Closing balance", "*c 14 *c 14 *c 14 *c", "tint")
    s.row("{opening:$# CR}||{debits:$#}||{credits:$#}||{closing:$# CR}")
    return s


def ng_zero_filled() -> Sheet:
    """Both amount columns filled, one with 0.00, and the value date between them and the balance."""
    s = Sheet("ng_seventh", "Apex Meridian Bank Plc", "TEMITOPE GRACE ALABI", "2025-08-01 2025-08-31", "red 7.5")
    s.open("savings", "2087341159", 26, "1642300.75")
    s.masthead("Plot 84, Aminu Kano Crescent, Wuse II, Abuja")
    s.write("*{holder}~14 GANA STREET~MAITAMA ABUJA", width=240)
    s.write(
        """Account Number:|{number}~Currency:|NGN~Opening Balance:|{opening}~Total Debit:|{debits}
        Total Credit:|{credits}~Closing Balance:|{closing}~Period:|{start:dd/MM/yyyy} TO {end:dd/MM/yyyy}""",
        "box",
        x=300,
    )
    s.table("DATE|DESCRIPTION|DEBIT|CREDIT|VALUE DATE|BALANCE", "50 * 58r 58r 58 62r", "band zebra")
    s.row("|Opening Balance|0.00|0.00||{opening}")
    s.rows("{day:dd/MM/yyyy}|{text}|{debit0}|{credit0}|{later:dd/MM/yyyy}|{balance}")
    s.row("*|TOTALS|{debits}|{credits}")
    s.write("{terms}", "7")
    return s


def ca_daily_balances() -> Sheet:
    """A date on each day's first row and a balance on its last."""
    s = Sheet("ca_seventh", "Dominion Atlantic Bank", "GRAHAM T LEBLANC", "2024-12-12 2025-01-10", "letter blue 8.5")
    s.open("everyday", "03413-5172846", 26, "5388.12")
    s.footer = "|{page} of {pages}"
    s.masthead("*Your personal banking account statement~From {start:MMMM d, yyyy} to {end:MMMM d, yyyy}")
    s.write("P.O. Box 4047 Terminal A~Toronto ON M5W 1L5~~{holder}~6120 LAWRENCE ST~HALIFAX NS B3L 1J6", width=250)
    s.write("Your account number:|{number}~How to reach us:|1-800-555-2511", "ruled", x=320)
    s.write(
        """#Summary of your account for this period~Your opening balance on {start:MMMM d, yyyy}|{opening:$#}
        Total deposits into your account|+ {credits}~Total withdrawals from your account|- {debits}
        *Your closing balance on {end:MMMM d, yyyy}|= {closing:$#}""",
        "ruled",
        width=320,
    )
    s.write("#Details of your account activity")
    s.table("Date|Description|Withdrawals ($)|Deposits ($)|Balance ($)", "42 * 76r 66r 66r", "ruled")
    s.row("*|Opening Balance|||{opening}")
    s.rows("{once:d MMM}|{text}|{debit}|{credit}|{eod}")
    s.row("*|Closing Balance|||{closing:$#}")
    return s
