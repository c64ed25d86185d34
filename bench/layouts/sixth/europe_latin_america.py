"""Statements from continental Europe and Latin America."""

from bench.layouts.sheet import Sheet


def de_giro_letter() -> Sheet:
    """A letter with a branch, an adviser and a sender's line above the address, and SEPA narrations of many lines."""
    s = Sheet("de_sixth", "Lechtaler Privatbank AG", "Katharina Obermaier", "2024-10-01 2024-10-31", "blue")
    s.open("giro", "DE52 7209 9924 0318 4472 00", 21, "4733.18")
    s.footer = "Auszug 10   Seite {page} von {pages}|IBAN {number}"
    s.masthead("Filiale Augsburg~Fuggerstraße 1~86150 Augsburg~Herr Stefan Reindl~Telefon (0821) 555-2210")
    s.write("{bank}, Postfach 10 14 20, 86004 Augsburg", "6")
    s.write("Frau~{holder}~Am Pfannenstiel 18~86153 Augsburg", "9")
    s.write("|{end:d. MMMM yyyy}~*Kontoauszug vom {start} bis {end}~Kontoinhaber: {holder}", "9")
    s.table("Auszug|Kundennummer|IBAN|Alter Saldo per {eve}", "50 90 * 130r", "bare")
    s.row("10|220 3184472|{number}|EUR {opening:+ #;- #}")
    s.table("Buchung|Valuta|Vorgang|Soll|Haben", "50 50 * 70r 70r", "ruled")
    s.rows("{day:dd.MM.}|{later:dd.MM.}|{text}|{debit:- #}|{credit:+ #}")
    s.write("*|Neuer Saldo~BIC (SWIFT) LTPBDEMM720|EUR {closing:+ #;- #}")
    s.write("{terms}", "7")
    return s


def fr_compte_cheques() -> Sheet:
    """An agency and its adviser at the left of the address, a RIB and an IBAN, and totals before the new balance."""
    s = Sheet("fr_sixth", "Crédit Rhodanien", "M. THIBAULT LEFORT", "2025-02-27 2025-03-27", "green")
    s.open("cheques", "FR76 3099 4008 1200 0104 5528 736", 32, "5871.44")
    s.footer = "{bank} SA au capital de 249 959 712 € - 8, rue de la République 69001 Lyon - RCS Lyon 662 555 449"
    s.running_head = "*RELEVE DE COMPTE CHEQUES|du {start:d MMMM yyyy} au {end:d MMMM yyyy}"
    s.masthead("*RELEVE DE COMPTE CHEQUES~du {start:d MMMM yyyy} au {end:d MMMM yyyy}")
    s.write(
        """*Votre agence : LYON CROIX ROUSSE~14 place des Tapis, 69004 Lyon~Tél. 04 72 55 50 18
        Votre conseillère : Mme Claire Vasseur~~RIB : 30994 00812 00010455287 36~IBAN : {number}~BIC : CRHOFRPPXXX""",
        width=260,
    )
    s.write("~{holder}~BATIMENT C~27 RUE HENON~69004 LYON", "9", x=320)
    s.write("Monnaie du compte : Euro (EUR)")
    s.table("Date|Nature des opérations|Valeur|Débit|Crédit", "38 * 40 70r 70r", "bars tint centred")
    s.row("*|SOLDE CREDITEUR AU {eve:dd.MM.yyyy}|||{opening}")
    s.rows("{day:dd.MM}|{text}|{later:dd.MM}|{debit}|{credit}")
    s.row("*|TOTAL DES OPERATIONS||{debits}|{credits}", "*|SOLDE CREDITEUR AU {end:dd.MM.yyyy}|||{closing}")
    s.write("{terms}", "7")
    return s


