"""The encoding of text that declares none, and is not UTF-8."""

import re
from itertools import islice

# The legacy encodings that are still met on the web, by Python's names.
_GUESSABLE = {
    "big5": "Big5",
    "cp874": "windows-874",
    "cp932": "Shift_JIS",
    "cp949": "EUC-KR",
    "cp1251": "windows-1251",
    "cp1253": "windows-1253",
    "cp1255": "windows-1255",
    "cp1256": "windows-1256",
    "euc_jp": "EUC-JP",
    "gb18030": "GBK",
    "koi8_r": "KOI8-R",
}
_WESTERN = "windows-1252"
_SEARCHED_BYTES = 1 << 20
_SAMPLE_WORDS = 300
_LEAST_SAMPLE_BYTES = 512
# Three bytes beyond ASCII that differ, or two kana, of which every other byte may be ASCII.
_NOT_WESTERN = re.compile(rb"([\x80-\xff])(?!\1)[\x80-\xff]{2}|(?:[\x82\x83][\x40-\xfc]){2}")
_WORD = re.compile(rb"[\x80-\xff][\x40-\xff]*+")


def guess_encoding(data: bytes) -> str:
    """The detector is shown only words beyond ASCII, or markup and scripts would drown them."""
    words = [word[0] for word in islice(_WORD.finditer(data, 0, _SEARCHED_BYTES), _SAMPLE_WORDS)]
    sample = b" ".join([*words, b""])
    if 2 * sum(len(word) for word in words if _NOT_WESTERN.search(word)) <= sum(map(len, words)):
        return _WESTERN  # Accents stand alone among Latin letters; other scripts make words.
    from charset_normalizer import from_bytes  # It takes a megabyte that few sessions need.

    sample *= 1 + _LEAST_SAMPLE_BYTES // len(sample)  # It forgives anything in a short text.
    best = from_bytes(sample, cp_isolation=list(_GUESSABLE), preemptive_behaviour=False).best()
    return _GUESSABLE[best.encoding] if best else _WESTERN
