"""Which plain elements a person would take for something to click.

A pointer cursor is a sure sign. A listener is not: pages often listen on a container, on behalf of
whatever is inside it.
"""

from collections.abc import Iterator, Sequence

from browser_core.agent.entries import ITEMS, Entry, Use
from browser_core.aria import roles
from browser_core.css.shown_text import DRAG_CURSORS
from browser_core.css.styles import computed_style
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.nodes import Document, Element

_GESTURES = {"dblclick": "dblclick", "contextmenu": "contextmenu", "drop": "droppable"}
_CLICKS = ["click", "mousedown", "mouseup", "pointerdown", "pointerup", *_GESTURES]
HANDLERS = frozenset(("onclick", "onmousedown", *(f"on{each}" for each in _GESTURES)))
_LISTS = ("ol", "table", "tbody", "ul")
_LONGEST_TEXT = 300


@hook
def _listener_changes(window: HookCaller, known: int, types: list[str]) -> list[int] | None: ...


@hook
def _types_heard(window: HookCaller, element_id: int, types: list[str]) -> list[str] | None: ...


class Listeners:
    """Which elements of one document hear clicks. It is an extra."""

    transient = True

    def __init__(self, document: Document) -> None:
        self._document = document
        self._changes_heard = -1
        self.ids: set[int] = set()
        self.changed: set[int] = set()
        """Those that have joined or left `ids`, until the live outline takes them."""

    def catch_up(self) -> None:
        news = _listener_changes(self._document.host, self._changes_heard, _CLICKS)
        self._changes_heard, *signed_ids = map(int, news or (-1, *(-each for each in self.ids)))
        changed = {abs(each) for each in signed_ids if (each > 0) != (abs(each) in self.ids)}
        self.ids ^= changed
        self.changed |= changed


def hears_clicks(element: Element) -> bool:
    attributes = element.attributes
    if not HANDLERS.isdisjoint(attributes) or attributes.get("draggable") == "true":
        return True
    return element.id in element.document.extra(Listeners).ids


def gestures_of(element: Element) -> list[str]:
    """What it is for besides a click, as a snapshot line spells that."""
    attributes, document = element.attributes, element.document
    is_listening = element.id in document.extra(Listeners).ids
    heard = (_types_heard(document.host, element.id, [*_GESTURES]) if is_listening else None) or ()
    found = [word for name, word in _GESTURES.items() if name in heard or f"on{name}" in attributes]
    is_draggable = (
        attributes.get("draggable") == "true"
        or attributes.get("aria-roledescription") in ("draggable", "sortable")
        or computed_style(element)["cursor"] in DRAG_CURSORS
    )
    # A delegate hears everything, which tells nothing.
    return ["draggable"] * is_draggable + (found if len(heard) < len(_GESTURES) else [])


def is_tabbable(element: Element) -> bool:
    """The cells of a grid pass one Tab stop around, and so count with any index."""
    index = element.attributes.get("tabindex")
    if index is None:
        return False
    return index.strip().isdigit() or element.attributes.get("role") == "gridcell"


def use_of(entry: Entry, *, has_pointer: bool) -> Use:
    """Decides on an element with a pointer cursor, a listener or a Tab stop, by what it holds."""
    element, controls = entry.element, entry.controls
    if element.attributes.get("draggable") == "true":
        clickable = True
    elif controls and not entry.characters:
        clickable = False
    elif has_pointer:
        clickable = True
    elif not hears_clicks(element):
        clickable = False
    elif element.tag in _LISTS:
        if not controls and entry.size > 1:
            return Use.THROUGH_ITEMS
        clickable = False
    elif "onclick" in element.attributes:
        clickable = True
    else:
        modest = entry.characters <= _LONGEST_TEXT and entry.role not in roles.CONTAINERS
        # Around controls, a lone listener is a delegate. One of several alike is a row or a card.
        clickable = modest and (not controls or _has_listening_twin(element))

    if clickable:
        return Use.CLICKABLE
    if not is_tabbable(element) and "droppable" not in gestures_of(element):
        return Use.NONE
    is_pane = controls > 0 or entry.role in roles.CONTAINERS or element.tag == "pre"
    return Use.PANE if is_pane else Use.CLICKABLE


def settle_use(entry: Entry, entries: Sequence[Entry], start: int, *, has_pointer: bool) -> None:
    """`start` is where it stands among `entries`."""
    entry.use = use_of(entry, has_pointer=has_pointer)
    if entry.use and (entry.use is not Use.THROUGH_ITEMS or is_tabbable(entry.element)):
        entry.make_usable()
    at = start + 1
    while entry.element.tag in _LISTS and at < start + entry.size:
        follow_list(entries[at])
        at += 1 if entries[at].element.tag == "tbody" else entries[at].size


def follow_list(entry: Entry) -> None:
    """An item is usable for as long as its list listens on its behalf."""
    if entry.role not in ITEMS or entry.use:
        return
    if listening_list(entry) is None:
        entry.usable, entry.states, entry.detail = False, (), ""
    elif not entry.usable:
        entry.make_usable()


def listening_list(item: Entry) -> Entry | None:
    """The list or the table that listens on its behalf."""
    outer = item.parent
    if outer is not None and outer.element.tag == "tbody" and outer.use is not Use.THROUGH_ITEMS:
        outer = outer.parent
    return outer if outer is not None and outer.use is Use.THROUGH_ITEMS else None


def neighbours(element: Element) -> Iterator[Element]:
    for step in ("previous", "next"):
        sibling = getattr(element, step)
        while sibling is not None and not isinstance(sibling, Element):
            sibling = getattr(sibling, step)
        if sibling is not None:
            yield sibling


def _has_listening_twin(element: Element) -> bool:
    return any(each.tag == element.tag and hears_clicks(each) for each in neighbours(element))