def nl_rekeningafschrift() -> Sheet:
    """Header fields under their captions, and tagged SEPA narrations, newest first."""
    s = Sheet("nl_sixth", "Hunze Bank N.V.", "R.H. DIJKSTRA", "2025-06-01 2025-06-30", "green")
    s.open("prive", "NL29HUNZ0517734206", 22, "3492.07")
    s.footer = "{bank}, gevestigd te Groningen, K.v.K. nr. 34555259|Blad {page} van {pages}"
    s.write("#Rekeningafschrift", "12", width=250)
    s.write("#HUNZE", "right 14", x=300)
    s.write("{holder}~Oosterhamrikkade 112~9714 BH  GRONINGEN", "9", width=250)
    s.write("Vragen? Bel 0900 - 5550~(gebruikelijke belkosten)", "right", x=300)
    s.table("Soort rekening (in EUR)|IBAN|BIC|Datum afschrift|Volgnr", "* 120 80 80 45", "bare")
    s.row("PRIVEREKENING|{number}|HUNZNL2G|{end}|6")
    s.table("Vorig saldo|Nieuw saldo|Totaal afgeschreven|Totaal bijgeschreven", "* * * *", "bare")
    s.row("{opening:# +/CREDIT}|{closing:# +/CREDIT;# -/DEBET}|{debits}|{credits}")
    s.table("Boekdatum~(Rentedatum)|Omschrijving|Bedrag af (debet)|Bedrag bij (credit)", "70 * 90r 90r", "ruled newest")
    s.rows("{day:dd-MM}~({day:dd-MM})|{text}|{debit}|{credit}")
    s.write("{terms}", "7")
    return s


def es_movimientos() -> Sheet:
    """A download, newest first, with the value date under the date and the currency after each figure."""
    s = Sheet("es_sixth", "Banco del Turia, S.A.", "VICENTE ALCARAZ MORENO", "2024-04-01 2024-04-30", "red")
    s.open("online", "ES38 0099 1842 6127 1005 5318", 28, "4120.66")
    s.footer = "{bank} Domicilio social: Calle de las Barcas 9, 46002 Valencia. CIF A-46555013|Página {page} de {pages}"
    s.write("#Turia", "16", width=200)
    s.write("Titular: {holder}~Cuenta: {number}~Saldo: {closing} EUR (a fecha {end})~Oficina: 1842 Ruzafa", x=280)
    s.write("#Movimientos de tu Cuenta Online~Desde {start} hasta {end}")
    s.table("Fecha operación|Operación|Importe|Saldo", "100 * 78r 78r", "ruled roomy newest")
    s.rows("{day}~F. valor: {later}|{text}|{amount} EUR|{balance} EUR")
    s.write("{terms}", "7")
    return s


def it_estratto_conto() -> Sheet:
    """A quarter's statement with the description after the amounts, and a summary before them."""
    s = Sheet("it_sixth", "Banca Popolare dell'Adige", "MARCHESINI FEDERICA", "2024-01-01 2024-03-31", "green")
    s.open("conto", "1000/00048215", 34, "7815.20")
    s.footer = "{bank} S.p.A. Sede legale: Piazza Nogara 2, 37121 Verona. P. IVA 03700555238|Pagina {page} di {pages}"
    s.masthead("*ESTRATTO CONTO N. 001/2024~AL {end:dd.MM.yyyy}~CONTO CORRENTE N. {number}")
    s.write(
        """Filiale di Verona Borgo Trento~Via IV Novembre 24~Tel. 045 555 8120~~*Coordinate bancarie
        IT41 K099 6911 7101 0000 0048 215~BIC BPADIT2V""",
        width=250,
    )
    s.write("~Gent.ma Sig.ra~{holder}~VIA MAMELI 63~37126 VERONA VR", "9", x=320)
    s.write(
        """*Riepilogo conto corrente~Saldo iniziale al {eve:dd.MM.yyyy}|{opening:+ # €}~Totale accrediti|+ {credits} €
        Totale addebiti|- {debits} €~*Saldo finale al {end:dd.MM.yyyy}|{closing:+ # €;- # €}""",
        "tint",
    )
    s.write("#Dettaglio movimenti del conto corrente")
    s.table("Data|Valuta|Uscite|Entrate||Descrizione", "46 46 58r 58r 8 *", "ruled tint")
    s.row("*{eve:dd.MM.yy}|||{opening}||SALDO INIZIALE")
    s.rows("{day:dd.MM.yy}|{later:dd.MM.yy}|{debit}|{credit}||{text}")
    s.row("*{end:dd.MM.yy}|||{closing}||SALDO FINALE")
    s.write("{terms}", "7")
    return s


