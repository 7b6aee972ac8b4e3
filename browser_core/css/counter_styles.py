"""How a number is written: https://drafts.csswg.org/css-counter-styles/#predefined-counters"""

from string import ascii_lowercase, ascii_uppercase

BULLETS = frozenset(("circle", "disc", "disclosure-closed", "disclosure-open", "none", "square"))
"""Styles that write every number alike."""

_ALPHABETS = {
    "lower-alpha": ascii_lowercase,
    "lower-latin": ascii_lowercase,
    "upper-alpha": ascii_uppercase,
    "upper-latin": ascii_uppercase,
    "lower-greek": "αβγδεζηθικλμνξοπρστυφχψω",
}
_ZEROS = {"arabic-indic": 0x660, "bengali": 0x9E6, "devanagari": 0x966, "persian": 0x6F0}
_ZEROS |= {"cambodian": 0x17E0, "gujarati": 0xAE6, "gurmukhi": 0xA66, "kannada": 0xCE6}
_ZEROS |= {"khmer": 0x17E0, "lao": 0xED0, "malayalam": 0xD66, "myanmar": 0x1040, "oriya": 0xB66}
_ZEROS |= {"tamil": 0xBE6, "telugu": 0xC66, "thai": 0xE50, "tibetan": 0xF20}
_NUMERALS = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50}
_NUMERALS |= {"XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_LARGEST_ROMAN = 3999


def represent(number: int, style: str) -> str:
    """A style that we do not know, or that cannot write the number, falls back to `decimal`."""
    if style in BULLETS:
        return ""
    if style in _ALPHABETS and number > 0:
        return _alphabetic(number, _ALPHABETS[style])
    if style in ("lower-roman", "upper-roman") and 0 < number <= _LARGEST_ROMAN:
        return _roman(number).lower() if style == "lower-roman" else _roman(number)
    if style in _ZEROS:
        return str(number).translate({ord("0") + n: _ZEROS[style] + n for n in range(10)})
    return f"{number:02}" if style == "decimal-leading-zero" else str(number)


def _alphabetic(number: int, alphabet: str) -> str:
    text = ""
    while number:
        number, place = divmod(number - 1, len(alphabet))
        text = alphabet[place] + text
    return text


def _roman(number: int) -> str:
    text = ""
    for numeral, weight in _NUMERALS.items():
        times, number = divmod(number, weight)
        text += numeral * times
    return text
