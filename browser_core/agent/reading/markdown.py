"""Turns what an element shows into Markdown (https://github.github.com/gfm/), in one walk."""

import re
from collections.abc import Callable, Set
from dataclasses import dataclass

from browser_core.agent.reading import code, fields
from browser_core.agent.reading.folding import as_shown
from browser_core.agent.reading.tables import Grid, holds_data
from browser_core.agent.reading.views import View
from browser_core.agent.reading.walker import HEADINGS, Walker, kind_of
from browser_core.agent.reading.writer import Writer, backticks_around, escape_brackets
from browser_core.agent.wording import collapse
from browser_core.css.shown_text import STRIKE, Look
from browser_core.dom.nodes import Element, Text
from browser_core.html.documents import resolve_url
from browser_core.html.microsyntaxes import name_set

MAX_CHARS = 2_000_000
CUT_NOTICE = f"[The page goes on, but reading stops at {MAX_CHARS:,} characters.]"

_EMPHASIS = {"b": "**", "strong": "**", "em": "*"}
_PERMALINK_SIGNS = name_set("¶ # § 🔗 ⚓ ^ ↑ ↩ ↩︎ \u200b")
_STRUCK_WITHIN = name_set("code kbd pre samp tt")  # Their text comes with its marks.
_ITEM_NUMBER = re.compile(r"-?\w+[.)]")
_NEEDS_ENCODING = re.compile(r"[ ()]")
_LONGEST_URL = 2000
_UNUSABLE_SCHEMES = ("about:", "blob:", "data:", "javascript:")


@dataclass(slots=True)
class Rendering:
    markdown: str
    prose: int
    """How many of its characters are text outside links."""
    left_out: list[Element]


def render(
    root: Element, view: View, *, without: Set[Element] = frozenset(), with_navigation: bool = False
) -> Rendering:
    converter = _Converter(view, without, with_navigation)
    converter.walk(root)
    lines = converter.out.finish()
    if converter.was_cut:
        lines += ["", CUT_NOTICE]
    return Rendering("\n".join(lines), converter.prose, converter.left_out)


