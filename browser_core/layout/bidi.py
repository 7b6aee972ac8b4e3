"""Embedding levels, and the order that follows from them. https://www.unicode.org/reports/tr9/

Each isolate or embedding is resolved by itself, and stands in its parent as one character. The
rules are searches in a string of these types:

    L R A    strong, of which A is Arabic       + $ ,    the separators and terminators of numbers
    1 2      European and Arabic digits         m N      a mark, and a neutral
"""

import re
from array import array
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from unicodedata import bidirectional, category

from browser_core import work

MAY_RUN_BACKWARDS = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00010fff\U0001e800-\U0001efff]"
)

_TYPES = {"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2", "ES": "+", "ET": "$", "CS": ","}
_TYPES |= {"NSM": "m", "": "L"}
_ISOLATES = ("LRI", "RLI", "FSI")
_EMBEDDINGS = ("LRE", "RLE", "LRO", "RLO")
_OPENERS = frozenset((*_ISOLATES, *_EMBEDDINGS))
_IGNORED = frozenset(("BN", "PDF", *_EMBEDDINGS))
_DEEPEST_LEVEL = 125
_DEEPEST_BRACKETS = 63
_AS_STRONG = str.maketrans("12", "RR")
_MARKED = re.compile("([^m])m+")
"""W1: marks take the type of what they follow."""
_ENCLOSED = re.compile(r"(?<=([LR]))N++(?=\1)")
"""N1: neutrals take the direction of what is on both sides."""
_WEAK_RULES = [
    (re.compile(where), str.maketrans(old, new))
    for where, old, new in (
        ("A[^LR]*", "1A", "2R"),
        ("(?<=1)[+,](?=1)", "+,", "11"),
        ("(?<=2),(?=2)", ",", "2"),
        (r"(?<![$1])[$1]*1[$1]*", "$", "1"),
        ("[+$,]+", "+$,", "NNN"),
        ("L[^R]*", "1", "L"),
    )
]
"""W2 to W7: in what each finds, these types become those."""


class Run(NamedTuple):
    start: int
    end: int
    level: int


def levels_of(text: str, base: int) -> bytearray:
    """An odd level runs from right to left."""
    work.charge(4 * len(text))
    levels, ignored = bytearray([base]) * len(text), []
    stack = [_Sequence("", base)]
    for index, kind in enumerate(map(bidirectional, text)):
        top = stack[-1]
        if kind in _OPENERS and top.level + 2 <= _DEEPEST_LEVEL:
            is_rtl = _starts_backwards(text, index + 1) if kind == "FSI" else kind[0] == "R"
            top.add(index, "N" if kind in _ISOLATES else "LR"[is_rtl])
            stack.append(_Sequence(kind, top.level + 1 + (top.level % 2 == is_rtl)))
        elif kind == "PDI" and any(each.opener in _ISOLATES for each in stack):
            while stack.pop().resolve(text, levels).opener not in _ISOLATES:
                pass
            stack[-1].add(index, "N")
        elif kind in _IGNORED:
            ignored.append(index)
            if kind == "PDF" and top.opener in _EMBEDDINGS:
                stack.pop().resolve(text, levels)
        else:
            top.add(index, "LR"[top.level % 2] if kind == "B" else _TYPES.get(kind, "N"))
    for sequence in stack:
        sequence.resolve(text, levels)
    for index in ignored:
        levels[index] = levels[index - 1] if index else base
    for separator in re.finditer("[\t\n]", text):
        levels[separator.start()] = base
    return levels


def _starts_backwards(text: str, start: int) -> bool:
    """https://www.unicode.org/reports/tr9/#P2"""
    depth = 0
    for index in range(start, len(text)):
        work.charge(1)
        kind = bidirectional(text[index])
        depth += (kind in _ISOLATES) - (kind == "PDI")
        if depth < 0 or (not depth and kind in ("L", "R", "AL")):
            return kind in ("R", "AL")
    return False


class _Sequence:
    __slots__ = ("indices", "level", "opener", "types")

    def __init__(self, opener: str, level: int) -> None:
        self.opener = opener
        self.level = level
        self.indices = array("I")
        self.types: list[str] = []

    def add(self, index: int, kind: str) -> None:
        self.indices.append(index)
        self.types.append(self.opener[0] if self.opener.endswith("O") else kind)

    def resolve(self, text: str, levels: bytearray) -> "_Sequence":
        own = "LR"[self.level % 2]
        types = _MARKED.sub(lambda found: found[1] * len(found[0]), own + "".join(self.types))
        for where, table in _WEAK_RULES:
            types = _translated(types, where, table)
        strong = bytearray(types.translate(_AS_STRONG) + own, "ascii")
        for opening, closing in sorted(self._bracket_pairs(text, types)):
            _resolve_brackets(strong, opening, closing)
        resolved = _ENCLOSED.sub(lambda found: found[1] * len(found[0]), strong.decode())
        for place, index in enumerate(self.indices, 1):
            if types[place] in "12":
                levels[index] = self.level + 2 - self.level % 2
            else:
                levels[index] = self.level + (resolved[place] not in (own, "N"))
        return self

    def _bracket_pairs(self, text: str, types: str) -> Iterator[tuple[int, int]]:
        """https://www.unicode.org/reports/tr9/#BD16. A pair's codes are close together."""
        opened: list[tuple[int, int]] = []
        for neutral in re.finditer("N", types):
            character = text[self.indices[neutral.start() - 1]]
            if category(character) == "Ps":
                opened.append((neutral.start(), ord(character)))
                if len(opened) > _DEEPEST_BRACKETS:
                    return
            elif category(character) == "Pe":
                for depth in reversed(range(len(opened))):
                    if 0 < ord(character) - opened[depth][1] <= 2:
                        yield opened[depth][0], neutral.start()
                        del opened[depth:]
                        break


def _translated(types: str, where: re.Pattern[str], table: dict[int, int]) -> str:
    return where.sub(lambda found: found[0].translate(table), types)


def _resolve_brackets(strong: bytearray, opening: int, closing: int) -> None:
    """https://www.unicode.org/reports/tr9/#N0"""
    own = strong[0]
    opposite = ord("L") + ord("R") - own
    if strong.find(own, opening, closing) >= 0:
        strong[opening] = strong[closing] = own
    elif strong.find(opposite, opening, closing) >= 0:
        before = opening
        while strong[before] == ord("N"):
            before -= 1
        strong[opening] = strong[closing] = strong[before]


def runs_between(levels: bytes, start: int, end: int) -> list[Run]:
    runs, length = [], end - start
    for level, members in groupby(levels[start:end]):
        runs.append(Run(start, start := start + len(bytes(members)), level))
    work.charge(length // 8 + 5 * len(runs))
    return runs


def in_line_order(runs: list[Run], base: int) -> list[Run]:
    """From the side that the paragraph starts at. https://www.unicode.org/reports/tr9/#L2"""
    for level in range(max([base, *(run.level for run in runs)]), base, -1):
        work.charge(len(runs))
        runs = _reversed_from(level, runs)
    return runs


def _reversed_from(level: int, runs: list[Run]) -> list[Run]:
    ordered: list[Run] = []
    for is_deep, group in groupby(runs, lambda run: run.level >= level):
        ordered += [*group][:: -1 if is_deep else 1]
    return ordered
