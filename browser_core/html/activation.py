"""What a click does: https://dom.spec.whatwg.org/#eventtarget-activation-behavior"""

from dataclasses import dataclass
from typing import Any

from browser_core.dom.events import fire_event
from browser_core.dom.host import Event
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.slots import assigned_slot
from browser_core.dom.strings import ascii_lower
from browser_core.dom.traversal import (
    is_shadow_including_ancestor,
    parent_element,
    shadow_including_parent,
)
from browser_core.events import FileChooserOpened
from browser_core.html import dialogs, popovers
from browser_core.html.details import is_summary, toggle_details
from browser_core.html.editability import is_editable
from browser_core.html.focus import FocusState, focus
from browser_core.html.forms import checkedness, controls
from browser_core.html.forms.labeling import labeled_control
from browser_core.html.forms.owner import default_button, form_owner, listed_elements
from browser_core.html.forms.resetting import reset
from browser_core.html.forms.select import send_update_notifications
from browser_core.html.forms.state import ControlState, state_of
from browser_core.html.forms.values import commit_edit
from browser_core.html.links import follow_link, link_href
from browser_core.html.microsyntaxes import name_set
from browser_core.html.references import referenced_element
from browser_core.html.submission.submitting import submit, submitting_once

_INTERACTIVE = name_set("button details embed iframe input label select textarea")
_INTERACTIVE_WITH = {"a": "href", "audio": "controls", "img": "usemap", "video": "controls"}
_ACTIVATING_TYPES = controls.BUTTON_TYPES | controls.CHECKABLE_TYPES | {"file"}
_POPOVER_COMMANDS = name_set("show-popover hide-popover toggle-popover")
_DIALOG_COMMANDS = name_set("show-modal close request-close")


@dataclass(slots=True)
class _Activation:
    element: Element
    target: Node
    was_checked: bool = False
    was_indeterminate: bool = False
    checked_radio: Element | None = None


class FileChooser:
    """The last that a document opened, until it is answered. Its input may be in no tree."""

    def __init__(self, document: Document) -> None:
        self.control: Element | None = None
        self.opened_at = 0.0


class _Clicks:
    """Those being dispatched, innermost last."""

    transient = True

    def __init__(self, document: Document) -> None:
        self.activations: list[_Activation] = []
        self.in_progress: set[Element] = set()


def fire_click(element: Element, init: dict[str, Any], trusted: bool) -> None:
    """Fires `click` and runs the activation behaviour, unless the element is a disabled control."""
    document = element.document
    clicks = document.extra(_Clicks)
    if element in clicks.in_progress or _swallows_clicks(element):
        return
    if trusted:
        document.extra(FocusState).by_pointer = bool(init.get("detail"))
        popovers.light_dismiss_popovers(element)
    init = {"bubbles": True, "cancelable": True, "composed": True, "pointerId": -1, **init}
    clicks.in_progress.add(element)
    try:
        activation = _begin(element, bubbles=True)
        submits = activation is not None and controls.is_submit_button(activation.element)
        with submitting_once(form_owner(activation.element) if activation and submits else None):
            event = Event("click", "PointerEvent", init, trusted)
            proceed = document.host.dispatch_event(element, event)
            if activation is not None:
                _end(activation, not proceed, init, trusted)
    finally:
        clicks.in_progress.discard(element)


def _swallows_clicks(element: Element) -> bool:
    return element.tag not in ("fieldset", "optgroup", "option") and controls.is_disabled(element)


def begin_activation(target: Node, bubbles: bool) -> Element | None:
    """For a click that a script dispatches. Gives the element to pass to `end_activation`."""
    activation = _begin(target, bubbles)
    if activation is None:
        return None
    activation.element.document.extra(_Clicks).activations.append(activation)
    return activation.element


def end_activation(element: Element, cancelled: bool) -> None:
    activations = element.document.extra(_Clicks).activations
    while activations:
        if (activation := activations.pop()).element is element:
            _end(activation, cancelled, {}, False)
            return


def _event_parent(node: Node) -> Node | None:
    return assigned_slot(node) or shadow_including_parent(node)


def _has_activation_behaviour(element: Element) -> bool:
    return (
        element.tag in ("button", "label")
        or link_href(element) is not None
        or controls.input_type(element) in _ACTIVATING_TYPES
        or (element.tag == "summary" and is_summary(element))
    )


def _begin(target: Node, bubbles: bool) -> _Activation | None:
    """Finds the activation target, and runs its legacy pre-activation behaviour."""
    node: Node | None = target
    while not (isinstance(node, Element) and _has_activation_behaviour(node)):
        if node is None or not bubbles:
            return None
        node = _event_parent(node)
    activation = _Activation(node, target)
    kind = controls.input_type(node)
    if kind in controls.CHECKABLE_TYPES:
        activation.was_checked = checkedness.checked(node)
        if kind == "radio":
            activation.checked_radio = checkedness.checked_radio(node)
        else:
            activation.was_indeterminate = state_of(node).indeterminate
            checkedness.set_indeterminate(node, False)
        checkedness.set_checked(node, kind == "radio" or not activation.was_checked)
    return activation


