"""The text of code, exactly as it is shown, and its language."""

import re

from browser_core.agent.reading.views import View
from browser_core.agent.reading.walker import Walker
from browser_core.css.shown_text import Look, struck, with_marks
from browser_core.dom.nodes import Element, Text
from browser_core.dom.traversal import child_elements, child_text

_LANGUAGE = re.compile(r"\b(?:language|lang|highlight(?:-source)?)-(?!default|none)([\w+#]{1,20})")


class _CodeReader(Walker):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.parts: list[str] = []
        self._line_has_ended = False

    def enter(self, element: Element, look: Look) -> bool:
        if element.tag == "br":
            self._write("\n")
        elif look.is_block and element.tag not in ("td", "th"):
            self._end_line()
            self.on_exit(self._end_line)
        return element.tag != "button"

    def text(self, data: str, look: Look, node: Text | None) -> None:
        if data and not (node is None and data.strip().isdigit()):  # Not the number of a line.
            self._write(struck(data) if look.is_struck else data)

    def _end_line(self) -> None:
        self._line_has_ended = bool(self.parts) and not self.parts[-1].endswith("\n")

    def _write(self, data: str) -> None:
        if self._line_has_ended and not data.startswith("\n"):
            self.parts.append("\n")
        self._line_has_ended = False
        self.parts.append(data)


def code_text(element: Element, view: View) -> str:
    reader = _CodeReader(view)
    reader.walk(element)
    return with_marks("".join(reader.parts))


def language_of(block: Element) -> str:
    """Highlighters name it in a class of the block, of its `code`, or of a wrapper."""
    parent = block.parent
    for node in (next(child_elements(block), None), block, parent, parent and parent.parent):
        if isinstance(node, Element) and (
            named := _LANGUAGE.search(node.attributes.get("class", ""))
        ):
            return named[1]
    return ""


def is_list_of_links(block: Element) -> bool:
    """Such as a directory index. In a code block its links would be lost."""
    links = sum(child.tag == "a" and "href" in child.attributes for child in child_elements(block))
    return links > 1 and links >= child_text(block).count("\n") - 1
