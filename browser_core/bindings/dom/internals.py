"""https://html.spec.whatwg.org/multipage/custom-elements.html#element-internals"""

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom import custom
from browser_core.dom.custom import CustomState
from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import change_state
from browser_core.dom.nodes import Element, ShadowRoot
from browser_core.dom.traversal import is_shadow_including_ancestor


@op
def internals_shadow_root(window: PageHost, element: Element) -> ShadowRoot | None:
    return None if element.extra(CustomState).shadow_hidden_from_internals else element.shadow_root


@op
def set_custom_states(window: PageHost, element: Element, states: list[str]) -> None:
    element.extra(CustomState).states = frozenset(states)
    change_state(element, "state")


@op
def set_default_aria(window: PageHost, element: Element, name: str, value: str | None) -> None:
    defaults = element.extra(CustomState).default_aria
    if value is None:
        defaults.pop(name, None)
    else:
        defaults[name] = value
    change_state(element, "state")


def _form_state(element: Element) -> CustomState:
    state = custom.form_associated(element)
    if state is None:
        raise DOMException("NotSupportedError", "The element is not form-associated.")
    return state


@op
def require_form_associated(window: PageHost, element: Element) -> None:
    _form_state(element)


@op
def clear_form_value(window: PageHost, element: Element) -> None:
    _form_state(element).form_value = []


@op
def add_form_value(window: PageHost, element: Element, name: str | None, value: str) -> None:
    _form_state(element).form_value.append((name, value))


@op
def add_form_value_file(
    window: PageHost, element: Element, name: str | None, file_name: str, kind: str, content: bytes
) -> None:
    _form_state(element).form_value.append((name, (file_name, kind, content)))


@op
def set_internal_validity(
    window: PageHost, element: Element, flags: list[str], message: str, anchor: Element | None
) -> None:
    state = _form_state(element)
    if flags and not message:
        raise DOMException("TypeError", "An invalid element needs a message.")
    state.validity, state.validation_message = flags, message if flags else ""
    change_state(element, "valid")
    change_state(element, "invalid")
    if anchor is not None and not is_shadow_including_ancestor(element, anchor):
        raise DOMException("NotFoundError", "The anchor is not inside the element.")


@op
def internal_validation_message(window: PageHost, element: Element) -> str:
    return _form_state(element).validation_message
