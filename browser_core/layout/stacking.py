"""Painting order. https://www.w3.org/TR/CSS2/zindex.html"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from browser_core.css.values.properties import mask_of
from browser_core.html.top_layer import top_layer
from browser_core.layout.boxes import Box, Inline, Paragraph
from browser_core.layout.flex import FLEX
from browser_core.layout.grid import GRID
from browser_core.layout.positions import is_in_top_layer
from browser_core.layout.style import BoxStyle

_BACKGROUND, _BEHIND, _BLOCK, _FLOAT, _INLINE, _POSITIONED, _TOP_LAYER = range(7)

_NEUTRAL = {
    "clip-path": "none",
    "isolation": "auto",
    "mask-image": "none",
    "mix-blend-mode": "normal",
    "opacity": 1,
}
_EFFECTS = mask_of(_NEUTRAL)

Painted = Box | Inline
Step = tuple[int, int, int]
"""A phase of painting, a `z-index`, and a place in tree order."""


class _Layer(NamedTuple):
    context: tuple[Step, ...] = ()
    """The way down to the innermost stacking context."""
    group: tuple[Step, ...] = ()
    """From there on, through the boxes that are painted as a whole."""
    phase: int = _BACKGROUND
    """Within the last of those."""


def _is_stacking_context(style: BoxStyle) -> bool:
    source = style.source
    return bool(
        style.contains_fixed
        or style.position in ("fixed", "sticky")
        or (
            source.cascade.mask & _EFFECTS
            and any(source[name] != neutral for name, neutral in _NEUTRAL.items())
        )
    )


def around(box: Painted) -> Painted | None:
    return box.parent or box.first if isinstance(box, Inline) else box.inline or box.parent


def _place(box: Painted) -> tuple[int, int]:
    """Among the boxes in the same block-level parent."""
    if isinstance(box, Inline) or box.parent is None:
        return 0, box.start if isinstance(box, Inline) else 0
    index = box.parent.children.index(box)
    if isinstance(box.parent, Paragraph):
        return 0, box.parent.offsets[index]
    return box.style.source["order"] if _is_item(box) else 0, index


def _is_item(box: Painted) -> bool:
    if isinstance(box, Inline) or box.parent is None:
        return False
    return box.parent.mode in (FLEX, GRID) and not box.style.out_of_flow


def _tree_order(boxes: Iterable[Painted]) -> dict[Painted, int]:
    """Numbers the boxes and all that are around them."""
    children: dict[Painted | None, list[Painted]] = {}
    seen: set[Painted] = set()
    pending: list[Painted | None] = list(boxes)
    while pending:
        if (box := pending.pop()) is not None and box not in seen:
            seen.add(box)
            parent = box.first if isinstance(box, Inline) else box.parent
            children.setdefault(parent, []).append(box)
            pending += parent, around(box)
    order: dict[Painted, int] = {}
    unnumbered = children.get(None, [])
    while unnumbered:
        box = unnumbered.pop()
        order[box] = len(order)
        if inner := children.get(box):
            unnumbered += sorted(inner, key=_place, reverse=True) if len(inner) > 1 else inner
    return order


def _layer(box: Painted, outer: _Layer, place: int) -> _Layer:
    style, parent = box.style, box.parent if isinstance(box, Box) else None
    if isinstance(box, Box) and box.element and is_in_top_layer(box):
        return _Layer(((_TOP_LAYER, top_layer(box.element.document).index(box.element), 0),))
    is_item = _is_item(box)
    z: Any = style.source["z-index"] if is_item or style.position != "static" else "auto"
    if z != "auto" or _is_stacking_context(style) or (parent and parent.parent is None):
        z = 0 if z == "auto" else z
        return _Layer((*outer.context, (_BEHIND if z < 0 else _POSITIONED, z, place)))
    if style.position != "static":
        return _Layer(outer.context, ((_POSITIONED, 0, place),))
    if is_item or (isinstance(parent, Paragraph) and not style.floated):
        return _Layer(outer.context, (*outer.group, (_INLINE, 0, place)))
    if style.floated:
        return _Layer(outer.context, (*outer.group, (_FLOAT, 0, place)))
    return _Layer(outer.context, outer.group, _BLOCK if isinstance(box, Box) else _INLINE)


class PaintOrder:
    def __init__(self, boxes: Iterable[Painted]) -> None:
        self._order = _tree_order(boxes)
        self._layers: dict[Painted | None, _Layer] = {None: _Layer()}
        for box, place in self._order.items():
            self._layers[box] = _layer(box, self._layers[around(box)], place)

    def __contains__(self, box: Painted) -> bool:
        return box in self._order

    def context_around(self, box: Painted) -> Painted | None:
        """The nearest stacking context that it is in."""
        outer = around(box)
        while outer is not None:
            if self._layers[outer].context != self._layers[around(outer)].context:
                break
            outer = around(outer)
        return outer

    def key(self, box: Painted, is_content: bool) -> tuple[Step, ...]:
        """Greater for what is painted later. A box's text or picture comes after the box."""
        context, group, phase = self._layers[box]
        return (*context, *group, (_INLINE if is_content else phase, 0, self._order[box]))
