"""Computed styles. Each value is computed when it is first read."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from browser_core import work
from browser_core.css.cascade.conditions import Media, Size
from browser_core.css.cascade.precedence import Cascade
from browser_core.css.syntax.tokens import Invalid
from browser_core.css.values import calc, tracks, transforms  # noqa: F401 (they add computers)
from browser_core.css.values.colors import is_dark_scheme
from browser_core.css.values.computed import Multiplier
from browser_core.css.values.computing import COMPUTERS, absolute_text, tokens_of
from browser_core.css.values.properties import GRAMMAR, LONGHANDS, Longhand, flow_index
from browser_core.css.values.variables import has_references, substitute
from browser_core.net.profile import Profile

MAX_DEPTH = 500
"""Past this, a style inherits from its parent's parent: freeing a longer chain could overflow."""
MAX_VARIABLE_DEPTH = 200

EMPTY_CASCADE = Cascade((), quirks=False)
_SIZE_BASIS = "-internal-font-size"
FONT_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18}
FONT_SIZES |= {"x-large": 24, "xx-large": 32, "xxx-large": 48}
_MONOSPACE_SCALE = 13 / 16
# In ems, for Times, Arial and Courier.
_FONT_METRICS = {"ch": (0.5, 0.556, 0.6), "ex": (0.459, 0.528, 0.528), "cap": (0.655, 0.688, 0.659)}
_SIZE_UNIT = re.compile(r"(?:[sld]?v|(cq))(.+)")
_BLOCKIFIED = {
    "inline-flex": "flex",
    "inline-grid": "grid",
    "inline-table": "table",
    "inline list-item": "list-item",
    "-webkit-inline-box": "-webkit-box",
}
_BLOCK_LEVEL = frozenset(
    {"none", "contents", "block", "flow-root", "flow-root list-item", *_BLOCKIFIED.values()}
)
_APPEARANCE_MASK = LONGHANDS["appearance"].mask
_OVERLAY_MASK = LONGHANDS["overlay"].mask
_BLOCKIFYING = frozenset({"flex", "inline-flex", "grid", "inline-grid"})


@dataclass(slots=True)
class Registration:
    """https://drafts.css-houdini.org/css-properties-values-api/#registered-custom-properties"""

    syntax: str
    inherits: bool
    initial: str | None


class Environment:
    """What computed values depend on, outside the tree."""

    def __init__(self, measure_viewport: Callable[[], Size]) -> None:
        self.measure_viewport = measure_viewport
        self.known_viewport: Size | None = None
        """A frame's is measured by laying out its parent, so it is asked for only if needed."""
        self.paper: Size | None = None
        """While the document is printed, the page area, which stands in for the viewport."""
        self.profile = Profile()
        self.extras: dict[Any, Any] = {}
        """The document's, among which layout finds the fonts for a style."""
        self.registered: dict[str, Registration] = {}
        self.is_dark = False
        """Whether the page uses a dark colour scheme."""
        self.resolving: list[tuple[Inherited, str]] = []
        self.cyclic: set[tuple[Inherited, str]] = set()

    def media(self) -> Media:
        return Media(self.viewport, self.profile, "print" if self.paper else self.profile.medium)

    def viewport(self) -> Size:
        if self.known_viewport is None:
            self.known_viewport = self.paper or self.measure_viewport()
        return self.known_viewport


class _Values(dict[str, Any]):
    __slots__ = ("cascade", "depth", "parent")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    cascade: Cascade
    parent: Any

    def _link(self, parent: _Values | None) -> None:
        if parent is not None and parent.depth >= MAX_DEPTH:
            parent = parent.parent
        self.parent = parent
        self.depth: int = 0 if parent is None else parent.depth + 1

    def __bool__(self) -> bool:
        return True

    def parent_value(self, name: str) -> Any:
        """Computes it from the top down, as recursion through `__missing__` is native."""
        if self.parent is None:
            return INITIAL[name]
        unknown = []
        ancestor = self.parent
        while ancestor is not None and name not in ancestor:
            unknown.append(ancestor)
            ancestor = ancestor.parent
        for ancestor in reversed(unknown):
            ancestor.__missing__(name)
        return self.parent[name]


