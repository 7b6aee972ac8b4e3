"""Shown text: what a person reads on a page, as plain text that means the same.

It is the text of the flat tree that styles leave visible, with generated content and the numbers of
list items. Two marks keep what plain text would lose: `$19^99` for a superscript (and `101_2` for
a subscript), and `~~$30~~` for text that is struck through. It needs styles, but no layout.

This module is the one definition. A walk asks it for each element's `Look`, its `shown_children`,
and the text at its `opening` and `closing`, and makes of that what it needs.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from browser_core.css.cascade.engine import Styled, is_folded
from browser_core.css.formulas import marks_around
from browser_core.css.generated import generated_text, marker_text
from browser_core.css.styles import Style, generated_style, styled_of
from browser_core.dom import namespaces
from browser_core.dom.nodes import Element, Node, Text
from browser_core.dom.slots import flat_children
from browser_core.dom.traversal import following
from browser_core.html.microsyntaxes import name_set

STRIKE = "~~"
NEVER_SHOWN = name_set("""
    annotation annotation-xml datalist defs desc head metadata noembed noframes noscript rp script
    style symbol template title
""")

_WITHOUT_SHOWN_CHILDREN = name_set("audio canvas input meter progress select textarea video")
_BLOCK_TAGS = name_set("""
    address article aside blockquote body caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu
    nav ol p plaintext pre search section summary table tbody td tfoot th thead tr ul xmp
""")
_INLINE_DISPLAYS = name_set("contents inline math ruby ruby-text")
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*+:\s*+none|visibility\s*+:\s*+hidden)", re.I)
_PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")
_SUPERSCRIPT, _SUBSCRIPT = "^", "_"
_SHIFTS = {"sup": _SUPERSCRIPT, "super": _SUPERSCRIPT, "sub": _SUBSCRIPT}
_EXPONENT = re.compile(r"[-−+.,]?\d|[-−]\w|[^\W\d_](?![^\W\d_])")
_ABBREVIATION_ENDS = name_set("a e o ª º")  # As in 1ᵉ. Longer ones, as in 1ˢᵗ, are no exponents.
_NEARBY_NODES = 6

# Noncharacters, which no text holds, enclose struck text until its neighbours are known.
_STRUCK, _UNSTRUCK = "\ufdd0", "\ufdd1"
_STRUCK_AGAIN = re.compile(f"{_UNSTRUCK}([ ]*){_STRUCK}")
DRAG_CURSORS = name_set("all-scroll col-resize ew-resize grab move ns-resize row-resize")


class Look(NamedTuple):
    """What an element's style means for its text. Elements that are styled alike share one."""

    is_block: bool = False
    is_inline_block: bool = False
    is_visible: bool = True
    keeps_line_breaks: bool = False
    hides_content: bool = False
    is_struck: bool = False
    shift: str = ""
    """The mark of a superscript or a subscript."""
    generates: tuple[str, ...] = ()
    """What the text of `::before` and `::after` is made from, if either shows."""
    has_pointer: bool = False
    is_styled: bool = True
    has_affixes: bool = False
    """Whether `opening` or `closing` may give any text."""
    is_plain: bool = False
    """Whether its text just goes on with the text around it."""


INLINE = Look(is_plain=True)
_UNSTYLED = Look(is_styled=False)
_MARKUP_LOOKS = {
    **dict.fromkeys(_BLOCK_TAGS, _UNSTYLED._replace(is_block=True)),
    **dict.fromkeys(("del", "s", "strike"), _UNSTYLED._replace(is_struck=True)),
    **{tag: _UNSTYLED._replace(shift=_SHIFTS[tag], has_affixes=True) for tag in ("sub", "sup")},
}


def look_of(element: Element, outer: Look = INLINE) -> Look | None:
    """None if neither it nor anything in it is shown. `outer` is its parent's, if that is known.

    An element that is nested too deep to have a style looks as its markup says.
    """
    styled = styled_of(element) if outer.is_styled else None
    return markup_look(element) if styled is None else look_as_styled(element, styled)


