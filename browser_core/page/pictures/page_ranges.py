"""Which pages to print, as a print dialog takes them."""

import re

from browser_core.errors import BrowserError

_PAGE_RANGE = re.compile(r"\s*+(?=.*\d)(\d{0,9})\s*(?:(-)\s*(\d{0,9}))?\s*")


def page_ranges(text: str) -> list[range]:
    return [_page_range(each) for each in text.split(",") if each.strip()]


def _page_range(text: str) -> range:
    found = _PAGE_RANGE.fullmatch(text)
    first, last = (
        (int(found[1] or 1), int(found[3] or (10**9 if found[2] else found[1])))
        if found
        else (0, 0)
    )
    if not 0 < first <= last:
        raise BrowserError(f'pageRanges has "{text.strip()[:40]}". Write it as "1-5, 8".')
    return range(first, last + 1)
