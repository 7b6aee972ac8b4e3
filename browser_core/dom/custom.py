"""https://html.spec.whatwg.org/multipage/custom-elements.html: what the browser knows of them.

Definitions and callbacks are JavaScript values, and live in the guest.
"""

from typing import Literal

from browser_core.dom.names import is_custom_element_name
from browser_core.dom.nodes import Element

FormValue = list[tuple[str | None, str | tuple[str, str, bytes]]]
"""Names, None for the element's own, with strings or files: a file's name, type and content."""


class CustomState:
    """An element extra, on those that have an `is` value or whose upgrade has begun."""

    def __init__(self) -> None:
        self.state: Literal["undefined", "precustomized", "custom", "failed"] = "undefined"
        self.is_value: str | None = None
        self.observed_attributes: frozenset[str] = frozenset()
        self.callbacks: frozenset[str] = frozenset()
        self.states: set[str] = set()
        self.default_aria: dict[str, str] = {}
        """By attribute name, as `ElementInternals` set them: `role`, `aria-label` and so on."""
        self.form_associated = False
        self.form_value: FormValue = []
        self.validity: list[str] = []
        """The flags that are set, as `ValidityState` names them."""
        self.validation_message = ""


def is_value(element: Element) -> str | None:
    """The parser leaves this in the attribute, and `createElement` in the state."""
    state = element.find_extra(CustomState)
    return element.attributes.get("is") if state is None else state.is_value


def is_defined(element: Element) -> bool:
    """https://dom.spec.whatwg.org/#concept-element-defined"""
    state = element.find_extra(CustomState)
    if state is not None:
        return state.state == "custom"
    return not element.tag or not (
        is_custom_element_name(element.tag) or "is" in element.attributes
    )


def custom_states(element: Element) -> set[str]:
    state = element.find_extra(CustomState)
    return set() if state is None else state.states


def form_associated(element: Element) -> CustomState | None:
    """The state of a form-associated custom element, and None for any other element."""
    state = element.find_extra(CustomState)
    return state if state is not None and state.form_associated else None
