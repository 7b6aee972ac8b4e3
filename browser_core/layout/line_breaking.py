"""Where lines may break. https://drafts.csswg.org/css-text/#line-breaking

A paragraph's content is a string of these classes, so that searches run at the speed of `re`:

    a    a letter                           space  a collapsible space
    w    a letter, breakable if need be     _      the same, but no line breaks there
    W    the same, for min-content too      s      a preserved space, which may hang
    -    a line may break after it          ( )    the edges of an inline box
    I    a line may break on either side    [ ]    the same, where they take up room
    p    like -, but never starts a line    o      a float or an out-of-flow box
    q    like I, but never ends a line      \\n     a forced break
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence

from browser_core.layout.floats import EPSILON
from browser_core.layout.style import TextStyle

_BREAK = re.compile(
    r"[ s][ s_)\]]*+"  # After spaces.
    r"|[-Ip][)\]]*+(?![- s_p\n])"
    r"|[awW][)\]o]*+(?=[(\[]*+[Iq])"
)
_CONTENT = re.compile(r"[^()o _]")
_NOT_RIGID = re.compile(r"[^a_()\[\]\n]")
_EMERGENCY_LOOKAHEAD = 64
_BREAK_AFTER = "-?\u2010\u2013\u2014\u200b\xad"
_OPENING = "（「『【〈《〔［｛〖〘"
_CLOSING = "、。，．：；！？）」』】〉》〕］｝〗〙ー々・"
_WITHOUT_SPACES = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")
"""Thai, Lao, Burmese and Khmer. Their words need a dictionary, so lines break between letters."""


class _Classes(dict[int, str]):
    """A table for `str.translate`, filled as characters come up."""

    def __init__(self, letter: str, space: str, wraps: bool) -> None:
        super().__init__({ord(" "): space, ord("\t"): space, ord("\n"): "\n"})
        self.letter = letter
        self.wraps = wraps

    def __missing__(self, code: int) -> str:
        character, found = chr(code), self.letter
        if self.wraps:
            if character in _BREAK_AFTER:
                found = "-"
            elif character in _CLOSING:
                found = "p"
            elif character in _OPENING:
                found = "q"
            elif _WITHOUT_SPACES.match(character):
                found = "p" if unicodedata.category(character).startswith("M") else "I"
            elif unicodedata.east_asian_width(character) in "WF":
                found = "I"
        if len(self) < 1024:
            self[code] = found
        return found


_LETTERS = {"normal": "a", "break-word": "w", "anywhere": "W", "break-all": "I"}
_WRAPPING = {
    (breaking, space): _Classes(letter, space, True)
    for breaking, letter in _LETTERS.items()
    for space in " s"
}
_UNWRAPPED = {" ": _Classes("a", "_", False), "s": _Classes("a", "a", False)}


def class_table(style: TextStyle) -> dict[int, str]:
    space = " " if style.collapses_spaces else "s"
    if not style.wraps:
        return _UNWRAPPED[space]
    return _WRAPPING.get((style.breaking, space)) or _WRAPPING["normal", space]


def has_content(classes: str, start: int, end: int) -> bool:
    """A line without any is invisible."""
    return _CONTENT.search(classes, start, end) is not None


def is_rigid(classes: str) -> bool:
    """Whether its lines are the same at any width."""
    return _NOT_RIGID.search(classes) is None


def forced_end(classes: str, start: int) -> int:
    """Where the line from `start` ends if it never wraps."""
    end = classes.find("\n", start) + 1
    if not end:
        return len(classes)
    while classes.startswith(")", end):
        end += 1
    return end


def visible_end(classes: str, start: int, end: int, wrapped: bool) -> int:
    """Where the spaces that vanish or hang at the end of a line begin."""
    hanging = " _s" if wrapped else " _"
    visible = index = end
    while index > start:
        index -= 1
        if classes[index] in hanging:
            visible = index
        elif classes[index] not in "()o\n":
            break
    return visible


def line_end(classes: str, advances: Sequence[float], start: int, end: int, room: float) -> int:
    """The end of the longest line from `start` that fits, or else of the shortest."""
    edge = advances[start] + room + EPSILON
    if advances[end] <= edge:
        return end
    overflowing = max(bisect_right(advances, edge, start, end) - 1, start)
    if overflowing >= visible_end(classes, start, end, True):
        return end
    best = 0
    search_from = max(classes.rfind(" ", start, overflowing + 1), start)
    for found in _BREAK.finditer(
        classes, search_from, min(overflowing + _EMERGENCY_LOOKAHEAD, end)
    ):
        if (found.start() if classes[found.start()] in " s" else found.end()) > overflowing:
            break
        best = found.end()
    if not best and classes[overflowing] in "wW":
        best = max(overflowing, start + 1)
    elif not best:
        following = _BREAK.search(classes, overflowing, end) if overflowing == start else None
        following = following or _BREAK.search(classes, max(overflowing - 1, start), end)
        best = following.end() if following else end
    return best if has_content(classes, best, end) and classes[best] != "\n" else end


def content_widths(classes: str, advances: Sequence[float], indent: float) -> tuple[float, float]:
    narrowest = widest = 0.0
    start, origin = 0, -indent
    while start < len(classes):
        end = forced_end(classes, start)
        widest = max(widest, advances[visible_end(classes, start, end, False)] - origin)
        narrowest = max(narrowest, _widest_word(classes, advances, start, end, origin))
        start, origin = end, advances[end]
    return narrowest, max(narrowest, widest)


def _widest_word(
    classes: str, advances: Sequence[float], start: int, end: int, origin: float
) -> float:
    if classes.find("W", start, end) >= 0:
        classes = classes[start:end].replace("W", "I")
        advances, start, end = advances[start : end + 1], 0, end - start
    widest = 0.0
    for found in _BREAK.finditer(classes, start, end):
        first, start = found.span()
        width = advances[first if classes[first] in " s" else start] - origin
        if width > widest:
            widest = width
        origin = advances[start]
    return max(widest, advances[visible_end(classes, start, end, True)] - origin)
