"""The text of `::before`, `::after` and `::marker`: https://drafts.csswg.org/css-content/"""

from browser_core import work
from browser_core.css.counter_styles import BULLETS, represent
from browser_core.css.counters import counter_values, ordinal_of
from browser_core.css.styles import Style, pseudo_style
from browser_core.css.syntax.tokens import Token, split
from browser_core.css.values.computing import tokens_of
from browser_core.dom.nodes import Element
from browser_core.dom.slots import flat_parent

_QUOTES = ["“", "”", "‘", "’"]


def generated_text(
    element: Element, pseudo: str, *, as_read: bool = False, counts: bool = False
) -> str:
    """Images give none. Text `as_read` has counters too, and is that after a `/` if any is."""
    style = pseudo_style(element, pseudo)
    if style is None:
        return ""
    parts = []
    for token in split(tokens_of(style["content"]), "/")[-1 if as_read else 0]:
        if token.kind == "string":
            parts.append(token.value)
        elif token.lower == "attr":
            name, *rest = token.items
            parts.append(element.attributes.get(name.lower, rest[-1].value if rest else ""))
        elif token.keyword in ("open-quote", "close-quote"):
            parts.append(_quote(element, style, closes=token.keyword == "close-quote"))
        elif (as_read or counts) and token.lower in ("counter", "counters"):
            parts.append(_counter(element, pseudo, token))
    return "".join(parts)


def marker_text(item: Element) -> str:
    """A list item's number, or the text that stands in its place. A bullet gives none."""
    style = pseudo_style(item, "marker")
    if style is None:
        return ""
    if style["content"] != "normal":
        return generated_text(item, "marker", as_read=True)
    if style["list-style-type"] in BULLETS or style["list-style-image"] != "none":
        return ""
    kind = tokens_of(style["list-style-type"])[0]
    return kind.value if kind.kind == "string" else f"{represent(ordinal_of(item), kind.lower)}."


def _counter(element: Element, pseudo: str, function: Token) -> str:
    name, *rest = (argument[0] for argument in split(function.items, ","))
    values = counter_values(element, pseudo, name.value)
    style = (rest[-1].keyword if rest else "") or "decimal"
    if function.lower == "counter":
        return represent(values[-1], style)
    return rest[0].value.join([represent(value, style) for value in values])


def _quote(element: Element, style: Style, *, closes: bool) -> str:
    if style["quotes"] == "none":
        return ""
    marks = [each.value for each in tokens_of(style["quotes"]) if each.kind == "string"] or _QUOTES
    level = 0
    outer = flat_parent(element)
    while isinstance(outer, Element) and level + 2 < len(marks):
        work.charge(1)
        if (before := pseudo_style(outer, "before")) and "open-quote" in before["content"]:
            level += 2
        outer = flat_parent(outer)
    return marks[level + closes]
