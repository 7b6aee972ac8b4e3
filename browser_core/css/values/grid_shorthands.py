"""https://drafts.csswg.org/css-grid-2/#grid-shorthand and its kin."""

from collections.abc import Sequence

from browser_core.css.syntax.tokens import Invalid, Token, is_identifier, split
from browser_core.css.values.grammar import join
from browser_core.css.values.properties import GRAMMAR
from browser_core.css.values.shorthands import Values, captures, changed, components, define

_ROWS, _COLUMNS, _AREAS = _TEMPLATE = [f"grid-template-{x}" for x in ("rows", "columns", "areas")]
_AUTOMATIC = ["grid-auto-flow", "grid-auto-rows", "grid-auto-columns"]


def _define_placement(name: str, longhands: Sequence[str]) -> None:
    half = len(longhands) // 2

    def implied(lines: Sequence[str], index: int) -> str:
        source = lines[max(0, index - half)]
        return source if is_identifier(source) else "auto"

    def parse(tokens: list[Token]) -> Values:
        lines = [str(GRAMMAR.match("<'grid-row-start'>", part)[0]) for part in split(tokens, "/")]
        if len(lines) > len(longhands):
            raise Invalid
        while len(lines) < len(longhands):
            lines.append(implied(lines, len(lines)))
        return dict(zip(longhands, lines, strict=True))

    def write(values: Values) -> str:
        lines = [values[each] for each in longhands]
        while len(lines) > 1 and lines[-1] == implied(lines, len(lines) - 1):
            lines.pop()
        return " / ".join(lines)

    define(name, longhands, parse, write)


def _parse_template(tokens: list[Token]) -> Values:
    if not any(token.kind == "string" for token in tokens):
        return captures(f"none | <'{_ROWS}'> / <'{_COLUMNS}'>", tokens)
    rows, *columns = split(tokens, "/")
    if len(columns) > 1:
        raise Invalid
    syntax = "[ <line-names>? <string> <track-size>? <line-names>? ]+"
    areas: list[str] = []
    tracks: list[str] = []
    parts = GRAMMAR.match(syntax, rows)
    for part, following in zip(parts, [*parts[1:], "["], strict=True):
        if part[0] == '"':
            areas.append(part)
            tracks += ["auto"] if following[0] in '"[' else []
        elif part[0] == "[" and tracks and tracks[-1][0] == "[":
            tracks[-1] = f"{tracks[-1][:-1]} {part[1:]}"
        else:
            tracks.append(part)
    found = captures(f"<'{_COLUMNS}'>", columns[0]) if columns else {}
    return found | {_AREAS: join(areas), _ROWS: join(tracks)}


def _write_template(values: Values) -> str:
    if values[_AREAS] == "none":
        return f"{values[_ROWS]} / {values[_COLUMNS]}" if changed(values, _TEMPLATE) else "none"
    areas = components(values[_AREAS])[::-1]
    parts = []
    for track in components(values[_ROWS]):
        parts += [areas.pop()] if areas and track[0] != "[" else []
        parts += [] if track == "auto" else [track]
    return " / ".join([join(parts), *changed(values, [_COLUMNS])])


def _parse_grid(tokens: list[Token]) -> Values:
    if not any(token.keyword == "auto-flow" for token in tokens):
        return _parse_template(tokens)
    flow = "[ auto-flow && dense? ]"
    across = f"<'{_ROWS}'> / {flow} <'grid-auto-columns'>?"
    found = captures(f"{across} | {flow} <'grid-auto-rows'>? / <'{_COLUMNS}'>", tokens)
    dense = " dense" if any(token.keyword == "dense" for token in tokens) else ""
    return found | {"grid-auto-flow": ("column" if _ROWS in found else "row") + dense}


def _write_grid(values: Values) -> str:
    if not changed(values, _AUTOMATIC):
        return _write_template(values)
    flow = "auto-flow dense" if "dense" in values["grid-auto-flow"] else "auto-flow"
    if "column" in values["grid-auto-flow"]:
        return join([values[_ROWS], "/", flow, *changed(values, ["grid-auto-columns"])])
    return join([flow, *changed(values, ["grid-auto-rows"]), "/", values[_COLUMNS]])


_define_placement("grid-row", ["grid-row-start", "grid-row-end"])
_define_placement("grid-column", ["grid-column-start", "grid-column-end"])
_define_placement(
    "grid-area", ["grid-row-start", "grid-column-start", "grid-row-end", "grid-column-end"]
)
define("grid-template", _TEMPLATE, _parse_template, _write_template)
define("grid", _TEMPLATE + _AUTOMATIC, _parse_grid, _write_grid)
