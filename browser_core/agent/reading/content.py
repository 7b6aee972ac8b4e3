"""Chooses the part of a page to read, by its landmarks, and says what that leaves out."""

import re
from collections import Counter
from collections.abc import Set
from functools import partial
from typing import NamedTuple

from browser_core.agent.reading.markdown import Rendering, render
from browser_core.agent.reading.views import View
from browser_core.agent.reading.walker import Walker, kind_of
from browser_core.agent.wording import count
from browser_core.css.shown_text import Look
from browser_core.dom.nodes import Document, Element, Text
from browser_core.dom.traversal import document_element
from browser_core.html.user_action import flat_lineage

# An article with less of the page's prose than this is a teaser or a comment, not its subject.
_LEAST_ARTICLE_SHARE = 1 / 3
_MENU_NAME = re.compile(r"nav|menu|sidebar|footer|breadcrumb", re.IGNORECASE)
_LEAST_LINK_SHARE = 0.6
_SIDELINE_ROLES = ("banner", "complementary")
_PARTS = {"nav": "navigation", "footer": "footer"}
_OTHER = ""


class Content(NamedTuple):
    markdown: str
    note: str = ""
    """What of the page is not in it."""


class _Landmarks(Walker):
    """The outermost of each kind that the document shows."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.mains: list[Element] = []
        self.articles: list[Element] = []
        self.titles: list[Element] = []
        self.messages: list[Element] = []
        self.sidelines: list[Element] = []
        """The banners and asides outside any article."""
        self._is_in_article = False

    def enter(self, element: Element, look: Look) -> bool:
        kind = kind_of(element)
        if kind == "main":
            self.mains.append(element)
        elif self._is_in_article:
            return kind != "iframe"
        elif kind == "dialog" or element.attributes.get("role") in ("alert", "status"):
            self.messages.append(element)
        elif kind == "h1":
            self.titles.append(element)
        elif kind == "article":
            self.articles.append(element)
            self._is_in_article = True
            self.on_exit(self._leave_article)
            return True
        else:
            if kind in ("aside", "header") or element.attributes.get("role") in _SIDELINE_ROLES:
                self.sidelines.append(element)
            return kind not in ("nav", "footer", "iframe", "frame")
        return False

    def _leave_article(self) -> None:
        self._is_in_article = False


class _Menus(Walker):
    """For pages without landmarks: blocks that are named like navigation and are mostly links."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._sizes: dict[Element, int] = {}
        self._chars = self._linked_chars = self._open_links = self._titles = 0

    def of(self, root: Element) -> set[Element]:
        self.walk(root)
        return {menu for menu, size in self._sizes.items() if size < self._chars / 2}

    def enter(self, element: Element, look: Look) -> bool:
        attributes = element.attributes
        self._titles += element.tag == "h1"
        if element.tag == "a" and "href" in attributes:
            self._open_links += 1
            self.on_exit(self._leave_link)
        elif look.is_block and _MENU_NAME.search(
            f"{attributes.get('id', '')} {attributes.get('class', '')}"
        ):
            self.on_exit(
                partial(self._judge, element, self._chars, self._linked_chars, self._titles)
            )
        return True

    def text(self, data: str, look: Look, node: Text | None) -> None:
        size = len(data.strip())
        self._chars += size
        self._linked_chars += size if self._open_links else 0

    def _leave_link(self) -> None:
        self._open_links -= 1

    def _judge(self, element: Element, chars: int, linked_chars: int, titles: int) -> None:
        size = self._chars - chars
        if titles == self._titles and self._linked_chars - linked_chars > size * _LEAST_LINK_SHARE:
            self._sizes[element] = size


class _Rest(Walker):
    """Measures the text that is outside some elements."""

    def __init__(self, view: View, read: list[Element]) -> None:
        super().__init__(view)
        self.sizes: Counter[str] = Counter()
        self._read = set(read)
        self._kind = _OTHER

    def enter(self, element: Element, look: Look) -> bool:
        if self._kind == _OTHER and (kind := _PARTS.get(kind_of(element))):
            self._kind = kind
            self.on_exit(self._leave_part)
        # That a part has text is all that is said of it.
        return element not in self._read and (self._kind == _OTHER or not self.sizes[self._kind])

    def text(self, data: str, look: Look, node: Text | None) -> None:
        self.sizes[self._kind] += len(data.strip())

    def _leave_part(self) -> None:
        self._kind = _OTHER


def read_content(document: Document, view: View, *, everything: bool = False) -> Content:
    """The main content as Markdown, after any dialog or alert that stands outside it."""
    root = document_element(document)
    if root is None:
        return Content("")
    if not everything:
        found = _Landmarks(view)
        found.walk(root)
        parts = _main_parts(found, view)
        rest = _Rest(view, list(parts))
        if parts:
            rest.walk(root)
        else:
            parts = _body_parts(found, root, view)
        for element in (each for part in parts.values() for each in part.left_out):
            rest.walk(element)
        if parts:
            return Content("\n\n".join(p.markdown for p in parts.values()), _note(+rest.sizes))
    return Content(render(root, view, with_navigation=True).markdown)


def _rendered(
    elements: list[Element], view: View, without: Set[Element] = frozenset()
) -> dict[Element, Rendering]:
    return {e: part for e in elements if (part := render(e, view, without=without)).markdown}


def _main_parts(found: _Landmarks, view: View) -> dict[Element, Rendering]:
    if not (mains := _rendered(found.mains, view)):
        return {}
    texts = (part.markdown for part in mains.values())
    has_title = any(text.startswith("# ") or "\n# " in text for text in texts)
    return _rendered([*found.messages, *([] if has_title else found.titles[-1:])], view) | mains


def _body_parts(found: _Landmarks, root: Element, view: View) -> dict[Element, Rendering]:
    """A page whose subject is one article is read without its banner and asides."""
    menus = _Menus(view).of(root)
    whole = _rendered([root], view, menus)
    if not (whole and found.sidelines and len(found.articles) == 1):
        return whole
    if render(found.articles[0], view).prose <= whole[root].prose * _LEAST_ARTICLE_SHARE:
        return whole
    needed = map(flat_lineage, (*found.titles, *found.messages, *found.articles))
    return _rendered([root], view, menus | set(found.sidelines).difference(*needed))


def _note(sizes: Counter[str]) -> str:
    names = [name for name in dict.fromkeys(_PARTS.values()) if name in sizes]
    if size := sizes[_OTHER]:
        names.append(count(size, "other character"))
    return f"[Left out: {', '.join(names)}. Read with all: true for everything.]" if names else ""
