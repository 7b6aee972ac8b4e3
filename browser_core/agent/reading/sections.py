"""A Markdown document as sections cut at its headings, for `outline` and `filter`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from browser_core import work
from browser_core.agent.reading.folding import fold, one_line
from browser_core.agent.reading.long_texts import join_bounded

_ITEM_MARKERS = r"(?:(?:[-*+:]|\d{1,9}[.)]) )"
_HEADING = re.compile(rf"(?: *+{_ITEM_MARKERS}++| {{0,3}})(#{{1,6}})[ \t]++(.+)")
_FENCE = re.compile(rf"(?:[ \t>]|{_ITEM_MARKERS})*+(`{{3,}}+(?!.*`)|~{{3,}}+)(.*)")
_UNDERLINE = re.compile(r" {0,3}(?:(={2,}+)|-{2,}+)\s*+$")
_FRONT_MATTER_KEY = re.compile(r"\w[\w-]*+:")
_LINK = re.compile(r"!?\[((?:[^\[\]\\\n]|\\.){0,500}+)\]\((?:[^()\s]|\([^()\s]*+\)){0,2000}+\)")
_LONGEST_SECTION = 200_000
_SIGNS = re.compile(r"[*`\\]|~~|(?<!\d)\^")


@dataclass(slots=True)
class Section:
    """One that is very long comes in parts, of which only the first has a level and a heading."""

    level: int = 0
    heading: str = ""
    lines: list[str] = field(default_factory=list)
    size: int = 0

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip("\n")


def split_sections(lines: Iterable[str]) -> Iterator[Section]:
    section = Section()
    open_fence = ""
    for number, line in enumerate(lines):
        following = Section() if section.size > _LONGEST_SECTION else None
        if number == 1 and section.lines == ["---"] and _FRONT_MATTER_KEY.match(line):
            open_fence = "---"
        elif open_fence == "---":
            open_fence = "" if line == "---" else open_fence
        elif fence := _FENCE.match(line):
            if not open_fence:
                open_fence = fence[1]
            elif fence[1].startswith(open_fence) and not fence[2].strip():
                open_fence = ""
        elif open_fence:
            pass
        elif heading := _HEADING.match(line):
            following = Section(len(heading[1]), heading[2].rstrip())
        elif (underline := _UNDERLINE.match(line)) and _ends_with_lone_line(section.lines):
            title = section.lines.pop()
            following = Section(1 if underline[1] else 2, title.strip(), [title])
        if following:
            yield section
            section = following
        section.lines.append(line)
        section.size += len(line) + 1
    yield section


def _ends_with_lone_line(lines: list[str]) -> bool:
    return bool(lines) and lines[-1][:1].isalnum() and (len(lines) == 1 or not lines[-2].strip())


def without_links(markdown: str) -> str:
    return _LINK.sub(r"\1", markdown)


def _searchable(markdown: str) -> str:
    return fold(one_line(_SIGNS.sub("", markdown)))


def select(lines: Iterable[str], *, outline: bool, text: str | None) -> str:
    kept = _matching(split_sections(lines), _searchable(text or ""), in_bodies=not outline)
    if outline:
        headings = (f"{'#' * s.level} {without_links(s.heading)}" for s in kept if s.level)
        return join_bounded(headings, "\n")
    return join_bounded(filter(None, (section.text for section in kept)), "\n\n")


def _matching(sections: Iterable[Section], needle: str, *, in_bodies: bool) -> Iterator[Section]:
    """A match in a heading keeps its section and those under it; one in a body, that section."""

    def matches(part: str) -> bool:
        return needle in _searchable(part if "/" in needle else without_links(part))

    matched_level = 0
    for section in sections:
        work.charge(3 * len(section.lines) + section.size // 5)
        if 0 < section.level <= matched_level:
            matched_level = 0
        if not matched_level and section.level and matches(section.heading):
            matched_level = section.level
        if matched_level or (in_bodies and matches(section.text)):
            yield section
