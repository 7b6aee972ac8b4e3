"""The counters and images of `::before` and `::after`, which boxes take only for a picture.

A change anywhere could alter every counter, and an image is fetched only to be seen.
"""

from browser_core.css.counters import counting_pseudo_elements
from browser_core.css.generated import generated_text
from browser_core.css.styles import Style
from browser_core.css.token_values import url_of
from browser_core.css.values.computing import tokens_of
from browser_core.dom.nodes import Document, Element
from browser_core.html.images.files import ImageFiles
from browser_core.html.urls import resolve_url
from browser_core.layout.replaced import Natural, natural_of


class _Counts:
    """The text of each pseudo-element that has counters, as the last picture showed it."""

    transient = True

    def __init__(self, document: Document) -> None:
        self.texts: dict[tuple[Element, str], str] = {}


def text_of(element: Element, pseudo: str, style: Style) -> str:
    if "counter" not in style["content"]:
        return generated_text(element, pseudo)
    counted = element.document.extra(_Counts).texts.get((element, pseudo))
    return generated_text(element, pseudo) if counted is None else counted


def recount(document: Document) -> list[Element]:
    """Gives the elements whose boxes are now out of date."""
    if (counts := document.find_extra(_Counts)) is None:
        return []
    keys = (key for key in counting_pseudo_elements(document) if key[1] != "marker")
    old, counts.texts = counts.texts, {key: generated_text(*key, counts=True) for key in keys}
    return [key[0] for key, text in counts.texts.items() if old.get(key) != text]


def image_address(style: Style) -> str | None:
    if "url(" not in style["content"]:
        return None
    return next(filter(None, map(url_of, tokens_of(style["content"]))), None)


def image_size(document: Document, address: str) -> Natural:
    url = resolve_url(document, address)
    file = document.extra(ImageFiles).at(url) if url else None
    return natural_of(file) if file else Natural(0.0, 0.0)
