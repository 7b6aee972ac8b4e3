"""What is drawn under a box's content: its shadows, its background and its border."""

from browser_core.css.styles import Style, computed_style, pseudo_style
from browser_core.css.values.properties import mask_of
from browser_core.dom.nodes import Element
from browser_core.layout import box_model, fragments
from browser_core.layout.boxes import Bounds, Box, Inline, Paragraph
from browser_core.layout.fieldset import FIELDSET
from browser_core.layout.flow import Sides, physical_sides
from browser_core.layout.restyling import difference_between
from browser_core.layout.shapes import (
    SQUARE,
    Edges,
    Rounded,
    border_edge,
    inset,
    moved,
    plain,
    snapped,
)
from browser_core.layout.stacking import Painted, around
from browser_core.layout.style import NO_SIDES
from browser_core.layout.table import TABLE, TABLE_PART
from browser_core.paint.backgrounds import paint_background
from browser_core.paint.border_images import paint_border_image
from browser_core.paint.borders import SIDES, paint_border, paint_outline, paint_shadows
from browser_core.paint.context import Context
from browser_core.paint.display_list import DisplayList, Layer
from browser_core.paint.filters import filters_of

_IMAGES = mask_of(["background-image", "border-image-source", "mask-image"])
_DECORATING = mask_of(
    ["background-color", "background-image", "box-shadow", "outline-style"]
    + ["backdrop-filter", "border-image-source"]
    + [f"border-{side}-style" for side in SIDES]
)


def owner_of(painted: Painted | None) -> Element | None:
    while painted is not None and painted.element is None:
        painted = around(painted)
    return None if painted is None else painted.element


def look_of(painted: Painted) -> Style:
    """Layout keeps an outdated style for as long as only colours and the like have changed."""
    if painted.element is not None:
        return computed_style(painted.element)
    kept = painted.style.source
    if isinstance(painted, Box) and painted.parent and painted.parent.mode is FIELDSET:
        return painted.style.anonymous().source
    if kept["content"] == "normal" or (owner := owner_of(painted)) is None:
        return kept
    current = list(filter(None, (pseudo_style(owner, name) for name in ("before", "after"))))
    if kept in current:
        return kept
    return next((style for style in current if not difference_between(kept, style)), kept)


def is_decorated(context: Context, style: Style) -> bool:
    """In a draft, only images count."""
    declared = style.cascade.mask & (_IMAGES if context.needs.is_draft else _DECORATING)
    return bool(declared and style["visibility"] == "visible")


def has_collapsed_borders(box: Box) -> bool:
    is_of_table = box.mode in (TABLE, TABLE_PART) or box.style.display == "table-cell"
    return is_of_table and box.style.source["border-collapse"] == "collapse"


def edges_of(box: Box, style: Style, x: float, y: float) -> Edges:
    top, bottom = 0.0, box.height
    if box.mode is TABLE:
        for child in box.children:
            if child.style.display == "table-caption":
                _, _, above, below = box_model.margins(child)
                if child.style.source["caption-side"] == "top":
                    top = max(top, child.y + child.height + below)
                else:
                    bottom = min(bottom, child.y - above)
    elif box.mode is FIELDSET:
        top = max(box.children[0].height - box.style.border[2], 0.0) / 2
    bounds = snapped((0.0, top, box.width, bottom), x, y)
    return Edges(border_edge(style, bounds), box_model.borders(box), box_model.edges(box))


def paint_box(
    context: Context, box: Box, style: Style, x: float, y: float, *, has_background: bool = True
) -> None:
    out, edges = context.out, edges_of(box, style, x, y)
    if style["backdrop-filter"] != "none" and not context.is_for_print:
        _filter_backdrop(out, style, edges.outer)
    paint_shadows(out, style, edges, inside=False)
    if has_background:
        paint_background(context, style, edges)
    paint_shadows(out, style, edges, inside=True)
    if box.mode is FIELDSET:
        legend = box.children[0]
        with out.group():
            gap = 0.0, 0.0, legend.width, legend.height
            out.clip(snapped(gap, x + legend.x, y + legend.y), outside=True)
            paint_border(out, style, edges.outer, edges.borders)
    elif box.mode is not TABLE_PART and not has_collapsed_borders(box):
        _paint_border_or_image(context, style, edges)


def _paint_border_or_image(context: Context, style: Style, edges: Edges) -> None:
    if not paint_border_image(context, style, edges):
        paint_border(context.out, style, edges.outer, edges.borders)


def _filter_backdrop(out: DisplayList, style: Style, edge: Rounded) -> None:
    """https://drafts.fxtf.org/filter-effects-2/#BackdropFilterProperty"""
    with out.group():
        out.clip(plain(edge))
        out.begin_layer(
            Layer(bounds=edge.bounds, backdrop=filters_of(style, style["backdrop-filter"]))
        )
        out.restore()


def paint_collapsed_border(context: Context, box: Box, style: Style, x: float, y: float) -> None:
    """Each part of a table draws its own on the lines of the grid, and so a cell's comes last."""
    left, right, top, bottom = widths = _declared_widths(style)
    edges = edges_of(box, style, x, y)
    lines = inset(edges.outer, edges.borders).bounds if box.mode is TABLE else None
    grid = Rounded(lines or moved((0.0, 0.0, box.width, box.height), x, y), SQUARE)
    outer = inset(grid, (-left / 2, -right / 2, -top / 2, -bottom / 2)).bounds
    paint_border(context.out, style, Rounded(snapped(outer, -0.01, -0.01), SQUARE), widths)


def _declared_widths(style: Style) -> Bounds:
    left, right, top, bottom = (style[f"border-{side}-width"] for side in SIDES)
    return left, right, top, bottom


def paint_inline(
    context: Context, inline: Inline, style: Style, paragraph: Paragraph, x: float, y: float
) -> None:
    """https://drafts.csswg.org/css-break/#break-decoration, with the box sliced."""
    pieces, own = fragments.bounds_in(inline, paragraph), inline.style
    padded = physical_sides(own.view, own.edges or NO_SIDES)
    for index, bounds in enumerate(pieces):
        if bounds[0] == bounds[2]:
            continue
        starts = index == 0 and inline.first is paragraph
        ends = index == len(pieces) - 1 and inline.last is paragraph
        outer = border_edge(style, snapped(bounds, x, y))
        edges = Edges(outer, physical_sides(own.view, own.border), padded)
        if not (starts and ends):
            edges = _sliced(edges, physical_sides(own.view, (starts, ends, True, True)))
        paint_shadows(context.out, style, edges, inside=False)
        paint_background(context, style, edges)
        paint_shadows(context.out, style, edges, inside=True)
        _paint_border_or_image(context, style, edges)
        if style["outline-style"] != "none":
            paint_outline(context.out, style, edges.outer)


def _sliced(edges: Edges, kept: Sides[bool]) -> Edges:
    left, right, top, bottom = (
        width * keeps for width, keeps in zip(edges.borders, kept, strict=True)
    )
    corners = zip(edges.outer.radii, (0, 0, 1, 1, 1, 1, 0, 0), strict=True)
    outer = edges.outer._replace(radii=[radius * kept[side] for radius, side in corners])
    return Edges(outer, (left, right, top, bottom), edges.to_content)