def br_extrato() -> Sheet:
    """Pix narrations of two lines, signs in brackets after the figures, and an agency beside the account."""
    s = Sheet("br_sixth", "Banco Pampeano S.A.", "RENATA K WEBER", "2025-08-01 2025-08-31", "blue 8.5")
    s.open("conta", "48211-7", 33, "9318.46")
    s.footer = "{bank} - CNPJ 92.555.067/0001-96 - SAC 0800 555 0722|{page}/{pages}"
    s.write("#Extrato de Conta Corrente", "band 11")
    s.write("Cliente: {holder}~Agência: 3252-2   Conta: {number}~Período: {start} a {end}", width=300)
    s.write("CPF: ***.418.220-**~Emitido em {issued} às 09:14", "right", x=320)
    s.write("#Lançamentos")
    s.table("Dia|Lote|Documento|Histórico|Valor", "60 42 70 * 90r", "ruled tint")
    s.row("{eve}|||Saldo Anterior|{opening:# (+)}")
    s.rows("{day}|13105|{serial:.6}|{text}|{amount:# (+);# (-)}")
    s.row("*{end}|||S A L D O|{closing:# (+);# (-)}")
    s.write("*Informações Adicionais~Limite Cheque Especial|R$ 2.500,00~Taxa ao mês|7,99%", width=240)
    s.write("{terms}", "7")
    return s


def mx_estado_de_cuenta() -> Sheet:
    """Client, tax and CLABE numbers beside the account's, and SPEI narrations with tracking keys."""
    bank = "Banco Regiomontano del Norte, S.A."
    s = Sheet("mx_sixth", bank, "HECTOR MANUEL VILLARREAL SADA", "2024-08-01 2024-08-31", "red 7.5")
    s.open("cuenta", "60-58812047-3", 25, "48210.35")
    s.footer = "{bank}, Institución de Banca Múltiple. Av. Constitución 444, Monterrey, N.L.|Hoja {page} de {pages}"
    s.running_head = "{holder}|CODIGO DE CLIENTE NO. 41877302"
    s.write("#Regiomontano", "14", width=250)
    s.write("#ESTADO DE CUENTA", "right", x=280)
    s.write("*{holder}~RIO PANUCO 2218~COL. ROMA~MONTERREY, NUEVO LEON~C.P. 64700", width=250)
    s.write(
        """CODIGO DE CLIENTE NO.|41877302~R.F.C.|VISH850314K72~NO. DE CUENTA|{number}~CUENTA CLABE|099580605881204731
        MONEDA|MXN~SUCURSAL|0412 TECNOLOGICO~PERIODO|DEL {start:^dd-MMM-yyyy} AL {end:^dd-MMM-yyyy}
        CORTE AL|{end:^dd-MMM-yyyy}""",
        "box",
        x=270,
    )
    s.write("*Resumen~Saldo promedio|{average}~Tasa bruta anual|0.00%~Días del periodo|31", width=230)
    s.write("Saldo inicial|{opening}~+ Depósitos|{credits}~- Retiros|{debits}~*= Saldo final|{closing}", "tint", x=270)
    s.write("#Detalle de movimientos cuenta de cheques")
    s.table("FECHA|FOLIO|DESCRIPCION|DEPOSITO|RETIRO|SALDO", "60 42 * 56r 56r 58r", "band ruled")
    s.row("*||SALDO FINAL DEL PERIODO ANTERIOR|||{opening:$#}")
    s.rows("{day:^dd-MMM-yyyy}|{serial:.7}|{text}|{credit}|{debit}|{balance}")
    s.row("*||TOTAL|{credits}|{debits}", "*||SALDO FINAL DEL PERIODO|||{closing:$#}")
    s.write("{terms}", "6.5")
    return s
