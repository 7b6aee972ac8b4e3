"""What an action changed, found by comparing the page's outline before and after."""

import zlib
from collections import Counter
from collections.abc import Hashable

from browser_core.agent.digest import MORE, digest, is_worth_a_line
from browser_core.agent.entries import TEXT, Entry
from browser_core.agent.lines import Lines, control_line
from browser_core.agent.outline import Outline, outline
from browser_core.agent.wording import quote, size
from browser_core.aria import roles
from browser_core.dom.nodes import Document, Element
from browser_core.input.frames import focus_of
from browser_core.page.page import Page

_OVERLAYS = roles.DIALOGS | {"menu"}
_NAMED_GONE = 3
_MOST_CANDIDATES = 300
_REORDERED_ROOM = 400


class Scene:
    """The page at one moment. It holds what it saw, not what the nodes have since become."""

    def __init__(self, page: Page, found: Outline) -> None:
        self.entries = found.entries
        self.focus = focus_of(page)
        self.texts = [entry for entry in self.entries if entry.role == TEXT]
        self.controls = {
            entry.element: (entry, _signature(entry)) for entry in self.entries if entry.usable
        }
        self.overlays = {entry.element: entry for entry in self.entries if entry.role in _OVERLAYS}


class _Backdrop:
    """What lay under a dialog or a menu when it opened, and is no news when it closes."""

    def __init__(self, document: Document) -> None:
        self._checksums: set[int] = set()  # Checkpoints store them, so they are kept small.

    def remember(self, scene: Scene | None) -> None:
        entries = [each for each in scene.entries if each.usable] + scene.texts if scene else []
        self._checksums = set(map(_checksum, entries))

    def __contains__(self, entry: Entry) -> bool:
        return bool(self._checksums) and _checksum(entry) in self._checksums


def _checksum(entry: Entry) -> int:
    facts = (entry.element.id, _signature(entry)) if entry.usable else entry.text
    return zlib.crc32(ascii(facts).encode())


def changes(page: Page, before: Scene, target: Element | None, room: int) -> list[str]:
    """At most `room` characters. The focus is news unless it went to the action's `target`."""
    after = Scene(page, outline(page))
    appeared, changed = _news(page, before, after)
    lines = Lines(page, after.entries)
    gone = _gone(before, after)
    focus = after.focus
    refocused = focus is not None and focus is not before.focus and focus is not target
    tail = [f"Focus: {control_line(page, focus)[2:]}"] if focus and refocused else []
    room -= size([*gone, *tail, MORE])

    written: list[str] = []
    whole = True
    sections = [
        ("Changed:", changed, room // 3 if appeared else room),
        ("Appeared:", appeared, room),
    ]
    if not appeared and not gone:
        sections.append(("Reordered, now:", _reordered(before, after), _REORDERED_ROOM))
    for title, entries, share in sections:
        share = min(share, room - size(written)) - len(title) - 1
        more, all_of_them = digest(lines, entries[:_MOST_CANDIDATES], share)
        written += [title, *more] if more else []
        whole = whole and all_of_them and len(entries) <= _MOST_CANDIDATES
    if any("[focused]" in line for line in written):
        tail = []
    return [*written, *([] if whole else [MORE]), *gone, *tail]


def _signature(control: Entry) -> Hashable:
    attributes = control.element.attributes
    options = control.element.last_child if control.element.tag == "select" else None
    return (
        control.role,
        control.states,
        control.text,
        attributes.get("aria-label") or attributes.get("title") or attributes.get("value"),
        attributes.get("aria-activedescendant"),
        options and options.id,
    )


def _news(page: Page, before: Scene, after: Scene) -> tuple[list[Entry], list[Entry]]:
    """The entries that appeared, and the controls that changed."""
    backdrop = page.document.extra(_Backdrop)
    closed = bool(before.overlays.keys() - after.overlays.keys())
    if after.overlays and not before.overlays:
        backdrop.remember(before)

    appeared = {
        entry for element, entry in after.overlays.items() if element not in before.overlays
    }
    changed = set()
    for element, (entry, signature) in after.controls.items():
        if element not in before.controls:
            if not (closed and entry in backdrop):
                appeared.add(entry)
        elif before.controls[element][1] != signature:
            changed.add(entry)
    moved = Counter(entry.text for entry in _texts_only_in(before, after))
    for entry in _texts_only_in(after, before):
        owner = entry.speaker()
        if (closed and entry in backdrop) or owner in appeared:
            continue
        if owner is not None and owner.usable:
            changed.add(owner)
        elif moved[entry.text]:
            moved[entry.text] -= 1
        elif owner is not None or any(map(str.isalnum, entry.text)):
            appeared.add(owner or entry)
    if not after.overlays:
        backdrop.remember(None)
    labels = {entry for entry in appeared if not is_worth_a_line(entry)}
    if any(entry.usable for entry in appeared):
        appeared -= labels
    return _in_order(appeared), _in_order(changed)


def _in_order(entries: set[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: entry.index)


def _texts_only_in(scene: Scene, other: Scene) -> list[Entry]:
    others = {(entry.element, entry.text) for entry in other.texts}
    return [entry for entry in scene.texts if (entry.element, entry.text) not in others]


def _gone(before: Scene, after: Scene) -> list[str]:
    closed = [entry for element, entry in before.overlays.items() if element not in after.overlays]
    if closed:
        return [f"The {closed[0].role} closed."]
    if after.overlays.keys() - before.overlays.keys():
        return []  # What it covers is still there.
    controls = [
        entry for element, (entry, _) in before.controls.items() if element not in after.controls
    ]
    replacements = _texts_only_in(after, before)
    rewritten = {entry.element for entry in replacements}
    moved = {entry.text for entry in replacements}
    texts = [
        entry
        for entry in _texts_only_in(before, after)
        if entry.element not in rewritten
        and entry.text not in moved
        and not ((owner := entry.speaker()) and owner.usable)
    ]
    entries = _in_order({*controls, *texts})
    if not entries:
        return []
    if len(entries) <= _NAMED_GONE:
        return ["Gone: " + ", ".join(_remembered(before, entry) for entry in entries)]
    return [f"Gone: {_remembered(before, entries[0])} and {len(entries) - 1} more"]


def _remembered(scene: Scene, entry: Entry) -> str:
    """An entry that is gone has no accessible name any more."""
    inside = scene.entries[entry.index : entry.end]
    text = entry.element.attributes.get("aria-label") if entry.usable else None
    text = text or " ".join(each.text for each in inside if each.role == TEXT)
    return f"{entry.role} {quote(text, 40)}" if text else entry.role


def _reordered(before: Scene, after: Scene) -> list[Entry]:
    for old, new in zip(before.texts, after.texts, strict=False):
        if old.text != new.text:
            if Counter(e.text for e in before.texts) != Counter(e.text for e in after.texts):
                break
            following = after.entries[(new.speaker() or new).index :]
            return list(filter(is_worth_a_line, following[:_MOST_CANDIDATES]))
    return []
