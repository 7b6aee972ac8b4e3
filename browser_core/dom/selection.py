"""https://w3c.github.io/selection-api/"""

from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Document
from browser_core.dom.ranges import Point, Range, compare
from browser_core.dom.traversal import root


class Selection:
    """A document extra."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.range: Range | None = None
        self.backwards = False
        self._change_queued = False

    def set_range(self, live: Range | None, *, backwards: bool = False) -> None:
        if live is None and self.range is None:
            return
        if live is not None:
            live.hold()
        if self.range is not None:
            self.range.release()
        self.range, self.backwards = live, backwards
        self.queue_change()

    def queue_change(self) -> None:
        if not self._change_queued:
            self._change_queued = True
            self.document.host.queue_task(self._fire_change)

    def _fire_change(self) -> None:
        self._change_queued = False
        fire_event(self.document, "selectionchange")


def anchor_and_focus(document: Document) -> tuple[Point, Point] | None:
    selection = document.extra(Selection)
    live = selection.range
    if live is None or not live.start[0].connected or live.start[0].document is not document:
        return None
    return (live.end, live.start) if selection.backwards else (live.start, live.end)


def select(document: Document, anchor: Point, focus: Point) -> None:
    if root(anchor[0]) is not root(focus[0]):
        anchor = focus
    backwards = compare(focus, anchor) < 0
    live = Range(focus, anchor) if backwards else Range(anchor, focus)
    document.extra(Selection).set_range(live, backwards=backwards)


def clear(document: Document) -> None:
    document.extra(Selection).set_range(None)
