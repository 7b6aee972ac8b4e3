"""`getComputedStyle`: https://drafts.csswg.org/cssom/#resolved-values"""

from __future__ import annotations

import re

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op, reading
from browser_core.css.animations.animator import Animator
from browser_core.css.cascade.engine import StyleEngine
from browser_core.css.cascade.style import Style
from browser_core.css.computed_text import computed_text
from browser_core.css.selectors.parser import parse_selectors
from browser_core.css.styles import settle_containers, styled_of
from browser_core.css.syntax.urls import with_absolute_urls
from browser_core.css.values.computed import Multiplier
from browser_core.css.values.computing import absolute_text, serialize_length, tokens_of
from browser_core.css.values.properties import LONGHANDS, SIDES
from browser_core.css.values.shorthands import SHORTHANDS
from browser_core.css.values.specified import property_name, serialize_shorthand
from browser_core.dom.nodes import Element
from browser_core.html.urls import base_url
from browser_core.layout.geometry import used_value

_NAMES = sorted(LONGHANDS, key=lambda name: (name.startswith("-"), name))
_CURRENT_COLOR = re.compile("currentcolor", re.IGNORECASE)
_SPACING = tuple([f"{kind}-{side}" for kind in ("margin", "padding") for side in SIDES])


def _style_of(element: Element, pseudo: str) -> Style | None:
    document = element.document
    if not document.host.shows(document):
        return None
    engine = document.extra(StyleEngine)
    engine.check_viewport()
    if (animator := document.find_extra(Animator)) is not None:
        animator.look_at(element)
    styled = styled_of(element)
    if engine.containers.sizes:
        settle_containers(document)
        styled = styled_of(element)
    if styled is None or not pseudo.startswith(":"):
        return styled.style if styled else None
    name = pseudo[2:] if pseudo in ("::before", "::after") else _pseudo_element_named(pseudo)
    return engine.pseudo_style(styled, name) if name else None


def _pseudo_element_named(pseudo: str) -> str | None:
    selectors = parse_selectors(pseudo) or ()
    name = selectors[0].pseudo_element if len(selectors) == 1 else ""
    has_trailing_space = pseudo[-1].isspace() and "(" not in pseudo
    if not name or "*" in name or selectors[0].text != f"::{name}" or has_trailing_space:
        return None
    return name


@reading
def resolved_value(window: PageHost, element: Element, pseudo: str, written: str) -> str:
    name = property_name(written)
    style = _style_of(element, pseudo) if name else None
    if name is None or style is None:
        return ""
    if name.startswith("--"):
        return style.variable(name) or ""
    subject = None if pseudo.startswith(":") else element
    if name == "content" and pseudo.lstrip(":").lower() in ("before", "after"):
        return "none" if style[name] == "normal" else str(style[name])
    if name not in SHORTHANDS:
        text = _longhand(subject, style, name)
    elif name == "all":
        return ""
    else:
        longhands = SHORTHANDS[name].longhands
        text = _shorthand(name, {each: _longhand(subject, style, each) for each in longhands})
    return with_absolute_urls(text, base_url(element.document)) if "url(" in text else text


@op
def resolved_names(window: PageHost, element: Element, pseudo: str) -> list[str]:
    style = _style_of(element, pseudo)
    if style is None:
        return []
    variables = sorted(style.inherited.variable_names())
    return _NAMES + [name for name in variables if style.variable(name) is not None]


def _shorthand(name: str, values: dict[str, str]) -> str:
    """Chromium leaves nothing out of some."""
    if name == "background" and "," not in values["background-size"] + values["background-clip"]:
        parts = {key.removeprefix("background-").replace("-", "_"): v for key, v in values.items()}
        form = "{color} {image} {repeat} {attachment} {position_x} {position_y} / {size}"
        return (form + " {origin} {clip}").format(**parts)
    if name in ("outline", "flex-flow", "column-rule", "list-style"):
        return " ".join(values.values())
    if name.startswith("border") and any(key.endswith("style") for key in values):
        ends = ("width", "style", "color")
        kinds = [{v for k, v in values.items() if k.endswith(e) and "image" not in k} for e in ends]
        if all(kinds):
            return " ".join([kind.pop() for kind in kinds]) if sum(map(len, kinds)) == 3 else ""
    if name == "font" and values["font-weight"] == "400":
        values["font-weight"] = "normal"
    if name in ("text-decoration", "background", "mask"):
        return SHORTHANDS[name].write(values)
    return serialize_shorthand(name, values)


def _needs_layout(style: Style, name: str) -> bool:
    if name in _SPACING:
        return not isinstance(style[name], float)
    if name in SIDES:
        return bool(style["position"] != "static")
    if name.startswith("grid-template"):
        return bool(style["display"].endswith("grid"))
    if name == "transform":
        return bool(style[name] != "none")
    return name in ("width", "height", "transform-origin", "perspective-origin")


def _longhand(element: Element | None, style: Style, name: str) -> str:
    longhand = LONGHANDS[name]
    name = longhand.physical[style.flow()] if longhand.physical else name
    if element is not None and element.style.rendered and _needs_layout(style, name):
        used = used_value(element, name)
        if used is not None:
            return used
    value = style[name]
    if isinstance(value, str):
        if name in ("min-width", "min-height") and value == "auto":
            is_item = (
                style.blockified and element and element.style.parent and element.style.rendered
            )
            return value if is_item or style["aspect-ratio"] != "auto" else "0px"
        if longhand.computer in ("color", "shadow", "text_shadow"):
            value = "currentcolor" if name == "caret-color" and value == "auto" else value
            value = _CURRENT_COLOR.sub(style["color"], value)
            return (
                absolute_text(tokens_of(value), style, with_colors=True)
                if "mix(" in value
                else value
            )
        return value
    if name == "line-height" and isinstance(value, Multiplier):
        return serialize_length(value.factor * style["font-size"])
    return "none" if name == "transform" else computed_text(style, name)
