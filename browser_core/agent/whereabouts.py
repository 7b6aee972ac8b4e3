"""Where an agent's attention belongs: the focus, an open modal, the main content, messages."""

import re
from collections.abc import Sequence
from functools import lru_cache

from browser_core.aria.roles import DIALOGS, aria_attributes, role_of
from browser_core.css.styles import computed_style, is_visible
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.traversal import child_elements, is_shadow_including_ancestor, precedes
from browser_core.html.focus import focused_element
from browser_core.html.states import PSEUDO_CLASSES
from browser_core.html.top_layer import blocking_modal, is_inert
from browser_core.html.user_action import flat_lineage
from browser_core.layout.geometry import bounding_rect
from browser_core.layout.hit_testing import element_at

_POPUP_ROLES = ("alert", "dialog", "listbox", "menu", "tooltip", "tree")
_CONTENT_IDS = frozenset(("content", "main", "main-content", "maincontent"))
_MESSAGE_CLASS = re.compile(
    r"(?:^|[\s_-])(?:alert|error|flash|notification|success|toast)(?:list|note|s)?(?:$|[\s_-])"
    r"|(?:^|\s)(?:invalid-feedback|message-?list|messages|notice)(?:$|\s)",
    re.IGNORECASE,
)
_MOST_MESSAGES = _MOST_POPUPS = 20


def is_aria_hidden(element: Element) -> bool:
    """Not around the focus, as in Chromium, nor on an open dialog, where pages often leave it."""
    if aria_attributes(element).get("aria-hidden") != "true" or element.tag in ("body", "html"):
        return False
    if role_of(element) in DIALOGS:
        return not (is_visible(element) and _is_on_screen(element) and is_on_top(element))
    return not PSEUDO_CLASSES["focus-within"](element)


def open_modal(document: Document) -> Element | None:
    if (modal := blocking_modal(document)) is not None:
        return modal
    claimants = [
        element
        for element in document.extra(_Popups).in_order()
        if element.attributes.get("aria-modal") == "true"
        and role_of(element) in DIALOGS
        and _is_exposed(element)
    ]
    if not claimants:
        return None
    focus = focused_element(document)
    around_focus = [each for each in (flat_lineage(focus) if focus else ()) if each in claimants]
    # Closed drawers often keep the attribute, and wait off screen or transparent.
    return next(iter(around_focus), None) or next(filter(_is_on_screen, reversed(claimants)), None)


def popups_outside(modal: Element) -> list[Element]:
    """A scripted modal's menus, lists and alerts are often drawn from elsewhere in the body."""
    popups: list[Element] = []
    for element in modal.document.extra(_Popups).in_order():
        if (
            len(popups) < _MOST_POPUPS
            and element.attributes.get("role") in _POPUP_ROLES
            and _is_exposed(element)
            and not is_shadow_including_ancestor(element, modal)
            and not any(is_shadow_including_ancestor(each, element) for each in (modal, *popups))
            and (element.id > modal.id or _floats_on_top(element))
        ):
            popups.append(element)
    # Date pickers and their kin have no role, but are drawn above the modal.
    lineage = flat_lineage(modal)
    for sibling in child_elements(lineage[-2]) if len(lineage) > 2 else ():
        if (
            len(popups) < _MOST_POPUPS
            and sibling is not lineage[-3]
            and sibling.first_child is not None
            and _is_positioned(sibling)
            and _is_exposed(sibling)
            and not any(is_shadow_including_ancestor(sibling, each) for each in popups)
            and is_on_top(sibling)
            and (precedes(lineage[-3], sibling) or _overlap(sibling, modal))
        ):
            popups.append(sibling)
    return popups


def _is_positioned(element: Element) -> bool:
    return computed_style(element)["position"] in ("absolute", "fixed")


def _floats_on_top(element: Element) -> bool:
    return any(map(_is_positioned, flat_lineage(element))) and is_on_top(element)


def _overlap(first: Element, second: Element) -> bool:
    a, b = bounding_rect(first), bounding_rect(second)
    return -a.width <= a.x - b.x <= b.width and -a.height <= a.y - b.y <= b.height


class _Popups(DocumentObserver):
    """The connected elements that claim to be modal, or have the role of a popup."""

    transient = True
    connected_only = True

    def __init__(self, document: Document) -> None:
        self._elements: set[Element] = set()
        self.inserted(document, connected_elements(document))

    def in_order(self) -> list[Element]:
        """That in which they were made."""
        return sorted(self._elements, key=lambda element: element.id)

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        for element in elements if node.connected else ():
            if element.attributes.get("role") in _POPUP_ROLES or "aria-modal" in element.attributes:
                self._elements.add(element)

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        if self._elements and old_parent.connected:
            self._elements.difference_update(elements)

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if key in ("aria-modal", "role"):
            self._elements.discard(element)
            self.inserted(element, (element,))


def main_content(document: Document) -> Element | None:
    """The `main` landmark, or on a page without one, what its id calls the content."""
    by_id = None
    for element in connected_elements(document):
        attributes = element.attributes
        if element.tag == "main" or attributes.get("role") == "main":
            if _is_exposed(element):
                return element
        elif by_id is None and attributes.get("id") in _CONTENT_IDS and element.tag == "div":
            by_id = element
    return by_id if by_id is not None and _is_exposed(by_id) else None


def messages(document: Document) -> list[Element]:
    """Alerts, live regions, and what pages conventionally mark as errors and confirmations."""
    found: list[Element] = []
    for element in connected_elements(document):
        attributes = element.attributes
        if not attributes or len(found) == _MOST_MESSAGES:
            continue
        if (
            attributes.get("role") in ("alert", "status")
            or attributes.get("aria-live") in ("assertive", "polite")
            or _is_message_class(attributes.get("class", "")[:200])
        ) and _is_exposed(element):
            found.append(element)
    # A form's row is often marked along with the message in it.
    outer = {ancestor for element in found for ancestor in flat_lineage(element)[1:]}
    return [element for element in found if element not in outer]


@lru_cache(maxsize=512)
def _is_message_class(classes: str) -> bool:
    return _MESSAGE_CLASS.search(classes) is not None


def connected_elements(document: Document) -> list[Element]:
    """In the order that they were made. Reading the table is far quicker than a walk."""
    return [
        node
        for node in document.table.nodes.values()
        if isinstance(node, Element) and node.connected and node.document is document
    ]


def _is_exposed(element: Element) -> bool:
    return (
        is_visible(element)
        and not is_inert(element)
        and not any(map(is_aria_hidden, flat_lineage(element)))
    )


def is_on_top(element: Element) -> bool:
    box = bounding_rect(element)
    hit = element_at(element.document, box.x + box.width / 2, box.y + box.height / 2)
    return hit is not None and element in flat_lineage(hit)


def _is_on_screen(element: Element) -> bool:
    if any(computed_style(each)["opacity"] == 0 for each in flat_lineage(element)):
        return False
    box = bounding_rect(element)
    width, height = element.document.host.viewport()
    return -box.width < box.x < width and -box.height < box.y < height
