"""https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps"""

import re

from browser_core.dom.nodes import Document
from browser_core.html.documents import resolve_url

_REFRESH = re.compile(
    r"""\s*(?=[\d.])(\d{0,9})[\d.]*(?:\s*[;,\s]\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*)))?""",
    re.IGNORECASE | re.DOTALL,
)


def parse_refresh(document: Document, value: str) -> tuple[int, str] | None:
    """The seconds to wait, and the URL to go to."""
    if not (match := _REFRESH.match(value)):
        return None
    address = next((group for group in match.groups()[1:] if group), "")
    url = resolve_url(document, address) if address.strip() else document.url
    return None if url is None or url.startswith("javascript:") else (int(match[1] or 0), url)
