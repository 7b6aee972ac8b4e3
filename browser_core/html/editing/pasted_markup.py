"""Pasted markup may be another site's, so only its text and plain structure are kept."""

import re

from browser_core.dom.mutation import insert, set_attribute
from browser_core.dom.nodes import Document, DocumentFragment, Element, Node, Text
from browser_core.dom.templates import inert_document
from browser_core.dom.traversal import children
from browser_core.html.editing.flattening import BLOCKS
from browser_core.html.microsyntaxes import name_set
from browser_core.html.parser import parse_fragment

_KEPT = BLOCKS | name_set("a b br code em hr i img mark s small strike strong sub sup u")
_DROPPED = name_set("iframe noscript object script select style template textarea title")
_PLAIN_ATTRIBUTES = name_set("alt colspan height rowspan start title width")
_SAFE_URL = re.compile(r"https?:|mailto:|tel:|data:image/|[^:]*$", re.IGNORECASE)


def parse_pasted(document: Document, markup: str) -> DocumentFragment:
    fragment = DocumentFragment(document)
    source = parse_fragment(Element(inert_document(document), "div"), markup)
    pending: list[tuple[Node, Node]] = [(source, fragment)]
    while pending:
        node, parent = pending.pop()
        if isinstance(node, Text):
            insert(Text(document, node.data), parent)
        elif isinstance(node, Element) and node.local_name in _DROPPED:
            continue
        elif isinstance(node, Element) and node.tag in _KEPT:
            insert(copy := Element(document, node.tag), parent)
            for name, value in node.attributes.items():
                if name in _PLAIN_ATTRIBUTES or (
                    name in ("href", "src") and _SAFE_URL.match(value)
                ):
                    set_attribute(copy, name, value)
            parent = copy
        pending += [(child, parent) for child in reversed(list(children(node)))]
    return fragment
