"""URLs as agents type them."""

import re

from browser_core.agent.wording import quote
from browser_core.errors import BrowserError
from browser_core.net.url import parse_url

BLANK = "about:blank"

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)
_LOCAL_HOST = re.compile(r"(?:.+\.)?localhost|[\d.]+|\[.*\]")
_WRAPPERS = ("<>", '""', "''", "``")


def parse_address(text: str, base: str | None = None) -> str:
    """An absolute HTTP(S) URL, or about:blank. A path is taken from `base`, the tab's URL."""
    typed = text.strip()
    if len(typed) > 1 and typed[0] + typed[-1] in _WRAPPERS:
        typed = typed[1:-1].strip()
    if typed.lower() == BLANK:
        return BLANK
    if _SCHEME.match(typed):
        url = parse_url(typed)
    elif typed.startswith(("/", "./", "../", "?", "#")) and not typed.startswith("//"):
        url = parse_url(typed, base)
    else:
        url = parse_url(f"https://{typed.lstrip('/')}")
        if url and _LOCAL_HOST.fullmatch(url.host) and ":443" not in typed:
            url = parse_url(f"http://{typed.lstrip('/')}")
    if url is None:
        raise BrowserError(
            f"{quote(text, 100)} is not a URL. Give a whole one, such as https://example.com/page."
        )
    if not url.is_http:
        raise BrowserError(
            f"The scheme {quote(url.scheme, 20)} cannot be opened, only http and https. "
            "To show HTML of your own, use browser_set_content."
        )
    if url.username or url.password:
        raise BrowserError(
            "A URL may not hold credentials. Leave them out, and sign in on the page."
        )
    return url.href
