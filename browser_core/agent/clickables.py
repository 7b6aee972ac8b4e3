"""Which plain elements a person would take for something to click.

A pointer cursor is a sure sign. A listener is not: pages often listen on a container, on behalf of
whatever is inside it.
"""

from browser_core.agent.entries import TEXT, Entry
from browser_core.aria import roles
from browser_core.dom.nodes import Document, Element, Node

_CLICKS = ["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"]
_LISTS = ("ol", "table", "tbody", "ul")
_LONGEST_TEXT = 300


class Listeners:
    def __init__(self) -> None:
        self.of_clicks: set[Node] = set()

    def learn(self, document: Document) -> None:
        if nodes := _listening(document, _CLICKS):
            # Only one that listens to everything has a use for these, outside a text field.
            self.of_clicks |= nodes - _listening(document, ["compositionend"])

    def hears_clicks(self, element: Element) -> bool:
        attributes = element.attributes
        return element in self.of_clicks or "onclick" in attributes or "onmousedown" in attributes


def _listening(document: Document, event_types: list[str]) -> set[Node]:
    ids = document.host.call_hook("listeningNodes", event_types) or ()
    return set(filter(None, (document.table.nodes.get(int(node_id)) for node_id in ids)))


def is_tabbable(element: Element) -> bool:
    """The cells of a grid pass one Tab stop around, and so count with any index."""
    index = element.attributes.get("tabindex")
    if index is None:
        return False
    return index.strip().isdigit() or element.attributes.get("role") == "gridcell"


def settle_use(
    entries: list[Entry], entry: Entry, listeners: Listeners, *, has_pointer: bool
) -> None:
    """Decides on an element with a pointer cursor, a listener or a Tab stop, by what it holds."""
    element = entry.element
    controls = own_text = 0
    index = entry.index + 1
    while index < entry.end:
        inner = entries[index]
        controls += inner.usable
        own_text += len(inner.text) if inner.role == TEXT else 0
        index = inner.end if inner.usable else index + 1

    if controls and not own_text:
        clickable = False
    elif has_pointer:
        clickable = True
    elif not listeners.hears_clicks(element):
        clickable = False
    elif element.tag in _LISTS:
        clickable = False
        for inner in () if controls else entries[entry.index + 1 : entry.end]:
            if inner.parent is entry and inner.role in ("listitem", "row"):
                inner.make_usable(named_by_text=True)
    elif "onclick" in element.attributes:
        clickable = True
    else:
        modest = own_text <= _LONGEST_TEXT and entry.role not in roles.CONTAINERS
        # Around controls, a lone listener is a delegate. One of several alike is a row or a card.
        clickable = modest and (not controls or _has_listening_twin(element, listeners))

    if clickable or is_tabbable(element):
        is_pane = controls > 0 or entry.role in roles.CONTAINERS or element.tag == "pre"
        entry.make_usable(named_by_text=clickable or not is_pane)


def _has_listening_twin(element: Element, listeners: Listeners) -> bool:
    for step in ("previous", "next"):
        sibling = getattr(element, step)
        while sibling is not None and not isinstance(sibling, Element):
            sibling = getattr(sibling, step)
        if sibling is not None and sibling.tag == element.tag and listeners.hears_clicks(sibling):
            return True
    return False
