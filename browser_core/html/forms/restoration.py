"""What was entered in a document's controls, for when the user comes back to it.

https://html.spec.whatwg.org/multipage/browsing-the-web.html#she-other
"""

from collections import Counter
from collections.abc import Iterator

from browser_core.dom.nodes import Document, Element
from browser_core.dom.strings import split_tokens
from browser_core.dom.traversal import shadow_including_elements
from browser_core.html.forms import select, values
from browser_core.html.forms.checkedness import checked, set_checked
from browser_core.html.forms.controls import VALUE_TYPES, input_type
from browser_core.html.forms.owner import form_owner
from browser_core.html.forms.state import HoldsSecret, state_of

Entered = str | bool | list[str]
FormState = dict[str, Entered]

_MAX_CHARACTERS = 256 * 1024
_CONTROLS = frozenset(("input", "select", "textarea"))
_NEVER_KEPT = frozenset(
    ("off", "current-password", "new-password", "one-time-code", "cc-number", "cc-csc")
)


def form_state(document: Document) -> FormState:
    state: FormState = {}
    room = _MAX_CHARACTERS
    for key, control in _keyed_controls(document):
        entered = _entered(control)
        size = len(key) + len(str(entered))
        if entered is not None and size <= room and _may_be_kept(control):
            state[key], room = entered, room - size
    return state


def restore_form_state(document: Document, state: FormState) -> None:
    for key, control in list(_keyed_controls(document)) if state else ():
        is_untouched = state_of(control).typed is None
        if key in state and is_untouched and _may_be_kept(control) and _enter(control, state[key]):
            select.send_update_notifications(control)


def _keyed_controls(document: Document) -> Iterator[tuple[str, Element]]:
    """A control is known by its form, type and name, and its place among those like it."""
    seen: Counter[str] = Counter()
    for control in shadow_including_elements(document):
        if control.tag in _CONTROLS:
            form, attributes = form_owner(control), control.attributes
            action = form.attributes.get("action", "").partition("?")[0] if form else ""
            name = attributes.get("name") or attributes.get("id", "")
            kind = f"{action} {input_type(control) or control.tag} {name}"
            seen[kind] += 1
            yield f"{kind} {seen[kind]}", control


def _may_be_kept(control: Element) -> bool:
    secret, form = control.find_extra(HoldsSecret), form_owner(control)
    inherited = form.attributes.get("autocomplete", "") if form else ""
    hints = split_tokens((control.attributes.get("autocomplete") or inherited).lower())
    is_secret = input_type(control) == "password" or (secret is not None and secret.does)
    return not is_secret and _NEVER_KEPT.isdisjoint(hints)


def _entered(control: Element) -> Entered | None:
    if control.tag == "select":
        is_dirty = any(state_of(option).dirty_checked for option in select.options(control))
        chosen = select.selected_options(control)
        return [select.option_value(option) for option in chosen] if is_dirty else None
    if input_type(control) in ("checkbox", "radio"):
        return checked(control) if state_of(control).dirty_checked else None
    has_value = control.tag == "textarea" or input_type(control) in VALUE_TYPES
    return state_of(control).value if has_value else None


def _enter(control: Element, entered: Entered) -> bool:
    """Whether that changed it."""
    if isinstance(entered, list):
        chosen = [each for each in select.options(control) if select.option_value(each) in entered]
        chosen = chosen if "multiple" in control.attributes else chosen[:1]
        if chosen == select.selected_options(control) or (entered and not chosen):
            return False
        select.select_only(control, chosen)
    elif isinstance(entered, bool):
        if entered == checked(control):
            return False
        set_checked(control, entered)
    elif entered == values.value(control):
        return False
    else:
        values.set_value(control, entered)
    return True
