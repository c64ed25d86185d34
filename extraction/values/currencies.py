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
    "$": None, "¥": None, "￥": None, "kr": None, "kr.": None, "Rs": None, "Rs.": None, "Fr.": None,
    # What is drawn where the font lacks the sign, as the standard fonts lack the rupee's.
    "■": None, "\ufffd": None,
}  # fmt: skip

CURRENCY_PATTERN = "(?:{})".format("|".join(map(re.escape, sorted([*CODES, *SYMBOLS], key=lambda s: (-len(s), s)))))


def currency_code(printed: str) -> str | None:
    """The ISO 4217 code, if `printed` names exactly one currency."""
    return printed if printed in CODES else SYMBOLS.get(printed)
