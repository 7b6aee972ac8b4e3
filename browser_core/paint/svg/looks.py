"""The style and the surroundings in which an SVG element is painted."""

from __future__ import annotations

from typing import Any, NamedTuple

from browser_core.css.styles import Style
from browser_core.dom.nodes import Element
from browser_core.layout.matrices import IDENTITY, Matrix
from browser_core.layout.svg_viewports import Viewport, declares
from browser_core.paint.display_list import Pen

_USUAL_ORDER = ("fill", "stroke", "markers")


class Look(NamedTuple):
    """An element's style. Within a `use` it inherits from that, and not from its own parent."""

    style: Style
    outer: Look | None = None

    def value(self, name: str) -> Any:
        look = self
        while look.outer is not None and not declares(look.style, name):
            look = look.outer
        return look.style[name]

    def paint_order(self) -> list[str]:
        named = [*self.value("paint-order").split(), *_USUAL_ORDER]
        return [each for each in dict.fromkeys(named) if each != "normal"]

    def pen(self, viewport: Viewport) -> Pen:
        def length(text: str) -> float:
            return viewport.measure(self.style, text)

        pattern = self.value("stroke-dasharray")
        return Pen(
            length(self.value("stroke-width")),
            self.value("stroke-linecap"),
            self.value("stroke-linejoin"),
            length(self.value("stroke-miterlimit")),
            [] if pattern == "none" else list(map(length, pattern.split(","))),
            length(self.value("stroke-dashoffset")),
        )


class Place(NamedTuple):
    viewport: Viewport
    matrix: Matrix = IDENTITY
    """To the coordinates of the outermost `svg`'s box."""
    outer: Look | None = None
    around: tuple[Element, ...] = ()
    """What is being painted. A reference to any of it is a cycle, and is not followed."""
    is_clip: bool = False
    context: Look | None = None
    """That of the shape whose marker is being painted, or of the `use`."""
