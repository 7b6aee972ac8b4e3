"""https://w3c.github.io/editing/docs/execCommand/#inline-formatting-commands"""

from dataclasses import dataclass
from itertools import takewhile

from browser_core.dom.mutation import remove_attribute
from browser_core.dom.nodes import Element, Node, Text
from browser_core.html.editing import trees
from browser_core.html.editing.flattening import Flattened, is_block
from browser_core.html.microsyntaxes import name_set

FONT_SIZES = ("x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large")
_BOLD_WEIGHT = 600
_FORMATTING = name_set(
    "abbr acronym b bdi bdo big cite code dfn em font i ins kbd mark nobr q s samp small span "
    "strike strong sub sup tt u var"
)


@dataclass(frozen=True, slots=True)
class Format:
    input_type: str
    tags: tuple[str, ...]
    """The elements that give it. The first is the one that is made."""
    css_property: str = ""
    keyword: str = ""
    """The property's value, if the format is either on or off."""
    attribute: str = ""


FORMATS = {
    "bold": Format("formatBold", ("b", "strong"), "font-weight", "bold"),
    "italic": Format("formatItalic", ("i", "em"), "font-style", "italic"),
    "underline": Format("formatUnderline", ("u",), "text-decoration-line", "underline"),
    "strikethrough": Format(
        "formatStrikeThrough", ("strike", "s"), "text-decoration-line", "line-through"
    ),
    "subscript": Format("formatSubscript", ("sub",), "vertical-align", "sub"),
    "superscript": Format("formatSuperscript", ("sup",), "vertical-align", "super"),
    "createlink": Format("insertLink", ("a",), attribute="href"),
    "fontname": Format("formatFontName", ("font",), "font-family", attribute="face"),
    "fontsize": Format("", ("font",), "font-size", attribute="size"),
    "forecolor": Format("formatFontColor", ("font",), "color", attribute="color"),
    "backcolor": Format("formatBackColor", (), "background-color"),
    "hilitecolor": Format("formatBackColor", (), "background-color"),
}


def is_on(kind: Format, node: Node, host: Element) -> bool:
    around = [
        each for each in (node, *trees.lineage(node, host), host) if isinstance(each, Element)
    ]
    values = (each.document.host.style_value(each, kind.css_property) for each in around)
    if kind.keyword == "bold":
        return float(next(values) or 0) >= _BOLD_WEIGHT
    if kind.keyword == "italic":
        return next(values) not in ("", "normal")
    return any(kind.keyword in value.split() for value in values)


def selected_leaves(host: Element, start: int, end: int) -> list[Node]:
    """Splits the texts that are selected in part."""
    for position in (start, end):
        trees.split_text(Flattened(host).point(position))
    return Flattened(host).leaves_in(start, end)


def set_format(host: Element, span: tuple[int, int], kind: Format, value: str, css: bool) -> None:
    """An empty value takes the format away."""
    leaves = selected_leaves(host, *span)
    if not (value and kind.keyword):
        for leaf in leaves:
            _clear(kind, leaf, host)
    if kind.keyword:
        leaves = [each for each in leaves if is_on(kind, each, host) != bool(value)]
    if not value and kind.keyword not in ("bold", "italic"):
        return
    if value and kind.tags and not (css and kind.css_property):
        tag, attributes = kind.tags[0], {kind.attribute: value} if kind.attribute else {}
    else:
        written = FONT_SIZES[int(value) - 1] if kind.attribute == "size" else value or "normal"
        tag, attributes = "span", {"style": f"{kind.css_property}: {written};"}
    for node in _outermost(host, leaves):
        trees.merge_with_neighbours(trees.wrap([node], tag, attributes))


def remove_formats(host: Element, span: tuple[int, int]) -> None:
    for leaf in selected_leaves(host, *span):
        while found := [each for each in _inlines_around(leaf, host) if each.tag in _FORMATTING]:
            trees.unwrap(trees.isolate(leaf, found[0]))


def unlink(host: Element, span: tuple[int, int]) -> None:
    """Each link that the selection touches, whole."""
    flat = Flattened(host)
    leaves = [flat.point(span[1])[0]] if span[0] == span[1] else selected_leaves(host, *span)
    for leaf in leaves:
        for each in _inlines_around(leaf, host):
            if each.tag == "a":
                trees.unwrap(each)


def _inlines_around(node: Node, host: Element) -> list[Element]:
    return list(takewhile(lambda each: not is_block(each), trees.lineage(node, host)))


def _properties(kind: Format) -> set[str]:
    return {kind.css_property, kind.css_property.removesuffix("-line")}


def _is_element_of(kind: Format, element: Element) -> bool:
    return element.tag in kind.tags and (not kind.attribute or kind.attribute in element.attributes)


def _gives(kind: Format, element: Element) -> bool:
    declared = trees.inline_style(element)
    return _is_element_of(kind, element) or any(
        name in declared and (not name.startswith("text-") or kind.keyword in declared[name])
        for name in _properties(kind)
    )


def _clear(kind: Format, leaf: Node, host: Element) -> None:
    """https://w3c.github.io/editing/docs/execCommand/#clear-the-value"""
    while found := [each for each in _inlines_around(leaf, host) if _gives(kind, each)]:
        element = trees.isolate(leaf, found[0])
        for name in _properties(kind):
            trees.set_inline_style(element, name, "")
        if _is_element_of(kind, element):
            if element.tag == "font":
                remove_attribute(element, kind.attribute)
            elif element.tag != "a":
                element = trees.rename(element, "span")
        is_bare = element.tag in ("font", "span") and not element.attributes
        if is_bare or _is_element_of(kind, element):
            trees.unwrap(element)


def _outermost(host: Element, leaves: list[Node]) -> list[Node]:
    """The inline elements that hold some of the leaves and nothing else, and the other leaves."""
    flat = Flattened(host)
    wanted = set(leaves)
    found: dict[Node, None] = {}
    for leaf in leaves:
        top = leaf
        for each in _inlines_around(leaf, host):
            if not set(flat.leaves_in(flat.starts[each], flat.ends[each])) < wanted:
                break
            top = each
        if isinstance(top, Text) or top.previous or top.next or flat.ends[top] > flat.starts[top]:
            found[top] = None
    return list(found)
