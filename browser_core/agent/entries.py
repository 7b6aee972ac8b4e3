"""What an outline is made of."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum

from browser_core.aria.roles import WIDGETS
from browser_core.aria.states import states_of, value_of
from browser_core.dom.nodes import Element, Text

TEXT = "text"
ITEMS = ("listitem", "row")

_ENTRIES_IN_A_LABEL = 6
_DESCRIBING_ATTRIBUTES = ("alt", "aria-label", "title", "value", "aria-activedescendant")


class Use(IntEnum):
    """What became of a plain element with a pointer cursor, a listener or a Tab stop."""

    NONE = 0
    CLICKABLE = 1
    PANE = 2
    """It can be focused, but its text does not name it."""
    THROUGH_ITEMS = 3
    """It listens on behalf of its items or rows."""


_UNNAMED = (Use.PANE, Use.THROUGH_ITEMS)


class Entry:
    """An element with a role or a use, or a run of text and the element that it starts in."""

    __slots__ = (
        "characters",
        "controls",
        "depth",
        "detail",
        "element",
        "index",
        "parent",
        "role",
        "size",
        "states",
        "text",
        "usable",
        "use",
    )

    def __init__(
        self, element: Element, role: str, index: int, depth: int, parent: Entry | None
    ) -> None:
        self.element = element
        self.role = role
        self.index = index
        self.size = 1
        """How many entries it and its descendants are."""
        self.depth = depth
        """In the flat tree, below the outline's root."""
        self.parent = parent
        self.text = ""
        """The run of text, or the control's value."""
        self.usable = False
        self.states: tuple[str, ...] = ()
        self.detail = ""
        """What else its line depended on when it was made. Only for comparing."""
        self.use: Use | None = None
        self.controls = self.characters = 0
        """How many controls it holds, and how much text outside them."""

    @property
    def end(self) -> int:
        """The index after its last descendant."""
        return self.index + self.size

    @property
    def named_by_text(self) -> bool:
        """Whether it is a plain element that its text must stand for, if it has no name."""
        return self.usable and self.role not in WIDGETS and self.use not in _UNNAMED

    @property
    def is_control(self) -> bool:
        """To the entries around it. An item that is usable only through its list is not."""
        return bool(self.use) or (self.usable and self.role not in ITEMS)

    def make_usable(self) -> None:
        self.usable = True
        self.states = states_of(self.element, self.role)
        self.text = "" if self.role == "link" else value_of(self.element, self.role)
        self.note_detail()

    def note_detail(self) -> None:
        element = self.element
        self.detail = "\n".join(filter(None, map(element.attributes.get, _DESCRIBING_ATTRIBUTES)))
        if element.tag == "select" and element.last_child is not None:
            self.detail += f"\n{element.last_child.id}"

    def ancestors(self) -> Iterator[Entry]:
        outer = self.parent
        while outer is not None:
            yield outer
            outer = outer.parent

    def speaker(self) -> Entry | None:
        """The control or heading whose line says this text."""
        outer = self.parent
        while outer is not None:
            if (
                outer.role in WIDGETS
                or outer.role == "heading"
                or (outer.size <= _ENTRIES_IN_A_LABEL and outer.named_by_text)
            ):
                return outer
            outer = outer.parent
        return None

    def is_link_in_prose(self) -> bool:
        if self.role != "link" or self.parent is None or self.parent.role != "paragraph":
            return False
        sides = self.element.previous, self.element.next
        return all(isinstance(side, Text) and not side.data.isspace() for side in sides)

    def row(self) -> Entry | None:
        return next((outer for outer in self.ancestors() if outer.role == "row"), None)

    def item(self) -> Entry | None:
        """The nearest row or list item around it."""
        return next((outer for outer in self.ancestors() if outer.role in ITEMS), None)
