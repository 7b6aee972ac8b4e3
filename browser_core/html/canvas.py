"""https://html.spec.whatwg.org/multipage/canvas.html#the-canvas-element"""

from dataclasses import dataclass

from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.nodes import DocumentHost, Element
from browser_core.html.microsyntaxes import parse_non_negative_integer


@dataclass(slots=True)
class Drawn:
    """On a canvas of which a script has made use."""

    window: DocumentHost | None = None


@hook
def _resize_canvas(window: HookCaller, canvas: Element, width: int, height: int) -> None: ...


def canvas_size(canvas: Element) -> tuple[int, int]:
    def side(name: str, default: int) -> int:
        length = parse_non_negative_integer(canvas.attributes.get(name))
        return default if length is None or length >= 2**31 else length

    return side("width", 300), side("height", 150)


def size_attribute_set(canvas: Element) -> None:
    """Even to the value that it had, which is how old scripts clear a canvas."""
    if (drawn := canvas.find_extra(Drawn)) and drawn.window:
        drawn.window.after_op(_resize_canvas, drawn.window, canvas, *canvas_size(canvas))
