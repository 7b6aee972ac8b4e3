"""Ops for clicks, focus, dialogs and popovers."""

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op, reading
from browser_core.css.styles import computed_style
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document, Element, Node, ShadowRoot
from browser_core.dom.traversal import document_element, retarget, root
from browser_core.html import activation, dialogs, focus, pointer_capture, popovers
from browser_core.html.documents import body
from browser_core.html.forms.controls import input_type, is_disabled
from browser_core.html.top_layer import is_popover_open
from browser_core.html.user_action import flat_ancestry
from browser_core.layout.geometry import bounding_rect
from browser_core.layout.scrolling import scroll_into_view, scroll_position


@op
def synthetic_click(window: PageHost, element: Element) -> None:
    activation.fire_click(element, {}, False)


@op
def begin_activation(window: PageHost, target: Node, bubbles: bool) -> Element | None:
    return activation.begin_activation(target, bubbles)


@op
def end_activation(window: PageHost, element: Element, cancelled: bool) -> None:
    activation.end_activation(element, cancelled)


@op
def button_command(window: PageHost, button: Element) -> str:
    return activation.button_command(button)


@op
def focus_element(window: PageHost, element: Element, visible: bool | None, scroll: bool) -> None:
    """https://html.spec.whatwg.org/multipage/interaction.html#dom-focus"""
    before = focus.focused_element(element.document)
    focus.focus(element, visible=visible)
    focused = focus.focused_element(element.document)
    # Where a listener has passed the focus on, its own call has decided whether to scroll.
    if scroll and focused and focused is not before and focused is focus.focusable_area(element):
        scroll_into_view(focused, "if-needed", "if-needed")


@op
def blur_element(window: PageHost, element: Element) -> None:
    focused = focus.focused_element(element.document)
    delegates = element.shadow_root is not None and element.shadow_root.delegates_focus
    if focused is element or (focused and delegates and retarget(focused, element) is element):
        focus.blur(element.document)


@op
def tab_index(window: PageHost, element: Element) -> int:
    return focus.tab_index(element)


@reading
def active_element(window: PageHost, tree: Document | ShadowRoot) -> Node | None:
    """https://html.spec.whatwg.org/multipage/interaction.html#dom-documentorshadowroot-activeelement"""
    focused = focus.focused_element(tree.document)
    if focused is not None and root(candidate := retarget(focused, tree)) is tree:
        return candidate
    return (body(tree) or document_element(tree)) if isinstance(tree, Document) else None


@op
def document_has_focus(window: PageHost, document: Document) -> bool:
    frame = document.host.frame_element()
    is_focused_frame = frame is None or focus.focused_element(frame.document) is frame
    return document.host.shows(document) and is_focused_frame


@op
def show_dialog(window: PageHost, dialog: Element, modal: bool) -> None:
    dialogs.show_dialog(dialog, modal)


@op
def close_dialog(window: PageHost, dialog: Element, result: str | None, ask_first: bool) -> None:
    (dialogs.request_close if ask_first else dialogs.close_dialog)(dialog, result)


@op
def dialog_closed_by(window: PageHost, dialog: Element) -> str:
    return dialogs.closed_by(dialog)


@op
def dialog_return_value(window: PageHost, dialog: Element) -> str:
    return dialog.extra(dialogs.DialogState).return_value


@op
def set_dialog_return_value(window: PageHost, dialog: Element, value: str) -> None:
    dialog.extra(dialogs.DialogState).return_value = value


@op
def toggle_popover(
    window: PageHost, element: Element, force: bool | None, source: Element | None
) -> bool:
    show = not is_popover_open(element) if force is None else force
    popovers.require_usable(element, show)
    (popovers.show_popover if show else popovers.hide_popover)(element, source)
    return is_popover_open(element)


@op
def has_pointer_capture(window: PageHost, element: Element, pointer_id: int) -> bool:
    return pointer_capture.has_capture(element, pointer_id)


@op
def set_pointer_capture(
    window: PageHost, element: Element, pointer_id: int, captures: bool
) -> None:
    pointer_capture.set_capture(element, pointer_id, captures)


def _is_inline_text(element: Element) -> bool:
    is_inline = computed_style(element)["display"] in ("inline", "contents")
    return is_inline and bool(element.tag) and element.tag not in ("canvas", "img", "video")


@op
def coordinate_origin(window: PageHost, element: Element | None) -> tuple[float, float]:
    """Where in the viewport an element's padding box begins, or else the page.

    As in Chromium, the box around an inline element stands for it.
    """
    boxes = (each for each in flat_ancestry(element) if not _is_inline_text(each))
    element = next(boxes, None)
    if element is None:
        x, y = scroll_position(window.document)
        return -x, -y
    rect, style = bounding_rect(element), computed_style(element)
    return rect.x + style["border-left-width"], rect.y + style["border-top-width"]


@op
def nearest_positioned(window: PageHost, element: Element) -> Element | None:
    lineage = flat_ancestry(element)
    return next((each for each in lineage if computed_style(each)["position"] != "static"), None)


@op
def show_picker(window: PageHost, control: Element) -> None:
    """https://html.spec.whatwg.org/multipage/input.html#dom-input-showpicker

    An agent fills a date or a colour directly, so only the file picker has anything to show.
    """
    if is_disabled(control):
        raise DOMException("InvalidStateError", "A disabled control shows no picker.")
    if input_type(control) == "file":
        activation.ask_for_file(control)
