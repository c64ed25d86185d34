"""Digits and separators of other scripts."""

# The zero of each: full-width, Arabic-Indic, Persian, Devanagari, Bengali and Thai.
_ZEROS = 0xFF10, 0x0660, 0x06F0, 0x0966, 0x09E6, 0x0E50
_WESTERN = str.maketrans(
    {chr(zero + digit): str(digit) for zero in _ZEROS for digit in range(10)}
    | dict(zip("，．／（）\u066b\u066c", ",./().,", strict=True))
)


def western_digits(text: str) -> str:
    """`text` with the digits 0 to 9 and their separators in place of another script's, character for character."""
    return text if text.isascii() else text.translate(_WESTERN)
