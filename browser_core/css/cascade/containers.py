"""https://drafts.csswg.org/css-conditional-5/#container-queries

Styles never wait for layout. A container is taken to be as large as the viewport until it has been
measured; `styles.settle_containers` measures them all and restyles what that changes.
"""

from __future__ import annotations

from browser_core.css.cascade.conditions import Size, container_condition, split_container_query
from browser_core.css.cascade.style import Environment, Style
from browser_core.css.values.properties import mask_of
from browser_core.dom.nodes import Element
from browser_core.dom.slots import flat_parent

CONTAINER_MASK = mask_of(["container-type", "container-name"])


def is_size_container(style: Style) -> bool:
    return bool(style.cascade.mask & CONTAINER_MASK) and "size" in style["container-type"]


class Containers:
    def __init__(self, environment: Environment) -> None:
        self.sizes: dict[Element, Size | None] = {}
        self.are_queried = False
        self._environment = environment
        self._verdicts: dict[tuple[str, Size], bool] = {}

    def holds(self, query: str, element: Element, may_be_own: bool) -> bool:
        asks_style = "style(" in query
        name = split_container_query(query)[0] if not query.startswith("(") else ""
        node = element if may_be_own and element.style else flat_parent(element)
        while isinstance(node, Element):
            style: Style = node.style.style
            if (asks_style or is_size_container(style)) and (
                not name or name in style["container-name"].split()
            ):
                self.are_queried |= not asks_style
                size = self.sizes.get(node) or self._environment.viewport()
                if asks_style or (query, size) not in self._verdicts:
                    self._verdicts[query, size] = _evaluate(query, size, style)
                return self._verdicts[query, size]
            node = flat_parent(node)
        return False

    def measure(self) -> list[Element]:
        """The containers whose size is not what their descendants were styled for."""
        self._verdicts.clear()
        sizes = {each: each.document.host.content_size(each) for each in list(self.sizes)}
        changed = [each for each, size in sizes.items() if size and size != self.sizes.get(each)]
        self.sizes.update({each: sizes[each] for each in changed})
        return changed


def _evaluate(query: str, size: Size, style: Style) -> bool:
    verdict = container_condition(split_container_query(query)[1], lambda: size, style.variable)
    return bool(verdict and verdict[0])
