"""What an outline is made of."""

from __future__ import annotations

from browser_core.aria.roles import WIDGETS
from browser_core.aria.states import states_of, value_of
from browser_core.dom.nodes import Element, Text

TEXT = "text"

_ENTRIES_IN_A_LABEL = 6


class Entry:
    """An element with a role or a use, or a run of text and the element that it starts in."""

    __slots__ = (
        "depth",
        "element",
        "end",
        "index",
        "named_by_text",
        "parent",
        "role",
        "states",
        "text",
        "usable",
    )

    def __init__(
        self, element: Element, role: str, index: int, depth: int, parent: Entry | None
    ) -> None:
        self.element = element
        self.role = role
        self.index = index
        self.end = index + 1
        """The index after its last descendant."""
        self.depth = depth
        """In the flat tree, below the outline's root."""
        self.parent = parent
        self.text = ""
        """The run of text, or the control's value."""
        self.usable = False
        self.named_by_text = False
        """Whether it is a plain element that its text must stand for, if it has no name."""
        self.states: tuple[str, ...] = ()

    def make_usable(self, *, named_by_text: bool = False) -> None:
        self.usable, self.named_by_text = True, named_by_text
        self.states = states_of(self.element, self.role)
        self.text = "" if self.role == "link" else value_of(self.element, self.role)

    def speaker(self) -> Entry | None:
        """The control or heading whose line says this text."""
        outer = self.parent
        while outer is not None:
            is_short = outer.end - outer.index <= _ENTRIES_IN_A_LABEL
            if (
                outer.role in WIDGETS
                or outer.role == "heading"
                or (outer.named_by_text and is_short)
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
        outer = self.parent
        while outer is not None and outer.role != "row":
            outer = outer.parent
        return outer
