"""https://html.spec.whatwg.org/multipage/images.html#select-an-image-source"""

import re

from browser_core.css.cascade.conditions import media_matches
from browser_core.css.styles import computed_style
from browser_core.css.syntax.tokens import Invalid, split, tokenize
from browser_core.css.values import calc
from browser_core.css.values.computing import to_number
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import child_elements
from browser_core.net import mime

_CANDIDATE = re.compile(r"[\s,]*+(\S*[^\s,])(?:,|\s+(\d{1,9}(?:\.\d+)?)([wx])|)")
_DECODED = re.compile(r"|image/(bmp|gif|jpeg|png|svg\+xml|webp|x-icon|vnd\.microsoft\.icon)")


def selected_source(image: Element) -> tuple[str, float]:
    """The address as it is written, and how many of its pixels make one of ours."""
    parent, holders = image.parent, [image]
    if isinstance(parent, Element) and parent.tag == "picture":
        holders[:0] = [each for each in child_elements(parent) if _is_usable(each, image)]
    candidates = _candidates(holders[0], image)
    if holders[0] is image and (source := image.attributes.get("src", "").strip()):
        is_by_width = re.search(r"\dw\b", image.attributes.get("srcset", ""))
        candidates += [] if is_by_width and candidates else [(source, 1.0)]
    enough = [each for each in candidates if each[1] >= 1]
    if enough:
        return min(enough, key=lambda each: each[1])
    return max(candidates, key=lambda each: each[1], default=("", 1.0))


def _matches(query: str, image: Element) -> bool:
    return media_matches(query, computed_style(image).inherited.environment.media())


def _is_usable(source: Element, image: Element) -> bool:
    attributes = source.attributes
    return bool(
        source.tag == "source"
        and attributes.get("srcset")
        and _DECODED.fullmatch(mime.essence(attributes.get("type")))
        and _matches(attributes.get("media", ""), image)
    )


def _candidates(holder: Element, image: Element) -> list[tuple[str, float]]:
    found = _CANDIDATE.findall(holder.attributes.get("srcset", ""))
    width = _source_size(holder, image) if any(unit == "w" for _, _, unit in found) else 1.0
    densities = [(url, float(n or 1) / (width if unit == "w" else 1)) for url, n, unit in found]
    return [each for each in densities if each[1] > 0]


def _source_size(holder: Element, image: Element) -> float:
    """https://html.spec.whatwg.org/multipage/images.html#parse-a-sizes-attribute"""
    for tokens in split(tokenize(holder.attributes.get("sizes", ""))):
        query = " ".join(token.text for token in tokens[:-1])
        if tokens and calc.is_numeric(tokens[-1]) and _matches(query, image):
            try:
                return max(to_number(tokens[-1], computed_style(image)), 1.0)
            except Invalid:
                continue
    return max(image.document.host.viewport()[0], 1.0)
