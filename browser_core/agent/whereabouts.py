"""Where an agent's attention belongs: the focus, an open modal, the main content, messages."""

import re
from functools import lru_cache

from browser_core.aria.roles import DIALOGS, aria_attributes, role_of
from browser_core.css.styles import computed_style, is_visible
from browser_core.dom.nodes import Document, Element
from browser_core.dom.traversal import is_shadow_including_ancestor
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
        for element in _having(document, "aria-modal")
        if element.attributes["aria-modal"] == "true"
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
    """A scripted modal's menus, lists and alerts are often drawn from the end of the body."""
    popups: list[Element] = []
    for element in _having(modal.document, "role"):
        if (
            element.id > modal.id
            and len(popups) < _MOST_POPUPS
            and element.attributes["role"] in _POPUP_ROLES
            and _is_exposed(element)
            and not is_shadow_including_ancestor(element, modal)
            and not any(is_shadow_including_ancestor(each, element) for each in (modal, *popups))
        ):
            popups.append(element)
    # Date pickers and their kin have no role, but are drawn above the modal.
    lineage = flat_lineage(modal)
    sibling = lineage[-3].next if len(lineage) > 2 else None
    while sibling is not None and len(popups) < _MOST_POPUPS:
        if (
            isinstance(sibling, Element)
            and computed_style(sibling)["position"] in ("absolute", "fixed")
            and sibling.first_child is not None
            and _is_exposed(sibling)
            and not any(is_shadow_including_ancestor(sibling, each) for each in popups)
            and is_on_top(sibling)
        ):
            popups.append(sibling)
        sibling = sibling.next
    return popups


def main_content(document: Document) -> Element | None:
    """The `main` landmark, or on a page without one, what its id calls the content."""
    by_id = None
    for element in _elements(document):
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
    for element in _elements(document):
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


def _elements(document: Document) -> list[Element]:
    """In the order that they were made. Reading the table is far quicker than a walk."""
    return [
        node
        for node in document.table.nodes.values()
        if isinstance(node, Element) and node.connected and node.document is document
    ]


def _having(document: Document, attribute: str) -> list[Element]:
    return [element for element in _elements(document) if attribute in element.attributes]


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
