"""https://html.spec.whatwg.org/multipage/urls-and-fetching.html#urls"""

from browser_core.dom.attributes import svg_href
from browser_core.dom.nodes import Document, Element
from browser_core.dom.traversal import precedes, root
from browser_core.net.url import parse_url


class DocumentInfo:
    """What the response, or the frame's parent, told about a document."""

    def __init__(self, document: Document) -> None:
        self.fallback_base_url: str | None = None
        """Set where the document inherits it, as about:blank and about:srcdoc do."""
        self.referrer = ""
        self.last_modified: str | None = None
        """The `Last-Modified` header."""
        self.base_elements: list[Element] = []
        """Those that are connected, in no order."""
        self.refused_bases: set[str] = set()
        """The values of their `href` that the Content Security Policy has refused."""


def fallback_base_url(document: Document) -> str:
    return document.extra(DocumentInfo).fallback_base_url or document.url


def base_url(document: Document) -> str:
    """https://html.spec.whatwg.org/multipage/urls-and-fetching.html#document-base-url"""
    fallback = fallback_base_url(document)
    href = _base_attribute(document, "href")
    if href is None or href in document.extra(DocumentInfo).refused_bases:
        return fallback
    url = parse_url(href, fallback, document.encoding)
    return fallback if url is None or url.href.startswith(("data:", "javascript:")) else url.href


def resolve_url(document: Document, text: str) -> str | None:
    url = parse_url(text, base_url(document), document.encoding)
    return None if url is None else url.href


def element_target(element: Element, target: str | None) -> str:
    """https://html.spec.whatwg.org/multipage/semantics.html#get-an-element's-target"""
    if target is None:
        target = _base_attribute(element.document, "target") or ""
    return "_blank" if "<" in target and ("\n" in target or "\t" in target) else target


def _base_attribute(document: Document, name: str) -> str | None:
    first = None
    for base in document.extra(DocumentInfo).base_elements:
        if (
            name in base.attributes
            and root(base) is document
            and (first is None or precedes(base, first))
        ):
            first = base
    return None if first is None else first.attributes[name]


def source_attribute(element: Element) -> str | None:
    """The `src` of an HTML element, or the `href` of an SVG one."""
    return element.attributes.get("src") if element.tag else svg_href(element)
