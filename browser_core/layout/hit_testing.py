"""What is under a point. https://drafts.csswg.org/cssom-view/#dom-document-elementfrompoint"""

from itertools import groupby

from browser_core import work
from browser_core.css.styles import Style, computed_style, is_rendered
from browser_core.css.token_values import number_of
from browser_core.css.values.computing import tokens_of
from browser_core.dom import namespaces
from browser_core.dom.nodes import Document, Element
from browser_core.dom.traversal import descendant_elements, document_element
from browser_core.html.top_layer import blocking_modal, is_inert
from browser_core.layout import box_model, engine, fragments, overflow, positions, svg
from browser_core.layout.boxes import Bounds, Box, Paragraph
from browser_core.layout.clip_paths import clip_path_of
from browser_core.layout.containment import contains, fill_contains, is_cut_off, stroke_contains
from browser_core.layout.coordinates import to_container
from browser_core.layout.deferral import Run
from browser_core.layout.flow import physical_area, turned
from browser_core.layout.foreign_objects import outermost_svg
from browser_core.layout.matrices import inverted, mapped_bounds
from browser_core.layout.shapes import border_edge
from browser_core.layout.stacking import Painted, PaintOrder, around
from browser_core.layout.table import TABLE_PART
from browser_core.layout.tree import LayoutTree, current_tree

_SHAPES = ("circle", "ellipse", "line", "path", "polygon", "polyline", "rect")
_MARKER_EMS = 1.5
_MOST_RUNS_TRIED = 8
_SLACK = 32.0
"""How far the padding and glyphs of inline boxes may reach beyond their lines."""


def element_at(document: Document, x: float, y: float) -> Element | None:
    """The topmost element, which may be inside a shadow tree."""
    elements = elements_at(document, x, y)
    return elements[0] if elements else None


def elements_at(document: Document, x: float, y: float) -> list[Element]:
    """Topmost first."""
    width, height = document.host.viewport()
    tree, root = current_tree(document), document_element(document)
    if root is None or tree.viewport is None or not (0 <= x <= width and 0 <= y <= height):
        return []
    search = _Search(tree, x, y)
    for _ in range(_MOST_RUNS_TRIED):
        if search.run is None or not tree.demand(search.run.nodes[-1]):
            break
        search = _Search(current_tree(document), x, y)
    order = PaintOrder([box for box, _, _ in search.hits])
    search.hits.sort(key=lambda hit: order.key(hit[0], hit[1]))
    elements = [element for _, _, element in reversed(search.hits) if not is_inert(element)]
    backdrop = [modal] if (modal := blocking_modal(document)) and not is_inert(modal) else []
    return [element for element, _ in groupby([*elements, *backdrop, root])]


def _holds(bounds: Bounds, x: float, y: float, slack: float = 0.0) -> bool:
    return bounds[0] - slack <= x < bounds[2] + slack and bounds[1] - slack <= y < bounds[3] + slack


def _takes_pointer(source: Style) -> bool:
    return bool(source["visibility"] == "visible" and source["pointer-events"] != "none")


def _owner(target: Painted) -> Element | None:
    """Generated and anonymous boxes belong to the element around them."""
    current: Painted | None = target
    while current is not None and current.element is None:
        current = around(current)
    return None if current is None else current.element


def _is_clipped_away(box: Box, x: float, y: float) -> bool:
    """https://drafts.fxtf.org/css-masking/#clipping-paths, and the `clip` property."""
    source = box.style.source
    if source["clip-path"] != "none" and not isinstance(box, Paragraph):
        shape = clip_path_of(source, box.width, box.height)
        if shape is not None and not contains(shape, x, y):
            return True
    clip = source["clip"]
    if clip == "auto" or not box.style.out_of_flow:
        return False
    automatic = 0.0, box.width, box.height, 0.0
    top, right, bottom, left = (automatic[i] if clip[i] == "auto" else clip[i] for i in range(4))
    return not _holds((left, top, right, bottom), x, y)


def _is_beyond_corner(box: Box, x: float, y: float) -> bool:
    if box.element is None:
        return False
    # A box outlasts changes to its radii, so the style that it was made from may be out of date.
    edge = border_edge(computed_style(box.element), (0.0, 0.0, box.width, box.height))
    return is_cut_off(edge, x, y)


