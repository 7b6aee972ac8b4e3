"""https://html.spec.whatwg.org/multipage/interactive-elements.html#the-dialog-element"""

from browser_core.dom.events import fire_event, queue_event
from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import remove_attribute, set_attribute
from browser_core.dom.nodes import Document, Element
from browser_core.dom.strings import ascii_lower
from browser_core.html.focus import FocusState, blur, focus, focus_delegate, focused_element
from browser_core.html.popovers import hide_popover, hide_popovers_outside, popover_kind
from browser_core.html.toggling import fire_before_toggle, queue_toggle
from browser_core.html.top_layer import (
    add_to_top_layer,
    is_inert,
    is_modal,
    is_popover_open,
    remove_from_top_layer,
    top_layer,
)
from browser_core.html.user_action import matching


class DialogState:
    return_value = ""
    previously_focused: Element | None = None
    cancelling = False


def show_dialog(dialog: Element, modal: bool, source: Element | None = None) -> None:
    if "open" in dialog.attributes:
        if is_modal(dialog) == modal:
            return
        raise DOMException("InvalidStateError", "The dialog is already open in the other way.")
    if modal and not _can_be_modal(dialog):
        raise DOMException(
            "InvalidStateError", "The dialog is not in a page, or is an open popover."
        )
    if not fire_before_toggle(dialog, True, source) or "open" in dialog.attributes:
        return
    if modal and not _can_be_modal(dialog):
        return
    document = dialog.document
    queue_toggle(dialog, True, source)
    set_attribute(dialog, "open", "")
    if modal:
        add_to_top_layer(dialog, "modal")
    dialog.extra(DialogState).previously_focused = focused_element(document)
    hide_popovers_outside(document, [dialog])
    _run_focusing_steps(dialog)


def _can_be_modal(dialog: Element) -> bool:
    is_shown = dialog.connected and dialog.document.host.shows(dialog.document)
    return is_shown and not is_popover_open(dialog)


def _run_focusing_steps(dialog: Element) -> None:
    document = dialog.document
    focus(dialog if "autofocus" in dialog.attributes else focus_delegate(dialog) or dialog)
    if (focused := focused_element(document)) and is_inert(focused):
        blur(document)
    document.extra(FocusState).autofocus_processed = True


def close_dialog(dialog: Element, result: str | None, source: Element | None = None) -> None:
    if "open" not in dialog.attributes:
        return
    fire_before_toggle(dialog, False, source)
    if "open" not in dialog.attributes:
        return
    queue_toggle(dialog, False, source)
    was_modal, state = is_modal(dialog), dialog.extra(DialogState)
    remove_attribute(dialog, "open")
    if was_modal:
        remove_from_top_layer(dialog)
    if result is not None:
        state.return_value = result
    previous, state.previously_focused = state.previously_focused, None
    if previous and (was_modal or dialog in matching(dialog.document, "focus-within")):
        focus(previous)
    queue_event(dialog, "close")


def request_close(dialog: Element, result: str | None, source: Element | None = None) -> None:
    state = dialog.extra(DialogState)
    if "open" not in dialog.attributes or not dialog.connected or state.cancelling:
        return
    state.cancelling = True
    try:
        proceed = fire_event(dialog, "cancel", cancelable=True)
    finally:
        state.cancelling = False
    if proceed:
        close_dialog(dialog, result, source)


def closed_by(dialog: Element) -> str:
    keyword = ascii_lower(dialog.attributes.get("closedby", ""))
    if keyword in ("any", "closerequest", "none"):
        return keyword
    return "closerequest" if is_modal(dialog) else "none"


def process_close_request(document: Document) -> bool:
    """What Escape does: closes the topmost dialog or popover. False if there is none."""
    for element in reversed(top_layer(document)):
        if is_modal(element):
            if closed_by(element) != "none":
                request_close(element, None)
            return True
        if popover_kind(element) != "manual":
            hide_popover(element)
            return True
    return False
