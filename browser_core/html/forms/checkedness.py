"""Checkboxes, and https://html.spec.whatwg.org/multipage/input.html#radio-button-group"""

from collections.abc import Collection

from browser_core import work
from browser_core.dom.mutation import change_state
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import root, shadow_including_elements
from browser_core.html.forms.controls import input_type
from browser_core.html.forms.index import ControlIndex
from browser_core.html.forms.owner import form_owner
from browser_core.html.forms.state import ControlState, announce_validity, state_of


def checked(control: Element) -> bool:
    own = state_of(control).checked
    return "checked" in control.attributes if own is None else own


def set_checked(control: Element, is_checked: bool, *, dirty: bool = True) -> None:
    """Frameworks set every button of a group at each render, so setting it as it was is cheap."""
    state = control.extra(ControlState)
    # Where the attribute has just changed, what it said before is no longer known.
    is_change = (checked(control) if dirty else state.checked) != is_checked
    state.checked, state.dirty_checked = is_checked, dirty
    if not is_change:
        return
    affected = radio_group(control) if input_type(control) == "radio" else [control]
    if is_checked and (unchecked := _uncheck_others(control, affected)):
        affected = [control, *unchecked]  # The rest are in a group that still has one checked.
    for member in affected:
        _announce(member)


def keep_group_exclusive(control: Element) -> None:
    """A checked radio button that joins a group unchecks the rest."""
    if checked(control) and input_type(control) == "radio":
        for other in _uncheck_others(control, radio_group(control)):
            _announce(other)


def _uncheck_others(radio: Element, group: list[Element]) -> list[Element]:
    others = [other for other in group if other is not radio and checked(other)]
    for other in others:
        other.extra(ControlState).checked = False
    return others


def _announce(control: Element) -> None:
    change_state(control, "checked")
    change_state(control, "indeterminate")
    announce_validity(control)


def is_indeterminate(control: Element) -> bool:
    kind = input_type(control)
    if kind == "radio":
        return checked_radio(control) is None
    return kind == "checkbox" and state_of(control).indeterminate


def set_indeterminate(control: Element, indeterminate: bool) -> None:
    control.extra(ControlState).indeterminate = indeterminate
    change_state(control, "indeterminate")


def radio_group(radio: Element) -> list[Element]:
    """In no particular order. It includes `radio`."""
    name, tree = radio.attributes.get("name"), root(radio)
    if not name:
        return [radio]
    candidates: Collection[Element]
    if radio.connected:
        candidates = radio.document.extra(ControlIndex).by_name.get(name, [radio])
    else:
        candidates = shadow_including_elements(tree)
    work.charge(2 * len(candidates))
    owner = form_owner(radio)
    return [
        other
        for other in candidates
        if other.attributes.get("name") == name
        and input_type(other) == "radio"
        and form_owner(other) is owner
        and root(other) is tree
    ]


def checked_radio(radio: Element) -> Element | None:
    return next(filter(checked, radio_group(radio)), None)
