"""A document's doctype and the mode that it selects, neither of which selectolax exposes.

https://html.spec.whatwg.org/multipage/parsing.html#the-initial-insertion-mode
"""

import re
from typing import Literal, NamedTuple

from selectolax.lexbor import LexborHTMLParser

from browser_core.dom.strings import ascii_lower

_SPACE = r"[\t\n\f\r ]*+"
_COMMENT = r"<!--(?:-?>|.*?--!?>)|<(?:\?|/|!(?!doctype))[^>]*+>"
_QUOTED = r"""(?:"([^">]*+)"?|'([^'>]*+)'?)"""
_DOCTYPE = re.compile(
    rf"(?:[^<]++|{_COMMENT})*+(<!doctype{_SPACE}([^\t\n\f\r >]*+){_SPACE}"
    rf"(?:(?:public{_SPACE}{_QUOTED}|system){_SPACE}{_QUOTED}?)?[^>]*+>?)",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)
_LIMITED_QUIRKS = (
    "-//w3c//dtd xhtml 1.0 frameset//",
    "-//w3c//dtd xhtml 1.0 transitional//",
    "-//w3c//dtd html 4.01 frameset//",
    "-//w3c//dtd html 4.01 transitional//",
)


class Doctype(NamedTuple):
    name: str
    public_id: str
    system_id: str
    mode: Literal["no-quirks", "limited-quirks", "quirks"]


def read_doctype(markup: str) -> Doctype:
    match = _DOCTYPE.match(markup)
    if match is None:
        return Doctype("", "", "", "quirks")
    token, name, *ids = (group.replace("\0", "\ufffd") for group in match.groups(""))
    name, public_id, system_id = ascii_lower(name), ids[0] or ids[1], ids[2] or ids[3]
    if token.lower() != "<!doctype html>" and _selects_quirks(token):
        return Doctype(name, public_id, system_id, "quirks")
    limited = public_id.lower().startswith(_LIMITED_QUIRKS)
    return Doctype(name, public_id, system_id, "limited-quirks" if limited else "no-quirks")


def _selects_quirks(token: str) -> bool:
    """Lexbor has the long list of legacy doctypes. Only in quirks mode can a `p` hold a table."""
    return LexborHTMLParser(f"{token}<p><table>").css_first("p > table") is not None
