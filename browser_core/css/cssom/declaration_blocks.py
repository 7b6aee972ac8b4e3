"""https://drafts.csswg.org/cssom/#css-declaration-blocks, read from text and written back to it."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from browser_core import work
from browser_core.css.syntax.caching import TextCache
from browser_core.css.syntax.scanner import scan_declarations
from browser_core.css.syntax.tokens import WHITESPACE, serialize_identifier, tokenize
from browser_core.css.values.grammar import CSS_WIDE_KEYWORDS, join, serialize_any
from browser_core.css.values.properties import LONGHANDS
from browser_core.css.values.shorthands import SHORTHANDS
from browser_core.css.values.specified import (
    expand,
    longhands_of,
    property_name,
    serialize_shorthand,
)
from browser_core.css.values.variables import has_references, is_well_formed
from browser_core.dom.strings import ascii_lower

Dialect = Literal["style", "quirks", "keyframe", "page", "font-face"]

_DESCRIPTORS = {
    "page": re.compile("size|page-orientation"),
    "font-face": re.compile(
        r"src|unicode-range|size-adjust|(ascent|descent|line-gap)-override"
        r"|font-(display|weight|style|stretch|variant)"
    ),
}
_FOR_PAGES = re.compile(
    r"(margin|padding|border|background|font|text|outline|counter|min|max|color|width|height|content"
    r"|direction|line|letter|word|white|quotes|visibility|vertical|-)(-.*)?"
)


class Declared(NamedTuple):
    value: str
    important: bool
    shorthand: str = ""
    """If set, `value` is this shorthand's, and cannot be taken apart until it is substituted."""


Declarations = dict[str, Declared]


def _shorthands_by_longhand() -> dict[str, list[str]]:
    """https://drafts.csswg.org/cssom/#concept-shorthands-preferred-order"""
    found: dict[str, list[str]] = {}
    for name in sorted(SHORTHANDS, key=lambda each: (-len(SHORTHANDS[each].longhands), each)):
        for longhand in SHORTHANDS[name].longhands if not name.startswith("page-") else ():
            found.setdefault(longhand, []).append(name)
    return found


_SHORTHANDS_OF = _shorthands_by_longhand()


def _name(written: str, dialect: Dialect) -> str | None:
    if _is_descriptor(ascii_lower(written), dialect):
        return ascii_lower(written)
    name = property_name(written)
    if name is None or (dialect == "page" and not _FOR_PAGES.fullmatch(name)):
        return None
    if dialect == "keyframe" and name.startswith("animation") and "timing" not in name:
        return None
    return name if dialect != "font-face" or name.startswith("font-") else None


def _is_descriptor(name: str, dialect: Dialect) -> bool:
    return dialect in _DESCRIPTORS and _DESCRIPTORS[dialect].fullmatch(name) is not None


def _declare(name: str, value: str, important: bool, dialect: Dialect) -> Declarations | None:
    if name.startswith("--") or _is_descriptor(name, dialect) or has_references(value):
        if not is_well_formed(value):
            return None
        value = _closed(value.strip(WHITESPACE))
        if name == "src":
            value = join([serialize_any(token) for token in tokenize(value)])
        if name not in SHORTHANDS or _is_descriptor(name, dialect):
            return {name: Declared(value, important)}
        return dict.fromkeys(longhands_of(name), Declared(value, important, name))
    values = expand(name, value, dialect == "quirks")
    if values is None:
        return None
    distinct = {text: Declared(text, important) for text in set(values.values())}
    return {each: distinct[text] for each, text in values.items()}


def _closed(value: str) -> str:
    """With any brackets that it leaves open closed, so that text can follow it."""
    if value.count("(") == value.count(")") and "{" not in value and "[" not in value:
        return value
    return "".join([token.text for token in tokenize(value, spaces=True)])


def _parse(key: tuple[Dialect, str]) -> Declarations:
    dialect, text = key
    block: Declarations = {}
    for written, value, important in sorted(scan_declarations(text), key=lambda each: each[2]):
        name = _name(written, dialect)
        if name and not (important and dialect in ("keyframe", "font-face")):
            for longhand, declared in (_declare(name, value, important, dialect) or {}).items():
                block.pop(longhand, None)
                block[longhand] = declared
    return block


_parsed = TextCache(_parse, characters=40_000)


def parse(text: str, dialect: Dialect) -> Declarations:
    """The result is shared, and must not be changed."""
    return _parsed.get((dialect, text))


