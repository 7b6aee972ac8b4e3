"""HTML inside SVG. https://svgwg.org/svg2-draft/embedded.html#ForeignObjectElement

A `foreignObject` is an out-of-flow child of the box of its outermost `svg`, laid out at that box's
corner. `coordinates` then maps it to where the drawing has it.
"""

from collections.abc import Sequence

from browser_core.dom import namespaces
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.layout.style import NO_SIDES, BoxStyle

_AT_THE_CORNER = (0.0, "auto", 0.0, "auto")
_IDENTITY_TRANSFORM = ((),)


def is_foreign_object(node: Node | None) -> bool:
    return _is_svg(node) and isinstance(node, Element) and node.local_name == "foreignObject"


def _is_svg(node: Node | None) -> bool:
    return isinstance(node, Element) and node.namespace == namespaces.SVG


def outermost_svg(node: Node) -> Node:
    while (parent := node.parent) and _is_svg(parent) and not is_foreign_object(parent):
        node = parent
    return node


def used_style(style: BoxStyle) -> BoxStyle:
    return style.changed(
        position="absolute",
        out_of_flow=True,
        floated="",
        inset=_AT_THE_CORNER,
        margin=NO_SIDES,
        width=0.0 if style.width == "auto" else style.width,
        height=0.0 if style.height == "auto" else style.height,
        transforms=_IDENTITY_TRANSFORM,
        contains_fixed=True,
    )


class ForeignObjects(DocumentObserver):
    """Those that are connected, so that no drawing has to be searched for them."""

    transient = True
    observes_first = True
    connected_only = True

    def __init__(self, document: Document) -> None:
        self.elements = {
            node: None
            for node in document.table.nodes.values()
            if isinstance(node, Element) and not node.tag and is_foreign_object(node)
            if node.connected and node.document is document
        }

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        for element in elements if node.connected else ():
            if not element.tag and is_foreign_object(element):
                self.elements[element] = None

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        for element in elements if self.elements else ():
            self.elements.pop(element, None)

    def within(self, root: Element) -> list[Element]:
        return [each for each in self.elements if outermost_svg(each) is root]
