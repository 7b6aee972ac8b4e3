"""https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constraint-validation"""

from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import text_content
from browser_core.html.focus import focus, is_focusable
from browser_core.html.forms.labeling import labels
from browser_core.html.forms.validity import invalid_controls, is_invalid, validation_message
from browser_core.html.microsyntaxes import collapse_whitespace

_MOST_REPORTED = 5
_LONGEST_NAME = 60


def check_validity(element: Element, report: bool = False) -> bool:
    """Validates a form or a control. A report goes to the agent, where a person sees a bubble."""
    if element.tag == "form":
        invalid = invalid_controls(element)
    else:
        invalid = [element] if is_invalid(element) else []
    unhandled = [control for control in invalid if fire_event(control, "invalid", cancelable=True)]
    if report and unhandled:
        problems = [_describe(control) for control in unhandled[:_MOST_REPORTED]]
        if len(unhandled) > len(problems):
            problems.append(f"And {len(unhandled) - len(problems)} more.")
        element.document.host.notify(f"The form is invalid, and was not sent. {' '.join(problems)}")
        if first := next(filter(is_focusable, unhandled), None):
            focus(first)
    return not invalid


def _describe(control: Element) -> str:
    names = [collapse_whitespace(text_content(label)) for label in labels(control)]
    names += [
        control.attributes.get(key, "") for key in ("aria-label", "placeholder", "name", "id")
    ]
    name = next(filter(None, names), control.tag)
    return f'"{name[:_LONGEST_NAME]}": {validation_message(control)}'