def _is_on_shape(element: Element, x: float, y: float) -> bool:
    """https://svgwg.org/svg2-draft/interact.html#PointerEventsProperty"""
    style, space = computed_style(element), svg.user_space(element)
    mode = style["pointer-events"].replace("auto", "visiblepainted")
    if mode == "none" or (mode.startswith("visible") and style["visibility"] != "visible"):
        return False
    if space is None or not is_rendered(element) or (inverse := inverted(space[1])) is None:
        return False
    x, y, _, _ = mapped_bounds(inverse, (x, y, x, y))
    if element.local_name not in _SHAPES or mode == "bounding-box":
        bounds = svg.bounding_box(element)
        return bounds is not None and _holds(bounds, x, y)

    def counts(part: str, other: str) -> bool:
        return style[part] != "none" if mode.endswith("painted") else not mode.endswith(other)

    outline, even_odd = svg.outline(element), style["fill-rule"] == "evenodd"
    width = number_of(style, tokens_of(style["stroke-width"])[0])
    return (counts("fill", "stroke") and fill_contains(outline, x, y, even_odd=even_odd)) or (
        counts("stroke", "fill") and stroke_contains(outline, x, y, width)
    )


def _is_on_box(box: Box, x: float, y: float) -> bool:
    if _holds((0.0, 0.0, box.width, box.height), x, y):
        return box.mode is not TABLE_PART and not _is_beyond_corner(box, x, y)
    style = box.style
    if not style.display.endswith("list-item") or style.source["list-style-position"] == "inside":
        return False
    if style.source["list-style-type"] == style.source["list-style-image"] == "none":
        return False
    width = style.text.size * _MARKER_EMS
    marker = -width, 0.0, width, style.text.above + style.text.below
    size = turned(style.flow, box.width, box.height)
    left, top, width, height = physical_area(style.flow, marker, *size)
    return _holds((left, top, left + width, top + height), x, y)


class _Search:
    def __init__(self, tree: LayoutTree, x: float, y: float) -> None:
        self.tree = tree
        self.hits: list[tuple[Painted, bool, Element]] = []  # Each as `PaintOrder.key` takes it.
        self.run: Run | None = None  # One that is at the point, and has yet to be laid out.
        if tree.viewport is not None:
            positions.origin(tree, tree.viewport)
            self.visit_content(tree.viewport, x, y)

    def add(self, target: Painted, *, is_text: bool = False) -> None:
        if _takes_pointer(target.style.source) and (element := _owner(target)) is not None:
            self.hits.append((target, is_text, element))

    def visit_content(self, box: Box, x: float, y: float) -> None:
        work.charge(4 * len(box.children))
        contained = overflow.overflow_of(self.tree, box).contained
        for child in box.children:
            if not child.style.out_of_flow:
                self.visit(child, box, x, y)
        for child in contained:
            positions.origin(self.tree, child)
            self.visit(child, box, x, y)

    def visit(self, box: Box, base: Box, x: float, y: float) -> None:
        style = box.style
        if style.transforms or style.position == "sticky" or base.style.scrolls:
            if (inverse := inverted(to_container(self.tree, box, base))) is None:
                return
            x, y, _, _ = mapped_bounds(inverse, (x, y, x, y))
        else:
            x, y = x - box.x, y - box.y
        reach = overflow.visible_bounds(box, overflow.overflow_of(self.tree, box))
        # A sticky cell leaves its row.
        if not (_holds(reach, x, y, _SLACK) or box.mode is TABLE_PART):
            return
        if _is_clipped_away(box, x, y) or box_model.shows_hidden_back(box):
            return
        engine.ensure_arranged(box)
        if isinstance(box, Paragraph):
            self.visit_lines(box, x, y)
        elif isinstance(box.detail, Run):
            self.run = box.detail if _holds(reach, x, y) else self.run
        elif _is_on_box(box, x, y):
            self.add(box)
            if box.element is not None and box.element.namespace == namespaces.SVG:
                self.visit_shapes(box, box.element, x, y)
        if style.clips_x and style.clips_y and _is_beyond_corner(box, x, y):
            return
        left, top, right, bottom = box_model.padding_box(box)
        if (left <= x < right or not style.clips_x) and (top <= y < bottom or not style.clips_y):
            self.visit_content(box, x, y)

    def visit_lines(self, paragraph: Paragraph, x: float, y: float) -> None:
        work.charge(8 * len(paragraph.inlines))
        for inline in paragraph.inlines:
            if any(_holds(bounds, x, y) for bounds in fragments.bounds_in(inline, paragraph)):
                self.add(inline)
        lines = fragments.text_bounds(paragraph, 0, len(paragraph.classes), paragraph.style, None)
        if paragraph.texts and any(_holds(bounds, x, y) for bounds in lines):
            self.add(paragraph, is_text=True)

    def visit_shapes(self, box: Box, root: Element, x: float, y: float) -> None:
        for element in descendant_elements(root):
            is_shape = element.box is None and element.local_name not in svg.GROUPS
            if is_shape and _is_on_shape(element, x, y) and outermost_svg(element) is root:
                self.hits.append((box, True, element))
