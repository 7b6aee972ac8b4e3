"""Painting order. https://www.w3.org/TR/CSS2/zindex.html"""

from typing import Any

from browser_core.html.top_layer import top_layer
from browser_core.layout.boxes import Box, Inline, Paragraph
from browser_core.layout.flex import FLEX
from browser_core.layout.grid import GRID
from browser_core.layout.positions import is_in_top_layer
from browser_core.layout.style import BoxStyle

_BACKGROUND, _BEHIND, _BLOCK, _FLOAT, _INLINE, _POSITIONED, _TOP_LAYER = range(7)

Path = tuple[float, ...]
Step = tuple[int, int, Path]
"""A phase of painting, a `z-index`, and a place in tree order."""


def _is_stacking_context(style: BoxStyle) -> bool:
    source = style.source
    return bool(
        style.contains_fixed
        or style.position in ("fixed", "sticky")
        or source["opacity"] < 1
        or source["isolation"] == "isolate"
        or source["mix-blend-mode"] != "normal"
        or source["clip-path"] != "none"
    )


def _chain(target: Box | Inline, paragraph: Paragraph | None) -> list[tuple[Box | Inline, Path]]:
    """The target and the boxes around it, outermost first, each with its place among its kin."""
    chain: list[tuple[Box | Inline, Path]] = []
    box = paragraph or target
    inline = target if isinstance(target, Inline) else None
    while isinstance(box, Box) and (parent := box.parent) is not None:
        while inline is not None:
            chain.append((inline, (inline.start if inline.first is box else -1,)))
            inline = inline.parent
        index = parent.children.index(box)
        if isinstance(parent, Paragraph):
            chain.append((box, (parent.offsets[index],)))
        else:
            is_item = parent.mode in (FLEX, GRID) and not box.style.out_of_flow
            chain.append((box, (box.style.source["order"] if is_item else 0, index)))
        inline, box = box.inline, parent
    return chain[::-1]


def paint_order(target: Box | Inline, paragraph: Paragraph | None, is_text: bool) -> list[Step]:
    """A key that is greater for what is painted later. An inline needs its `paragraph`."""
    context: list[Step] = []  # Down to the innermost stacking context.
    group: list[Step] = []  # From there on, through the boxes that are painted as a whole.
    path: Path = ()
    phase = _BACKGROUND
    for box, place in _chain(target, paragraph):
        path += place
        style, phase = box.style, _BACKGROUND
        parent = box.parent if isinstance(box, Box) else None
        is_item = parent is not None and parent.mode in (FLEX, GRID)
        z: Any = style.source["z-index"] if style.position != "static" or is_item else "auto"
        if isinstance(box, Box) and box.element and is_in_top_layer(box):
            context, group = (
                [(_TOP_LAYER, top_layer(box.element.document).index(box.element), ())],
                [],
            )
        elif z != "auto" or _is_stacking_context(style) or (parent and parent.parent is None):
            z = 0 if z == "auto" else z
            context, group = [*context, (_BEHIND if z < 0 else _POSITIONED, z, path)], []
        elif style.position != "static":
            group = [(_POSITIONED, 0, path)]
        elif is_item or (isinstance(parent, Paragraph) and not style.floated):
            group.append((_INLINE, 0, path))
        elif style.floated:
            group.append((_FLOAT, 0, path))
        else:
            phase = _BLOCK if isinstance(box, Box) else _INLINE
    return [*context, *group, (_INLINE if is_text else phase, 0, path)]