def _end(activation: _Activation, cancelled: bool, init: dict[str, Any], trusted: bool) -> None:
    element = activation.element
    kind = controls.input_type(element)
    if kind in controls.CHECKABLE_TYPES:
        if cancelled:
            _undo_check(activation, kind)
        elif element.connected and checkedness.checked(element) != activation.was_checked:
            send_update_notifications(element)
    elif cancelled or controls.is_disabled(element):
        return
    elif kind == "file":
        ask_for_file(element)
    elif controls.button_type(element):
        if kind == "image":
            position = int(init.get("offsetX", 0)), int(init.get("offsetY", 0))
            element.extra(ControlState).click_position = position
        _activate_button(element, activation.target)
    elif element.tag == "label":
        _activate_label(element, activation.target, init, trusted)
    elif element.tag == "summary":
        if is_summary(element) and (details := parent_element(element)):
            toggle_details(details)
    elif not is_editable(element):
        follow_link(element, in_new_tab=any(map(init.get, ("ctrlKey", "metaKey", "shiftKey"))))


def _undo_check(activation: _Activation, kind: str) -> None:
    element, previous = activation.element, activation.checked_radio
    if kind == "checkbox":
        checkedness.set_indeterminate(element, activation.was_indeterminate)
    if previous is not None and previous in checkedness.radio_group(element):
        checkedness.set_checked(previous, True)
    else:
        checkedness.set_checked(element, activation.was_checked)


def _activate_button(button: Element, target: Node) -> None:
    kind, form = controls.button_type(button), form_owner(button)
    if form is not None and kind == "reset":
        reset(form)
    elif form is not None and kind != "button":
        submit(form, button)
    elif button.tag == "button" and (invoked := referenced_element(button, "commandfor")):
        _run_command(button, invoked)
    elif popover := popovers.popover_target(button):
        is_nested = is_shadow_including_ancestor(button, popover) and popover is not button
        if not (is_nested and is_shadow_including_ancestor(popover, target)):
            action = ascii_lower(button.attributes.get("popovertargetaction", ""))
            popovers.act_on_popover(popover, action, button)


def ask_for_file(control: Element) -> None:
    chooser, host = control.document.extra(FileChooser), control.document.host
    chooser.control, chooser.opened_at = control, host.now()
    host.emit(FileChooserOpened())


def button_command(button: Element) -> str:
    """Empty if it is unknown."""
    command = button.attributes.get("command", "")
    if command.startswith("--"):
        return command
    command = ascii_lower(command)
    return command if command in _POPOVER_COMMANDS or command in _DIALOG_COMMANDS else ""


def _run_command(button: Element, invoked: Element) -> None:
    """https://html.spec.whatwg.org/multipage/form-elements.html#attr-button-command"""
    command = button_command(button)
    if not command or (command in _DIALOG_COMMANDS and invoked.tag != "dialog"):
        return
    init = {"cancelable": True, "command": command, "source": button}
    if not fire_event(invoked, "command", "CommandEvent", **init) or not invoked.connected:
        return
    result = button.attributes.get("value")
    if command in _POPOVER_COMMANDS:
        popovers.act_on_popover(invoked, command.removesuffix("-popover"), button)
    elif command == "close":
        dialogs.close_dialog(invoked, result, button)
    elif command == "request-close":
        dialogs.request_close(invoked, result, button)
    elif command == "show-modal" and "open" not in invoked.attributes:
        dialogs.show_dialog(invoked, True, button)


def _activate_label(label: Element, target: Node, init: dict[str, Any], trusted: bool) -> None:
    """https://html.spec.whatwg.org/multipage/forms.html#the-label-element"""
    control = labeled_control(label)
    if control is None:
        return
    node: Node | None = target
    while node is not None and node is not label:
        if node is control or (isinstance(node, Element) and _is_interactive(node)):
            return
        node = _event_parent(node)
    if trusted:
        focus(control)
    fire_click(control, init, trusted)


def _is_interactive(element: Element) -> bool:
    """https://html.spec.whatwg.org/multipage/dom.html#interactive-content"""
    if element.tag in _INTERACTIVE_WITH:
        return _INTERACTIVE_WITH[element.tag] in element.attributes
    return element.tag in _INTERACTIVE and controls.input_type(element) != "hidden"


def submit_implicitly(control: Element) -> None:
    """https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission"""
    commit_edit(control)
    if (form := form_owner(control)) is None:
        return
    if button := default_button(form):
        fire_click(button, {}, True)
        return
    kinds = map(controls.input_type, listed_elements(form))
    if sum(kind in controls.TYPED_TYPES for kind in kinds) <= 1:
        submit(form, None)
