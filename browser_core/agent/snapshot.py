"""Snapshots: a page's controls, or its whole structure, and what differs from the last time."""

import re
import zlib
from collections import Counter
from dataclasses import dataclass

from browser_core import work
from browser_core.agent.clickables import neighbours
from browser_core.agent.entries import TEXT, Entry
from browser_core.agent.lines import Lines, without_repeats
from browser_core.agent.live_outline import fresh_outline
from browser_core.agent.outline import Outline, outline, weight
from browser_core.aria import roles
from browser_core.aria.names import LONGEST_NAME
from browser_core.css.shown_text import marker
from browser_core.dom.nodes import Document, Element
from browser_core.page.page import Page

_REF = re.compile(r" \[ref=(e\d+)\]")
_SHOWN_WITH_TEXT = roles.CELLS | {"definition", "listitem", "term"}
_SHOWN_EMPTY = ("meter", "progressbar", "separator")
_ROW_GROUPS = ("tbody", "tfoot", "thead")
_WRAPPERS = (roles.GENERIC, "paragraph")
_MARKED_BY_THEIR_START = (("section", "heading"), ("dl", "term"))
_MOST_WRAPPERS = 6
_MOST_IN_A_NAME = 40
_DEEPEST_INDENT = 32
_REMEMBERED_VIEWS = 3
_WORK_PER_LINE = 15


@dataclass(frozen=True, slots=True)
class View:
    interactive: bool = True
    compact: bool = False
    depth: int | None = None
    urls: bool = False
    visual: bool = False


def snapshot(page: Page, view: View, root: Element | None = None) -> list[str]:
    found = outline(page, root) if root else fresh_outline(page)
    work.charge(len(found.entries) * _WORK_PER_LINE)
    entries = without_repeats(found.entries)
    if view.depth is not None:
        # Levels count from the body, which stands for the page.
        deepest = view.depth + (root is None and found.modal is None)
        entries = [entry for entry in entries if entry.depth <= deepest]
    lines = Lines(page, found.entries, urls=view.urls, boxes=view.visual)
    lines.tell_apart([entry for entry in entries if entry.usable])
    if view.interactive:
        return _controls(found, entries, lines)
    return _structure(found, entries, lines, view)


def _controls(found: Outline, entries: list[Entry], lines: Lines) -> list[str]:
    written = []
    for entry in entries:
        if entry.element is found.modal and entry.role != TEXT:
            written.append(f"{lines.line(entry)} [modal]")
        elif entry.usable:
            written.append(lines.line(entry))
            if entry.element.tag == "select":
                written += [f"  {line}" for line in lines.option_lines(entry)]
    return written


def _structure(found: Outline, entries: list[Entry], lines: Lines, view: View) -> list[str]:
    everything = found.entries
    is_plain = not view.visual and view.depth is None
    written = []
    indents: dict[Entry | None, int] = {None: 0}
    said: set[Entry | None] = set()  # Those whose line already holds all the text inside them.
    for entry in entries:
        indent = indents[entry.parent]
        margin = "  " * min(indent, _DEEPEST_INDENT)
        if entry.role == TEXT:
            if entry.parent not in said and not _is_label(entry, lines):
                written.append(margin + lines.line(entry))
            continue
        indents[entry] = indent
        inside = everything[entry.index + 1 : min(entry.end, entry.index + _MOST_IN_A_NAME)]
        if entry.parent in said:
            said.add(entry)
            if not entry.usable:
                continue
        number = marker(entry.element) if entry.role == "listitem" else ""
        if not (entry.usable or number) and _says_nothing(entry, inside, lines, view):
            continue
        text = ""
        if entry.role in _SHOWN_WITH_TEXT and (only := _only_text(entry, lines)):
            text = f"{number} {only}"
            said.add(entry)
        elif entry.role == "row" and is_plain and (text := _plain_row(entry, lines)):
            said.add(entry)
        elif number and not (entry.usable or lines.name(entry)):
            text = number
        elif _repeats_its_text(entry, inside, lines):
            said.add(entry)
        line = lines.line(entry, ref=entry.role in ("heading", "img"), text=text)
        if text and entry.role == "row" and _is_header(entry, lines):
            line += " [header]"
        modal = " [modal]" if entry.element is found.modal else ""
        written.append(margin + line + modal)
        indents[entry] = indent + 1
        if entry.element.tag == "select":
            written += [f"{margin}  {line}" for line in lines.option_lines(entry)]
    return written