def _members(block: Declarations, name: str, dialect: Dialect) -> Declarations | None:
    longhands = (name,) if _is_descriptor(name, dialect) else longhands_of(name)
    try:
        return {each: block[each] for each in longhands}
    except KeyError:
        return None


def _joint_value(name: str, members: Declarations) -> str:
    first = next(iter(members.values()))
    if name in members:
        return "" if first.shorthand else first.value
    distinct = set(members.values())
    if len(distinct) == 1 and (first.shorthand == name or first.value in CSS_WIDE_KEYWORDS):
        return first.value
    for each in distinct:
        if each.important != first.important or has_references(each.value):
            return ""
    return serialize_shorthand(name, {key: each.value for key, each in members.items()})


def get_value(text: str, written: str, dialect: Dialect) -> str:
    name = _name(written, dialect)
    members = name and _members(parse(text, dialect), name, dialect)
    return _joint_value(name, members) if name and members else ""


def is_important(text: str, written: str, dialect: Dialect) -> bool:
    name = _name(written, dialect)
    members = name and _members(parse(text, dialect), name, dialect)
    return bool(members and all(each.important for each in members.values()))


def set_value(text: str, written: str, value: str, important: bool, dialect: Dialect) -> str | None:
    """The block's new text, or None if it is unchanged. An empty value removes the property."""
    is_short = len(text) + len(written) + len(value) <= _LONGEST_REMEMBERED
    return (_set_short_value if is_short else _set_value)(text, written, value, important, dialect)


def _set_value(
    text: str, written: str, value: str, important: bool, dialect: Dialect
) -> str | None:
    name = _name(written, dialect)
    if name is None:
        return None
    old = parse(text, dialect)
    if not value:
        removed = {name, *longhands_of(name)}
        new = {key: each for key, each in old.items() if key not in removed}
    elif (declared := _declare(name, value, important, dialect)) is None:
        return None
    else:
        moved = {key for key in declared.keys() & old.keys() if _is_overridden(old, key)}
        new = {key: each for key, each in old.items() if key not in moved} | declared
    if new == old and list(new) == list(old):
        return None
    source = serialize(new, lossless=True)
    _parsed.put((dialect, source), new)
    return source


# Scripts give many elements the same styles, one property at a time.
_LONGEST_REMEMBERED = 600
_set_short_value = functools.lru_cache(128)(_set_value)


def _has_rival(names: Iterable[str], members: Iterable[str]) -> bool:
    """Whether a logical property in one is in the same group as a physical one in the other."""
    masks = [0, 0]
    for member in filter(None, map(LONGHANDS.get, members)):
        masks[bool(member.physical)] |= member.mask
    others = filter(None, map(LONGHANDS.get, names))
    return any(other.mask & masks[not other.physical] for other in others)


def _is_overridden(block: Declarations, name: str) -> bool:
    names = list(block)
    return _has_rival(names[names.index(name) + 1 :], [name])


def _is_interrupted(places: dict[str, int], members: Declarations) -> bool:
    own = [places[name] for name in members]
    if max(own) - min(own) < len(own):
        return False
    between = list(places)[min(own) : max(own)]
    return _has_rival([name for name in between if name not in members], members)


def serialize(block: Declarations, *, lossless: bool = False) -> str:
    """https://drafts.csswg.org/cssom/#serialize-a-css-declaration-block

    The standard's form loses a shorthand with `var()` once one of its longhands is replaced.
    """
    parts: list[str] = []
    done: set[str] = set()
    tried: set[str] = set()
    places = {name: index for index, name in enumerate(block)}
    work.charge(10 * len(block))
    for name, declared in block.items():
        if name in done:
            continue
        value = "" if declared.shorthand else declared.value
        for shorthand in _SHORTHANDS_OF.get(name, ()) if len(block) > 1 else ():
            members = None if shorthand in tried else _members(block, shorthand, "style")
            tried.add(shorthand)
            joint = _joint_value(shorthand, members) if members else ""
            if (
                members
                and joint
                and done.isdisjoint(members)
                and not _is_interrupted(places, members)
            ):
                name, value = shorthand, joint
                done.update(members)
                break
        text = f"{serialize_identifier(name)}: {value}"
        priority = " !important;" if declared.important else ";"
        if lossless and declared.shorthand and not value:
            done.update([key for key, each in block.items() if each == declared])
            parts.insert(0, f"{declared.shorthand}: {declared.value}{priority}")
        else:
            parts.append(text + priority)
    return " ".join(parts)
