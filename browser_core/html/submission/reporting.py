"""https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constraint-validation"""

from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import text_content
from browser_core.events import FormInvalid
from browser_core.html.focus import focus, is_focusable
from browser_core.html.forms.labeling import labels
from browser_core.html.forms.validity import invalid_controls, is_invalid, validation_message
from browser_core.html.microsyntaxes import collapse_whitespace

_MOST_REPORTED = 5
_LONGEST_NAME = 60


def check_validity(element: Element, report: bool = False) -> bool:
    """Validates a form or a control. A report is an event, in place of a bubble."""
    if element.tag == "form":
        invalid = invalid_controls(element)
    else:
        invalid = [element] if is_invalid(element) else []
    unhandled = [control for control in invalid if fire_event(control, "invalid", cancelable=True)]
    if report and unhandled:
        first_few = unhandled[:_MOST_REPORTED]
        problems = tuple((_name(control), validation_message(control)) for control in first_few)
        element.document.host.emit(FormInvalid(problems, len(unhandled)))
        if first := next(filter(is_focusable, unhandled), None):
            focus(first)
    return not invalid


def _name(control: Element) -> str:
    names = [collapse_whitespace(text_content(label)) for label in labels(control)]
    names += [
        control.attributes.get(key, "") for key in ("aria-label", "placeholder", "name", "id")
    ]
    return next(filter(None, names), control.tag)[:_LONGEST_NAME]
