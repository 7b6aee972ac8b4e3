"""A walk over what a page shows: the flat tree, through frames, with no recursion."""

from collections.abc import Callable

from browser_core import work
from browser_core.agent.reading.views import View
from browser_core.css.shown_text import INLINE, Look, closing, opening
from browser_core.dom.nodes import Element, Node, Text
from browser_core.dom.traversal import document_element
from browser_core.html.embedded import FRAME_CONTAINERS
from browser_core.html.microsyntaxes import name_set

_UNREAD = name_set("audio canvas video")
_KINDS_BY_ROLE = {
    "alertdialog": "dialog",
    "cell": "td",
    "columnheader": "th",
    "contentinfo": "footer",
    "dialog": "dialog",
    "grid": "table",
    "gridcell": "td",
    "heading": "h2",
    "list": "ul",
    "listitem": "li",
    "main": "main",
    "navigation": "nav",
    "row": "tr",
    "rowheader": "td",
    "search": "nav",
    "table": "table",
    "treegrid": "table",
}
HEADINGS = name_set("h1 h2 h3 h4 h5 h6")
_UNITS_PER_NODE = 6


def kind_of(element: Element) -> str:
    """The name of the HTML element whose part this one plays."""
    role = element.attributes.get("role")
    if role is None or element.tag in HEADINGS or element.tag == "ol":
        return element.local_name
    return _KINDS_BY_ROLE.get(role, element.local_name)


class Walker:
    """Subclasses give `enter` and `text`."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._stack: list[Node | str | Look | Callable[[], object]] = []

    def enter(self, element: Element, look: Look) -> bool:
        """Returns whether to go into the element."""
        raise NotImplementedError

    def text(self, data: str, look: Look, node: Text | None) -> None:
        """Called for shown text, with its parent's look. Generated text has no node."""

    def on_exit(self, action: Callable[[], object]) -> None:
        """Runs `action` when the element being entered ends. The last one given runs first."""
        self._stack.append(action)

    def stop(self) -> None:
        """Visits no more nodes, but leaves the open elements in good order."""
        self._stack[:] = [item for item in self._stack if not isinstance(item, (Node, str))]

    def walk(self, root: Element) -> None:
        stack, look_of = self._stack, self.view.look
        stack.append(root)
        current = INLINE
        while stack:
            item = stack.pop()
            if isinstance(item, Text):
                if current.is_visible:
                    self.text(item.data, current, item)
            elif isinstance(item, Element):
                look = None if item.tag in _UNREAD else look_of(item, current)
                if look is not None and self.enter(item, look) and not look.hides_content:
                    if look is not current:
                        stack.append(current)
                        current = look
                    children = self._children(item, look)
                    work.charge(_UNITS_PER_NODE * len(children))
                    if look.has_affixes:
                        stack += [closing(item, look), *reversed(children), opening(item, look)]
                    else:
                        stack += reversed(children)
            elif isinstance(item, str):
                if item:
                    self.text(item, current, None)
            elif isinstance(item, Look):
                current = item
            elif not isinstance(item, Node):
                item()

    def _children(self, element: Element, look: Look) -> list[Node]:
        document = self.view.frame_document(element) if element.tag in FRAME_CONTAINERS else None
        if document is None and element.tag not in ("iframe", "frame"):
            return self.view.children(element)
        root = document_element(document) if document and look.is_visible else None
        return [] if root is None else [root]
