"""How windows reach each other.

A window crosses as its frame's *handle*. If it is in the caller's VM, it first gets a realm, whose
global object the guest then finds by the handle. For any other, the guest makes a cross-origin one.
"""

from functools import cmp_to_key
from typing import Literal

from browser_core.bindings.ops import op, reading
from browser_core.dom.exceptions import DOMException
from browser_core.dom.host import Navigation
from browser_core.dom.nodes import Document, Element
from browser_core.dom.traversal import descendant_elements, element_by_id, precedes, root
from browser_core.events import TabClosedByPage
from browser_core.net.url import parse_url
from browser_core.page.frame import Frame
from browser_core.page.loading.document_scope import DocumentScope
from browser_core.page.loading.unloading import may_unload
from browser_core.page.ops.location import calling_window, navigate_or_throw, resolve_or_throw
from browser_core.page.scripting.named_access import NamedAccess, has_name
from browser_core.page.targets import follow
from browser_core.page.window import Window, frame_in


def _is_reachable(window: DocumentScope, frame: Frame) -> bool:
    """Not a frame that is on its way from its empty document to another origin."""
    url = parse_url(frame.visit.request.url) if frame.visit and frame.is_initial else None
    leaving = url is not None and url.is_http and url.origin != window.origin
    return frame.window.vm is window.vm and not leaving


def _handle(window: DocumentScope, frame: Frame | None) -> str | None:
    if frame is None or frame.removed:
        return None
    if _is_reachable(window, frame):
        frame.window.realm_id()
    window.vm.handles.add(frame.handle)
    return frame.handle


def _frame(window: Window, handle: str | None) -> Frame | None:
    """The caller's own frame for None."""
    if handle is None:
        return None if window.frame.removed else window.frame
    if handle not in window.vm.handles:
        return None
    own, tab_id = window.page, handle.partition("/")[0]
    page = own if tab_id == own.id else own.find_tab(tab_id)
    frames = page.main_frame.tree() if page and page.group == own.group else ()
    return next((frame for frame in frames if frame.handle == handle), None)


def _opener(window: Window, frame: Frame) -> str | None:
    """Wakes no tab: one that sleeps is not in the caller's VM."""
    near = (
        each for page in (window.page, *window.page.companions()) for each in page.main_frame.tree()
    )
    if opener := next((each for each in near if each.handle == frame.opener), None):
        return _handle(window, opener)
    if frame.opener:
        window.vm.handles.add(frame.opener)
    return frame.opener


def _children(frame: Frame) -> list[Frame]:
    """https://html.spec.whatwg.org/multipage/document-sequences.html#document-tree-child-navigables"""
    document = frame.window.document
    by_container = {child.container: child for child in frame.children if child.container}
    containers = [each for each in by_container if root(each) is document]
    containers.sort(key=cmp_to_key(lambda a, b: -1 if precedes(a, b) else 1))
    return [by_container[each] for each in containers]


def _child(frame: Frame, key: str) -> Frame | None:
    children = enumerate(_children(frame))
    return next((child for index, child in children if key in (str(index), child.name)), None)


@op
def own_window(window: Window) -> str:
    return window.handle


@op
def related_window(
    window: Window, handle: str | None, relation: Literal["parent", "top", "opener"]
) -> str | None:
    if (frame := _frame(window, handle)) is None:
        return None
    if relation == "parent":
        return _handle(window, frame.parent or frame)
    if relation == "top":
        return _handle(window, frame.page.main_frame)
    return _opener(window, frame)


@op
def disown_opener(window: Window) -> None:
    if not window.discarded:
        window.frame.opener = None


@op
def child_window(window: Window, handle: str | None, key: str) -> str | None:
    frame = _frame(window, handle)
    return _handle(window, _child(frame, key)) if frame and key else None


@op
def count_child_windows(window: Window, handle: str | None) -> int:
    frame = _frame(window, handle)
    return len(_children(frame)) if frame else 0


@op
def is_window_closed(window: Window, handle: str | None) -> bool:
    frame = _frame(window, handle)
    return frame is None or frame.page.wants_to_close


@op
def close_window(window: Window, handle: str | None) -> None:
    """A script may close only a tab that a script or a link opened."""
    frame = _frame(window, handle)
    if frame and frame.parent is None and frame.page.is_script_closable:
        asked = [each for each in frame.windows() if each.vm is window.vm and not each.is_unloading]
        if frame.page.wants_to_close or may_unload(asked):
            frame.page.wants_to_close = True
            window.emit(TabClosedByPage(frame.page.id))


@op
def window_name(window: Window) -> str:
    return "" if window.frame.removed else window.frame.name


@op
def set_window_name(window: Window, name: str) -> None:
    window.frame.name = name


@op
def frame_element(window: Window) -> Element | None:
    container = None if window.discarded else window.frame.container
    return container if container and container.document.table is window.vm.table else None


@op
def content_window(window: Window, container: Element) -> str | None:
    return _handle(window, frame_in(container))


@op
def content_document(window: Window, container: Element) -> Document | None:
    frame = frame_in(container)
    if frame is None or frame.window.vm is not window.vm:
        return None
    frame.window.realm_id()
    return frame.window.document


@reading
def default_view(window: Window, document: Document) -> str | None:
    host = document.host
    if not isinstance(host, Window) or not host.shows(document):
        return None
    host.realm_id()
    return host.handle


@op
def named_elements(window: Window, name: str) -> list[Element]:
    """The guest removes its getter for a name that finds nothing."""
    document = window.document
    if element := element_by_id(document, name):
        return [element]
    found = [element for element in descendant_elements(document) if has_name(element, name)]
    if not found:
        document.extra(NamedAccess).forget(name)
    return found


@op
def open_window(window: Window, text: str, target: str, noopener: bool) -> str | None:
    url = resolve_or_throw(window, text) if text else ""
    navigation = Navigation(url, target or "_blank", noopener=noopener)
    frame = None if window.discarded else follow(window.frame, navigation)
    if frame is None or noopener:
        return None
    if target and target == frame.name and frame is not window.frame:
        frame.opener = window.handle
    return _handle(window, frame)


@op
def navigate_window(window: Window, handle: str, text: str, replace: bool) -> None:
    url = resolve_or_throw(window, text)
    if (frame := _frame(window, handle)) is None:
        return
    navigate_or_throw(window, frame, Navigation(url, replace=replace))
    _involve(window, frame)


def _involve(window: Window, frame: Frame) -> None:
    """Another tab runs, at the end of the action, only if it has been given something to do."""
    if frame.page is not window.page:
        window.page.opened_tabs.add(frame.page.id)


@op
def post_window_message(
    window: Window, handle: str | None, sender: int, message: str, target_origin: str
) -> None:
    """https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps"""
    source = calling_window(window, sender)
    if target_origin == "/":
        target_origin = window.origin
    elif target_origin != "*":
        if (url := parse_url(target_origin)) is None:
            raise DOMException("SyntaxError", "The target origin of the message is not valid.")
        target_origin = url.origin
    if (frame := _frame(window, handle)) is None:
        return
    receiver = frame.window
    same = receiver.origin == target_origin != "null" or (
        receiver.vm is window.vm and target_origin == window.origin
    )
    if target_origin == "*" or same:
        _involve(window, frame)
        receiver.vm.handles.add(source.handle)
        receiver.queue_task(receiver.receive_message, message, window.origin, source.handle)
