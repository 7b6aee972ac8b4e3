"""A Markdown document as sections cut at its headings, for `outline` and `filter`."""

import re
from dataclasses import dataclass, field

from browser_core import work
from browser_core.agent.reading.folding import fold, one_line

_ITEM_MARKERS = r"(?:(?:[-*+:]|\d{1,9}[.)]) )"
_HEADING = re.compile(rf"(?: *+{_ITEM_MARKERS}++| {{0,3}})(#{{1,6}})[ \t]++(.+)")
_FENCE = re.compile(rf"(?:[ \t>]|{_ITEM_MARKERS})*+(`{{3,}}+(?!.*`)|~{{3,}}+)(.*)")
_UNDERLINE = re.compile(r" {0,3}(?:(={2,}+)|-{2,}+)\s*+$")
_FRONT_MATTER = re.compile(r"---\n\w[\w-]*+:.*?\n---$", re.DOTALL | re.MULTILINE)
_LINK = re.compile(r"!?\[((?:[^\[\]\\\n]|\\.){0,500}+)\]\((?:[^()\s]|\([^()\s]*+\)){0,2000}+\)")
_STEP, _OVERLAP = 200_000, 10_000
_SIGNS = re.compile(r"[*`\\]|~~")


@dataclass(slots=True)
class Section:
    level: int = 0  # That of what precedes the first heading.
    heading: str = ""
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip("\n")


def split_sections(markdown: str) -> list[Section]:
    lines = markdown.split("\n")
    work.charge(3 * len(lines))
    front_matter = _FRONT_MATTER.match(markdown)
    start = front_matter[0].count("\n") + 1 if front_matter else 0
    sections = [Section(lines=lines[:start])]
    open_fence = ""
    for line in lines[start:]:
        current = sections[-1].lines
        if fence := _FENCE.match(line):
            if not open_fence:
                open_fence = fence[1]
            elif fence[1].startswith(open_fence) and not fence[2].strip():
                open_fence = ""
        elif open_fence:
            pass
        elif heading := _HEADING.match(line):
            sections.append(Section(len(heading[1]), heading[2].rstrip()))
        elif (underline := _UNDERLINE.match(line)) and _ends_with_lone_line(current):
            title = current.pop()
            sections.append(Section(1 if underline[1] else 2, title.strip(), [title]))
        sections[-1].lines.append(line)
    return sections


def _ends_with_lone_line(lines: list[str]) -> bool:
    return bool(lines) and lines[-1][:1].isalnum() and (len(lines) == 1 or not lines[-2].strip())


def without_links(markdown: str) -> str:
    return _LINK.sub(r"\1", markdown)


def _searchable(markdown: str) -> str:
    return fold(one_line(_SIGNS.sub("", markdown)))


def select(markdown: str, *, outline: bool, text: str | None) -> str:
    """A match in a heading keeps its section and those under it; one in a body, that section."""
    needle = _searchable(text or "")
    work.charge(len(markdown) // 5)

    def matches(part: str) -> bool:
        # In overlapping stretches, since each is copied several times and a section may be a book.
        stretches = (part[at : at + _STEP + _OVERLAP] for at in range(0, len(part) + 1, _STEP))
        keeps_urls = "/" in needle
        return any(needle in _searchable(s if keeps_urls else without_links(s)) for s in stretches)

    kept: list[Section] = []
    matched_level = 0
    for section in split_sections(markdown):
        if section.level <= matched_level:
            matched_level = 0
        if not matched_level and section.level and matches(section.heading):
            matched_level = section.level
        if matched_level or (not outline and matches(section.text)):
            kept.append(section)
    if outline:
        return "\n".join(f"{'#' * part.level} {without_links(part.heading)}" for part in kept)
    return "\n\n".join(text for section in kept if (text := section.text))
