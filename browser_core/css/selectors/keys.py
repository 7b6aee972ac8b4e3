"""Keys: what an element must have to match a selector, such as `.note`, `#top`, `[href` or `p`.

They are in lower case, so that they also serve in quirks mode.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable

from browser_core import work
from browser_core.css.selectors.model import AttributeTest, Compound, Selector
from browser_core.css.syntax.scanner import BRACKETED
from browser_core.css.syntax.tokens import NAME, unescape
from browser_core.dom.nodes import Element
from browser_core.dom.strings import split_tokens

ANY = "*"
ROOT = ":root"
RARE_STATES = ("focus", "focus-visible", "focus-within", "target")
"""So few elements are in these that rules are indexed by them."""

_PIECE = re.compile(
    rf"[ \t\n\r\f]*+,[ \t\n\r\f]*+|[ \t\n\r\f>+~]++|(?:[.#]|::?)?{NAME}++|{BRACKETED}|.", re.DOTALL
)
_ATTRIBUTE_NAME = re.compile(r"\[[-\w]++(?=[]=~^$*])")
_LONGEST_QUICK_LIST = 100_000
_FILTER_SIZE = 359


def filter_bits(keys: Iterable[str]) -> int:
    """A Bloom filter, with two bits for each key."""
    bits = 0
    for key in keys:
        first, second = divmod(hash(key) % _FILTER_SIZE**2, _FILTER_SIZE)
        bits |= 1 << first | 1 << second
    return bits


def element_keys(element: Element) -> set[str]:
    attributes = element.attributes
    keys = {ANY, element.local_name.lower()}
    for key in attributes:
        keys.add(attribute_key(key))
    for name in split_tokens(attributes.get("class", "").lower()):
        keys.add("." + name)
    if "id" in attributes:
        keys.add("#" + attributes["id"].lower())
    return keys


def attribute_key(key: str) -> str:
    return "[" + (key.partition(" ")[0].rpartition(":")[2] if " " in key else key).lower()


def quick_keys(selector_list: str) -> tuple[str, ...] | None:
    """A key for each selector, found without parsing. None if that cannot be done well."""
    if len(selector_list) > _LONGEST_QUICK_LIST:
        return None
    keys: dict[str, None] = {}
    key, vague = "", False
    for piece in _PIECE.findall(selector_list + ","):
        first = piece[0]
        if first in ", \t\n\r\f>+~":
            if "," in piece:
                if vague and not key:
                    return None
                keys[unescape(key).lower() or ANY] = None
            key, vague = "", False
        elif first in ".#":
            key = key if key.startswith(("#", first)) else piece
        elif first == ":":
            if piece.lower() in ("::slotted", "::part", ":host", ":host-context"):
                return None
            vague = True
        elif first == "[" and len(piece) > 1:
            name = _ATTRIBUTE_NAME.match(piece)
            key = key or (name[0] if name else "")
        elif first.isalpha() or first > "\x7f":
            key = piece
        elif first != "*" and (first != "(" or len(piece) == 1):
            return None
    return tuple(keys) or None


def compound_keys(compound: Compound) -> tuple[str, ...]:
    """An element that matches has one of these."""
    work.charge(1)
    if key := own_key(compound):
        return (key,)
    for test in compound.tests:
        if test.kind == "root" or (test.kind == "state" and test.name in RARE_STATES):
            return (ROOT if test.kind == "root" else f":{test.name}",)
        if test.kind == "is":
            keys = {key for each in test.selectors for key in compound_keys(each.compounds[0])}
            if ANY not in keys:
                return tuple(keys)
    return (ANY,)


def own_key(compound: Compound) -> str:
    if compound.ids:
        return "#" + compound.ids[0].lower()
    if compound.classes:
        return "." + compound.classes[0].lower()
    if compound.name:
        return compound.name.lower()
    for test in compound.tests:
        if isinstance(test, AttributeTest):
            return "[" + test.name.lower()
    return ""


def subject_keys(selector: Selector) -> tuple[str, ...]:
    if selector.parts:
        return ("[part",)
    return compound_keys((selector.slotted or selector).compounds[0])


def _required_keys(compound: Compound) -> list[str]:
    keys = [f".{name}" for name in compound.classes] + [f"#{name}" for name in compound.ids]
    keys += [compound.name] if compound.name else []
    for test in compound.tests:
        if isinstance(test, AttributeTest):
            keys.append(f"[{test.name}")
        elif test.kind == "is" and len(test.selectors) == 1:
            keys += _required_keys(test.selectors[0].compounds[0])
            break
    return [key.lower() for key in keys]


def ancestor_keys(selector: Selector) -> list[str]:
    """Keys that ancestors of a match must have."""
    compounds = selector.compounds
    keys = []
    for right, compound in itertools.pairwise(compounds):
        keys += _required_keys(compound) if right.combinator in " >" else []
    for test in compounds[0].tests:
        if test.kind == "is" and len(test.selectors) == 1:
            return keys + ancestor_keys(test.selectors[0])
    return keys


def may_match_host(compound: Compound) -> bool:
    work.charge(1)
    for test in compound.tests:
        if test.kind in ("host", "host-context"):
            return True
        for each in test.selectors if test.kind == "is" else ():
            if may_match_host(each.compounds[0]):
                return True
    return False


def outline(selector: Selector) -> Selector:
    """The selector with only its names, classes and ancestors, which all its matches match too.

    The selector itself if that is all it has.
    """
    if not any(c.ids or c.tests or c.combinator in ("+", "~") for c in selector.compounds):
        return selector
    compounds: list[Compound] = []
    is_sibling = False
    for compound in selector.compounds:
        if is_sibling:
            compounds[-1].combinator = compound.combinator
        elif compounds and compound.tests and not (compound.name or compound.classes):
            break  # It may stand for a shadow host, which has no features.
        else:
            names = compound.name, compound.lower_name, compound.namespace
            compounds.append(Compound(compound.combinator, *names, classes=compound.classes))
        is_sibling = compound.combinator in ("+", "~")
    return Selector(tuple(compounds))
