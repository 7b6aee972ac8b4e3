"""Images, and the listeners that make an image or a recording matter."""

from browser_core.bindings.ops import op
from browser_core.css.styles import computed_style, is_rendered
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.nodes import Element, Node
from browser_core.dom.traversal import shadow_including_elements
from browser_core.html import hearing
from browser_core.html.images import loading
from browser_core.html.images.selection import is_image
from browser_core.html.media import loading as media
from browser_core.layout.geometry import content_size
from browser_core.page.scripting.scope import GlobalScope

_LONGEST_WAIT_S = 5


@hook
def _start_text_track(window: HookCaller, track: Element) -> None: ...


@op
def note_loading_listener(scope: GlobalScope, node: Node, event: str, captures: bool) -> None:
    if isinstance(node, Element) and node.tag == "track":
        scope.queue_task(_start_text_track, scope, node)
    if event not in hearing.LOADING_EVENTS:
        return
    hearing.note_listener(node, captures=captures)
    for element in shadow_including_elements(node) if captures else [node]:
        if isinstance(element, Element) and is_image(element):
            loading.fetch_if_heard(element)
        elif isinstance(element, Element) and element.tag in media.MEDIA_TAGS:
            media.fetch_if_heard(element)


@op
def begin_waiting_for_image(scope: GlobalScope, image: Element, needs_pixels: bool) -> int:
    """Unless this gives 0, the script calls `engine.suspend()`, and `end_waiting` with the id."""
    return _begin_waiting(scope, loading.need(image, pixels=needs_pixels))


@op
def begin_waiting_for_media(scope: GlobalScope, element: Element) -> int:
    return _begin_waiting(scope, media.need(element)) if element.tag in media.MEDIA_TAGS else 0


def _begin_waiting(scope: GlobalScope, fetch_id: int) -> int:
    requests, machine = scope.page.requests, scope.vm.machine
    if not (machine and requests.is_unsent(fetch_id, scope) and requests.has_spare_allowance()):
        return 0
    waits = machine.suspend_until(lambda: requests.send_at_once(fetch_id, _LONGEST_WAIT_S))
    return fetch_id if waits else 0


@op
def image_source(scope: GlobalScope, image: Element) -> str:
    return loading.current_source(image)


@op
def is_image_complete(scope: GlobalScope, image: Element) -> bool:
    return loading.is_complete(image)


@op
def natural_image_size(scope: GlobalScope, image: Element) -> tuple[int, int]:
    width, height = loading.natural_size(image) or (0, 0)
    return int(width), int(height)


@op
def shown_image_size(scope: GlobalScope, image: Element) -> tuple[int, int] | None:
    if not (image.connected and is_rendered(image)):
        return None
    width, height = content_size(image)
    return round(width), round(height)


@op
def is_sized_by_file(scope: GlobalScope, image: Element) -> bool:
    if not (image.connected and is_rendered(image)):
        return False
    style = computed_style(image)
    is_open = (style["width"], style["height"]).count("auto")
    has_ratio = style["aspect-ratio"] != "auto" or {"width", "height"} <= image.attributes.keys()
    return is_open > has_ratio


@op
def decode_image(scope: GlobalScope, image: Element) -> None:
    loading.decode(image)
