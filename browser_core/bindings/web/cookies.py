"""https://html.spec.whatwg.org/multipage/dom.html#dom-document-cookie"""

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document
from browser_core.net.cookies import Context, subresource_context
from browser_core.net.encoding import to_scalar_values
from browser_core.net.url import URL, parse_url
from browser_core.work import charge

_READ_COST = 100
_WRITE_COST = 1000


def _cookie_place(document: Document) -> tuple[URL, Context] | None:
    """None for a document that is cookie-averse."""
    window = document.host
    if not (isinstance(window, PageHost) and window.shows(document)):
        return None
    client = window.client()
    if client.origin == "null":
        raise DOMException("SecurityError", "A document with an opaque origin has no cookies.")
    url = parse_url(client.url)
    if url is None or url.origin != client.origin or not url.is_http:
        url = parse_url(client.origin)
    return (url, subresource_context(url, client)) if url else None


@op
def read_document_cookie(window: PageHost, document: Document) -> str:
    charge(_READ_COST)
    place = _cookie_place(document)
    return window.cookies().header(*place, for_script=True) if place else ""


@op
def write_document_cookie(window: PageHost, document: Document, text: str) -> None:
    charge(_WRITE_COST)
    if place := _cookie_place(document):
        window.cookies().store(place[0], to_scalar_values(text), place[1], from_script=True)