class Inherited(_Values):
    """The inherited properties. An element that declares none shares its parent's, which lets
    elements at different places share a `Style`, and stops most restyles at the element itself.
    """

    __slots__ = ("container", "environment", "root")

    def __init__(self, cascade: Cascade, parent: Inherited | None, environment: Environment):
        self._link(parent)
        self.cascade = cascade
        self.environment = environment
        self.root: Inherited | None = parent and (parent.root or (parent.parent and parent))
        """That of the root element, if this is not it. The root's parent holds initial values."""
        self.container: Size | None = parent.container if parent else None

    def __missing__(self, name: str) -> Any:
        if name == "font-size":
            size, follows_default = self[_SIZE_BASIS]
            scaled = follows_default and self["font-family"] == ("monospace",)
            value = size * _MONOSPACE_SCALE if scaled else size
        elif name == _SIZE_BASIS:
            value = self._font_size()
        else:
            longhand = LONGHANDS[name]
            text = self._cascaded(longhand)
            if text == "inherit" or (text == "currentcolor" and name == "color"):
                value = self.parent_value(name)
            elif name == "text-align" and text.endswith(("match-parent", "-internal-center")):
                value = self.parent_value(name)
                value = "center" if text.endswith("center") and value == "start" else value
            else:
                context = _LineContext(self) if name == "line-height" else self
                value = COMPUTERS[longhand.computer](text, context)
        self[name] = value
        return value

    def _cascaded(self, longhand: Longhand) -> str:
        declared = self.cascade.mask & longhand.mask
        text = self.cascade.value(longhand, self) if declared else "unset"
        if text == "unset" or text == "inherit":
            text = "inherit" if self.parent is not None else "initial"
        return longhand.initial if text == "initial" else text

    def _font_size(self) -> tuple[float, bool]:
        """And whether it derives from a keyword, so that plain `monospace` shrinks it."""
        text = self._cascaded(LONGHANDS["font-size"])
        if text in FONT_SIZES:
            return float(FONT_SIZES[text]), True
        size, follows_default = self.parent_value(_SIZE_BASIS)
        if text in ("inherit", "larger", "smaller"):
            return size * {"larger": 1.2, "smaller": 1 / 1.2}.get(text, 1), follows_default
        token = tokens_of(text)[0]
        if token.lower in ("em", "%"):
            size *= token.number / (100 if token.lower == "%" else 1)
        else:
            value = calc.parse(token, self.parent_unit_size)
            size, follows_default = calc.evaluate(value, self.parent["font-size"]), False
        return max(0.0, min(10_000.0, size)), follows_default

    def parent_unit_size(self, unit: str) -> float:
        """A font-relative unit in the property that it is defined by refers to the parent."""
        if unit.startswith("r") and self.root is not None:
            return self.root.unit_size(unit[1:])
        self.parent_value("font-size")
        return float(self.parent.unit_size(unit))

    def unit_size(self, unit: str) -> float:
        """https://drafts.csswg.org/css-values-4/#relative-lengths"""
        if unit == "em" or unit == "ic":
            return float(self["font-size"])
        if unit.startswith("r"):
            return (self.root or self).unit_size(unit[1:])
        if match := _SIZE_UNIT.fullmatch(unit):
            width, height = (match[1] and self.container) or self.environment.viewport()
            sizes = {"h": height, "b": height, "min": min(width, height), "max": max(width, height)}
            return sizes.get(match[2], width) / 100
        size = float(self["font-size"])
        if unit == "lh":
            height = self["line-height"]
            if isinstance(height, Multiplier):
                return height.factor * size
            return float(round(size * 1.15)) if isinstance(height, str) else height
        families = " ".join(self["font-family"]).lower()
        is_sans = "sans" in families or not ("serif" in families or "times" in families)
        return size * _FONT_METRICS[unit][2 if "mono" in families else is_sans]

    def is_dark(self) -> bool:
        scheme = self["color-scheme"]
        preferred = self.environment.profile.color_scheme
        return self.environment.is_dark if scheme == "normal" else is_dark_scheme(scheme, preferred)

    def flow(self) -> int:
        return flow_index(self["writing-mode"], self["direction"])

    def variable(self, name: str) -> str | None:
        """https://drafts.csswg.org/css-variables/#defining-variables"""
        registration = self.environment.registered.get(name)
        holder: Inherited | None = self
        value = registration.initial if registration else None
        while holder is not None:
            if name in holder:
                value = holder[name]
                break
            text = holder.cascade.variable(name) if holder.cascade.variables else None
            keyword = "unset" if text is None else text.lower() if len(text) < 13 else ""
            if keyword in ("unset", "revert", "revert-layer"):
                keyword = "initial" if registration and not registration.inherits else "inherit"
            if keyword == "initial":
                break
            if text is not None and keyword != "inherit":
                return holder._declared_variable(name, text, registration)
            holder = holder.parent
        self[name] = value
        return value

    def _declared_variable(
        self, name: str, text: str, registration: Registration | None
    ) -> str | None:
        resolving, cyclic = self.environment.resolving, self.environment.cyclic
        key = self, name
        if key in resolving or len(resolving) > MAX_VARIABLE_DEPTH:
            cyclic.update(resolving[resolving.index(key) :] if key in resolving else resolving)
            return None
        resolving.append(key)
        try:
            value = substitute(text, self.variable) if has_references(text) else text
            if registration and value is not None:
                value = registered_value(registration.syntax, value, self)
        finally:
            resolving.pop()
        if key in cyclic:
            cyclic.remove(key)
            value = None
        if value is None and registration:
            inherits = registration.inherits and self.parent is not None
            value = self.parent.variable(name) if inherits else registration.initial
        self[name] = value
        return value

    def variable_names(self) -> set[str]:
        names = set(self.environment.registered)
        holder: Inherited | None = self
        while holder is not None:
            names.update(*holder.cascade.variables)
            holder = holder.parent
        return names


