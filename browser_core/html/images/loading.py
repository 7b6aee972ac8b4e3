"""https://html.spec.whatwg.org/multipage/images.html#update-the-image-data

Requests are scarce, so an image is fetched only once it matters: a script listens to it, asks for
its size, or draws it. One that a browser would have loaded by then is *overdue*. It counts as
complete, fires no event, and a script that needs it waits for it.
"""

from dataclasses import dataclass
from typing import Literal

from browser_core.dom.events import fire_event
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.mutation import change_state
from browser_core.dom.namespaces import XLINK
from browser_core.dom.nodes import Document, Element
from browser_core.html.hearing import is_heard
from browser_core.html.images.files import Download, ImageFiles, file_in_data_url
from browser_core.html.images.formats import ImageFile
from browser_core.html.images.selection import Candidate, has_source, is_image, select_source
from browser_core.html.subresources import subresource_request
from browser_core.net.messages import Request

NATURAL_SIZE = "natural-size"
"""The state that observers hear of when an element's content has brought its size."""

_SOURCE_ATTRIBUTES = ("src", "srcset", "sizes", "crossorigin", "referrerpolicy")
OVERDUE_AFTER_MS = 200


@dataclass(slots=True)
class _ImageRequest:
    state: Literal["unfetched", "pending", "available", "broken"] = "unfetched"
    made_at: float = 0
    preceded_load: bool = False
    candidate: Candidate | None = None
    download: Download | None = None
    file: ImageFile | None = None
    owes_event: bool = True
    is_decoding: bool = False


class _LazyImages:
    """Those that are listened to, and wait to be scrolled near."""

    def __init__(self, document: Document) -> None:
        self.waiting: dict[Element, None] = {}


@hook
def _settle_decoding(window: HookCaller, image: Element, succeeded: bool) -> None: ...


def image_connected(image: Element) -> None:
    request = image.find_extra(_ImageRequest)
    if request is None or (isinstance(image.parent, Element) and image.parent.tag == "picture"):
        source_changed(image)
    else:
        fetch_if_heard(image)


def changes_source(element: Element, key: str, *, is_same: bool) -> bool:
    """Whether setting the attribute does."""
    if element.tag == "img":
        return key in _SOURCE_ATTRIBUTES and (key == "src" or not is_same)
    return (key == "href" or key.endswith(f"href {XLINK}")) and is_image(element)


def source_changed(image: Element) -> None:
    document, host = image.document, image.document.host
    old = image.extras.pop(_ImageRequest, None) if image.extras else None
    if old and old.is_decoding:
        host.after_op(_settle_decoding, host, image, False)
    if old and old.file:
        change_state(image, NATURAL_SIZE)
    if not (host.shows(document) and has_source(image)):
        return
    request = image.extra(_ImageRequest)
    request.made_at, request.preceded_load = host.now(), document.ready_state != "complete"
    # A blob's URL is often revoked at once.
    if image.attributes.get("src", "").startswith("blob:"):
        _fetch(image, request)
    else:
        fetch_if_heard(image)


def fetch_if_heard(image: Element) -> None:
    request = image.find_extra(_ImageRequest)
    if request and request.state == "unfetched" and is_heard(image):
        if _is_lazy(image):
            image.document.extra(_LazyImages).waiting[image] = None
        elif not _is_overdue(image, request):
            # The script may go on to change the source, or `crossorigin`, or `loading`.
            image.document.host.delay_load_for(_fetch_unless_lazy, image, request)


def _fetch_unless_lazy(image: Element, request: _ImageRequest) -> None:
    if image.find_extra(_ImageRequest) is request and request.state == "unfetched":
        if _is_lazy(image):
            fetch_if_heard(image)
        else:
            _fetch(image, request)


def fetch_lazy_images(document: Document) -> None:
    """https://html.spec.whatwg.org/multipage/urls-and-fetching.html#lazy-loading-attributes"""
    lazy = document.find_extra(_LazyImages)
    for image in list(lazy.waiting if lazy else ()):
        request = image.find_extra(_ImageRequest)
        if request and request.state == "unfetched" and image.connected:
            if _is_lazy(image) and not document.host.is_near_viewport(image):
                continue
            _fetch(image, request)
        del document.extra(_LazyImages).waiting[image]


def _is_lazy(image: Element) -> bool:
    return image.attributes.get("loading", "").lower() == "lazy"


