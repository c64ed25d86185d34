"""Currency codes and symbols."""

import re

_CODES = """
AED ARS AUD BDT BGN BHD BOB BRL BWP CAD CHF CLP CNY COP CRC CZK DKK DOP DZD EGP ETB EUR FJD GBP GEL GHS GTQ HKD HUF
IDR ILS INR IQD ISK JMD JOD JPY KES KRW KWD KZT LKR MAD MUR MWK MXN MYR MZN NAD NGN NOK NPR NZD OMR PEN PHP PKR PLN
PYG QAR RON RSD RUB RWF SAR SEK SGD THB TND TRY TTD TWD TZS UAH UGX USD UYU VND XAF XOF ZAR ZMW
"""
CODES = frozenset(_CODES.split())

# None where several currencies share the symbol.
SYMBOLS: dict[str, str | None] = {
    "€": "EUR", "£": "GBP", "₹": "INR", "₦": "NGN", "₩": "KRW", "₱": "PHP", "₺": "TRY", "₽": "RUB", "₴": "UAH",
    "₪": "ILS", "₫": "VND", "฿": "THB", "円": "JPY", "元": "CNY", "원": "KRW", "R$": "BRL", "US$": "USD",
    "S$": "SGD", "HK$": "HKD", "A$": "AUD", "AU$": "AUD", "C$": "CAD", "CA$": "CAD", "NZ$": "NZD", "NT$": "TWD",
    "RM": "MYR", "RMB": "CNY", "Rp": "IDR", "Rp.": "IDR", "zł": "PLN", "Kč": "CZK", "Ft": "HUF", "TL": "TRY",
    "lei": "RON", "KSh": "KES", "Ksh": "KES", "GH₵": "GHS", "S/": "PEN", "R": "ZAR",
    "руб.": "RUB", "руб": "RUB", "грн": "UAH", "лв.": "BGN", "лв": "BGN", "đ": "VND", "৳": "BDT", "Tk": "BDT",
    "₵": "GHS", "GH¢": "GHS", "₡": "CRC", "₸": "KZT", "₾": "GEL", "Php": "PHP", "PhP": "PHP", "S/.": "PEN",
    "MX$": "MXN", "RD$": "DOP", "U$S": "USD", "N$": "NAD", "E£": "EGP", "USh": "UGX", "TSh": "TZS", "Kshs": "KES",
    "$": None, "¥": None, "￥": None, "kr": None, "kr.": None, "Rs": None, "Rs.": None, "Fr.": None,
    # What is drawn where the font lacks the sign, as the standard fonts lack the rupee's.
    "■": None, "\ufffd": None,
}  # fmt: skip

_LISTED = "|".join(map(re.escape, sorted([*CODES, *SYMBOLS], key=lambda printed: (-len(printed), printed))))
# A letter that stands for the naira, kwacha, pula or quetzal also opens references, so it needs decimals after it.
CURRENCY_PATTERN = rf"(?:{_LISTED}|[NKPQ](?=[0-9][0-9,]*\.[0-9]{{2}}(?![0-9.])))"


def currency_code(printed: str) -> str | None:
    """The ISO 4217 code, if `printed` names exactly one currency."""
    return printed if printed in CODES else SYMBOLS.get(printed)


def may_be_written_with(sign: str, code: str) -> bool:
    """Whether the currency has no symbol of its own, or one with that `sign` in it."""
    symbols = [symbol for symbol, own in SYMBOLS.items() if own == code]
    return not symbols or any(sign in symbol for symbol in symbols)
