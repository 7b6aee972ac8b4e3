"""Which declaration wins: https://drafts.csswg.org/css-cascade-5/#cascading"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import Protocol

from browser_core.css.syntax.caching import TextCache
from browser_core.css.syntax.scanner import scan_declarations
from browser_core.css.values.properties import INHERITED_MASK, LONGHANDS, Longhand
from browser_core.css.values.specified import MASKS, expand, longhands_of, property_name
from browser_core.css.values.variables import has_references, is_well_formed, substitute

USER_AGENT = "user-agent"


class Declarations:
    """Those of one importance in a block. A value is parsed only when it might win."""

    __slots__ = ("entries", "inherited_part", "is_important", "mask", "reads_parent", "variables")

    def __init__(self, declarations: Iterable[tuple[str, str]], is_important: bool = False) -> None:
        self.is_important = is_important
        self.variables: dict[str, str] = {}
        self.mask = 0
        self.reads_parent = False
        """Whether a property that is not inherited may say `inherit`."""
        entries = []
        for name, text in declarations:
            if name.startswith("--"):
                self.variables[name] = text
                continue
            mask = MASKS[name]
            entries.append((mask, name, text))
            self.mask |= mask
            if "inherit" in text.lower() and mask & ~INHERITED_MASK:
                self.reads_parent = True
        self.entries = tuple(reversed(entries))
        inherited = [entry[1:] for entry in entries if entry[0] & INHERITED_MASK]
        self.inherited_part: Hashable = (*inherited, *self.variables.items())
        """Equal for blocks that differ only in properties that are not inherited."""


class Block:
    __slots__ = ("important", "normal")

    def __init__(self, text: str) -> None:
        found: tuple[list[tuple[str, str]], ...] = ([], [])
        for written, value, important in scan_declarations(text):
            if name := property_name(written):
                found[important].append((name, value))
        self.normal = Declarations(found[0]) if found[0] else None
        self.important = Declarations(found[1], is_important=True) if found[1] else None


parse_block = TextCache(Block, characters=80_000).get

Level = tuple[Declarations, Hashable]
"""With the origin and layer that they come from."""


class Subject(Protocol):
    """The style being computed."""

    def variable(self, name: str) -> str | None: ...
    def flow(self) -> int: ...


class Cascade:
    """The declarations that apply to an element, from the strongest to the weakest."""

    __slots__ = ("inherited", "levels", "mask", "quirks", "reads_parent", "variables")

    def __init__(self, levels: tuple[Level, ...], quirks: bool) -> None:
        self.levels = levels
        self.quirks = quirks
        self.mask = 0
        self.reads_parent = False
        self.variables = [each.variables for each, _ in levels if each.variables]
        self.inherited: Cascade | None = None
        """One that stands for all that declare the same inherited properties, if it has any."""
        for declarations, _ in levels:
            self.mask |= declarations.mask
            self.reads_parent |= declarations.reads_parent

    def variable(self, name: str) -> str | None:
        for variables in self.variables:
            text = variables.get(name)
            if text is not None and is_well_formed(text):
                return text
        return None

    def value(self, longhand: Longhand, subject: Subject) -> str:
        """Its canonical text, or initial, inherit or unset."""
        bit = longhand.mask
        reverted: Callable[[Hashable], bool] | None = None
        for declarations, layer in self.levels:
            if not declarations.mask & bit or (reverted and reverted(layer)):
                continue
            for mask, name, text in declarations.entries:
                value = self._declared(longhand.name, name, text, subject) if mask & bit else None
                if value is None:
                    continue
                if not value.startswith("revert") or value not in ("revert", "revert-layer"):
                    return value
                if layer == USER_AGENT:
                    return "unset"
                reverted = _reverter(value, layer)
                break
        return "unset"

    def _declared(self, wanted: str, name: str, text: str, subject: Subject) -> str | None:
        """What one declaration gives to a physical longhand, if anything."""
        names = longhands_of(name)
        if wanted not in names:
            flow = subject.flow()
            logical = [each for each in names if LONGHANDS[each].physical[flow:][:1] == (wanted,)]
            if not logical:
                return None
            wanted = logical[0]
        if not has_references(text):
            values = expand(name, text, self.quirks)
            return values[wanted] if values else None
        if not is_well_formed(text):
            return None
        values = expand(name, substitute(text, subject.variable) or "")
        return values[wanted] if values else "unset"


def _reverter(keyword: str, reverting: Hashable) -> Callable[[Hashable], bool]:
    if keyword == "revert":
        return lambda layer: layer != USER_AGENT
    return lambda layer: layer == reverting
