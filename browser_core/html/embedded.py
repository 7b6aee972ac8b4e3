"""The elements that hold another document."""

import re

from browser_core.dom.nodes import Element
from browser_core.dom.strings import ASCII_WHITESPACE
from browser_core.html.urls import resolve_url
from browser_core.net import mime

FRAME_CONTAINERS = frozenset(("embed", "frame", "iframe", "object"))
EMBEDDED_SOURCE_KEYS = {"embed": "src", "object": "data"}

_DOCUMENT_TYPES = ("application/xhtml+xml", "image/svg+xml", "text/html")
_DOCUMENT_URL = re.compile(r"[^?#]*\.(?:x?html?|svg)(?:[?#]|$)", re.IGNORECASE)


def embedded_document_url(element: Element) -> str | None:
    """Of an `object` or `embed` whose type, or else extension, says that it holds a document."""
    source = element.attributes.get(EMBEDDED_SOURCE_KEYS[element.tag], "").strip(ASCII_WHITESPACE)
    essence = mime.essence(element.attributes.get("type"))
    is_document = essence in _DOCUMENT_TYPES if essence else _DOCUMENT_URL.match(source)
    return resolve_url(element.document, source) if source and is_document else None
