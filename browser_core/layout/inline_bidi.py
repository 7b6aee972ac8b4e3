"""The levels of a paragraph's content. https://drafts.csswg.org/css-writing-modes/#text-direction"""

from collections.abc import Sequence
from itertools import accumulate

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
_STAND_INS = {"I": "\ufffc", "a": "\ufffc", "\n": "\n"}


def resolve_levels(
    paragraph: Paragraph, container: BoxStyle, texts: Sequence[tuple[int, str]], widths: list[float]
) -> bytes | None:
    """None if all runs with the paragraph. The edges of a box that runs against it swap widths."""
    base = container.is_rtl
    cells = [_STAND_INS.get(letter, _IGNORED) for letter in paragraph.classes]
    for start, text in texts:
        cells[start : start + len(text)] = text
    head = ""
    if container.source["unicode-bidi"] in ("bidi-override", "isolate-override", "plaintext"):
        head, closer = _controls(container)
        cells = [f"{closer}\n{head}" if cell == "\n" else cell for cell in cells]
    whole = []
    for inline in paragraph.inlines:
        if inline.first is paragraph and paragraph.classes[inline.start] in "-\n":
            continue  # A `br` or a `wbr`.
        opener, closer = _controls(inline.style)
        if inline.first is paragraph:
            cells[inline.start] = opener
        else:
            head += opener
        if inline.last is paragraph:
            cells[inline.end - 1] = closer
            whole += [inline] if inline.first is paragraph else []
    found = levels_of(head + "".join(cells), base)
    starts = accumulate(map(len, cells[:-1]), initial=len(head))
    levels = bytearray(map(found.__getitem__, starts))
    for inline in reversed(whole):
        _settle_edges(inline, base, levels, widths)
    return None if levels.count(base) == len(levels) else bytes(levels)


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
