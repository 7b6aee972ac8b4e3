"""Editing commands on anything that can be seen as a string: https://w3c.github.io/input-events/"""

import re
import unicodedata
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import text_content
from browser_core.html.editing.history import History, Reversal, State, Step, recording
from browser_core.html.parser import parse_fragment

Unit = Literal["character", "word", "line", "line boundary", "all"]

_WORD = re.compile(r"\W*\w*")
_TEXT_INPUTS = ("insertText", "insertFromPaste", "insertLineBreak", "insertParagraph")
_JOINER = "\u200d"


class Editor(ABC):
    """Positions count the code points of `text()`."""

    def __init__(self, element: Element) -> None:
        self.element = element
        self.asks_first = True
        """Whether to fire `beforeinput`, which `execCommand` does not."""

    @abstractmethod
    def text(self) -> str: ...

    @abstractmethod
    def selection(self) -> tuple[int, int]:
        """The anchor and the focus."""

    @abstractmethod
    def select(self, anchor: int, focus: int) -> None: ...

    @abstractmethod
    def _replace(self, start: int, end: int, text: str, input_type: str) -> None:
        """Leaves the caret after the new text."""

    def _acceptable(self, text: str) -> str | None:
        """As much of `text` as may take the place of the selection. None if nothing may."""
        return text

    def select_all(self, within: Element | None = None) -> None:
        self.select(0, len(self.text()))

    def move_to_end(self) -> None:
        end = len(self.text())
        self.select(end, end)

    def copy(self) -> str:
        start, end = sorted(self.selection())
        return self.text()[start:end]

    def insert(self, text: str, input_type: str = "insertText") -> None:
        data = text if input_type in ("insertText", "insertFromPaste") else None
        if not self._ask(input_type, data) or not self._offer_text(input_type, text):
            return
        start, end = sorted(self.selection())
        accepted = self._acceptable(text)
        if accepted is not None and (accepted or start < end):
            with self._undoably(input_type):
                self._replace(start, end, accepted, input_type)
            self._tell(input_type, data and accepted)

    def insert_markup(self, markup: str) -> None:
        self.insert(text_content(parse_fragment(Element(self.element.document, "div"), markup)))

    def paste(self, items: dict[str, str]) -> None:
        if text := items.get("text/plain"):
            self.insert(text, "insertFromPaste")

    def edit(self, input_type: str, change: Callable[[], None], data: str | None = None) -> None:
        """For a change that is more than replacing text."""
        if self._ask(input_type, data):
            with self._undoably(input_type):
                change()
            self._tell(input_type, data)

    def can_undo(self, *, redo: bool = False) -> bool:
        return self._history.next_step(self.element, self._state(), redo=redo) is not None

    def undo(self, *, redo: bool = False) -> None:
        input_type = "historyRedo" if redo else "historyUndo"
        if not self.can_undo(redo=redo) or not self._ask(input_type, None):
            return
        if step := self._history.next_step(self.element, self._state(), redo=redo):
            opposite = Step(self.element, input_type, step.after, step.before, self._reversals())
            with recording(self.element.document, opposite.reversals):
                step.take_back()
            self.select(*step.before.selection)
            self._history.turn(step, opposite, redo=redo)
            self._tell(input_type, None)

    def break_line(self, *, paragraph: bool) -> None:
        self.insert("\n", "insertLineBreak")

    def delete(self, *, backward: bool, unit: Unit = "character") -> None:
        input_type = "delete" + ("Word" if unit == "word" else "Content")
        input_type += "Backward" if backward else "Forward"
        if not self._ask(input_type, None):
            return
        start, end = self.to_delete(backward=backward, unit=unit)
        if start < end:
            with self._undoably(input_type):
                self._replace(start, end, "", input_type)
            self._tell(input_type, None)

    def to_delete(self, *, backward: bool, unit: Unit) -> list[int]:
        start, end = self.selection()
        return sorted((start, _step(self.text(), start, backward, unit) if start == end else end))

    def move(self, *, backward: bool, unit: Unit, extend: bool) -> None:
        anchor, focus = self.selection()
        if anchor != focus and unit == "character" and not extend:
            focus = min(anchor, focus) if backward else max(anchor, focus)
        else:
            focus = _step(self.text(), focus, backward, unit)
        self.select(anchor if extend else focus, focus)

    @property
    def _history(self) -> History:
        return self.element.document.extra(History)

    def _state(self) -> State:
        return State(zlib.crc32(self.text().encode(errors="surrogatepass")), self.selection())

    def _reversals(self) -> list[Reversal]:
        """What restores the present state, beside undoing changes to the tree."""
        return []

    @contextmanager
    def _undoably(self, input_type: str) -> Iterator[None]:
        before, reversals = self._state(), self._reversals()
        with recording(self.element.document, reversals):
            yield
        if reversals:
            self._history.add(Step(self.element, input_type, before, self._state(), reversals))

    def _offer_text(self, input_type: str, text: str) -> bool:
        """https://w3c.github.io/uievents/#legacy-textevent-events"""
        if not self.asks_first or input_type not in _TEXT_INPUTS:
            return True
        flags = {"bubbles": True, "cancelable": True, "composed": True}
        return fire_event(self.element, "textInput", "TextEvent", data=text, **flags)

    def _ask(self, input_type: str, data: str | None) -> bool:
        return not self.asks_first or self._fire("beforeinput", input_type, data)

    def _tell(self, input_type: str, data: str | None) -> None:
        self._fire("input", input_type, data)

    def _fire(self, event_type: str, input_type: str, data: str | None) -> bool:
        flags = {"bubbles": True, "composed": True, "cancelable": event_type == "beforeinput"}
        return fire_event(
            self.element, event_type, "InputEvent", inputType=input_type, data=data, **flags
        )


def _step(text: str, position: int, backward: bool, unit: Unit) -> int:
    """Lines are those of the text, not those that wrapping makes."""
    if unit == "all":
        return 0 if backward else len(text)
    if unit == "character":
        return _next_character(text, position, -1 if backward else 1)
    if unit == "word":
        word = _WORD.match(text[:position][::-1] if backward else text[position:])
        length = word.end() if word else 0
        return position - length if backward else position + length
    start, end = _line_around(text, position)
    if unit == "line boundary" or (start == 0 if backward else end == len(text)):
        return start if backward else end
    other_start, other_end = _line_around(text, start - 1 if backward else end + 1)
    return min(other_start + position - start, other_end)


def _line_around(text: str, position: int) -> tuple[int, int]:
    end = text.find("\n", position)
    return text.rfind("\n", 0, position) + 1, len(text) if end < 0 else end


def _next_character(text: str, position: int, way: int) -> int:
    """Marks, skin tones and joined emoji go with the character before them."""
    position = max(0, min(len(text), position + way))
    while 0 < position < len(text) and (
        _JOINER in text[position - 1 : position + 1]
        or unicodedata.category(text[position]) in ("Mn", "Me")
        or "\U0001f3fb" <= text[position] <= "\U0001f3ff"
    ):
        position += way
    return position
