"""The levels of a paragraph's content. https://drafts.csswg.org/css-writing-modes/#text-direction"""

import re
from collections.abc import Sequence

from browser_core.layout.bidi import levels_of
from browser_core.layout.boxes import Inline, Paragraph
from browser_core.layout.style import BoxStyle

_CONTROLS = {
    "embed": ("\u202a", "\u202b", "\u202c"),
    "isolate": ("\u2066", "\u2067", "\u2069"),
    "bidi-override": ("\u202d", "\u202e", "\u202c"),
    "isolate-override": ("\u2068\u202d", "\u2068\u202e", "\u202c\u2069"),
    "plaintext": ("\u2068", "\u2068", "\u2069"),
}
"""https://drafts.csswg.org/css-writing-modes/#bidi-control-codes-injection-table"""
_IGNORED = "\N{ZERO WIDTH SPACE}"
_STAND_INS = str.maketrans(dict.fromkeys("()[]o-", _IGNORED) | dict.fromkeys("Ia", "\ufffc"))
"""For the letters of `line_breaking` that are no text."""


def resolve_levels(
    paragraph: Paragraph, container: BoxStyle, texts: Sequence[tuple[int, str]], widths: list[float]
) -> bytes | None:
    """None if all runs with the paragraph. The edges of a box that runs against it swap widths."""
    base, text = container.is_rtl, _as_text(paragraph.classes, texts)
    head, controls = _controls_in(paragraph, container)
    parts, start = [head], 0
    for offset in sorted(controls):
        parts += text[start:offset], controls[offset]
        start = offset + 1
    parts.append(text[start:])
    found, levels, start = levels_of("".join(parts), base), bytearray(), len(head)
    for index, part in enumerate(parts[1:]):
        is_control = index % 2 == 1  # However long, it stands for one letter.
        levels += found[start : start + (1 if is_control else len(part))]
        start += len(part)
    for inline in reversed(paragraph.inlines):
        if inline.first is inline.last is paragraph and inline.end - inline.start > 1:
            _settle_edges(inline, base, levels, widths)
    return None if levels.count(base) == len(levels) else bytes(levels)


def _as_text(classes: str, texts: Sequence[tuple[int, str]]) -> str:
    parts: list[str] = []
    end = 0
    for start, text in (*texts, (len(classes), "")):
        parts += classes[end:start].translate(_STAND_INS), text
        end = start + len(text)
    return "".join(parts)


def _controls_in(paragraph: Paragraph, container: BoxStyle) -> tuple[str, dict[int, str]]:
    """Those that are open at its start, and those that stand at each offset."""
    head, controls = "", {}
    if container.source["unicode-bidi"] in ("bidi-override", "isolate-override", "plaintext"):
        head, closer = _controls(container)
        breaks = re.finditer("\n", paragraph.classes)
        controls = dict.fromkeys((each.start() for each in breaks), f"{closer}\n{head}")
    for inline in paragraph.inlines:
        opener, closer = _controls(inline.style)
        if inline.first is not paragraph:
            head += opener
        elif paragraph.classes[inline.start] in "([":
            controls[inline.start] = opener
        else:
            continue  # A `br` or a `wbr`.
        if inline.last is paragraph:
            controls[inline.end - 1] = closer
    return head, controls


def _controls(style: BoxStyle) -> tuple[str, str]:
    controls = _CONTROLS.get(style.source["unicode-bidi"], (_IGNORED,) * 3)
    return controls[style.is_rtl], controls[2]


def _settle_edges(inline: Inline, base: int, levels: bytearray, widths: list[float]) -> None:
    """An edge stays outside the content where it can, but must not split a run."""
    first, last = inline.start, inline.end - 1
    if inline.style.source["unicode-bidi"] in ("isolate", "isolate-override", "plaintext"):
        levels[last] = levels[first]
    elif content := levels[first + 1 : last]:
        before = levels[first - 1] if first else base
        after = levels[last + 1] if last + 1 < len(levels) else base
        levels[first] = max(min(content), min(content[0], before))
        levels[last] = max(min(content), min(content[-1], after))
    if levels[first] % 2 == levels[last] % 2 != base:
        widths[first], widths[last] = widths[last], widths[first]
