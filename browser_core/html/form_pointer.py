"""https://html.spec.whatwg.org/multipage/parsing.html#form-element-pointer

A form owns the controls between its tags in the markup, even where a table or a stray end tag puts
them outside it in the tree. Lexbor does not tell which those are, so the markup is read again.
"""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape

from browser_core import work
from browser_core.dom.nodes import Element, Node
from browser_core.dom.traversal import descendant_elements, following, following_subtree
from browser_core.html.forms.owner import LISTED, associate, nearest
from browser_core.html.markup_limits import ATTRIBUTE, TAG_FLAGS

_UNPARSED = r"!--.*?(?:-->|\Z)|(script|style|template|noscript)[\s>].*?(?:</\1|\Z)"
_FORM_TAG = re.compile(rf"<(?:{_UNPARSED}|(?P<tag>/?form)[\s/>])", TAG_FLAGS)
_START_TAG = re.compile(
    rf"<(?:{_UNPARSED}|(?P<tag>[a-z][^\s/>]*+)(?P<attributes>(?:{ATTRIBUTE})*+))", TAG_FLAGS
)
_IDENTIFYING = ("id", "name", "type")
_IDENTIFIER = re.compile(
    r"""\s(id|name|type)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]*+))""", TAG_FLAGS
)

_Control = tuple[str, ...]
"""A tag and the identifying attributes, by which a control in the markup is found in the tree."""


def associate_stray_controls(markup: str, forms: list[Element]) -> None:
    spans = list(_form_spans(markup))
    if len(spans) != len(forms):
        return
    for form, (start, end) in zip(forms, spans, strict=True):
        work.charge((end - start) // 20)
        stray = Counter(_controls_in(markup, start, end))
        stray -= Counter(map(_identify, descendant_elements(form)))
        for candidate in _neighbours(form) if stray else ():
            if stray[control := _identify(candidate)] and "form" not in candidate.attributes:
                stray[control] -= 1
                associate(candidate, form)


def _form_spans(markup: str) -> Iterator[tuple[int, int]]:
    start = None
    for match in _FORM_TAG.finditer(markup):
        tag = (match["tag"] or "").lower()
        if tag == "form" and start is None:
            start = match.start()
        elif tag == "/form" and start is not None:
            yield start, match.start()
            start = None
    if start is not None:
        yield start, len(markup)


def _controls_in(markup: str, start: int, end: int) -> Iterator[_Control]:
    for match in _START_TAG.finditer(markup, start, end):
        if (tag := (match["tag"] or "").lower()) in LISTED:
            found = reversed(_IDENTIFIER.findall(match["attributes"]))
            values = {key.lower(): unescape("".join(quotings)) for key, *quotings in found}
            yield tag, *[values.get(key, "") for key in _IDENTIFYING]


def _identify(element: Element) -> _Control:
    return element.tag, *[element.attributes.get(key, "") for key in _IDENTIFYING]


def _neighbours(form: Element) -> Iterator[Element]:
    """The controls that a table pushed out before itself, and those up to the next form."""
    table = None if form.first_child else nearest(form, "table")
    node: Node | None = table and table.previous
    while node is not None and (not isinstance(node, Element) or node.tag in LISTED):
        if isinstance(node, Element):
            yield node
        node = node.previous
    node = following_subtree(form)
    while node is not None and not (isinstance(node, Element) and node.tag == "form"):
        if isinstance(node, Element) and node.tag in LISTED:
            yield node
        node = following(node)
