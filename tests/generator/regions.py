"""How banks in each country word and number a statement."""

from dataclasses import dataclass

# The labels, in the order in which each region lists them. A slash parts the wordings that banks choose from.
LABELS = (
    *("title", "holder", "number", "period", "to", "page"),
    *("date", "value_date", "description", "reference", "debit", "credit", "amount", "balance"),
    *("opening", "closing", "debits", "credits", "carried", "brought"),
)


@dataclass(frozen=True)
class Region:
    locale: str
    currency: str
    symbol: str
    # As printed, this shows the grouping and the decimals.
    numbers: tuple[str, ...]
    # Unicode date patterns. The first has a year, and is also used for the period.
    dates: tuple[str, ...]
    labels: str
    debits: tuple[str, ...]
    credits: tuple[str, ...]
    advert: str
    # What a cup of coffee costs, relative to dollars.
    prices: int = 1


_ENGLISH_ADVERT = "Borrow 5,000.00 over 36 months for 152.11 a month. Representative rate 6.10% a year, until {date}."

REGIONS = {
    "us": Region(
        "en_US", "USD", "$", ("1,234.56",), ("MM/dd/yyyy", "MM/dd", "MMM d", "M/d/yy", "MM-dd", "MMM dd, yyyy"),
        "Checking Statement/Account Statement|Customer/Account holder|Account number/Account #"
        "|Statement period/For the period|through/to/-|Page {} of {}"
        "|Date/Trans Date|Post Date|Description/Transaction Detail/Activity|Reference/Ref #"
        "|Withdrawals/Debits/Subtractions|Deposits/Credits/Additions|Amount|Balance/Running Balance"
        "|Beginning balance/Previous balance/Starting balance|Ending balance/New balance"
        "|Total withdrawals/Withdrawals and other debits|Total deposits/Deposits and other credits"
        "|Balance carried forward|Balance forward",
        ("POS PURCHASE {shop} #{n}", "ACH DEBIT {shop} PPD ID: {n}{n}", "Online transfer to {person}",
         "Purchase authorized on {day} {shop}", "ATM WITHDRAWAL {n} MAIN ST", "MONTHLY SERVICE FEE"),
        ("{shop} PAYROLL DIR DEP", "MOBILE DEPOSIT REF {n}", "Transfer from {person}", "INTEREST PAYMENT"),
        "Earn a $200.00 bonus when you open a savings account with $15,000.00 by {date}. 4.25% APY.",
    ),
    "uk": Region(
        "en_GB", "GBP", "£", ("1,234.56", "1234.56"), ("d MMMM yyyy", "dd MMM yy", "d MMM", "dd/MM/yyyy", "ddMMMyy"),
        "Your Statement/Current Account|Account name|Account number/Account no.|Period/Statement period|to/-"
        "|Page {} of {}|Date|Value date|Payment type and details/Description/Details|Reference"
        "|Paid out/Money out/Payments/Out|Paid in/Money in/Receipts/In|Amount|Balance"
        "|Opening balance/Start balance/Previous balance|Closing balance/End balance"
        "|Payments out/Total money out|Payments in/Total money in|Balance carried forward|Balance brought forward",
        ("DD {shop}", "Card payment to {shop} on {day}", "SO {person} RENT", "ATM CASH HIGH ST", "VIS {shop} {n}"),
        ("BGC {shop} SALARY", "Received from {person}", "Refund from {shop}", "Gross interest"),
        _ENGLISH_ADVERT,
    ),
    "in": Region(
        "en_IN", "INR", "Rs.", ("1,23,456.78", "1234.56"), ("dd-MM-yyyy", "dd/MM/yy", "dd-MMM-yyyy", "d MMM yyyy"),
        "Statement of Account|Customer Name/Name|Account No/Account Number|Statement From/Period|To|Page {} of {}"
        "|Txn Date/Date/Tran Date|Value Date/Value Dt|Narration/Particulars/Transaction Remarks|Chq No/Ref No."
        "|Withdrawal Amt./Debit/Withdrawal (Dr)|Deposit Amt./Credit/Deposit (Cr)|Amount/Amount (INR)"
        "|Balance/Closing Balance|Opening Balance|Closing Balance/Closing Bal|Total Debits|Total Credits"
        "|Carried Forward|Brought Forward",
        ("UPI/DR/{n}{n}{n}/{shop}/Payment", "NEFT DR-{n}-{person}", "ATW-{n}XXXX{n}-CASH", "SMS CHARGES INCL GST"),
        ("UPI/CR/{n}{n}{n}/{person}", "NEFT CR-{n}-{shop}-SALARY", "IMPS-{n}{n}-{person}", "INT.PD"),
        "Get a pre-approved loan of up to Rs. 5,00,000.00 at 10.50% p.a. Offer valid till {date}.", 80,
    ),
    "au": Region(
        "en_AU", "AUD", "$", ("1,234.56",), ("d MMM yyyy", "dd MMM", "dd/MM/yy", "EEE d MMM", "yyyy-MM-dd"),
        "Everyday Account Statement|Account name|Account number|Statement period|-/to|Page {} of {}"
        "|Date|Processed|Transaction/Transaction details|Receipt|Debit/Withdrawals ($)|Credit/Deposits ($)|Amount"
        "|Balance/Balance ($)|Opening balance|Closing balance|Total debits|Total credits|Carried forward"
        "|Brought forward",
        ("EFTPOS {shop} AUS Card xx{n}", "BPAY {shop} {n}{n}", "Transfer to {person}", "Account fee"),
        ("Direct Credit {n} {shop}", "Fast Transfer From {person}", "Credit interest"),
        _ENGLISH_ADVERT,
    ),
    "de": Region(
        "de_DE", "EUR", "€", ("1.234,56",), ("dd.MM.yyyy", "dd.MM.", "dd.MM.yy", "d. MMM yyyy"),
        "Kontoauszug|Kontoinhaber|Kontonummer|Zeitraum|bis/-|Seite {} von {}"
        "|Buchungstag/Datum/Buchung|Wert/Valuta|Verwendungszweck/Vorgang/Erläuterung|Referenz|Soll/Belastung"
        "|Haben/Gutschrift|Betrag/Betrag EUR/Umsatz|Saldo|Alter Kontostand/Anfangssaldo/Alter Saldo"
        "|Neuer Kontostand/Endsaldo/Neuer Saldo|Summe Belastungen|Summe Gutschriften|Übertrag|Übertrag",
        ("Lastschrift {shop}", "Kartenzahlung {shop} {day}", "Überweisung an {person}", "Entgelt Kontoführung"),
        ("Gehalt {shop}", "Gutschrift {person}", "Erstattung {shop} {n}"),
        "Ihr Dispositionskredit: 2.500,00 EUR. Sollzins 11,25 % ab {date}.",
    ),
    "ch": Region(
        "de_CH", "CHF", "CHF ", ("1'234.56",), ("dd.MM.yyyy", "dd.MM.yy"),
        "Kontoauszug|Kontoinhaber|Kontonummer|Periode|-|Seite {} von {}|Datum|Valuta|Text/Buchungstext|Referenz"
        "|Belastung/Lastschrift|Gutschrift|Betrag CHF|Saldo/Kontostand|Anfangssaldo/Saldovortrag|Schlusssaldo"
        "|Total Belastungen|Total Gutschriften|Übertrag|Übertrag",
        ("Einkauf {shop}", "Dauerauftrag {person}", "Bancomat Bezug {n}"),
        ("Salär {shop}", "Vergütung {person}"),
        "Zahlen Sie bis {date} bis zu CHF 7'056.00 in Ihre Vorsorge ein.",
    ),
    "fr": Region(
        "fr_FR", "EUR", "€", ("1 234,56", "1\xa0234,56", "1.234,56"), ("dd/MM/yyyy", "dd.MM", "dd/MM", "d MMM yyyy"),
        "Relevé de compte|Titulaire|Numéro de compte/Compte n°|Période du|au|Page {} sur {}"
        "|Date|Valeur/Date de valeur|Libellé/Nature de l'opération|Référence|Débit|Crédit|Montant|Solde"
        "|Ancien solde/Solde précédent|Nouveau solde/Solde final|Total des débits|Total des crédits|À reporter|Report",
        ("PRLV SEPA {shop}", "CB {shop} {day}", "VIR SEPA {person}", "RETRAIT DAB {n} GARE"),
        ("VIR RECU {person}", "SALAIRE {shop}", "REMISE CHEQUE N{n}"),
        "Vos dépôts sont garantis jusqu'à 100 000,00 €. Taux du livret : 3,00 % au {date}.",
    ),
    "es": Region(
        "es_ES", "EUR", "€", ("1.234,56",), ("dd/MM/yyyy", "dd-MM-yy", "d MMM yyyy", "dd MMM"),
        "Extracto de cuenta|Titular|Número de cuenta|Periodo|al/-|Página {} de {}"
        "|Fecha/F. Operación|F. Valor/Fecha valor|Concepto/Descripción|Referencia|Cargos/Debe|Abonos/Haber|Importe"
        "|Saldo|Saldo anterior/Saldo inicial|Saldo final|Total cargos|Total abonos|Suma y sigue|Suma anterior",
        ("COMPRA TARJ. {n} {shop}", "RECIBO {shop}", "TRANSFERENCIA A {person}"),
        ("NÓMINA {shop}", "TRANSFERENCIA DE {person}", "DEVOLUCIÓN {shop}"),
        "Préstamo de hasta 30.000,00 € al 6,95 % TIN. Válido hasta el {date}.",
    ),
    "br": Region(
        "pt_BR", "BRL", "R$ ", ("1.234,56",), ("dd/MM/yyyy", "dd/MM", "dd MMM yyyy"),
        "Extrato de conta corrente|Cliente|Conta|Período|a|Página {} de {}|Data|Data valor|Histórico/Lançamento"
        "|Documento|Débito/Saídas|Crédito/Entradas|Valor/Valor (R$)|Saldo|Saldo anterior/Saldo inicial|Saldo final"
        "|Total de saídas|Total de entradas|A transportar|Transporte",
        ("PIX ENVIADO {person}", "COMPRA CARTAO {shop}", "PAGTO BOLETO {shop}"),
        ("PIX RECEBIDO {person}", "TED {n} {shop}", "RENDIMENTOS"),
        "Limite de cheque especial: R$ 3.000,00. Juros de 7,99% ao mês até {date}.", 5,
    ),
    "nl": Region(
        "nl_NL", "EUR", "€ ", ("1.234,56",), ("dd-MM-yyyy", "dd-MM", "d MMM yyyy"),
        "Rekeningafschrift|Rekeninghouder|Rekeningnummer|Periode|tot en met/-|Blad {} van {}|Datum/Boekdatum"
        "|Rentedatum|Omschrijving|Kenmerk|Af/Bedrag af|Bij/Bedrag bij|Bedrag|Saldo|Beginsaldo/Vorig saldo"
        "|Eindsaldo/Nieuw saldo|Totaal afgeschreven|Totaal bijgeschreven|Transporteren|Transport",
        ("Betaalautomaat {shop} pas {n}", "Incasso {shop}", "Overboeking naar {person}"),
        ("Salaris {shop}", "Overboeking van {person}"),
        "Uw spaargeld is beschermd tot € 100.000,00. Rente 1,50% per {date}.",
    ),
    "fi": Region(
        "fi_FI", "EUR", "€", ("1 234,56", "1.234,56"), ("d.M.yyyy", "dd.MM.yy"),
        "Tiliote|Tilinomistaja|Tilinumero|Kausi|-|Sivu {} ({})|Kirjauspäivä|Arvopäivä|Selitys|Viite|Otot|Panot|Määrä"
        "|Saldo|Alkusaldo|Loppusaldo|Otot yhteensä|Panot yhteensä|Siirto|Siirto",
        ("KORTTIOSTO {shop}", "TILISIIRTO {person}", "E-LASKU {shop}"),
        ("PALKKA {shop}", "VIITESIIRTO {person}"),
        "Talletussuoja kattaa 100 000,00 euroa {date} alkaen.",
    ),
    "id": Region(
        "id_ID", "IDR", "Rp ", ("1.234", "1,234", "1.234,56"), ("dd/MM/yyyy", "dd MMM yyyy", "dd/MM"),
        "Rekening Koran|Nama|No. Rekening|Periode|-|Halaman {} dari {}|Tanggal|Tgl Valuta|Keterangan|No. Ref"
        "|Debet|Kredit|Mutasi|Saldo|Saldo Awal|Saldo Akhir|Mutasi Debet|Mutasi Kredit|Dipindahkan|Pindahan",
        ("TRSF KE {person}", "KARTU DEBIT {shop}", "TARIKAN ATM {day}", "BIAYA ADM"),
        ("TRSF DARI {person}", "GAJI {shop}", "SETORAN TUNAI"),
        "Nikmati bunga deposito 4,25% hingga {date}.", 1500,
    ),
}  # fmt: skip

CARD_LABELS = {
    "title": "Credit Card Statement",
    "number": "Card number/Account number",
    "period": "Billing period/Statement period",
    "debit": "Charges/Purchases",
    "credit": "Payments/Credits",
    "opening": "Previous balance",
    "closing": "New balance",
    "debits": "Purchases and fees/New charges",
    "credits": "Payments and credits",
}
CARD_DEBITS = ("{shop} {n}", "{shop}", "WWW.{shop}", "{shop} 800-555-{n}", "LATE FEE")
CARD_CREDITS = ("PAYMENT RECEIVED - THANK YOU", "{shop} REFUND", "AUTOPAY PAYMENT")
