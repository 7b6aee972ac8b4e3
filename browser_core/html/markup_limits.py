"""Bounds markup before Lexbor sees it, since a parse cannot be interrupted.

Three things make a parse quadratic: deep nesting, a tag with very many attributes, and formatting
elements left open, which are made again in every later paragraph. Cheap counts pick out the markup
that may have them, and only that is scanned. The tree builder applies the exact limits afterwards.
"""

import re
from collections import Counter
from itertools import islice

from browser_core import work
from browser_core.html.microsyntaxes import name_set

MAX_DEPTH = 512
MAX_ATTRIBUTES = 1024

# A tag may search all the open elements, at a few nanoseconds each.
_HARMLESS_SEARCH_STEPS = 10**9
_HARMLESS_TAG_LENGTH = 8192
TAG_FLAGS = re.IGNORECASE | re.DOTALL | re.ASCII
_FORMATTING = name_set("b big code em font i nobr s small strike strong tt u")
_FORMATTING_TAG = re.compile(rf"<(/?(?:{'|'.join(sorted(_FORMATTING))}))[\s/>]", TAG_FLAGS)
_NODE_START = re.compile(r"<[a-z!?]|(?<=>)[^<>]++(?=<)", TAG_FLAGS)
"""A tag or a run of text. It counts a little too many, for which the cut leaves a margin."""
_ANY_TAG = re.compile("<")
ATTRIBUTE = r"""[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"?|'[^']*+'?|[^\s>]*+))?+"""
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea|title)[\s>].*?(?:</\1|\Z)"
    r"|<(?P<end>/)?(?P<name>[a-z][^\s/>]*+)"
    rf"(?:{ATTRIBUTE}){{0,{MAX_ATTRIBUTES}}}+(?P<excess>(?:{ATTRIBUTE})*+)[\s/]*+>?",
    TAG_FLAGS,
)
_NEVER_NESTING = name_set("""
    area base br col dd dt embed hr img input li link meta option p param source tbody td th tr
    track wbr
""")


def bound_markup(markup: str, max_nodes: int) -> tuple[str, bool]:
    """The markup to parse, and whether its end was cut off."""
    work.charge(10 + len(markup) // 50)
    length, tags = len(markup), markup.count("<")
    if 2 * tags > max_nodes:
        markup = _cut(_cut(markup, _NODE_START, max_nodes * 21 // 20), _ANY_TAG, 3 * max_nodes)
        tags = markup.count("<")
    is_cut = len(markup) < length
    starts = max(tags - markup.count("</"), 1)
    most_formatting = max(2 * max_nodes // starts, 2)
    is_repetitive = 2 * starts - tags > most_formatting and _unclosed(markup) > most_formatting
    if is_repetitive or starts * tags > _HARMLESS_SEARCH_STEPS or _may_have_long_tag(markup):
        work.charge(2 * tags)
        markup = _simplify(markup, most_formatting if is_repetitive else starts)
    return markup, is_cut


def _cut(markup: str, pattern: re.Pattern[str], most: int) -> str:
    excess = next(islice(pattern.finditer(markup), most, None), None)
    return markup if excess is None else markup[: excess.start()]


def _unclosed(markup: str) -> int:
    counts = Counter(map(str.lower, _FORMATTING_TAG.findall(markup)))
    return sum(max(counts[name] - counts[f"/{name}"], 0) for name in _FORMATTING)


def _may_have_long_tag(markup: str) -> bool:
    size = _HARMLESS_TAG_LENGTH
    return any(
        markup.find(bracket, start, start + size) < 0
        for start in range(0, len(markup) - size, size)
        for bracket in "<>"
    )


def _simplify(markup: str, most_formatting: int) -> str:
    """Drops excess attributes, and ends at once the elements that are too deep or too many."""
    open_names: list[str] = []
    nesting: Counter[str] = Counter()
    formatting: Counter[str] = Counter()

    def close_innermost() -> str:
        nesting[name := open_names.pop()] -= 1
        return name

    def rewrite(tag: re.Match[str]) -> str:
        name, text = (tag["name"] or "").lower(), tag[0]
        if tag["excess"]:
            text = markup[tag.start() : tag.start("excess")] + ">"
        if not name or name in _NEVER_NESTING:
            return text
        if tag["end"]:
            while nesting[name] and close_innermost() != name:
                pass
            if formatting[name]:
                formatting[name] -= 1
            return text
        if name in _FORMATTING:
            if formatting.total() >= most_formatting:
                return f"{text}</{name}>"
            formatting[name] += 1
        if len(open_names) > 2 * MAX_DEPTH:
            text = f"</{close_innermost()}>{text}"
        open_names.append(name)
        nesting[name] += 1
        return text

    return _TAG.sub(rewrite, markup)