class _Converter(Walker):
    """A handler writes an element's opening, arranges its ending, and says whether to go in."""

    def __init__(self, view: View, without: Set[Element], with_navigation: bool) -> None:
        super().__init__(view)
        self.out = self._page_writer = Writer()  # While in a table's cell, `out` is the cell's.
        self.prose = 0
        self.was_cut = False
        self.left_out: list[Element] = []
        self._without = without
        self._with_navigation = with_navigation
        self._grid: Grid | None = None
        self._wants_footer = 0
        self._keeps_line_breaks = 0

    def enter(self, element: Element, look: Look) -> bool:
        if self._page_writer.size + (self._grid.size if self._grid else 0) > MAX_CHARS:
            self.was_cut = True
            self.stop()
            return False
        if element in self._without:
            self.left_out.append(element)
            return False
        kind = kind_of(element)
        handler = _HANDLERS.get(kind)
        if look.is_struck and kind not in _STRUCK_WITHIN and self.out.open_mark(STRIKE, STRIKE):
            self.on_exit(self.out.close_mark)
        return self._box(element, look) if handler is None else handler(self, element, look)

    def text(self, data: str, look: Look, node: Text | None) -> None:
        out = self.out
        if out.link is None:
            self.prose += len(data.strip())
        data = as_shown(data)
        if look.keeps_line_breaks or self._keeps_line_breaks:
            self._lines(data)
        else:
            out.text(data)

    def _lines(self, text: str) -> None:
        *lines, last = text.split("\n")
        for line in lines:
            self.out.text(line)
            self.out.line_break()
        self.out.text(last)

    def _box(self, element: Element, look: Look) -> bool:
        if look.is_block:
            self.out.separate()
            self.on_exit(self.out.separate)
        elif look.is_inline_block and _stands_apart(element):
            self.out.space()
        return True

    def _paragraph(self, element: Element, look: Look) -> bool:
        if not look.is_block:
            return self._spaced(element, look)
        self.out.end_paragraph()
        self.on_exit(self.out.end_paragraph)
        return True

    def _spaced(self, element: Element, look: Look) -> bool:
        self.out.space()
        self.on_exit(self.out.space)
        return self._box(element, look)

    def _navigation(self, element: Element, look: Look) -> bool:
        if self._with_navigation:
            return self._paragraph(element, look)
        self.left_out.append(element)
        return False

    def _footer(self, element: Element, look: Look) -> bool:
        return self._box(element, look) if self._wants_footer else self._navigation(element, look)

    def _attributed(self, element: Element, look: Look) -> bool:
        """An article, figure, quotation or dialog, whose footer is its source or its buttons."""

        def leave() -> None:
            self._wants_footer -= 1

        self._wants_footer += 1
        self.on_exit(leave)
        return self._paragraph(element, look)

    def _quotation(self, element: Element, look: Look) -> bool:
        self._attributed(element, look)
        self.out.open_container("> ", "> ")
        self.on_exit(self.out.close_container)
        return True

    def _heading(self, element: Element, look: Look) -> bool:
        if self.out.heading_level or self.out is not self._page_writer:
            return self._spaced(element, look)
        level = element.attributes.get("aria-level", "")
        self.out.start_heading(int(level if f"h{level}" in HEADINGS else kind_of(element)[1]))
        self.on_exit(self.out.end_heading)
        return True

    def _break(self, element: Element, look: Look) -> bool:
        self.out.line_break()
        return False

    def _list(self, element: Element, look: Look) -> bool:
        if not self.out.is_nested:
            return self._paragraph(element, look)
        self.on_exit(self.out.end_paragraph)
        return True

    def _item(self, element: Element, look: Look) -> bool:
        sign = self.view.marker(element)
        marker = f"{sign} " if _ITEM_NUMBER.fullmatch(sign) else "- "
        self.out.open_container(marker, " " * len(marker))
        if sign and marker == "- ":
            self.out.text(f"{sign} ")
        self.on_exit(self.out.close_item)
        return True

    def _definition(self, element: Element, look: Look) -> bool:
        self.out.open_container(": ", "  ")
        self.on_exit(self.out.close_container)
        return True

    def _table(self, element: Element, look: Look) -> bool:
        if self._grid is not None or not holds_data(element):
            return self._box(element, look)
        grid = self._grid = Grid()

        def write() -> None:
            self._grid = None
            self.out.block(grid.lines())

        self.out.end_paragraph()
        self.on_exit(write)
        return True

    def _row(self, element: Element, look: Look) -> bool:
        if self._grid is None or self.out is not self._page_writer:
            return self._box(element, look)
        self._grid.start_row()
        self.on_exit(self._grid.end_row)
        return True

    def _cell(self, element: Element, look: Look) -> bool:
        grid = self._grid
        if grid is None or self.out is not self._page_writer:
            self.out.space()
            return True

        def add() -> None:
            grid.add_cell(element, self.out.finish())
            self.out = self._page_writer

        self.out = Writer(is_cell=True)
        self.on_exit(add)
        if look.is_struck:
            self.out.open_mark(STRIKE, STRIKE)
        return True

    def _preformatted(self, element: Element, look: Look) -> bool:
        def leave() -> None:
            self._keeps_line_breaks -= 1

        if self.out.heading_level:
            return self._inline_code(element, look)
        if code.is_list_of_links(element):
            self._keeps_line_breaks += 1
            self.on_exit(leave)
            return self._paragraph(element, look)
        if text := code.code_text(element, self.view).rstrip().lstrip("\n"):
            fence = backticks_around(text, 3)
            self.out.block([fence + code.language_of(element), *text.split("\n"), fence])
            self.prose += len(text)
        return False

    def _code(self, element: Element, look: Look) -> bool:
        if look.is_block and look.keeps_line_breaks:
            return self._preformatted(element, look)
        return self._inline_code(element, look)

    def _inline_code(self, element: Element, look: Look) -> bool:
        self._box(element, look)
        first = element.first_child
        if first is element.last_child and isinstance(first, Element) and first.tag == "a":
            return True
        shown = code.code_text(element, self.view)
        if shown[:1].isspace():
            self.out.space()
        if text := collapse(shown):
            ticks = backticks_around(text, 1)
            self.out.markup(f"`{text}`" if ticks == "`" else f"{ticks} {text} {ticks}")
        if shown[-1:].isspace():
            self.out.space()
        return False

    def _emphasis(self, element: Element, look: Look) -> bool:
        self._box(element, look)
        sign = _EMPHASIS[element.local_name]
        if not self.out.heading_level and self.out.open_mark(sign, sign):
            self.on_exit(self.out.close_mark)
        return True

    def _ruby_text(self, element: Element, look: Look) -> bool:
        if self.out.open_mark("(", ")"):
            self.on_exit(self.out.close_mark)
        return True

    def _link(self, element: Element, look: Look) -> bool:
        href = element.attributes.get("href", "#").strip()
        self._box(element, look)
        if href.startswith("#") and not href.startswith(("#/", "#!")):
            first = element.first_child
            is_sign = isinstance(first, Text) and first.data.strip() in _PERMALINK_SIGNS
            return not (is_sign and first is element.last_child)
        out, url = self.out, _destination(element, href)
        if isinstance(element.previous, Element) and element.previous.tag == "a":
            out.space()
        if url is None or (mark := out.open_mark("[", f"]({url})")) is None:
            return True

        def close() -> None:
            if not mark.was_written and look.is_visible:
                out.text(_label(element))
            out.close_mark()

        self.on_exit(close)
        return True

    def _image(self, element: Element, look: Look) -> bool:
        description = collapse(element.attributes.get("alt", _label(element)))
        # A tick or a cross may be all that a table's cell has to say.
        is_datum = (
            self._grid is not None and element.tag == "img" and "alt" not in element.attributes
        )
        if (description or is_datum) and look.is_visible:
            self._box(element, look)
            if self.out.link:
                self.out.text(f" {description} ")
            else:
                source = element.attributes.get("src")
                url = (source and _destination(element, source)) or ""
                self.out.markup(f"![{escape_brackets(description)}]({url})")
        return element.tag != "img"

    def _formula(self, element: Element, look: Look) -> bool:
        if source := collapse(element.attributes.get("alttext", "")):
            self.out.text(f"${source}$" if look.is_visible else "")
        return not source

    def _field(self, element: Element, look: Look) -> bool:
        if look.is_visible and (shown := fields.tick_box(element) or fields.shown_value(element)):
            self._lines(f" {shown} ")
        return False

    def _frame(self, element: Element, look: Look) -> bool:
        if self.view.frame_document(element) is not None:
            return self._paragraph(element, look._replace(is_block=True))
        source = element.attributes.get("src")
        if source and look.is_visible and (url := _destination(element, source)):
            self.out.block([f"[{escape_brackets(_label(element)) or 'Frame'}]({url})"])
        return False