@dataclass(slots=True)
class _LineContext:
    inherited: Inherited

    def __getitem__(self, name: str) -> Any:
        return self.inherited[name]

    def parent_value(self, name: str) -> Any:
        return self.inherited.parent_value(name)

    def is_dark(self) -> bool:
        return self.inherited.is_dark()

    def unit_size(self, unit: str) -> float:
        own = self.inherited
        if not unit.endswith("lh"):
            return own.unit_size(unit)
        own.parent_value("line-height")
        return own.parent_unit_size(unit)


_SYNTAX_COMPONENT = re.compile(
    r"(<(?:length|number|percentage|length-percentage|color|image|url|integer|angle|time|resolution"
    r"|custom-ident|string|transform-function|transform-list)>|[a-zA-Z][-\w]*)[+#]?"
)


def is_valid_syntax(syntax: str) -> bool:
    parts = syntax.split("|")
    return syntax.strip() == "*" or all(_SYNTAX_COMPONENT.fullmatch(p.strip()) for p in parts)


def registered_value(syntax: str, text: str, context: Inherited | None) -> str | None:
    """None if it does not fit. Lengths stay relative without a context, or inside a font size."""
    if syntax.strip() == "*":
        return text
    tokens = tokens_of(text)
    for component in syntax.split("|"):
        definition = re.sub("transform-(function|list)>", "transform>+", component.strip())
        try:
            if definition.startswith("<"):
                GRAMMAR.match(definition, tokens)
            elif text != definition:
                continue
        except Invalid:
            continue
        if context is None or (context.cascade.mask & _FONT_MASK and "font-size" not in context):
            return text
        return absolute_text(tokens, context, with_colors=definition.startswith("<color"))
    return None


_FONT_MASK = LONGHANDS["font-size"].mask | LONGHANDS["font-family"].mask


