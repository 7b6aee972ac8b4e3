"""Whether a script would hear how the loading of an image, audio or video goes."""

from browser_core.dom.nodes import Document, Element, Node
from browser_core.html.microsyntaxes import name_set

LOADING_EVENTS = name_set(
    "load error loadedmetadata durationchange loadeddata canplay canplaythrough play playing "
    "timeupdate ended"
)
_HANDLERS = frozenset(f"on{event}" for event in LOADING_EVENTS)


class _Heard:
    """On an element with such a listener."""


class _Capturing:
    """The nodes whose listeners capture the events of those below them."""

    def __init__(self, document: Document) -> None:
        self.ids: set[int] = set()


def note_listener(node: Node, *, captures: bool) -> None:
    if captures:
        node.document.extra(_Capturing).ids.add(node.id)
    if isinstance(node, Element):
        node.extra(_Heard)


def is_heard(element: Element) -> bool:
    if element.find_extra(_Heard) or not _HANDLERS.isdisjoint(element.attributes):
        return True
    capturing = element.document.find_extra(_Capturing)
    node = element.parent
    while capturing and node is not None:
        if node.id in capturing.ids:
            return True
        node = node.parent
    return False
