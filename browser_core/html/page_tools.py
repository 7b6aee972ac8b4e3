"""The tools that a document declares: https://webmachinelearning.github.io/webmcp/"""

from dataclasses import dataclass

from browser_core.dom.nodes import Document, Element
from browser_core.events import ToolsOffered


@dataclass(frozen=True, slots=True)
class ScriptTool:
    description: str
    input_schema: str
    """As JSON, or empty."""
    is_read_only: bool


class PageTools:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.by_name: dict[str, ScriptTool] = {}
        self.invoked_form: Element | None = None
        """While an agent is submitting it."""
        self.will_respond = False
        self._has_announced = False

    def announce(self) -> None:
        host = self._document.host
        if not self._has_announced and host.shows(self._document) and not host.frame_element():
            self._has_announced = True
            host.emit(ToolsOffered())
