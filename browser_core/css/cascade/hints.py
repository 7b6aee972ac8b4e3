"""Presentational attributes, as declarations: https://html.spec.whatwg.org/#presentational-hints"""

from __future__ import annotations

import re
from collections.abc import Callable

from browser_core.css.syntax.tokens import serialize_string
from browser_core.css.values.color_names import HEX_BY_NAME
from browser_core.dom import namespaces
from browser_core.dom.nodes import Element
from browser_core.dom.strings import split_tokens
from browser_core.html.lists import NUMBERINGS
from browser_core.html.microsyntaxes import parse_non_negative_integer

Hint = Callable[[str], str]

_DIMENSION = re.compile(r"\s*(\d{1,9}(?:\.\d+)?)(%?)")
_FONT_SIZE = re.compile(r"\s*([-+]?)(\d{1,3})")
_FONT_SIZES = split_tokens("x-small small medium large x-large xx-large xxx-large")
_LIST_TYPES = NUMBERINGS | {each: each for each in ("none", "disc", "circle", "square")}
_SVG_PROPERTIES = frozenset(
    split_tokens(
        """alignment-baseline baseline-shift clip-path clip-rule color color-interpolation-filters
        cursor direction display dominant-baseline fill fill-opacity fill-rule filter flood-color
        flood-opacity font-family font-size font-style font-weight letter-spacing marker-end
        marker-mid marker-start mask-type opacity overflow paint-order pointer-events stop-color
        stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin
        stroke-miterlimit stroke-opacity stroke-width text-anchor text-decoration transform-origin
        vector-effect visibility word-spacing"""
    )
)
_SVG_LENGTHS = ("baseline-shift", "font-size", "letter-spacing", "transform-origin", "word-spacing")
_FRAME_SIZE = re.compile(r"(?=\.?\d|\*)(\d*(?:\.\d+)?)\s*([%*]?)", re.ASCII)
_MOST_FRAMES = 64
_UNITLESS = re.compile(r"(?<=\d)(?=\s|$)")
_SVG_SIZED = ("svg", "rect", "image", "foreignObject")
_is_one_value = re.compile(r"""(?:[^;{}()\[\]!\\/"']|'[^'\\\n]*'|\([\w\s#.,%-]*\))*+""").fullmatch


def _dimension(name: str, *, zero: bool = True) -> Hint:
    def hint(value: str) -> str:
        match = _DIMENSION.match(value)
        return f"{name}:{match[1]}{match[2] or 'px'}" if match and (zero or float(match[1])) else ""

    return hint


def _keywords(declarations: dict[str, str]) -> Hint:
    return lambda value: declarations.get(value.lower(), "")


def _color(name: str) -> Hint:
    def hint(value: str) -> str:
        color = value.strip().lower().removeprefix("#")
        if re.fullmatch(r"[0-9a-f]{3}|[0-9a-f]{6}", color):
            return f"{name}:#{color}"
        return f"{name}:{color}" if color in HEX_BY_NAME else ""

    return hint


def _font_size(value: str) -> str:
    match = _FONT_SIZE.match(value)
    if not match:
        return ""
    size = int(match[1] + match[2]) + (3 if match[1] else 0)
    return f"font-size:{_FONT_SIZES[max(1, min(7, size)) - 1]}"


def _font_face(value: str) -> str:
    names = [name.strip(" '\"") for name in value.split(",")]
    return "font-family:" + ",".join([n if n.isalpha() else serialize_string(n) for n in names])


def _table_border(value: str) -> str:
    width = parse_non_negative_integer(value)
    return "" if width == 0 else f"border:{width or 1}px outset"


def _frame_tracks(name: str) -> Hint:
    """https://html.spec.whatwg.org/multipage/rendering.html#frames-and-framesets"""

    def hint(value: str) -> str:
        sizes = [_FRAME_SIZE.search(part) for part in value.rstrip(", ").split(",")[:_MOST_FRAMES]]
        given = [(size[1], size[2]) if size else ("", "*") for size in sizes]
        # What takes the room that is left: the relative sizes, or else percentages, or else all.
        flexible = next((unit for unit in "*%" if any(each[1] == unit for each in given)), "")
        tracks = (
            f"minmax(0,{number or 1}{'fr' if unit == flexible else unit or 'px'})"
            for number, unit in given
        )
        return f"{name}:{' '.join(tracks)}"

    return hint