def _says_nothing(entry: Entry, inside: list[Entry], lines: Lines, view: View) -> bool:
    """Whether the lines of what it holds would tell the same without it."""
    role, name = entry.role, lines.name(entry)
    if not inside:
        return not name and role not in roles.CELLS and role not in _SHOWN_EMPTY
    holds_one = inside[0].end == entry.end
    if role == roles.GENERIC:
        if view.compact or name:
            return view.compact or (holds_one and lines.name(inside[0]) == name)
        tag, is_everything = entry.element.tag, _is_everything(entry, lines)
        is_marked = (tag, inside[0].role) in _MARKED_BY_THEIR_START
        is_needless = holds_one or is_everything or is_marked or tag in _ROW_GROUPS
        return is_needless or not _is_one_of_several(entry.element)
    if name or not holds_one:
        return False
    return role == "paragraph" or (role == "listitem" and inside[0].usable)


def _is_everything(entry: Entry, lines: Lines) -> bool:
    """Whether all that is beside it is empty."""
    if entry.parent is None:
        return entry.size == len(lines.entries)
    return weight(entry) == weight(entry.parent) != (0, 0)


def _is_one_of_several(element: Element) -> bool:
    """Whether it is a row or a card, whose line shows where it ends and the next begins."""
    return any(
        each.tag == element.tag and each.attributes.get("class") == element.attributes.get("class")
        for each in neighbours(element)
    )


def _is_label(text: Entry, lines: Lines) -> bool:
    """Whether the control beside it has it for a name."""
    beside = lines.entries[max(0, text.index - 1) : text.index + 2]
    return any(
        each.usable and each.end == each.index + 1 and lines.name(each) == text.text
        for each in beside
    )


def _only_text(entry: Entry, lines: Lines) -> str:
    """What it holds, if that is one text in wrappers that say nothing."""
    *wrappers, last = lines.entries[entry.index : min(entry.end, entry.index + _MOST_WRAPPERS)]
    is_bare = all(
        each.end == last.end
        and (each is entry or each.role in _WRAPPERS)
        and not (each.usable or lines.name(each))
        for each in wrappers
    )
    return last.text if last.role == TEXT and is_bare else ""


def _is_header(row: Entry, lines: Lines) -> bool:
    return row.size > 1 and lines.entries[row.index + 1].role == "columnheader"


def _plain_row(row: Entry, lines: Lines) -> str:
    """Its cells in one line, if they are several and are only text."""
    texts, at = [], row.index + 1
    kind = "columnheader" if _is_header(row, lines) else "cell"
    while at < row.end:
        cell = lines.entries[at]
        text = _only_text(cell, lines)
        is_empty = cell.size == 1 and not (cell.usable or lines.name(cell))
        if cell.role != kind or "|" in text or not (text or is_empty):
            return ""
        texts.append(text)
        at = cell.end
    return " | ".join(texts) if len(texts) > 1 and not (row.usable or lines.name(row)) else ""


def _repeats_its_text(entry: Entry, inside: list[Entry], lines: Lines) -> bool:
    name = lines.name(entry)
    if not name or len(name) > LONGEST_NAME or entry.index + len(inside) + 1 < entry.end:
        return False
    return all(each.text in name for each in inside if each.role == TEXT)


class History:
    """A document's last snapshot in each of its latest views, compressed. It is an extra."""

    def __init__(self, document: Document) -> None:
        self._views: dict[str, bytes] = {}

    def exchange(self, view: str, lines: list[str]) -> list[str] | None:
        """Remembers `lines`, and gives what it had for this view."""
        last = self._views.pop(view, None)
        self._views[view] = zlib.compress("\n".join(lines).encode(errors="replace"), 1)
        if len(self._views) > _REMEMBERED_VIEWS:
            del self._views[next(iter(self._views))]
        return None if last is None else zlib.decompress(last).decode().splitlines()


def difference(old: list[str], new: list[str]) -> list[str]:
    old, new = [line.strip() for line in old], [line.strip() for line in new]
    gone, come = _missing(old, new), _missing(new, old)
    kept = {_ref_in(line) for line in gone} & {_ref_in(line) for line in come} - {None}
    sections = {
        "Changed:": [line for line in come if _ref_in(line) in kept],
        "Added:": [line for line in come if _ref_in(line) not in kept],
        "Removed:": [_REF.sub("", line) for line in gone if _ref_in(line) not in kept],
    }
    if not gone and not come:
        moved = [index for index, line in enumerate(new) if line != old[index]]
        sections["Reordered, now:"] = new[moved[0] : moved[-1] + 1] if moved else []
    return [line for title, lines in sections.items() if lines for line in (title, *lines)]


def _missing(lines: list[str], others: list[str]) -> list[str]:
    left = Counter(others)
    missing = []
    for line in lines:
        if left[line]:
            left[line] -= 1
        else:
            missing.append(line)
    return missing


def _ref_in(line: str) -> str | None:
    refs = [] if line.startswith("- text ") else _REF.findall(line)
    return refs[-1] if refs else None