def look_as_styled(element: Element, styled: Styled) -> Look | None:
    looks = styled.epoch.engine.pool.looks
    key = styled.style, styled.matched, element.tag or f" {element.local_name}", styled.is_struck
    try:
        look: Look | None = looks[key]
    except KeyError:
        look = looks[key] = _look(element, styled)
    return look


def markup_look(element: Element, *, shows_hidden: bool = False) -> Look | None:
    """For an element without a style."""
    attributes = element.attributes
    is_hidden = (
        attributes.get("hidden", "until-found") != "until-found"
        or ("style" in attributes and _HIDING_STYLE.search(attributes["style"]))
        or (element.tag == "dialog" and "open" not in attributes)
    )
    if element.local_name in NEVER_SHOWN or (is_hidden and not shows_hidden):
        return None
    look = _MARKUP_LOOKS.get(element.tag, _UNSTYLED)
    if "style" in attributes and "line-through" in attributes["style"]:
        return look._replace(is_struck=True)
    return look


def _look(element: Element, styled: Styled) -> Look | None:
    style = styled.style
    display = style["display"]
    if display == "none" or (element.tag != "input" and _is_faded_out(style)):
        return None
    if element.local_name in NEVER_SHOWN and element.namespace != namespaces.HTML:
        return None
    is_visible = style["visibility"] == "visible"
    is_inline_block = display.startswith("inline-")
    is_block = not is_inline_block and display not in _INLINE_DISPLAYS
    pseudos = [generated_style(element, styled, name) for name in ("before", "after")]
    contents = tuple(_shown_content(each) if each else "" for each in pseudos)
    shift = _shift(element, style, is_block) if is_visible else ""
    is_placed = element.namespace == namespaces.MATHML or element.local_name == "tspan"
    has_affixes = bool(shift or any(contents) or (is_placed and is_visible))
    return Look(
        is_block=is_block,
        is_inline_block=is_inline_block,
        is_visible=is_visible,
        keeps_line_breaks=style["white-space-collapse"] != "collapse",
        hides_content=style.skips_contents or element.tag in _WITHOUT_SHOWN_CHILDREN,
        is_struck=styled.is_struck,
        shift=shift,
        generates=contents if any(contents) else (),
        has_pointer=style["cursor"] == "pointer" or style["cursor"] in DRAG_CURSORS,
        has_affixes=has_affixes,
        is_plain=display == "inline" and is_visible and not (has_affixes or styled.is_struck),
    )


def _is_faded_out(style: Style) -> bool:
    """As closed menus and tooltips are, so that they can fade in."""
    return bool(
        style["pointer-events"] == "none"
        and style["opacity"] == 0
        and style["position"] in ("absolute", "fixed")
    )


def _shown_content(pseudo: Style) -> str:
    """It starts with a space if it stands apart from the element's text."""
    content: str = pseudo["content"]
    if content in ('""', "''") or pseudo["visibility"] != "visible" or pseudo["opacity"] == 0:
        return ""
    if "quote" in content:
        content += pseudo["quotes"]
    is_apart = pseudo["display"] not in _INLINE_DISPLAYS and pseudo["display"] != "inline-block"
    return f" {content}" if is_apart else content


def _shift(element: Element, style: Style, is_block: bool) -> str:
    """Style sheets often move `sup` by other means, and raise cents without `sup`."""
    if element.tag in _SHIFTS or is_block:
        return _SHIFTS.get(element.tag, "")
    align = style["vertical-align"]
    if align in _SHIFTS:
        return _SHIFTS[align]
    is_raised = align in ("top", "text-top") or (isinstance(align, float) and align > 0)
    if style["position"] == "relative" and isinstance(style["top"], float):
        is_raised |= style["top"] < 0
    outer = style.inherited.parent if style.cascade.inherited else None
    is_smaller = is_raised and outer is not None and style["font-size"] < outer["font-size"] * 0.85
    return _SUPERSCRIPT if is_smaller else ""