_WIDTH, _HEIGHT = _dimension("width"), _dimension("height")
_SIDES = ("left", "right", "center")
_ALIGN = _keywords({side: f"text-align:{side}" for side in (*_SIDES, "justify")})
_BLOCK_ALIGN = _keywords(
    {side: f"text-align:-webkit-{side}" for side in _SIDES}
    | {"middle": "text-align:-webkit-center", "justify": "text-align:justify"}
)
_VERTICAL = {each: f"vertical-align:{each}" for each in ("top", "middle", "bottom", "baseline")}
_FLOATS = {"left": "float:left", "right": "float:right"}
_EMBEDDED_ALIGN = _VERTICAL | _FLOATS | {"texttop": "vertical-align:text-top"}
_EMBEDDED_ALIGN |= dict.fromkeys(("absmiddle", "center"), _VERTICAL["middle"])
_EMBEDDED_ALIGN |= {"bottom": _VERTICAL["baseline"], "absbottom": _VERTICAL["bottom"]}
_EMBEDDED = {
    "align": _keywords(_EMBEDDED_ALIGN),
    "height": _HEIGHT,
    "hspace": _dimension("margin-inline"),
    "vspace": _dimension("margin-block"),
    "width": _WIDTH,
}
_IMAGE = _EMBEDDED | {"border": _dimension("border-style:solid;border-width", zero=False)}
_BACKGROUND = {
    "background": lambda url: f"background-image:url({serialize_string(url)})" if url else "",
    "bgcolor": _color("background-color"),
}
_ROW = _BACKGROUND | {"align": _BLOCK_ALIGN, "valign": _keywords(_VERTICAL), "height": _HEIGHT}
_CELL = _ROW | {"width": _dimension("width", zero=False), "nowrap": lambda _: "white-space:nowrap"}
_HINTS: dict[str, dict[str, Hint]] = {
    **dict.fromkeys(("embed", "video"), _EMBEDDED),
    **dict.fromkeys(("img", "input", "object"), _IMAGE),
    **dict.fromkeys(("col", "colgroup"), _ROW | {"width": _WIDTH}),
    **dict.fromkeys(("tbody", "tfoot", "thead", "tr"), _ROW),
    **dict.fromkeys(("td", "th"), _CELL),
    **{tag: {"align": _BLOCK_ALIGN} for tag in ("div", "p")},
    **{f"h{level}": {"align": _ALIGN} for level in range(1, 7)},
    **{
        tag: {"type": lambda value: f"list-style-type:{_LIST_TYPES.get(value, '')}"}
        for tag in ("li", "ol", "ul")
    },
    "body": {
        **_BACKGROUND,
        **dict.fromkeys(("leftmargin", "marginwidth"), _dimension("margin-inline")),
        **dict.fromkeys(("topmargin", "marginheight"), _dimension("margin-block")),
        "text": _color("color"),
    },
    "br": {"clear": _keywords({"left": "clear:left", "right": "clear:right", "all": "clear:both"})},
    "caption": {"align": _keywords({"bottom": "caption-side:bottom"})},
    "font": {"color": _color("color"), "face": _font_face, "size": _font_size},
    "frameset": {
        "border": _dimension("gap"),
        "cols": _frame_tracks("grid-template-columns"),
        "frameborder": _keywords(dict.fromkeys(("0", "no"), "gap:0")),
        "rows": _frame_tracks("grid-template-rows"),
    },
    "hr": {
        "color": lambda value: f"{_color('border-color')(value)};border-style:solid",
        "align": _keywords({"left": "margin-left:0", "right": "margin-right:0"}),
        "size": _dimension("box-sizing:border-box;height"),
        "width": _WIDTH,
    },
    "iframe": _EMBEDDED | {"frameborder": _keywords(dict.fromkeys(("0", "no"), "border-width:0"))},
    "marquee": _EMBEDDED | _BACKGROUND,
    "table": {
        **_BACKGROUND,
        "align": _keywords(_FLOATS | {"center": "margin-inline:auto"}),
        "border": _table_border,
        "cellspacing": _dimension("border-spacing"),
        "height": _HEIGHT,
        "width": _dimension("width", zero=False),
    },
    "textarea": {"wrap": _keywords({"off": "white-space:pre;overflow-wrap:normal"})},
}


def may_have_hints(element: Element) -> bool:
    """Depends only on its name and the names of its attributes."""
    if element.namespace == namespaces.SVG:
        return element.local_name in _SVG_SIZED or not _SVG_PROPERTIES.isdisjoint(
            element.attributes
        )
    hints = _HINTS.get(element.tag)
    return hints is not None and (hints is _CELL or not hints.keys().isdisjoint(element.attributes))


def presentational_hints(element: Element) -> str:
    attributes = element.attributes
    if element.namespace == namespaces.SVG:
        return _svg_hints(element)
    if element.tag == "input" and attributes.get("type", "").lower() != "image":
        return ""
    hints = _HINTS[element.tag]
    found = [hints[name](value) for name, value in attributes.items() if name in hints]
    if hints is _CELL:
        found += _from_table(element)
    elif element.tag in ("img", "video"):
        sizes = [_DIMENSION.match(attributes.get(name, "")) for name in ("width", "height")]
        if sizes[0] and sizes[1] and not (sizes[0][2] or sizes[1][2]):
            found.append(f"aspect-ratio:auto {sizes[0][1]}/{sizes[1][1]}")
    return ";".join(found)


def _from_table(cell: Element) -> list[str]:
    table = cell.parent
    while isinstance(table, Element) and table.tag in ("tr", "tbody", "thead", "tfoot"):
        table = table.parent
    if not isinstance(table, Element) or table.tag != "table" or not table.attributes:
        return []
    padding = parse_non_negative_integer(table.attributes.get("cellpadding"))
    found = [] if padding is None else [f"padding:{padding}px"]
    return found + (
        ["border:1px inset"] if _table_border(table.attributes.get("border", "0")) else []
    )


def _svg_hints(element: Element) -> str:
    """https://svgwg.org/svg2-draft/styling.html#PresentationAttributes"""
    found = []
    for name, value in element.attributes.items():
        sizes = name in ("width", "height") and element.local_name in _SVG_SIZED
        if (sizes or name in _SVG_PROPERTIES) and _is_one_value(value):
            is_length = sizes or name in _SVG_LENGTHS
            found.append(f"{name}:{_UNITLESS.sub('px', value) if is_length else value}")
    return ";".join(found)
