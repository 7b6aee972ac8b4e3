"""https://html.spec.whatwg.org/multipage/form-elements.html#the-select-element

The selectedness setting algorithm waits until selectedness is read, so that filling a select one
option at a time takes linear time.
"""

from collections.abc import Collection, Sequence

from browser_core import work
from browser_core.dom.cloning import clone
from browser_core.dom.events import fire_event
from browser_core.dom.mutation import change_state, insert, replace_all
from browser_core.dom.nodes import DocumentFragment, Element, Node, Text
from browser_core.dom.traversal import children, following, following_subtree, parent_element
from browser_core.html.forms.controls import is_disabled
from browser_core.html.forms.owner import nearest
from browser_core.html.forms.state import ControlState, announce_validity, state_of
from browser_core.html.microsyntaxes import collapse_whitespace, parse_non_negative_integer
from browser_core.html.scripts import is_script

_HOLDING_NO_OPTIONS = frozenset({"datalist", "hr", "option", "select"})


def options(select: Node) -> list[Element]:
    """https://html.spec.whatwg.org/multipage/form-elements.html#concept-select-option-list"""
    found = []
    node = select.first_child
    while node is not None:
        if isinstance(node, Element):
            if node.tag == "option":
                found.append(node)
            elif node.first_child is not None and _may_hold_options(node):
                node = node.first_child
                continue
        node = node.next or following_subtree(node, select)
    work.charge(len(found) // 2)
    return found


def _may_hold_options(element: Element) -> bool:
    if element.tag == "optgroup":
        parent = parent_element(element)
        return parent is None or parent.tag != "optgroup"
    return element.tag not in _HOLDING_NO_OPTIONS


def select_around(parent: Node | None) -> Element | None:
    """The select that an option with this parent belongs to."""
    while isinstance(parent, Element) and _may_hold_options(parent):
        parent = parent.parent
    return parent if isinstance(parent, Element) and parent.tag == "select" else None


def option_text(option: Element) -> str:
    parts = []
    node = option.first_child
    while node is not None:
        if isinstance(node, Text):
            parts.append(node.data)
        skip = isinstance(node, Element) and is_script(node)
        node = following_subtree(node, option) if skip else following(node, option)
    return collapse_whitespace("".join(parts))


def option_label(option: Element) -> str:
    return option.attributes.get("label") or option_text(option)


def option_value(option: Element) -> str:
    value = option.attributes.get("value")
    return option_text(option) if value is None else value


def is_drop_down(select: Element) -> bool:
    size = parse_non_negative_integer(select.attributes.get("size")) or 1
    return size == 1 and "multiple" not in select.attributes


def _selectedness(option: Element) -> bool:
    own = state_of(option).checked
    return "selected" in option.attributes if own is None else own


def is_selected(option: Element) -> bool:
    if select := select_around(option.parent):
        _settle(select)
    return _selectedness(option)


def selected_options(select: Element) -> list[Element]:
    _settle(select)
    return [option for option in options(select) if _selectedness(option)]


def fill_selected_content(element: Element) -> None:
    """https://html.spec.whatwg.org/multipage/form-elements.html#clone-an-option-into-a-selectedcontent"""
    select = nearest(element, "select")
    if select is None or "multiple" in select.attributes or nearest(element, "option"):
        return
    for option in selected_options(select):
        copies = DocumentFragment(element.document)
        for child in children(option):
            insert(clone(child, deep=True), copies)
        replace_all(copies, element)


def _settle(select: Element, ignoring: Collection[Element] = ()) -> None:
    """https://html.spec.whatwg.org/multipage/form-elements.html#selectedness-setting-algorithm"""
    state = select.extra(ControlState)
    was_settled, state.settled = state.settled, True
    if was_settled or "multiple" in select.attributes:
        return
    candidates = [option for option in options(select) if option not in ignoring]
    chosen = [option for option in candidates if _selectedness(option)]
    for option in chosen[:-1]:
        option.extra(ControlState).checked = False
    if not chosen and is_drop_down(select):
        first = next((option for option in candidates if not is_disabled(option)), None)
        if first is not None:
            first.extra(ControlState).checked = True


def ask_for_reset(select: Element) -> None:
    state = select.extra(ControlState)
    if state.settled:  # Otherwise nothing has read what would now be stale.
        state.settled = False
        announce_validity(select)


def _set_selectedness(option: Element, selected: bool) -> None:
    if _selectedness(option) != selected:
        option.extra(ControlState).checked = selected
        change_state(option, "checked")


def _deselect_others(select: Element, option: Element) -> None:
    if "multiple" not in select.attributes:
        for other in options(select):
            if other is not option:
                _set_selectedness(other, False)


def set_selected(option: Element, selected: bool, *, dirty: bool = True) -> None:
    _set_selectedness(option, selected)
    state = option.extra(ControlState)
    state.checked, state.dirty_checked = selected, dirty
    if select := select_around(option.parent):
        if selected:
            _deselect_others(select, option)
        ask_for_reset(select)


def select_only(select: Element, chosen: Collection[Element]) -> None:
    """Unlike the other changes, this can leave a drop-down with nothing selected."""
    for option in options(select):
        _set_selectedness(option, option in chosen)
    for option in chosen:
        state = option.extra(ControlState)
        state.checked = state.dirty_checked = True
    select.extra(ControlState).settled = True
    announce_validity(select)


def pick_options(select: Element, chosen: Collection[Element]) -> None:
    """Selects as the user does, with the events that follow a change."""
    if set(selected_options(select)) != set(chosen):
        select_only(select, chosen)
        send_update_notifications(select)


def send_update_notifications(control: Element) -> None:
    control.extra(ControlState).user_validity = True
    announce_validity(control)
    fire_event(control, "input", bubbles=True, composed=True)
    fire_event(control, "change", bubbles=True)


def options_changed(select: Element, added: Sequence[Node], *, appended: bool) -> None:
    new: list[Element] = []
    for node in added:
        if isinstance(node, Element):
            new += [node] if node.tag == "option" else options(node)
    if selected := [option for option in new if _selectedness(option)]:
        _deselect_others(select, selected[-1])
    elif new and not appended:
        _settle(select, set(new))  # The option that was first until now stays selected.
    ask_for_reset(select)


def reset_options(select: Element) -> None:
    for option in options(select):
        if state := option.find_extra(ControlState):
            state.checked, state.dirty_checked = None, False
            change_state(option, "checked")
    ask_for_reset(select)
