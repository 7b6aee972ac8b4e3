"""How each shorthand is taken apart into its longhands, and written from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from browser_core.css.syntax.tokens import Invalid, Token, split, tokenize
from browser_core.css.values.grammar import Captured, join
from browser_core.css.values.properties import FLOW_SIDES, GRAMMAR, LONGHANDS, SIDED, SIDES

Values = dict[str, str]


@dataclass(frozen=True, slots=True)
class Shorthand:
    longhands: tuple[str, ...]
    parse: Callable[[list[Token]], Values]
    """Longhands that it leaves out take their initial values."""
    write: Callable[[Values], str]
    """May leave values out: the text is used only if it parses back to the same."""


SHORTHANDS: dict[str, Shorthand] = {}


def define(
    name: str,
    longhands: Iterable[str],
    parse: Callable[[list[Token]], Values],
    write: Callable[[Values], str],
) -> None:
    SHORTHANDS[name] = Shorthand(tuple(longhands), parse, write)


def captures(definition: str, tokens: list[Token]) -> Values:
    parts = GRAMMAR.match(definition, tokens)
    return {part.longhand: str(part) for part in parts if isinstance(part, Captured)}


def changed(values: Values, names: Iterable[str]) -> list[str]:
    return [values[name] for name in names if values[name] != LONGHANDS[name].initial]


def components(text: str) -> list[str]:
    return [token.text for token in tokenize(text)]


def layers(text: str) -> list[str]:
    return [join([token.text for token in layer]) for layer in split(tokenize(text))]


def _any_of(names: Iterable[str]) -> str:
    return " || ".join([f"<'{name}'>" for name in names])


def _spread(values: Sequence[str], count: int) -> list[str]:
    spread = [str(value) for value in values]
    while len(spread) < count:
        spread.append(spread[max(0, len(spread) - 2)])
    return spread


def _collapse(values: Sequence[str]) -> str:
    kept = list(values)
    while len(kept) > 1 and kept[-1] == kept[max(0, len(kept) - 3)]:
        kept.pop()
    return " ".join(kept)


def _define_repeating(name: str, longhands: Sequence[str]) -> None:
    """One to four sides, or one or two ends or axes."""
    definition = f"<'{longhands[0]}'>" + "".join([f" <'{each}'>?" for each in longhands[1:]])

    def parse(tokens: list[Token]) -> Values:
        values = _spread(GRAMMAR.match(definition, tokens), len(longhands))
        if name == "place-content" and values[1].endswith("baseline"):
            values[1] = "start"
        return dict(zip(longhands, values, strict=True))

    define(name, longhands, parse, lambda values: _collapse([values[each] for each in longhands]))


def _define_any_order(name: str, *longhands: str, empty: str = "") -> None:
    def write(values: Values) -> str:
        return " ".join(changed(values, longhands)) or empty or values[longhands[0]]

    define(name, longhands, lambda tokens: captures(_any_of(longhands), tokens), write)


def _define_border(name: str, sides: Sequence[str], resets: Sequence[str] = ()) -> None:
    parts = ("width", "style", "color")
    first = [f"border-{sides[0]}-{part}" for part in parts]

    def parse(tokens: list[Token]) -> Values:
        found = captures(_any_of(first), tokens).items()
        return {key.replace(sides[0], side): value for key, value in found for side in sides}

    longhands = [f"border-{side}-{part}" for part in parts for side in sides]
    define(name, [*longhands, *resets], parse, lambda v: " ".join(changed(v, first)) or "none")


_CORNERS = [
    f"border-{each}-radius" for each in ("top-left", "top-right", "bottom-right", "bottom-left")
]


def _parse_radius(tokens: list[Token]) -> Values:
    axes = [_spread(GRAMMAR.match("<size>{1,4}", part), 4) for part in split(tokens, "/")]
    if len(axes) > 2:
        raise Invalid
    return {name: _collapse([axis[i] for axis in axes]) for i, name in enumerate(_CORNERS)}


def _write_radius(values: Values) -> str:
    corners = [components(values[name]) for name in _CORNERS]
    horizontal, vertical = (_collapse([corner[end] for corner in corners]) for end in (0, -1))
    return horizontal if horizontal == vertical else f"{horizontal} / {vertical}"


_BORDER_IMAGE = [f"border-image-{p}" for p in ("source", "slice", "width", "outset", "repeat")]
_BORDER_IMAGE_SYNTAX = "<'{}'> || <'{}'> [ / <'{}'>? [ / <'{}'> ]? ]? || <'{}'>".format(
    *_BORDER_IMAGE
)


def _write_border_image(values: Values) -> str:
    if not changed(values, _BORDER_IMAGE[1:]):
        return values[_BORDER_IMAGE[0]]
    return "{} {} / {} / {} {}".format(*[values[name] for name in _BORDER_IMAGE])


def _parse_flex(tokens: list[Token]) -> Values:
    if [token.keyword for token in tokens] == ["none"]:
        return {"flex-shrink": "0"}
    found = captures("<'flex-grow'> <'flex-shrink'>? || <'flex-basis'>", tokens)
    return {"flex-grow": "1", "flex-basis": "0%"} | found


def _parse_list_style(tokens: list[Token]) -> Values:
    others = [token for token in tokens if token.keyword != "none"]
    found = captures(_any_of(_LIST_STYLE), others) if others else {}
    unset = [name for name in _LIST_STYLE[1:] if name not in found]
    if len(tokens) - len(others) > len(unset):
        raise Invalid
    return found | dict.fromkeys(unset if len(others) < len(tokens) else (), "none")


_LIST_STYLE = ("list-style-position", "list-style-image", "list-style-type")
_WHITE_SPACE = ("white-space-collapse", "text-wrap-mode")
_WHITE_SPACE_KEYWORDS = {
    "normal": ("collapse", "wrap"),
    "pre": ("preserve", "nowrap"),
    "pre-wrap": ("preserve", "wrap"),
    "pre-line": ("preserve-breaks", "wrap"),
}


def _parse_white_space(tokens: list[Token]) -> Values:
    if len(tokens) == 1 and tokens[0].keyword in _WHITE_SPACE_KEYWORDS:
        return dict(zip(_WHITE_SPACE, _WHITE_SPACE_KEYWORDS[tokens[0].keyword], strict=True))
    return captures(_any_of(_WHITE_SPACE), tokens)


def _write_white_space(values: Values) -> str:
    pair = tuple([values[name] for name in _WHITE_SPACE])
    named = [keyword for keyword, each in _WHITE_SPACE_KEYWORDS.items() if each == pair]
    return " ".join(named or changed(values, _WHITE_SPACE))


_FONT_VARIANTS = [
    f"font-variant-{name}"
    for name in ("ligatures", "caps", "alternates", "numeric", "east-asian", "position", "emoji")
]
_FONT_PREFIX = ("font-style", "font-variant-caps", "font-weight", "font-stretch")
_FONT_RESETS = (
    "size-adjust",
    "kerning",
    "optical-sizing",
    "feature-settings",
    "variation-settings",
)
_SYSTEM_FONTS = ("caption", "icon", "menu", "message-box", "small-caption", "status-bar")


def _parse_font_variant(tokens: list[Token]) -> Values:
    if len(tokens) > 1 and any(token.keyword in ("normal", "none") for token in tokens):
        raise Invalid
    return captures(_any_of(_FONT_VARIANTS), tokens)


def _write_font_variant(values: Values) -> str:
    return " ".join(changed(values, _FONT_VARIANTS)) or "normal"


def _parse_font(tokens: list[Token]) -> Values:
    if len(tokens) == 1 and tokens[0].keyword in _SYSTEM_FONTS:
        return {"font-size": "16px", "font-family": "Arial"}
    prefix = 0
    while prefix < min(4, len(tokens)) and (
        tokens[prefix].kind == "ident" or tokens[prefix].kind == "number"
    ):
        if GRAMMAR.matcher("<'font-size'>")(tokens, prefix, []) > 0:
            break
        prefix += 1
    named = [token for token in tokens[:prefix] if token.keyword != "normal"]
    found = captures(_any_of(_FONT_PREFIX), named) if named else {}
    if found.get("font-variant-caps", "small-caps") != "small-caps":
        raise Invalid
    return found | captures("<'font-size'> [ / <'line-height'> ]? <'font-family'>", tokens[prefix:])


def _write_font(values: Values) -> str:
    size = " / ".join([values["font-size"], *changed(values, ["line-height"])])
    return " ".join([*changed(values, _FONT_PREFIX), size, values["font-family"]])


def _define_page_break(name: str) -> None:
    def parse(tokens: list[Token]) -> Values:
        syntax = (
            "auto | avoid" if name == "break-inside" else "auto | always | avoid | left | right"
        )
        return {name: GRAMMAR.match(syntax, tokens)[0].replace("always", "page")}

    define(f"page-{name}", [name], parse, lambda values: values[name].replace("page", "always"))


def _define_box_shorthands() -> None:
    for pattern in SIDED:
        _define_repeating(pattern.replace("-{}", ""), [pattern.format(side) for side in SIDES])
    _define_repeating("inset", SIDES)
    for axis in ("block", "inline"):
        ends = [f"{axis}-start", f"{axis}-end"]
        for pattern in (*SIDED, "inset-{}"):
            _define_repeating(pattern.format(axis), [pattern.format(end) for end in ends])
        _define_border(f"border-{axis}", ends)
    for side in (*SIDES, *FLOW_SIDES):
        _define_border(f"border-{side}", [side])
    _define_border("border", SIDES, _BORDER_IMAGE)
    define("border-radius", _CORNERS, _parse_radius, _write_radius)
    define(
        "border-image",
        _BORDER_IMAGE,
        lambda tokens: captures(_BORDER_IMAGE_SYNTAX, tokens),
        _write_border_image,
    )
    for name in ("overflow", "overscroll-behavior"):
        _define_repeating(name, [f"{name}-x", f"{name}-y"])
    for name in ("content", "items", "self"):
        _define_repeating(f"place-{name}", [f"align-{name}", f"justify-{name}"])
    _define_repeating("gap", ["row-gap", "column-gap"])
    _define_repeating(
        "contain-intrinsic-size", ["contain-intrinsic-width", "contain-intrinsic-height"]
    )
    _define_any_order("outline", "outline-width", "outline-style", "outline-color")
    outline = SHORTHANDS["outline"]
    order = outline.longhands[::-1]
    define("outline", order, outline.parse, lambda v: " ".join(changed(v, order)) or "none")
    _define_any_order("column-rule", "column-rule-width", "column-rule-style", "column-rule-color")
    _define_any_order("columns", "column-width", "column-count")
    _define_any_order("flex-flow", "flex-direction", "flex-wrap")
    flex = ("flex-grow", "flex-shrink", "flex-basis")
    define("flex", flex, _parse_flex, lambda values: " ".join([values[name] for name in flex]))
    define(
        "container",
        ["container-name", "container-type"],
        lambda tokens: captures("<'container-name'> [ / <'container-type'> ]?", tokens),
        lambda values: " / ".join([values["container-name"], *changed(values, ["container-type"])]),
    )
    for name in ("break-before", "break-after", "break-inside"):
        _define_page_break(name)


def _define_text_shorthands() -> None:
    decoration = [f"text-decoration-{part}" for part in ("line", "thickness", "style", "color")]
    _define_any_order("text-decoration", *decoration)
    _define_any_order("text-emphasis", "text-emphasis-style", "text-emphasis-color")
    _define_any_order("text-wrap", "text-wrap-mode", "text-wrap-style")
    stroke = "-webkit-text-stroke"
    _define_any_order(stroke, f"{stroke}-width", f"{stroke}-color")
    define("font-variant", _FONT_VARIANTS, _parse_font_variant, _write_font_variant)
    font = [*_FONT_PREFIX, "font-size", "line-height", "font-family", *_FONT_VARIANTS]
    font += [f"font-{name}" for name in _FONT_RESETS]
    define("font", dict.fromkeys(font), _parse_font, _write_font)
    define("white-space", _WHITE_SPACE, _parse_white_space, _write_white_space)
    define(
        "list-style",
        _LIST_STYLE,
        _parse_list_style,
        lambda values: " ".join(changed(values, _LIST_STYLE)) or "disc",
    )
    markers = ("marker-start", "marker-mid", "marker-end")
    define(
        "marker",
        markers,
        lambda tokens: dict.fromkeys(markers, GRAMMAR.match("none | <url>", tokens)[0]),
        lambda values: values["marker-start"],
    )


_define_box_shorthands()
_define_text_shorthands()
