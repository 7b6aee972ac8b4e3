"""https://html.spec.whatwg.org/multipage/popover.html"""

from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document, Element
from browser_core.dom.strings import ascii_lower
from browser_core.dom.traversal import is_shadow_including_ancestor
from browser_core.html.focus import autofocus_delegate, focus, focus_delegate, focused_element
from browser_core.html.forms.controls import button_type, is_disabled, is_submit_button
from browser_core.html.forms.owner import form_owner
from browser_core.html.references import referenced_element
from browser_core.html.toggling import fire_before_toggle, queue_toggle
from browser_core.html.top_layer import (
    add_to_top_layer,
    is_modal,
    is_popover_open,
    remove_from_top_layer,
    top_layer,
)
from browser_core.html.user_action import flat_ancestry

_KINDS = {"": "auto", "auto": "auto", "hint": "hint"}


class _PopoverState:
    invoker: Element | None = None
    previously_focused: Element | None = None
    hiding = False


def kind_for(attribute: str | None) -> str | None:
    return None if attribute is None else _KINDS.get(ascii_lower(attribute), "manual")


def popover_kind(element: Element) -> str | None:
    return kind_for(element.attributes.get("popover")) if element.tag else None


def require_usable(element: Element, showing: bool) -> None:
    """https://html.spec.whatwg.org/multipage/popover.html#check-popover-validity"""
    if popover_kind(element) is None:
        raise DOMException("NotSupportedError", "The element has no popover attribute.")
    if showing != is_popover_open(element) and (not element.connected or is_modal(element)):
        raise DOMException("InvalidStateError", "The popover is disconnected, or a modal dialog.")


def _can_show(element: Element) -> bool:
    is_shown = is_popover_open(element) or is_modal(element)
    return element.connected and popover_kind(element) is not None and not is_shown


def show_popover(element: Element, invoker: Element | None = None) -> None:
    if not (_can_show(element) and fire_before_toggle(element, True, invoker)):
        return
    document, kind = element.document, popover_kind(element)
    if kind != "manual":
        hide_popovers_outside(document, [element, invoker], hints_only=kind == "hint")
    if not _can_show(element):
        return
    state = element.extra(_PopoverState)
    state.invoker = invoker
    is_first = kind != "manual" and not _dismissible(document)
    state.previously_focused = focused_element(document) if is_first else None
    add_to_top_layer(element, "popover-open")
    if "autofocus" in element.attributes:
        focus(element)
    elif target := (focus_delegate if element.tag == "dialog" else autofocus_delegate)(element):
        focus(target)
    queue_toggle(element, True, invoker)


def hide_popover(element: Element, invoker: Element | None = None) -> None:
    state = element.extra(_PopoverState)
    if not is_popover_open(element) or state.hiding:
        return
    state.hiding = True
    try:
        stack = _dismissible(element.document)
        if element in stack:
            for above in reversed(stack[stack.index(element) + 1 :]):
                hide_popover(above)
        fire_before_toggle(element, False, invoker)
    finally:
        state.hiding = False
    if not is_popover_open(element):
        return
    remove_from_top_layer(element)
    queue_toggle(element, False, invoker)
    previous, state.previously_focused, state.invoker = state.previously_focused, None, None
    focused = focused_element(element.document)
    if previous and focused and is_shadow_including_ancestor(element, focused):
        focus(previous)


def act_on_popover(element: Element, action: str, invoker: Element) -> None:
    """`action` is `show`, `hide`, or anything else to toggle."""
    if is_popover_open(element):
        if action != "show":
            hide_popover(element, invoker)
    elif action != "hide":
        show_popover(element, invoker)


def popover_target(button: Element) -> Element | None:
    """https://html.spec.whatwg.org/multipage/popover.html#popover-target-element"""
    if not button_type(button) or is_disabled(button):
        return None
    if is_submit_button(button) and form_owner(button) is not None:
        return None
    target = referenced_element(button, "popovertarget")
    return target if target is not None and popover_kind(target) else None


def _dismissible(document: Document) -> list[Element]:
    """The open popovers that close by themselves, bottom first."""
    shown = filter(is_popover_open, top_layer(document))
    return [popover for popover in shown if popover_kind(popover) != "manual"]


def hide_popovers_outside(
    document: Document, elements: list[Element | None], *, hints_only: bool = False
) -> None:
    """Hides those above the topmost popover that holds one of `elements`."""
    holders = {ancestor for element in elements for ancestor in flat_ancestry(element)}
    for popover in reversed(_dismissible(document)):
        if popover in holders or (hints_only and popover_kind(popover) != "hint"):
            break
        hide_popover(popover)


def light_dismiss_popovers(clicked: Element) -> None:
    """https://html.spec.whatwg.org/multipage/popover.html#light-dismiss-open-popovers"""
    if _dismissible(clicked.document):
        chain = flat_ancestry(clicked)
        invoked = [popover_target(each) or referenced_element(each, "commandfor") for each in chain]
        hide_popovers_outside(clicked.document, [clicked, *invoked])
