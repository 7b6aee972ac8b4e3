"""Undo and redo. A step lists what an edit did, and taking it back makes the opposite step."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from browser_core.dom import mutation
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import CharacterData, Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.strings import utf16_slice

_MAX_STEPS = 100
_TYPING = ("insertText", "insertLineBreak", "insertParagraph", "deleteContentBackward")

Reversal = tuple[Callable[..., None], tuple[object, ...]]


class State(NamedTuple):
    digest: int
    """Of the text."""
    selection: tuple[int, int]


@dataclass(slots=True)
class Step:
    element: Element
    input_type: str
    before: State
    after: State
    reversals: list[Reversal] = field(default_factory=list)

    def take_back(self) -> None:
        for function, arguments in reversed(self.reversals):
            with suppress(DOMException):  # A script has moved the nodes since.
                function(*arguments)


@dataclass(slots=True)
class History:
    """A document extra."""

    document: Document
    done: list[Step] = field(default_factory=list)
    undone: list[Step] = field(default_factory=list)

    def add(self, step: Step) -> None:
        """Typing without a break is one step."""
        self.undone.clear()
        last = self.done[-1] if self.done else None
        is_typing = last is not None and last.input_type in _TYPING and step.input_type in _TYPING
        if last and is_typing and (last.element, last.after) == (step.element, step.before):
            last.after = step.after
            last.reversals += (
                step.reversals if step.element.tag not in ("input", "textarea") else []
            )
        else:
            self.done = [*self.done[1 - _MAX_STEPS :], step]

    def next_step(self, element: Element, state: State, *, redo: bool) -> Step | None:
        """None too if a script has changed the text since."""
        steps = reversed(self.undone if redo else self.done)
        step = next((each for each in steps if each.element is element), None)
        return step if step is not None and step.after.digest == state.digest else None

    def turn(self, step: Step, opposite: Step, *, redo: bool) -> None:
        source, destination = (self.undone, self.done) if redo else (self.done, self.undone)
        source[:] = [each for each in source if each is not step]
        destination.append(opposite)


class _Recorder(DocumentObserver):
    def __init__(self, reversals: list[Reversal]) -> None:
        self._reversals = reversals

    def children_changed(
        self,
        parent: Node,
        added: Sequence[Node],
        removed: Sequence[Node],
        previous: Node | None,
        following: Node | None,
    ) -> None:
        self._reversals.append((_put_back, (parent, list(added), list(removed), following)))

    def data_changed(
        self, node: CharacterData, old: str, offset: int, count: int, new_count: int
    ) -> None:
        lost = utf16_slice(old, offset, offset + count)
        self._reversals.append((mutation.replace_data, (node, offset, new_count, lost)))

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        self._reversals.append(
            (mutation.remove_attribute, (element, key))
            if old is None
            else (mutation.set_attribute, (element, key, old))
        )


def _put_back(parent: Node, added: list[Node], removed: list[Node], following: Node | None) -> None:
    for node in added:
        if node.parent is parent:
            mutation.remove(node)
    for node in removed:
        mutation.pre_insert(node, parent, following)


@contextmanager
def recording(document: Document, reversals: list[Reversal]) -> Iterator[None]:
    recorder = _Recorder(reversals)
    document.observers = [*document.observers, recorder]
    try:
        yield
    finally:
        document.observers = [each for each in document.observers if each is not recorder]