def _is_overdue(image: Element, request: _ImageRequest) -> bool:
    document = image.document
    is_old = request.preceded_load or document.host.now() > request.made_at + OVERDUE_AFTER_MS
    return is_old and document.ready_state == "complete" and not _is_lazy(image)


def _candidate(image: Element, request: _ImageRequest) -> Candidate:
    request.candidate = request.candidate or select_source(image)
    return request.candidate


def request_for(image: Element) -> Request:
    return subresource_request(image, current_source(image), "image")


def _fetch(image: Element, request: _ImageRequest) -> None:
    url, files = _candidate(image, request).url, image.document.extra(ImageFiles)
    if not url or url.startswith("data:"):
        _settle(image, request, file_in_data_url(image.document, url))
    elif file := files.find(outgoing := request_for(image)):
        _settle(image, request, file)
    else:
        request.state = "pending" if request.file is None else request.state
        request.download = files.download(outgoing, _arrive)
        request.download.waiting.append(image)


def _arrive(download: Download, file: ImageFile | None) -> None:
    for image in download.waiting:
        if (request := image.find_extra(_ImageRequest)) and request.download is download:
            _settle(image, request, file)


def _settle(image: Element, request: _ImageRequest, file: ImageFile | None) -> None:
    request.state, request.file, request.download = "available" if file else "broken", file, None
    if file:
        file.is_for_scripts = True
    change_state(image, NATURAL_SIZE)
    image.document.host.delay_load_for(_announce, image, request)


def _announce(image: Element, request: _ImageRequest) -> None:
    if image.find_extra(_ImageRequest) is not request:
        return
    if request.is_decoding:
        request.is_decoding = False
        _settle_decoding(image.document.host, image, request.file is not None)
    if request.owes_event:
        request.owes_event = False
        fire_event(image, "load" if request.file else "error")


# What scripts ask


def current_source(image: Element) -> str:
    request = image.find_extra(_ImageRequest)
    return _candidate(image, request).url if request else ""


def current_file(image: Element) -> ImageFile | None:
    request = image.find_extra(_ImageRequest)
    return request.file if request else None


def shown_file(image: Element) -> tuple[ImageFile, float] | None:
    """With its density. A picture may have fetched it, though no script has asked."""
    if (request := image.find_extra(_ImageRequest)) is None:
        return None
    if (files := image.document.find_extra(ImageFiles)) is None and request.file is None:
        return None
    url, density = _candidate(image, request)
    file = request.file or (files.at(url) if files else None)
    return (file, density) if file else None


def natural_size(image: Element) -> tuple[float, float] | None:
    """https://html.spec.whatwg.org/multipage/images.html#density-corrected-intrinsic-width-and-height"""
    file, density = shown_file(image) or (None, 1)
    return (file.width / density, file.height / density) if file else None


def failed_in_a_picture(image: Element) -> bool:
    request, files = image.find_extra(_ImageRequest), image.document.find_extra(ImageFiles)
    return bool(request and files and _candidate(image, request)[0] in files.broken)


def is_broken(image: Element) -> bool:
    request = image.find_extra(_ImageRequest)
    return request is not None and request.state == "broken" and bool(current_source(image))


def is_complete(image: Element) -> bool:
    request = image.find_extra(_ImageRequest)
    if request and request.state == "unfetched":
        if _is_lazy(image):
            return False
        if not _is_overdue(image, request):
            _fetch(image, request)
    return request is None or request.state != "pending"


def need(image: Element, *, pixels: bool = False) -> int:
    """Starts to fetch it. Gives the id of the fetch if the script should wait for that, else 0."""
    request = image.find_extra(_ImageRequest)
    if request is None or request.download is not None:
        return 0
    is_evicted = pixels and request.file is not None and request.file.data is None
    if not is_evicted and (request.state != "unfetched" or (_is_lazy(image) and not pixels)):
        return 0
    is_overdue = is_evicted or _is_overdue(image, request)
    request.owes_event &= not is_overdue
    _fetch(image, request)
    return request.download.fetch_id if is_overdue and request.download else 0


def decode(image: Element) -> None:
    """https://html.spec.whatwg.org/multipage/embedded-content.html#dom-img-decode"""
    host = image.document.host
    if (request := image.find_extra(_ImageRequest)) is None:
        host.queue_task(_settle_decoding, host, image, False)
        return
    request.is_decoding = True
    if request.state == "unfetched":
        request.owes_event &= not _is_overdue(image, request)
        _fetch(image, request)
    elif request.state != "pending":
        host.queue_task(_announce, image, request)
