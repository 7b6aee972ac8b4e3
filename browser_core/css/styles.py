"""What the layers above ask of the cascade."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from browser_core import work
from browser_core.css.cascade.engine import MAX_TREE_DEPTH, Styled, StyleEngine, is_folded
from browser_core.css.cascade.matched import anonymous_style
from browser_core.css.cascade.style import EMPTY_CASCADE, Environment, Inherited, Style
from browser_core.css.values.properties import LONGHANDS
from browser_core.dom import namespaces
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.slots import flat_children, flat_parent

__all__ = [
    "Style",
    "anonymous_style",
    "computed_style",
    "generated_style",
    "is_rendered",
    "is_visible",
    "may_generate_content",
    "pseudo_style",
    "rendered_elements",
    "settle_containers",
    "shows_text",
    "take_restyled",
]

_MAX_CONTAINER_PASSES = 4
_CONTENT = LONGHANDS["content"].mask
_WITHOUT_GENERATED_CONTENT = frozenset(
    {"audio", "br", "canvas", "embed", "iframe", "img", "input", "select", "textarea", "video", ""}
)
_SVG_TEXT_HOLDERS = frozenset({"a", "foreignObject", "text", "textPath", "tspan"})
_UNSTYLED = Style(
    EMPTY_CASCADE, Inherited(EMPTY_CASCADE, None, Environment(lambda: (0, 0))), False, None
)


def styled_of(element: Element) -> Styled | None:
    styled: Styled | None = element.style
    if styled is not None and styled.epoch.current:
        return styled
    parent: Any = element.parent
    if styled is None and parent is not None and parent.type == 1:
        above: Styled | None = parent.style
        is_flat_parent = parent.shadow_root is None and parent.tag != "slot"
        if above and above.epoch.current and is_flat_parent and above.depth + 1 < MAX_TREE_DEPTH:
            return above.epoch.engine.match(element, parent)
    return element.document.extra(StyleEngine).styled(element) if element.connected else None


def computed_style(element: Element) -> Style:
    """An element outside the flat tree has initial values."""
    styled: Styled | None = element.style
    if styled is None or not styled.epoch.current:
        styled = styled_of(element)
    return _UNSTYLED if styled is None else styled.style


def pseudo_style(element: Element, name: str) -> Style | None:
    """That of `::before`, `::after` or `::marker`, if it makes a box."""
    styled = styled_of(element)
    if styled is None:
        return None
    if name == "marker":
        if not styled.style["display"].endswith("list-item"):
            return None
        return element.document.extra(StyleEngine).pseudo_style(styled, name)
    return generated_style(element, styled, name)


def may_generate_content(element: Element) -> bool:
    """False if no rule is for any of its pseudo-elements."""
    styled: Styled | None = element.style
    if styled is None or not styled.epoch.current:
        styled = styled_of(element)
    return styled is not None and bool(styled.matched.pseudo_elements)


def generated_style(element: Element, styled: Styled, name: str) -> Style | None:
    """That of `::before` or `::after`, for the element as it is or as it was `styled`."""
    if name not in styled.matched.pseudo_elements:
        return None
    if element.tag in _WITHOUT_GENERATED_CONTENT and not _is_bare_toggle(element, styled.style):
        return None
    engine = element.document.extra(StyleEngine)
    if not engine.pool.cascade(styled.matched, name).mask & _CONTENT:
        return None
    style = engine.pseudo_style(styled, name)
    return None if style["content"] in ("normal", "none") or style["display"] == "none" else style


def _is_bare_toggle(element: Element, style: Style) -> bool:
    is_toggle = element.attributes.get("type", "").lower() in ("checkbox", "radio")
    return element.tag == "input" and is_toggle and style["appearance"] == "none"


def is_rendered(element: Element) -> bool:
    """In the flat tree, and hidden by no `display`, `content-visibility` or closed `details`."""
    styled = styled_of(element)
    return styled is not None and styled.rendered


def is_visible(element: Element) -> bool:
    styled = styled_of(element)
    return styled is not None and styled.rendered and styled.style["visibility"] == "visible"


def shows_text(node: Node) -> bool:
    """Whether a text node is rendered, whatever its `visibility`."""
    parent = flat_parent(node)
    if not isinstance(parent, Element) or (parent.tag == "details" and is_folded(node, parent)):
        return False
    if parent.namespace == namespaces.SVG and parent.local_name not in _SVG_TEXT_HOLDERS:
        return False
    styled = styled_of(parent)
    return styled is not None and styled.shows_children


def take_restyled(document: Document, reader: object = None) -> dict[Element, Styled] | None:
    """The elements whose style, or a pseudo-element's, was replaced since the reader last asked.

    Each comes with what it had then. None at the first call, which means all.
    """
    engine = document.extra(StyleEngine)
    engine.check_viewport()
    if not engine.epoch.current:
        engine.update()
    restyled = engine.restyled.get(reader)
    engine.restyled[reader] = {}
    return restyled


def settle_containers(document: Document) -> None:
    """Lays out and restyles in turn, if there are containers. Not to be called during layout."""
    engine = document.find_extra(StyleEngine)
    if engine is None or not engine.containers.sizes:
        return
    for _ in range(_MAX_CONTAINER_PASSES):
        resized = engine.containers.measure()
        for container in resized:
            engine.invalidate(container)
            engine.invalidate_below(container)
        if not resized:
            break


def rendered_elements(engine: StyleEngine, roots: Sequence[Node]) -> list[Element]:
    """Styles them on the way."""
    found: dict[Element, None] = {}
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        if isinstance(node, Element):
            styled = engine.styled(node)
            if styled is None or not styled.rendered or node in found:
                continue
            found[node] = None
        if node.type != 3:
            pending += flat_children(node)[::-1]
    work.charge(2 * len(found))
    return list(found)
