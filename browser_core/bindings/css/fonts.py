"""https://drafts.csswg.org/css-font-loading/. A face is fetched when a script loads it."""

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.bindings.web.costs import charge_for_keeping
from browser_core.css.font_faces import FontFace, declared_descriptors, font_face, matching_faces
from browser_core.dom.hooks import HookCaller, hook
from browser_core.html.urls import resolve_url
from browser_core.layout.loaded_fonts import LoadedFonts
from browser_core.net.buffers import Buffer
from browser_core.net.messages import Request, Response

Descriptors = list[tuple[str, str]]
"""As `@font-face` names them."""

_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf", b"wOFF", b"wOF2")


@hook
def _settle_font(window: HookCaller, handle: int, succeeded: bool) -> None: ...


def _face(descriptors: Descriptors) -> FontFace:
    return font_face(dict(descriptors))


def _keep(window: PageHost, urls: tuple[str, ...], data: Buffer) -> bool:
    """Whether it is a font."""
    if is_font := data.start(4) in _SIGNATURES:
        window.extra(LoadedFonts).keep_packed(urls, data)
    return is_font


@op
def declared_fonts(window: PageHost) -> list[dict[str, str]]:
    return declared_descriptors(window.document)


@op
def match_fonts(
    window: PageHost,
    faces: list[Descriptors],
    families: list[str],
    weight: float,
    is_italic: bool,
    text: str,
) -> list[int]:
    """https://drafts.csswg.org/css-font-loading/#find-the-matching-font-faces"""
    known = list(map(_face, faces))
    kin = ([face for face in known if face.family == family.lower()] for family in families)
    matching = {face for each in kin for face in matching_faces(each, weight, is_italic)}
    return [at for at, face in enumerate(known) if face in matching and face.covers_any(text)]


@op
def load_font(window: PageHost, handle: int, descriptors: Descriptors) -> None:
    _fetch(window, handle, _face(descriptors).urls, 0)


def _fetch(window: PageHost, handle: int, urls: tuple[str, ...], index: int) -> None:
    if index == len(urls):
        window.queue_task(_settle_font, window, handle, False)
        return
    url = resolve_url(window.document, urls[index]) or ""
    request = Request(url, destination="font", mode="cors", credentials="same-origin")
    window.load_spare(request, _arrive, window, handle, urls, index)


def _arrive(
    window: PageHost, handle: int, urls: tuple[str, ...], index: int, response: Response | None
) -> None:
    if response and response.ok and _keep(window, urls, response.buffer):
        _settle_font(window, handle, True)
    else:
        _fetch(window, handle, urls, index + 1)


@op
def take_font_data(window: PageHost, descriptors: Descriptors, data: bytes) -> bool:
    """Whether it is a font. Its `src` is a name for the data."""
    charge_for_keeping(len(data))
    return _keep(window, _face(descriptors).urls, Buffer([data]))


@op
def offer_font(window: PageHost, descriptors: Descriptors, is_offered: bool) -> None:
    """As it enters or leaves the document's set."""
    charge_for_keeping(sum(len(value) for _, value in descriptors))
    scripted = window.extra(LoadedFonts).scripted
    scripted.pop(face := _face(descriptors), None)
    if is_offered:
        scripted[face] = None
