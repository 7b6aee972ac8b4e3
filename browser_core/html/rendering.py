"""Whether an element is rendered, which only the layer above can say."""

from collections.abc import Callable

from browser_core.dom.nodes import Element


def _is_connected(element: Element) -> bool:
    return element.connected


_is_rendered: Callable[[Element], bool] = _is_connected


def use(is_rendered: Callable[[Element], bool]) -> None:
    global _is_rendered
    _is_rendered = is_rendered


def is_rendered(element: Element) -> bool:
    return _is_rendered(element)
