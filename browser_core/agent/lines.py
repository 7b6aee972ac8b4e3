"""Snapshot lines, such as `- checkbox "Newsletter" [ref=e3] [checked]`."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from browser_core.agent.clickables import gestures_of, listening_list
from browser_core.agent.entries import ITEMS, TEXT, Entry, Use
from browser_core.agent.refs import ref_for
from browser_core.agent.shapes import box_of
from browser_core.agent.wording import clip, collapse, quote, quote_exactly
from browser_core.aria import roles
from browser_core.aria.names import LONGEST_NAME, name_of, text_within
from browser_core.aria.states import is_concealed
from browser_core.css.shown_text import marker
from browser_core.dom.nodes import Element
from browser_core.html import forms
from browser_core.html.links import link_href
from browser_core.html.urls import resolve_url
from browser_core.html.user_action import flat_lineage
from browser_core.input.frames import focus_of
from browser_core.page.page import Page

_LONGEST_VALUE = 500
_CONTEXT_LENGTHS = (40, 120)
_CONTEXT_REACH = 12
_PLAIN_WORD = re.compile(r"[\w-]{1,40}")
_NAME_SOURCES = frozenset(("alt", "aria-label", "aria-labelledby", "title"))
_CAPTIONED = frozenset(("fieldset", "figure", "meter", "output", "progress", "table", ""))


class Lines:
    """Words the entries of one outline."""

    def __init__(
        self, page: Page, entries: Sequence[Entry], *, urls: bool = False, boxes: bool = False
    ) -> None:
        self._boxes = boxes
        self._page = page
        self.entries = entries
        self._urls = urls
        self._focus = focus_of(page)
        self._names: dict[Entry, str] = {}
        self._contexts: dict[Entry, str] = {}

    def name(self, entry: Entry) -> str:
        name = self._names.get(entry)
        if name is None:
            name = _name(entry)
            if name or entry.usable:
                self._names[entry] = name
        return name

    def numbered(self, text: Entry) -> str:
        """A text, after the number of the list item that it starts."""
        for distance, outer in enumerate(text.ancestors(), 1):
            if outer.index != text.index - distance:
                break
            if outer.role == "listitem":
                return f"{marker(outer.element)} {text.text}".lstrip()
        return text.text

    def tell_apart(self, controls: Sequence[Entry]) -> None:
        """Finds context for those of `controls` that share a name, or have none."""
        groups: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in controls:
            groups[entry.role, self.name(entry)].append(entry)
        for (role, name), group in groups.items():
            if role == "link" and name and len({destination(each) for each in group}) == 1:
                continue
            if len(group) > 1 or not name:
                self._contexts.update(zip(group, self._contexts_of(group), strict=True))

    def line(self, entry: Entry, *, ref: bool = False, text: str = "", brief: bool = False) -> str:
        """A control always has its ref. A brief line clips the name and the value sooner."""
        element, role = entry.element, entry.role
        if role == TEXT:
            return f"- text {quote(entry.text)}{self._box(element)}"
        line = f"- {role}"
        if name := self.name(entry):
            line += f" {quote(name, LONGEST_NAME // 2 if brief else LONGEST_NAME)}"
        if entry.usable or ref:
            line += f" [ref={ref_for(self._page, element)}]"
        if role == "heading" and not brief:
            line += f" [level={_heading_level(element)}]"
        listener = (entry.role in ITEMS and not entry.use and listening_list(entry)) or entry
        for state in (*entry.states, *(gestures_of(listener.element) if entry.usable else ())):
            line += f" [{state}]"
        if element is self._focus:
            line += " [focused]"
        if self._urls and (href := link_href(element)) is not None:
            line += f" {clip(resolve_url(element.document, href) or collapse(href), 2000)}"
        if entry.text and is_concealed(element):
            line += " [filled]"
        elif entry.text:
            limit = _LONGEST_VALUE // 4 if brief else _LONGEST_VALUE
            line += f" value={quote_exactly(entry.text, limit)}"
        if context := self._contexts.get(entry):
            line += f" ({context})"
        return line + (f" {quote(text)}" if text else "") + self._box(element)

    def _box(self, element: Element) -> str:
        return f" {box_of(self._page, element)}" if self._boxes else ""

    def option_lines(self, select: Entry) -> list[str]:
        """Those of a list box can be clicked, and so have refs."""
        lines = []
        for option in listed_options(select.element):
            line = f"- option {quote(forms.option_label(option), LONGEST_NAME)}"
            if select.role == "listbox":
                line += f" [ref={ref_for(self._page, option)}]"
            if forms.is_disabled(option):
                line += " [disabled]"
            lines.append(f"{line} [selected]" if forms.is_selected(option) else line)
        return lines

    def _contexts_of(self, group: list[Entry]) -> list[str]:
        shared = Counter(each for entry in group for each in flat_lineage(entry.element))

        def home_text(entry: Entry) -> str:
            """The widest element with one of the group and no other is its row, card or section."""
            own = [each for each in flat_lineage(entry.element) if shared[each] == 1]
            return _describe_home(own[-1], entry.element) if own and len(group) > 1 else ""

        texts = [
            _markup_hint(entry.element)
            if entry.is_link_in_prose() and destination(entry) is not entry
            else home_text(entry) or self._nearby(entry)
            for entry in group
        ]
        shared.clear()
        texts = _without_common_end(texts)
        short, long = ([clip(text, length) for text in texts] for length in _CONTEXT_LENGTHS)
        contexts = short if len(set(short)) == len(set(long)) else long
        if len(set(contexts)) == 1 and (len(group) > 1 or not contexts[0]):
            contexts = [_markup_hint(entry.element) for entry in group]
            if len(group) > 1 and len(set(contexts)) == 1:
                return [""] * len(group)
        # Quotes and brackets would read as a name or a state.
        return [text.replace('"', "'").replace("[", "(").replace("]", ")") for text in contexts]

    def _nearby(self, entry: Entry) -> str:
        """The text that starts its row, or is just before it, or for a box to tick, just after."""
        is_field = entry.role in roles.WIDGETS and entry.role not in roles.LABELLED_WIDGETS
        named = bool(self.name(entry))
        if is_field and (row := entry.row()) is not None:
            around = self.entries[row.index : min(entry.index, row.index + _CONTEXT_REACH)]
        elif entry.role in roles.CHECKABLE and not named:
            around = self.entries[entry.end : entry.end + 2]
        elif is_field or named:
            start = max(_own_block(entry), entry.index - _CONTEXT_REACH)
            around = self.entries[start : entry.index][::-1]
        else:
            return _markup_hint(entry.element)
        for other in around:
            if other.usable and (not named or other.parent is not entry.parent):
                break
            if other.role == TEXT and not ((owner := other.speaker()) and owner.usable):
                return other.text
        return ""


def _own_block(control: Entry) -> int:
    """Where the innermost entry starts that holds the control and something before it. Text from
    further out belongs to something else.
    """
    for depth, outer in enumerate(control.ancestors(), 1):
        if outer.index < control.index - depth:
            return outer.index
        if outer.role in ITEMS or outer.end > control.end:
            return control.index
    return 0


def without_repeats(entries: Sequence[Entry]) -> list[Entry]:
    """A hidden input stands at each of its labels, and is listed at the first."""
    first = {each.element: each for each in reversed(entries) if each.element.tag == "input"}
    return [each for each in entries if first.get(each.element, each) is each]


def control_line(page: Page, element: Element) -> str:
    """The snapshot line of any element, with its ref."""
    entry = Entry(element, roles.role_of(element), 0, 0, None)
    entry.use = Use.PANE if entry.role in roles.CONTAINERS else Use.CLICKABLE
    entry.make_usable()
    return Lines(page, [entry]).line(entry, brief=True)


def describe(page: Page, element: Element) -> str:
    """For a sentence about the element: `button "Save" [ref=e3]`, `div#cover "…" [ref=e4]`."""
    role = roles.role_of(element)
    text = name_of(element, role) or ("" if role in roles.WIDGETS else text_within(element, 60))
    kind = role if role in roles.WIDGETS and text else _tag_and_mark(element)
    return f"{kind}{f' {quote(text, 60)}' if text else ''} [ref={ref_for(page, element)}]"


def listed_options(select: Element) -> list[Element]:
    if select.tag != "select":
        return []
    return [option for option in forms.options(select) if "hidden" not in option.attributes]


def _name(entry: Entry) -> str:
    element, role = entry.element, entry.role
    if role == TEXT:
        return ""
    if not entry.usable and role not in ("heading", "tooltip"):
        # A cell's text follows it, and most other structure has no name to look for.
        if element.tag in _CAPTIONED or not _NAME_SOURCES.isdisjoint(element.attributes):
            return name_of(element, roles.GENERIC)
        return ""
    name = name_of(element, role)
    return text_within(element, LONGEST_NAME) if entry.named_by_text and not name else name


def destination(link: Entry) -> object:
    href = link_href(link.element)
    scripted = href is None or href in ("", "#") or href.startswith("javascript:")
    return link if scripted else href


def _heading_level(element: Element) -> int:
    level = roles.aria_attributes(element).get("aria-level", "").strip() or element.tag[1:]
    return int(level) if level.isascii() and level.isdigit() and len(level) < 3 else 2


def _without_common_end(texts: list[str]) -> list[str]:
    """Rows often end alike, with the names of their other controls."""
    texts = list(map(collapse, texts))
    while len(texts) > 1 and " " in texts[0]:
        ending = texts[0][texts[0].rindex(" ") :]
        if not all(text.endswith(ending) for text in texts):
            break
        texts = [text.removesuffix(ending) for text in texts]
    return texts


def _describe_home(home: Element, control: Element) -> str:
    if home is control:
        return ""
    label = collapse(home.attributes.get("aria-label", ""))
    limit = _CONTEXT_LENGTHS[-1]
    return (
        label
        or text_within(home, limit, without=control, controls=False)
        or text_within(home, limit, without=control)
    )


def _markup_hint(element: Element) -> str:
    if (href := link_href(element)) and href != "#":
        return clip(collapse(href), 60)
    if _PLAIN_WORD.fullmatch(name := element.attributes.get("name", "")):
        return f"name={name}"
    mark = _tag_and_mark(element)
    return "" if mark == element.local_name else mark


def _tag_and_mark(element: Element) -> str:
    """Like a selector: the tag, with the id or else the first classes."""
    tag = clip(element.local_name, 40)
    if _PLAIN_WORD.fullmatch(element_id := element.attributes.get("id", "")):
        return f"{tag}#{element_id}"
    classes = filter(_PLAIN_WORD.fullmatch, element.attributes.get("class", "").split()[:2])
    return ".".join([tag, *classes])
