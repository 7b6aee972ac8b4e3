"""How elements show: by their styles on a live page, and by markup alone on a fetched one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from browser_core.css import shown_text
from browser_core.css.counter_styles import represent
from browser_core.css.shown_text import Look, markup_look
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.slots import flat_children, flat_parent
from browser_core.html.lists import NUMBERINGS, is_list, ordinals

if TYPE_CHECKING:
    from browser_core.page.page import Page


class View(Protocol):
    def look(self, element: Element, outer: Look) -> Look | None:
        """None if neither the element nor anything in it is shown."""

    def children(self, element: Element) -> list[Node]: ...

    def marker(self, item: Element) -> str: ...

    def frame_document(self, frame: Element) -> Document | None: ...


class MarkupView:
    """For a document without style sheets, in which nobody can open a `details` either."""

    def __init__(self, *, shows_hidden: bool = False) -> None:
        self._shows_hidden = shows_hidden
        self._ordinals: dict[Element, int] = {}

    def look(self, element: Element, outer: Look) -> Look | None:
        return markup_look(element, shows_hidden=self._shows_hidden)

    def children(self, element: Element) -> list[Node]:
        return flat_children(element)

    def marker(self, item: Element) -> str:
        owner = flat_parent(item)
        if isinstance(owner, Element) and not is_list(owner):
            owner = flat_parent(owner)
        if item.tag != "li" or not isinstance(owner, Element) or owner.tag != "ol":
            return ""
        if item not in self._ordinals:
            self._ordinals |= ordinals(owner, self._is_item)
        kind = item.attributes.get("type") or owner.attributes.get("type", "")
        return f"{represent(self._ordinals.get(item, 1), NUMBERINGS.get(kind, 'decimal'))}."

    def frame_document(self, frame: Element) -> Document | None:
        return None

    def _is_item(self, element: Element) -> bool | None:
        is_shown = markup_look(element, shows_hidden=self._shows_hidden) is not None
        return element.tag == "li" if is_shown else None


class PageView:
    """For a live page."""

    look = staticmethod(shown_text.look_of)
    children = staticmethod(shown_text.shown_children)
    marker = staticmethod(shown_text.marker)

    def __init__(self, page: Page) -> None:
        self.frame_document = page.content_document
