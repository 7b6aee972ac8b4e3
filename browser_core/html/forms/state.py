"""What a control holds beside its attributes."""

from dataclasses import dataclass
from typing import NamedTuple

from browser_core.dom.mutation import change_state
from browser_core.dom.nodes import Element
from browser_core.html.forms.owner import form_owner, nearest


class SelectedFile(NamedTuple):
    name: str
    type: str
    content: bytes
    last_modified: float = 0


@dataclass(slots=True)
class ControlState:
    value: str | None = None
    """None while the dirty value flag is unset. For an output, its default value override."""
    typed: str | None = None
    """The text as the user entered it, if the last change was theirs."""
    committed: str | None = None
    """The value before the user's edits, while a `change` event is owed for them."""
    checked: bool | None = None
    """Checkedness, or an option's selectedness. None while the attribute decides."""
    dirty_checked: bool = False
    indeterminate: bool = False
    selection: tuple[int, int, str] = (0, 0, "forward")
    files: tuple[SelectedFile, ...] = ()
    files_version: int = 0
    custom_error: str = ""
    user_validity: bool = False
    settled: bool = False
    """Whether a select has run the selectedness setting algorithm since its options changed."""
    click_position: tuple[int, int] = (0, 0)


class HoldsSecret:
    """An element extra, on a field that was filled with one of the owner's secrets."""

    def __init__(self) -> None:
        self.does = False


_UNTOUCHED = ControlState()


def state_of(control: Element) -> ControlState:
    """For reading only: most controls never need a state of their own."""
    return control.find_extra(ControlState) or _UNTOUCHED


def announce_validity(control: Element) -> None:
    """Marks every element whose pseudo-classes may follow the value of `control`."""
    change_state(control, "valid")
    if not control.connected:
        return
    for name in ("invalid", "user-valid", "user-invalid", "in-range", "out-of-range"):
        change_state(control, name)
    change_state(control, "placeholder-shown")
    if "dir" in control.attributes:
        change_state(control, "dir")
    announce_group_validity(form_owner(control))
    fieldset = control
    while outer := nearest(fieldset, "fieldset"):
        announce_group_validity(fieldset := outer)


def announce_group_validity(group: Element | None) -> None:
    if group is not None:
        change_state(group, "valid")
        change_state(group, "invalid")