def shown_children(element: Element) -> list[Node]:
    """Of an element whose look does not hide its content. A frame's are its caller's business."""
    children = flat_children(element)
    if element.tag == "details" and "open" not in element.attributes:
        return [child for child in children if not is_folded(child, element)]
    return children


def opening(element: Element, look: Look) -> str:
    """The text before an element's children. A list item's `marker` comes before that."""
    if element.namespace == namespaces.MATHML:
        return marks_around(element)[0]
    if element.local_name == "tspan" and "x" in element.attributes:
        return " "  # That is how a drawing starts a line.
    return (_shift_mark(element, look) if look.shift else "") + generated(element, look, "before")


def closing(element: Element, look: Look) -> str:
    if element.namespace == namespaces.MATHML:
        return marks_around(element)[1]
    text = generated(element, look, "after")
    if look.shift and _text_beside(element, after=True)[:1].isdigit():
        return f"{text} " if _first_text(element)[-1:].isalnum() else text
    return text


def generated(element: Element, look: Look, pseudo: str) -> str:
    if not look.generates or not (content := look.generates[pseudo == "after"]):
        return ""
    text = _without_icons(generated_text(element, pseudo, as_read=True))
    return f" {text} " if text and content[0] == " " else text


def marker(item: Element) -> str:
    """Such as `3.` or `iv.`, or nothing."""
    return collapse(_without_icons(marker_text(item)))


def _without_icons(text: str) -> str:
    """The private characters of icon fonts say nothing."""
    return text if text.isascii() else _PRIVATE_USE.sub("", text)


def _shift_mark(element: Element, look: Look) -> str:
    """Only where the text would otherwise run together: `H2O` and `1st` need none."""
    text, before = _first_text(element), _text_beside(element, after=False)[-1:]
    if look.shift == _SUBSCRIPT:
        return _SUBSCRIPT if before.isdigit() and text[:1].isalnum() else ""
    first = element.first_child
    if isinstance(first, Text) and first.data[:1].isspace() and not before.isdigit():
        return ""
    is_exponent = _EXPONENT.match(text) and text not in _ABBREVIATION_ENDS
    return _SUPERSCRIPT if is_exponent and (element.tag == "sup" or before.strip()) else ""


def _first_text(element: Element) -> str:
    node: Node | None = element
    for _ in range(_NEARBY_NODES):
        if node is None or (isinstance(node, Text) and node.data.strip()):
            break
        node = following(node, element)
    return node.data.strip() if isinstance(node, Text) else ""


def _text_beside(element: Element, *, after: bool) -> str:
    """The nearest on that side, unless the edge of a block comes first."""
    node: Node | None = element
    is_leaving = True
    for _ in range(_NEARBY_NODES):
        if node is None:
            break
        inner = None if is_leaving else node.first_child if after else node.last_child
        step = inner or (node.next if after else node.previous)
        node, is_leaving = step or node.parent, step is None
        if isinstance(node, Text) and node.data:
            return node.data
        if isinstance(node, Element) and node.tag in _BLOCK_TAGS:
            break
    return ""


def struck(text: str) -> str:
    """A piece of struck text. `collapse` or `with_marks` finishes the text that it is part of."""
    if not (words := text.strip()):
        return text
    start = text.index(words[0])
    return f"{text[:start]}{_STRUCK}{words}{_UNSTRUCK}{text[start + len(words) :]}"


def with_marks(text: str) -> str:
    if _STRUCK not in text:
        return text
    return _STRUCK_AGAIN.sub(r"\1", text).replace(_STRUCK, STRIKE).replace(_UNSTRUCK, STRIKE)


def collapse(text: str) -> str:
    """On one line. Zero-width spaces and soft hyphens go too: nobody sees them, or types them."""
    if text.isascii():
        return " ".join(text.split())
    return with_marks(" ".join(text.replace("\u200b", "").replace("\xad", "").split()))
