"""A page as the passages and controls that a search looks through."""

from dataclasses import dataclass, field

from browser_core.agent.reading import fields
from browser_core.agent.reading.folding import as_shown, one_line
from browser_core.agent.reading.tables import holds_data
from browser_core.agent.reading.views import View
from browser_core.agent.reading.walker import HEADINGS, Walker, kind_of
from browser_core.css.shown_text import Look, struck, with_marks
from browser_core.dom.nodes import Element, Text
from browser_core.html.microsyntaxes import name_set

_CONTROL_TAGS = fields.FIELDS | {"button", "summary"}
_CONTROL_ROLES = name_set("""
    button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio
    searchbox slider spinbutton switch tab textbox treeitem
""")


@dataclass(slots=True)
class Passage:
    """A block's run of text, or a whole row of a table."""

    element: Element
    context: "Passage | None"  # The heading or the term that it comes under.
    is_navigation: bool
    is_title: bool = False
    pieces: list[str] = field(default_factory=list)
    text_nodes: list[Text] = field(default_factory=list)
    controls: list["Control"] = field(default_factory=list)
    marker: str = ""
    text: str = ""


@dataclass(slots=True, eq=False)
class Control:
    element: Element
    is_named_by_text: bool
    pieces: list[str] = field(default_factory=list)


def passages_of(root: Element, view: View) -> list[Passage]:
    collector = _Collector(view, root)
    collector.walk(root)
    for passage in collector.passages:
        passage.text = with_marks(one_line(as_shown("".join(passage.pieces))))
        if passage.marker:
            passage.text = f"{passage.marker} {passage.text}"
    return collector.passages


class _Collector(Walker):
    def __init__(self, view: View, root: Element) -> None:
        super().__init__(view)
        self.passages: list[Passage] = []
        self._open: Passage | None = None
        self._blocks = [root]
        self._heading: Passage | None = None
        self._last_term: Passage | None = None
        self._terms: list[Passage | None] = []  # Those of the open definitions.
        self._control: Control | None = None
        self._tables: list[bool] = []  # Whether each open table holds data.
        self._navigation_depth = 0
        self._marker = ""  # That of a list item whose first passage has yet to start.
        self._unbroken: Element | None = None  # The row or title whose blocks make one passage.

    def enter(self, element: Element, look: Look) -> bool:
        kind, attributes = kind_of(element), element.attributes
        if look.is_block or kind in ("iframe", "frame"):
            self._enter_block(element, kind)
        elif kind in ("br", "button") and self._open:
            self._open.pieces.append(" ")
        if not look.is_visible:
            return True
        if (
            element.tag in _CONTROL_TAGS
            or (kind == "a" and "href" in attributes)
            or attributes.get("role") in _CONTROL_ROLES
        ):
            self._enter_control(element)
        elif kind in ("img", "svg") and (label := attributes.get("alt") or _label(element)):
            self._add(f" {label} ")
        return element.tag not in fields.FIELDS

    def text(self, data: str, look: Look, node: Text | None) -> None:
        if self._open or not data.isspace():
            passage = self._add(struck(data) if look.is_struck else data)
            if node is not None:
                passage.text_nodes.append(node)

    def _add(self, text: str) -> Passage:
        passage = self._open or self._start_passage()
        passage.pieces.append(text)
        if self._control:
            self._control.pieces.append(text)
        return passage

    def _start_passage(self) -> Passage:
        block = self._blocks[-1]
        context = (self._terms[-1] if self._terms else None) or self._heading
        passage = self._open = Passage(block, context, self._navigation_depth > 0)
        self.passages.append(passage)
        passage.marker, self._marker = self._marker, ""
        if (kind := kind_of(block)) in HEADINGS:
            passage.is_title, passage.context = True, None
            self._heading = passage
        elif kind == "dt":
            passage.is_title = True
            self._last_term = passage
        if self._control and not self._control.pieces:
            passage.controls.append(self._control)
        return passage

    def _enter_control(self, element: Element) -> None:
        outer, is_field = self._control, element.tag in fields.FIELDS
        is_labelled = bool(_label(element)) or "aria-labelledby" in element.attributes
        control = self._control = Control(element, not (is_field or is_labelled))
        if self._open:
            self._open.controls.append(control)
        elif not control.is_named_by_text:
            self._start_passage()

        def leave() -> None:
            self._control = outer
            if element.tag == "button" and self._open:
                self._open.pieces.append(" ")

        self.on_exit(leave)

    def _enter_block(self, element: Element, kind: str) -> None:
        if self._unbroken:
            if self._open:
                self._open.pieces.append(" | " if kind in ("td", "th") else " ")
            return
        self._open = None
        self._blocks.append(element)
        self.on_exit(self._leave_block)
        if kind in HEADINGS or kind == "dt" or (kind == "tr" and self._tables[-1:] == [True]):
            self._unbroken = element
        elif kind == "li":
            self._marker = self.view.marker(element)
            self.on_exit(self._leave_item)
        elif kind == "table":
            self._tables.append(holds_data(element))
            self.on_exit(self._tables.pop)
        elif kind == "dd":
            self._terms.append(self._last_term)
            self.on_exit(self._terms.pop)
        elif kind in ("nav", "footer"):
            self._enter_navigation()

    def _leave_item(self) -> None:
        self._marker = ""

    def _leave_block(self) -> None:
        self._open = self._unbroken = None
        self._blocks.pop()

    def _enter_navigation(self) -> None:
        heading, self._heading = self._heading, None

        def leave() -> None:
            self._navigation_depth -= 1
            self._heading = heading

        self._navigation_depth += 1
        self.on_exit(leave)


def _label(element: Element) -> str:
    return element.attributes.get("aria-label") or element.attributes.get("title", "")
