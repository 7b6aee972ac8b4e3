"""Writes Markdown as a stream: whitespace, block prefixes and inline marks.

Nothing is written until text needs it, so an empty element leaves no trace. Page text is escaped
only where it would pass for structure; a model reads `a*b` and `snake_case` best as they are.
"""

import re
from dataclasses import dataclass

from browser_core.agent.reading.folding import one_line

LINE, PARAGRAPH = 1, 2

_MAX_INDENTED_LEVELS = 10
_BLOCK_SYNTAX = re.compile(r"(?:#{1,6}|[-+*:])(?: |$)|>|```|~~~|[-=_*]{2,}$|\d{1,9}(?=[.)](?: |$))")
_BACKTICKS = re.compile("`+")


@dataclass(slots=True)
class Mark:
    opener: str
    closer: str
    is_open: bool = False
    was_written: bool = False

    @property
    def is_link(self) -> bool:
        return self.opener == "["


@dataclass(slots=True)
class _Container:
    marker: str
    indent: str
    is_started: bool = False


def backticks_around(code: str, least: int) -> str:
    return "`" * max(least, max(map(len, _BACKTICKS.findall(code)), default=0) + 1)


def escape_brackets(text: str) -> str:
    return text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")


class Writer:
    def __init__(self, *, is_cell: bool = False) -> None:
        self._is_cell = is_cell
        self.lines: list[str] = []
        self.size = 0
        self.heading_level = 0
        self._line: list[str] = []
        self._containers: list[_Container] = []
        self._marks: list[Mark] = []
        self._gap = 0
        self._has_space = False

    @property
    def link(self) -> Mark | None:
        for mark in self._marks:
            if mark.is_link:
                return mark
        return None

    @property
    def is_nested(self) -> bool:
        return bool(self._containers)

    def text(self, data: str) -> None:
        words = one_line(data)
        if data[:1].isspace():
            self._has_space = True
        if words:
            if "[" in words or "]" in words:
                words = escape_brackets(words) if self.link else words.replace("](", "\\](")
            self._append(words)
            self._has_space = data[-1].isspace()

    def markup(self, markdown: str) -> None:
        self._append(markdown)
        self._has_space = False

    def space(self) -> None:
        self._has_space = True

    def separate(self, gap: int = LINE) -> None:
        """Ends the line, or the paragraph. A heading stays on one line."""
        if self.heading_level:
            self._has_space = True
            return
        if self._line:
            self._end_line()
        if not self._containers or self._containers[-1].is_started:
            self._gap = max(self._gap, gap)

    def end_paragraph(self) -> None:
        self.separate(PARAGRAPH)

    def line_break(self) -> None:
        """Two in a row make a paragraph."""
        self.separate(LINE if self._line else PARAGRAPH)

    def start_heading(self, level: int) -> None:
        self.end_paragraph()
        self.heading_level = level

    def end_heading(self) -> None:
        if self._line:
            self._end_line()
        self.heading_level = 0
        self.end_paragraph()

    def block(self, lines: list[str]) -> None:
        """Writes finished lines as a block of their own."""
        if self._line:
            self._end_line()
        self._gap = PARAGRAPH
        for line in lines:
            self._emit(line)
        self._gap = PARAGRAPH

    def open_container(self, marker: str, indent: str) -> None:
        """Starts a list item, a quotation or a definition."""
        self.separate()
        self._containers.append(_Container(marker, indent))

    def close_container(self) -> None:
        self.separate()
        self._containers.pop()

    def close_item(self) -> None:
        """Keeps a list tight, even if its items hold paragraphs."""
        was_written = self._line or self._containers[-1].is_started
        self.close_container()
        if was_written:
            self._gap = LINE

    def open_mark(self, opener: str, closer: str) -> Mark | None:
        """None if such a mark is open already."""
        for mark in self._marks:
            if mark.opener == opener:
                return None
        self._marks.append(Mark(opener, closer))
        return self._marks[-1]

    def close_mark(self) -> None:
        mark = self._marks.pop()
        if mark.is_open:
            self._line.append(mark.closer)

    def finish(self) -> list[str]:
        self.separate()
        return self.lines

    def _append(self, markdown: str) -> None:
        line = self._line
        if self._has_space and line:
            line.append(" ")
        for mark in self._marks:
            # A link around several blocks, such as a card, is given once.
            if not mark.is_open and not (mark.was_written and mark.is_link):
                if line and line[-1] is mark.closer and not mark.is_link:
                    line.pop()  # Goes on with the same emphasis: `**a****b**` is not Markdown.
                else:
                    line.append(mark.opener)
                mark.is_open = mark.was_written = True
                self.size += len(mark.closer)
        line.append(markdown)
        self.size += len(markdown)

    def _end_line(self) -> None:
        for mark in reversed(self._marks):
            if mark.is_open:
                self._line.append(mark.closer)
                mark.is_open = False
        line = "".join(self._line)
        self._line = []
        self.size -= len(line)
        if self.heading_level:
            line = f"{'#' * self.heading_level} {line}"
        elif not self._is_cell and (syntax := _BLOCK_SYNTAX.match(line)):
            at = syntax.end() if line[0].isdigit() else 0
            line = f"{line[:at]}\\{line[at:]}"
        self._emit(line)

    def _emit(self, line: str) -> None:
        containers = self._containers
        if len(containers) > _MAX_INDENTED_LEVELS:
            containers = [*containers[: _MAX_INDENTED_LEVELS - 1], containers[-1]]
        if self._gap == PARAGRAPH and self.lines:
            self.lines.append("".join([c.indent for c in containers if c.is_started]).rstrip())
        self._gap = 0
        if containers:
            prefix = "".join([c.indent if c.is_started else c.marker for c in containers])
            line = prefix + line if line else prefix.rstrip()
            for container in containers:
                container.is_started = True
        self.lines.append(line)
        self.size += len(line)
