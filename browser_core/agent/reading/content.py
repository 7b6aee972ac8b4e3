"""Chooses the part of a page to read, by its landmarks. When in doubt, it reads more."""

import re
from functools import partial

from browser_core.agent.reading.markdown import render
from browser_core.agent.reading.views import Look, View
from browser_core.agent.reading.walker import Walker, kind_of
from browser_core.dom.nodes import Document, Element, Text
from browser_core.dom.traversal import document_element

# An article with less of the page's prose than this is a teaser or a comment, not its subject.
_LEAST_ARTICLE_SHARE = 1 / 3
_MENU_NAME = re.compile(r"nav|menu|sidebar|footer|breadcrumb", re.IGNORECASE)
_LEAST_LINK_SHARE = 0.6


class _Landmarks(Walker):
    """The outermost of each kind that the document shows."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.mains: list[Element] = []
        self.articles: list[Element] = []
        self.titles: list[Element] = []
        self.messages: list[Element] = []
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

    def text(self, node: Text, look: Look) -> None:
        size = len(node.data.strip())
        self._chars += size
        self._linked_chars += size if self._open_links else 0

    def _leave_link(self) -> None:
        self._open_links -= 1

    def _judge(self, element: Element, chars: int, linked_chars: int, titles: int) -> None:
        size = self._chars - chars
        if titles == self._titles and self._linked_chars - linked_chars > size * _LEAST_LINK_SHARE:
            self._sizes[element] = size


def read_content(document: Document, view: View) -> str:
    """The main content as Markdown, after any dialog or alert that stands outside it."""
    root = document_element(document)
    if root is None:
        return ""
    found = _Landmarks(view)
    found.walk(root)

    def rendered(elements: list[Element]) -> list[str]:
        return [text for element in elements if (text := render(element, view).markdown)]

    parts = rendered(found.mains)
    if not parts:
        whole = render(root, view, without=_Menus(view).of(root))
        article = render(found.articles[0], view) if len(found.articles) == 1 else None
        if article is None or article.prose <= whole.prose * _LEAST_ARTICLE_SHARE:
            return whole.markdown or render(root, view, with_navigation=True).markdown
        parts = [article.markdown]
    if not any(part.startswith("# ") or "\n# " in part for part in parts):
        parts[:0] = rendered(found.titles[-1:])
    return "\n\n".join([*rendered(found.messages), *parts])