_HANDLERS: dict[str, Callable[[_Converter, Element, Look], bool]] = {
    **dict.fromkeys(HEADINGS, _Converter._heading),
    **dict.fromkeys(_EMPHASIS, _Converter._emphasis),
    **dict.fromkeys(fields.FIELDS, _Converter._field),
    **dict.fromkeys(("details", "dl", "hr", "p", "section"), _Converter._paragraph),
    **dict.fromkeys(("button", "text"), _Converter._spaced),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), _Converter._code),
    **dict.fromkeys(("article", "dialog", "figure"), _Converter._attributed),
    **dict.fromkeys(("dir", "menu", "ol", "ul"), _Converter._list),
    **dict.fromkeys(("frame", "iframe"), _Converter._frame),
    **dict.fromkeys(("img", "svg"), _Converter._image),
    **dict.fromkeys(("listing", "plaintext", "pre", "xmp"), _Converter._preformatted),
    **dict.fromkeys(("td", "th"), _Converter._cell),
    "a": _Converter._link,
    "blockquote": _Converter._quotation,
    "br": _Converter._break,
    "dd": _Converter._definition,
    "footer": _Converter._footer,
    "li": _Converter._item,
    "math": _Converter._formula,
    "nav": _Converter._navigation,
    "rt": _Converter._ruby_text,
    "table": _Converter._table,
    "tr": _Converter._row,
}


def _label(element: Element) -> str:
    return collapse(element.attributes.get("aria-label") or element.attributes.get("title", ""))


def _destination(element: Element, reference: str) -> str | None:
    """The absolute URL, if an agent can do anything with it."""
    url = resolve_url(element.document, reference) if len(reference) <= _LONGEST_URL else None
    if url is None or len(url) > _LONGEST_URL or url.startswith(_UNUSABLE_SCHEMES):
        return None
    if _has_simple_parentheses(url) and " " not in url:
        return url
    return _NEEDS_ENCODING.sub(lambda found: f"%{ord(found[0]):02X}", url)


def _has_simple_parentheses(url: str) -> bool:
    return url.count("(") == url.count(")") <= 1 and url.find("(") <= url.find(")")


def _stands_apart(box: Element) -> bool:
    """After a number too, which a badge's count would otherwise lengthen."""
    before = box.previous
    return isinstance(before, Element) or (isinstance(before, Text) and before.data[-1:].isdigit())
