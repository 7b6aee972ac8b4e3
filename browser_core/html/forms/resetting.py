"""https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#resetting-a-form"""

from browser_core.dom import custom
from browser_core.dom.events import fire_event
from browser_core.dom.mutation import set_text_content
from browser_core.dom.nodes import Element
from browser_core.html.forms.checkedness import set_checked
from browser_core.html.forms.owner import listed_elements
from browser_core.html.forms.select import reset_options
from browser_core.html.forms.state import ControlState, announce_validity
from browser_core.html.forms.values import output_default, replace_files


class _Resetting:
    locked = False


def reset(form: Element) -> None:
    resetting = form.extra(_Resetting)
    if resetting.locked:
        return
    resetting.locked = True
    try:
        if fire_event(form, "reset", bubbles=True, cancelable=True):
            for control in listed_elements(form):
                _reset_control(control)
    finally:
        resetting.locked = False


def _reset_control(control: Element) -> None:
    if custom.form_associated(control):
        custom.enqueue_callback(control, "formReset")
    elif control.tag == "output":
        set_text_content(control, output_default(control))
    state = control.extra(ControlState)
    state.value = state.typed = state.committed = None
    state.user_validity = False
    if control.tag == "select":
        reset_options(control)
    elif control.tag == "input":
        if state.files:
            replace_files(control, ())
        set_checked(control, "checked" in control.attributes, dirty=False)
    announce_validity(control)
