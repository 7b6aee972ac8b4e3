"""https://html.spec.whatwg.org/multipage/images.html#selecting-an-image-source"""

import re
from typing import NamedTuple

from browser_core import work
from browser_core.dom.namespaces import SVG
from browser_core.dom.nodes import Element
from browser_core.dom.strings import ASCII_WHITESPACE
from browser_core.dom.traversal import child_elements
from browser_core.html.urls import resolve_url, source_attribute
from browser_core.net import mime

_CANDIDATE = re.compile(r"[\s,]*+(\S+?)(?:,+(?=\s|\Z)|(?=\s|\Z)([^,]*))")
_DESCRIPTOR = re.compile(r"(\d{1,9})w(?:\s+\d+h)?|(\d{0,9}\.?\d{1,9})x|")
_SUPPORTED_TYPE = re.compile(
    r"image/(?:a?png|p?jpe?g|gif|webp|bmp|svg\+xml|x-icon|vnd\.microsoft\.icon)"
)


class Candidate(NamedTuple):
    url: str
    """Empty if it is not valid."""
    density: float = 1.0


def is_image(element: Element) -> bool:
    if element.tag == "input":
        return element.attributes.get("type", "").lower() == "image"
    return element.tag == "img" or (element.local_name, element.namespace) == ("image", SVG)


def has_source(image: Element) -> bool:
    if image.tag != "img":
        return source_attribute(image) is not None
    return "src" in image.attributes or "srcset" in image.attributes or bool(_sources_before(image))


def select_source(image: Element) -> Candidate:
    if image.tag != "img":
        only = (source_attribute(image) or "").strip(ASCII_WHITESPACE)
        return Candidate(only and (resolve_url(image.document, only) or ""))
    candidates = next(filter(None, map(_offered_by, _sources_before(image))), None)
    if candidates is None:
        candidates = _source_set(image)
        if source := image.attributes.get("src", "").strip(ASCII_WHITESPACE):
            is_by_width = re.search(r"\s\d+w\b", image.attributes.get("srcset", ""))
            candidates += [] if candidates and is_by_width else [Candidate(source)]
    if not candidates:
        return Candidate("")
    # The least that is sharp on our screen, or else the sharpest.
    url, density = min(candidates, key=lambda each: (each.density < 1, abs(each.density - 1)))
    return Candidate(resolve_url(image.document, url) or "", density)


def _sources_before(image: Element) -> list[Element]:
    if not (isinstance(picture := image.parent, Element) and picture.tag == "picture"):
        return []
    children = list(child_elements(picture))
    return [each for each in children[: children.index(image)] if each.tag == "source"]


def _offered_by(source: Element) -> list[Candidate]:
    essence, media = mime.essence(source.attributes.get("type")), source.attributes.get("media")
    if essence and not _SUPPORTED_TYPE.fullmatch(essence):
        return []
    return _source_set(source) if not media or source.document.host.matches_media(media) else []


def _source_set(element: Element) -> list[Candidate]:
    """https://html.spec.whatwg.org/multipage/images.html#parsing-a-srcset-attribute"""
    text = element.attributes.get("srcset", "")
    work.charge(len(text) // 16)
    candidates = []
    shown_width = None
    for url, descriptors in _CANDIDATE.findall(text):
        if (found := _DESCRIPTOR.fullmatch(descriptors.strip())) is None:
            continue
        if found[1] and shown_width is None:
            shown_width = element.document.host.source_size(element.attributes.get("sizes", ""))
        density = int(found[1]) / (shown_width or 1) if found[1] else float(found[2] or 1)
        if density:
            candidates.append(Candidate(url, density))
    return candidates
