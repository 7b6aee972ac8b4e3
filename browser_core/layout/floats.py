"""https://www.w3.org/TR/CSS2/visuren.html#floats"""

from collections.abc import Iterable
from math import inf

from browser_core import work
from browser_core.layout.boxes import Exclusion
from browser_core.layout.sizing import Item

EPSILON = 0.02
"""Lengths closer than this are equal: it covers the 1/64 px to which Chromium rounds."""


def moved(floats: Iterable[Exclusion], across: float, down: float) -> list[Exclusion]:
    return [
        Exclusion(is_left, edge + across, top + down, bottom + down)
        for is_left, edge, top, bottom in floats
    ]


def mirrored(floats: Iterable[Exclusion], width: float) -> list[Exclusion]:
    return [Exclusion(not is_left, width - edge, *span) for is_left, edge, *span in floats]


class Floats:
    """The floats around a content box from `left` to `right`, in its border box's coordinates."""

    __slots__ = ("active", "added", "beside_latest", "left", "right")

    def __init__(self, outer: Iterable[Exclusion], left: float, right: float) -> None:
        self.active = list(outer)
        self.beside_latest = list(outer)  # The only ones that can push the next float aside.
        self.added: list[Exclusion] = []
        self.left, self.right = left, right

    def add(self, floats: Iterable[Exclusion]) -> None:
        for exclusion in floats:
            self.beside_latest = [old for old in self.beside_latest if old.bottom > exclusion.top]
            self.beside_latest.append(exclusion)
            self.active.append(exclusion)
            self.added.append(exclusion)

    def forget_above(self, y: float) -> None:
        work.charge(len(self.active) // 8)
        self.active = [exclusion for exclusion in self.active if exclusion.bottom > y]

    def seen_from(self, x: float, y: float) -> list[Exclusion]:
        return moved([exclusion for exclusion in self.active if exclusion.bottom > y], -x, -y)

    def band(self, y: float, height: float) -> tuple[float, float, float]:
        """The free left and right edges at `y`, and where they next widen: infinity if nowhere."""
        return self._band(self.active, y, height)

    def _band(self, floats: list[Exclusion], y: float, height: float) -> tuple[float, float, float]:
        work.charge(len(floats) // 4)
        left, right, widens = self.left, self.right, inf
        for is_left, edge, top, bottom in floats:
            if bottom > y + EPSILON and top < y + max(height - EPSILON, EPSILON):
                if is_left and edge > self.left:
                    left, widens = max(left, edge), min(widens, bottom)
                elif not is_left and edge < self.right:
                    right, widens = min(right, edge), min(widens, bottom)
        return left, right, widens

    def clearance(self, side: str) -> float:
        """Where a box with `clear: side` may start."""
        cleared = [
            exclusion.bottom
            for exclusion in self.active
            if side == "both" or exclusion.is_left == (side == "left")
        ]
        return max(cleared, default=-inf)

    def place(self, item: Item, y: float) -> None:
        result = item.measure(item.fit_width(self.right - self.left))
        width = item.left + result.width + item.right
        height = item.top + result.height + item.bottom
        if self.beside_latest:
            y = max(y, self.beside_latest[-1].top)
        if item.style.clear:
            y = max(y, self.clearance(item.style.clear))
        while True:
            left, right, widens = self._band(self.beside_latest, y, height)
            if right - left + EPSILON >= width or widens == inf:
                break
            y = widens
        is_left = item.style.floated == "left"
        x = left if is_left else right - width
        item.place(result, x + item.left, y + item.top)
        self.add([Exclusion(is_left, x + width if is_left else x, y, y + max(height, 0.0))])
