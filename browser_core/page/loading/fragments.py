"""Where a document is scrolled to when it is arrived at.

https://html.spec.whatwg.org/multipage/browsing-the-web.html#scroll-to-the-fragment-identifier
"""

from browser_core.dom.nodes import Document, Element
from browser_core.dom.traversal import descendant_elements, element_by_id
from browser_core.html.details import reveal
from browser_core.html.states import set_target
from browser_core.layout.scrolling import scroll_into_view, scroll_position, scroll_to
from browser_core.net.url import percent_decode
from browser_core.page.loading.history import Entry


class Scroller:
    """Scrolling needs layout, so it waits for a rendering step, when the sheets have loaded."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._destination: Element | tuple[float, float] | None = None

    def restore_later(self, entry: Entry) -> None:
        self._destination = (entry.scroll_x, entry.scroll_y)

    def arrive(self) -> None:
        _, has_fragment, fragment = self._document.url.partition("#")
        decoded = percent_decode(fragment).decode(errors="replace")
        target = (self._find(fragment) or self._find(decoded)) if fragment else None
        set_target(self._document, target)
        if target is not None:
            reveal(target)
        if self._destination is None:
            is_top = has_fragment and decoded.lower() in ("", "top")
            self._destination = target or ((0, 0) if is_top else None)

    def scroll_now(self, entry: Entry | None) -> None:
        """To where the entry was left; or else to the fragment, or the top."""
        self._destination = (entry.scroll_x, entry.scroll_y) if entry else None
        self.arrive()
        self._destination = self._destination or (0, 0)
        self.update()

    def _find(self, name: str) -> Element | None:
        anchors = (each for each in descendant_elements(self._document) if each.tag == "a")
        return element_by_id(self._document, name) or next(
            (anchor for anchor in anchors if anchor.attributes.get("name") == name), None
        )

    def update(self) -> None:
        destination, self._destination = self._destination, None
        if isinstance(destination, Element):
            scroll_into_view(destination)
        elif destination is not None and destination != scroll_position(self._document):
            scroll_to(self._document, *destination)