class Style(_Values):
    """`style["margin-top"]` is a computed value, of the types in `values`."""

    __slots__ = (
        "blockified",
        "blockifies",
        "inherited",
        "layout",
        "passed_on",
        "skips_contents",
        "unanimated",
    )

    def __init__(
        self, cascade: Cascade, inherited: Inherited, blockified: bool, parent: Style | None
    ) -> None:
        """`parent` is needed only by a cascade that says `inherit`."""
        self._link(parent)
        self.cascade = cascade
        self.inherited = inherited
        self.passed_on = inherited
        """What children inherit from."""
        self.blockified = blockified
        self.unanimated: Style | None = None
        """If animations have added to it, what it would be without them."""
        self.layout: Any = None
        """A cache that belongs to `layout`."""
        work.charge(20)
        self.skips_contents = self["content-visibility"] == "hidden"
        display = self["display"]
        self.blockifies = display in _BLOCKIFYING or (display == "contents" and blockified)

    def __missing__(self, name: str) -> Any:
        longhand = LONGHANDS[name]
        if longhand.inherited:
            value = self.inherited[name]
        elif longhand.physical:
            value = self[longhand.physical[self.flow()]]
        else:
            value = (
                self._unadjusted(longhand) if self.cascade.mask & longhand.mask else INITIAL[name]
            )
            if name in _ADJUSTMENTS:
                value = _ADJUSTMENTS[name](self, name, value)
        self[name] = value
        return value

    def _unadjusted(self, longhand: Longhand) -> Any:
        text = self.cascade.value(longhand, self)
        if text == "unset" or text == "initial":
            return INITIAL[longhand.name]
        if text == "inherit":
            return self.parent_value(longhand.name)
        work.charge(10)
        return COMPUTERS[longhand.computer](text, self)

    @property
    def specified_display(self) -> str:
        """Before blockification."""
        return str(self._unadjusted(LONGHANDS["display"]))

    def specified(self, name: str) -> str:
        """The text behind a property that is not inherited, with its lengths made absolute."""
        longhand = LONGHANDS[name]
        style: Style | None = self
        while style is not None:
            text = style.cascade.value(longhand, style)
            if text not in ("unset", "initial", "inherit"):
                return absolute_text(tokens_of(text), style)
            style = style.parent if text == "inherit" else None
        return longhand.initial

    def unit_size(self, unit: str) -> float:
        return self.inherited.unit_size(unit)

    def is_dark(self) -> bool:
        return self.inherited.is_dark()

    def flow(self) -> int:
        return self.inherited.flow()

    def variable(self, name: str) -> str | None:
        if self.cascade.inherited is None:
            registration = self.inherited.environment.registered.get(name)
            if registration and not registration.inherits:
                return registration.initial
        return self.inherited.variable(name)


def _is_out_of_flow(style: Style) -> bool:
    return style["position"] in ("absolute", "fixed")


def _adjust_display(style: Style, _: str, display: str) -> str:
    """https://drafts.csswg.org/css-display/#transformations"""
    if display == "-webkit-box" and style["-webkit-line-clamp"] != "none":
        return "flow-root" if style["-webkit-box-orient"] == "vertical" else display
    if display in _BLOCK_LEVEL:
        return display
    if style.blockified or _is_out_of_flow(style) or style["float"] != "none":
        return _BLOCKIFIED.get(display, "block")
    is_control = style.cascade.mask & _APPEARANCE_MASK and style["appearance"] != "none"
    return "inline-block" if is_control and display == "inline" else display


def _adjust_position(style: Style, _: str, position: str) -> str:
    """https://drafts.csswg.org/css-position-4/#top-styling"""
    in_top_layer = style.cascade.mask & _OVERLAY_MASK and style["overlay"] == "auto"
    return "absolute" if in_top_layer and position != "fixed" else position


def _adjust_overflow(style: Style, name: str, overflow: str) -> str:
    """https://drafts.csswg.org/css-overflow/#overflow-control"""
    other = style._unadjusted(LONGHANDS["overflow-y" if name == "overflow-x" else "overflow-x"])
    if other not in ("visible", "clip"):
        overflow = {"visible": "auto", "clip": "hidden"}.get(overflow, overflow)
    return "auto" if overflow == "overlay" else overflow


def _adjust_line_width(style: Style, name: str, width: float) -> float:
    return 0.0 if style[name.replace("width", "style")] in ("none", "hidden") else width


_ADJUSTMENTS: dict[str, Callable[[Style, str, Any], Any]] = {
    "display": _adjust_display,
    "float": lambda style, _, side: "none" if side != "none" and _is_out_of_flow(style) else side,
    "position": _adjust_position,
    "overflow-x": _adjust_overflow,
    "overflow-y": _adjust_overflow,
    **{
        name: _adjust_line_width
        for name, longhand in LONGHANDS.items()
        if longhand.computer == "line_width" and name.startswith("border")
    },
}

_initial = Inherited(EMPTY_CASCADE, None, Environment(lambda: (0, 0)))
INITIAL: dict[str, Any] = {
    name: COMPUTERS[longhand.computer](longhand.initial, _initial)
    for name, longhand in LONGHANDS.items()
    if not longhand.inherited
}
