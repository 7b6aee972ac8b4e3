"""How elements show: by their styles on a live page, and by markup alone on a fetched one."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple, Protocol

from browser_core.css.styles import computed_style
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.slots import flat_children
from browser_core.html.microsyntaxes import name_set

if TYPE_CHECKING:
    from browser_core.page.page import Page


class Look(NamedTuple):
    is_block: bool
    is_inline_block: bool = False
    is_visible: bool = True
    keeps_line_breaks: bool = False
    hides_content: bool = False


INLINE = Look(is_block=False)
_BLOCK = Look(is_block=True)
_BLOCK_TAGS = name_set("""
    address article aside blockquote body caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu
    nav ol p plaintext pre search section summary table tbody td tfoot th thead tr ul xmp
""")
_INLINE_DISPLAYS = name_set("inline contents ruby ruby-text math")
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*+:\s*+none|visibility\s*+:\s*+hidden)", re.I)


class View(Protocol):
    def look(self, element: Element) -> Look | None:
        """None if neither the element nor anything in it is shown."""

    def children(self, element: Element) -> list[Node]: ...

    def frame_document(self, frame: Element) -> Document | None: ...


class MarkupView:
    """For a document without style sheets, in which nobody can open a `details` either."""

    def __init__(self, *, shows_hidden: bool = False) -> None:
        self._shows_hidden = shows_hidden

    def look(self, element: Element) -> Look | None:
        attributes = element.attributes
        if not self._shows_hidden and (
            attributes.get("hidden", "until-found") != "until-found"
            or ("style" in attributes and _HIDING_STYLE.search(attributes["style"]))
            or (element.tag == "dialog" and "open" not in attributes)
        ):
            return None
        return _BLOCK if element.tag in _BLOCK_TAGS else INLINE

    def children(self, element: Element) -> list[Node]:
        return flat_children(element)

    def frame_document(self, frame: Element) -> Document | None:
        return None


class PageView:
    """For one walk of a live page. It needs styles, but no layout."""

    def __init__(self, page: Page) -> None:
        self.frame_document = page.content_document
        self._looks: dict[object, Look | None] = {}

    def look(self, element: Element) -> Look | None:
        style = computed_style(element)
        if element.style is None:  # Too deep to be rendered.
            return None
        if style not in self._looks:
            display = style["display"]
            is_inline_block = display.startswith("inline-")
            look = Look(
                is_block=not is_inline_block and display not in _INLINE_DISPLAYS,
                is_inline_block=is_inline_block,
                is_visible=style["visibility"] == "visible",
                keeps_line_breaks=style["white-space-collapse"] != "collapse",
                hides_content=style["content-visibility"] == "hidden",
            )
            self._looks[style] = None if display == "none" else look
        return self._looks[style]

    def children(self, element: Element) -> list[Node]:
        children = flat_children(element)
        if element.tag == "details" and "open" not in element.attributes:
            children = [c for c in children if isinstance(c, Element) and c.tag == "summary"]
            del children[1:]
        return children
