"""Images and media are never fetched. An image reports as loaded, and media as unplayable."""

import re

from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Document, Element
from browser_core.dom.strings import ASCII_WHITESPACE, split_tokens
from browser_core.dom.traversal import child_elements
from browser_core.html.content_policy import allows
from browser_core.html.urls import resolve_url
from browser_core.net import mime

FRAME_CONTAINERS = frozenset(("embed", "frame", "iframe", "object"))
EMBEDDED_SOURCE_KEYS = {"embed": "src", "object": "data"}

_DOCUMENT_TYPES = ("application/xhtml+xml", "image/svg+xml", "text/html")
_DOCUMENT_URL = re.compile(r"[^?#]*\.(?:x?html?|svg)(?:[?#]|$)", re.IGNORECASE)


class _Reported:
    """On an element that has asked for its source."""


class _PendingSources:
    def __init__(self, document: Document) -> None:
        self.elements: dict[Element, None] = {}


def current_source(element: Element) -> str:
    """Empty if there is none, or if it is not a valid URL."""
    source = element.attributes.get("src", "").strip(ASCII_WHITESPACE)
    if not source and (candidates := _source_set(element)):
        source = candidates[0].rstrip(",")
    return (source and resolve_url(element.document, source)) or ""


def _source_set(element: Element) -> list[str]:
    """The element's own candidates, or else those of its `picture`."""
    parent = element.parent
    holders = [element]
    if isinstance(parent, Element) and parent.tag == "picture":
        holders += _source_children(parent)
    return split_tokens(" ".join(each.attributes.get("srcset", "") for each in holders))


def embedded_document_url(element: Element) -> str | None:
    """Of an `object` or `embed` whose type, or else extension, says that it holds a document."""
    source = element.attributes.get(EMBEDDED_SOURCE_KEYS[element.tag], "").strip(ASCII_WHITESPACE)
    essence = mime.essence(element.attributes.get("type"))
    is_document = essence in _DOCUMENT_TYPES if essence else _DOCUMENT_URL.match(source)
    return resolve_url(element.document, source) if source and is_document else None


def is_pending(element: Element) -> bool:
    return element in element.document.extra(_PendingSources).elements


def source_connected(element: Element) -> None:
    if element.find_extra(_Reported) is None:
        source_changed(element)


def source_changed(element: Element) -> None:
    document = element.document
    has_source = "src" in element.attributes or "srcset" in element.attributes
    has_source = has_source or bool(_source_set(element) or _source_children(element))
    if document.host.shows(document) and has_source:
        element.extra(_Reported)
        pending = document.extra(_PendingSources).elements
        if not pending:
            document.host.queue_task(_report, document)
        pending[element] = None


def _source_children(element: Element) -> list[Element]:
    return [child for child in child_elements(element) if child.tag == "source"]


def _report(document: Document) -> None:
    pending = document.extra(_PendingSources)
    elements, pending.elements = pending.elements, {}
    for element in elements:
        if element.tag == "img":
            source = current_source(element)
            loads = source and allows(document.host, "img-src", source)
            fire_event(element, "load" if loads else "error")
        else:
            for failed in [element] if "src" in element.attributes else _source_children(element):
                fire_event(failed, "error")
