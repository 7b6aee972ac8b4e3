"""What a form control shows of its value."""

from browser_core.aria.states import is_concealed, is_toggle
from browser_core.dom.nodes import Element
from browser_core.html import forms
from browser_core.html.microsyntaxes import name_set

FIELDS = name_set("input select textarea")
_UNSHOWN_TYPES = name_set("checkbox file hidden image radio")


def shown_value(field: Element) -> str:
    if field.tag == "select":
        return ", ".join(map(forms.option_label, forms.selected_options(field)))
    if is_concealed(field) or forms.input_type(field) in _UNSHOWN_TYPES:
        return ""
    return forms.value(field)


def tick_box(field: Element) -> str:
    """`[x]` or `[ ]` for a checkbox or a radio button, and nothing for any other field."""
    if is_toggle(field):
        return "[x]" if forms.checked(field) else "[ ]"
    return ""
