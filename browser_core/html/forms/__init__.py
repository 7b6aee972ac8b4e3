"""Forms and their controls. These are the reads and the user's edits that higher layers need."""

from browser_core.html.forms.checkedness import checked, is_indeterminate, radio_group
from browser_core.html.forms.controls import (
    button_type,
    input_type,
    is_disabled,
    is_read_only,
    is_required,
    is_text_control,
    suggestions_source,
)
from browser_core.html.forms.labeling import labeled_control, labels
from browser_core.html.forms.owner import form_owner
from browser_core.html.forms.select import (
    is_drop_down,
    is_selected,
    option_label,
    option_value,
    options,
    pick_options,
    selected_options,
)
from browser_core.html.forms.validity import validation_message
from browser_core.html.forms.values import (
    commit_edit,
    editing_text,
    files,
    set_files,
    set_picked_value,
    set_text_selection,
    set_user_value,
    step,
    text_selection,
    value,
)

__all__ = [
    "button_type",
    "checked",
    "commit_edit",
    "editing_text",
    "files",
    "form_owner",
    "input_type",
    "is_disabled",
    "is_drop_down",
    "is_indeterminate",
    "is_read_only",
    "is_required",
    "is_selected",
    "is_text_control",
    "labeled_control",
    "labels",
    "option_label",
    "option_value",
    "options",
    "pick_options",
    "radio_group",
    "selected_options",
    "set_files",
    "set_picked_value",
    "set_text_selection",
    "set_user_value",
    "step",
    "suggestions_source",
    "text_selection",
    "validation_message",
    "value",
]
