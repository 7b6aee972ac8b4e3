"""https://html.spec.whatwg.org/multipage/custom-elements.html: what the browser knows of them.

Constructors and callbacks are JavaScript values, and live in the guest.
"""

from dataclasses import dataclass
from typing import Any, Literal

from browser_core.dom.exceptions import DOMException
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.mutation import set_attribute
from browser_core.dom.names import is_custom_element_name
from browser_core.dom.nodes import Document, Element

FormValue = list[tuple[str | None, str | tuple[str, str, bytes]]]
"""Names, None for the element's own, with strings or files: a file's name, type and content."""

Reaction = tuple[str | int | bool | None, ...]
"""A callback's name without "Callback", or "upgrade", and then its arguments."""


@hook
def _run_reactions(window: HookCaller, reactions: list[Any]) -> None: ...


@hook
def microtask_checkpoint(window: HookCaller) -> None: ...


@hook
def _create_defined_element(
    window: HookCaller, element_id: int, is_value: str | None
) -> int | None: ...


@dataclass(frozen=True, slots=True)
class Definition:
    name: str
    local_name: str
    realm: int
    observed_attributes: frozenset[str]
    callbacks: frozenset[str]
    form_associated: bool
    disables_shadow: bool


class Registry:
    """A document extra, from its window's first definition."""

    def __init__(self, document: Document) -> None:
        self.definitions: dict[str, Definition] = {}
        self.parser_is_constructing = False


class CustomState:
    """An element extra, on those that have an `is` value or whose upgrade has begun."""

    state: Literal["undefined", "precustomized", "custom", "failed"] = "undefined"
    is_value: str | None = None
    definition: Definition | None = None
    shadow_hidden_from_internals = False
    states: frozenset[str] = frozenset()

    form_associated = False
    form: Element | None = None
    """With `disabled`, what the element's callbacks were last told."""
    disabled = False
    validation_message = ""

    def __init__(self) -> None:
        self.default_aria: dict[str, str] = {}
        """By attribute name, as `ElementInternals` set them: `role`, `aria-label` and so on."""
        self.form_value: FormValue = []
        self.validity: list[str] = []
        """The flags that are set, as `ValidityState` names them."""


def is_value(element: Element) -> str | None:
    """The parser leaves this in the attribute, and `createElement` in the state."""
    state = element.find_extra(CustomState)
    return element.attributes.get("is") if state is None else state.is_value


def look_up(element: Element) -> Definition | None:
    """https://html.spec.whatwg.org/multipage/custom-elements.html#look-up-a-custom-element-definition"""
    registry = element.document.find_extra(Registry)
    if registry is None or not element.document.host.shows(element.document):
        return None
    definitions = registry.definitions
    found = definitions.get(element.tag) or definitions.get(is_value(element) or "")
    return found if found is not None and found.local_name == element.tag else None


def has_definition(element: Element) -> bool:
    return look_up(element) is not None


def is_defined(element: Element) -> bool:
    """https://dom.spec.whatwg.org/#concept-element-defined"""
    state = element.find_extra(CustomState)
    if state is not None:
        return state.state == "custom"
    tag = element.tag
    return not tag or not (is_custom_element_name(tag) or "is" in element.attributes)


def custom_states(element: Element) -> frozenset[str]:
    state = element.find_extra(CustomState)
    return frozenset() if state is None else state.states


def form_associated(element: Element) -> CustomState | None:
    """The state of a form-associated custom element, and None for any other element."""
    state = element.find_extra(CustomState)
    return state if state is not None and state.form_associated else None


class ElementQueue:
    """https://html.spec.whatwg.org/multipage/custom-elements.html#element-queue"""

    def __init__(self, document: Document) -> None:
        self.host = document.host
        self.reactions: list[tuple[int, Reaction]] = []

    def run_if_last(self, count: int) -> None:
        """Reactions come after everything else that one call made due, such as its scripts."""
        if count == len(self.reactions):
            self.run()

    def run(self) -> None:
        reactions, self.reactions = self.reactions, []
        if reactions:
            _run_reactions(self.host, reactions)


def enqueue(element: Element, reaction: Reaction) -> None:
    queue = element.document.extra(ElementQueue)
    queue.reactions.append((element.id, reaction))
    queue.host.after_op(queue.run_if_last, len(queue.reactions))


def enqueue_callback(element: Element, *reaction: str | int | bool | None) -> None:
    """Does nothing unless `element` is custom, and has the callback."""
    state = element.find_extra(CustomState)
    definition = state.definition if state is not None and state.state == "custom" else None
    if definition is not None and reaction[0] in definition.callbacks:
        enqueue(element, reaction)


def construct_for_parser(parsed: Element) -> Element:
    """https://html.spec.whatwg.org/multipage/parsing.html#create-an-element-for-the-token

    `parsed` has a definition, and as yet no parent or children. Gives the element to insert.
    """
    document = parsed.document
    registry = document.extra(Registry)
    attributes, parsed.attributes = parsed.attributes, {}
    registry.parser_is_constructing = True
    try:
        microtask_checkpoint(document.host)
        made_id = _create_defined_element(document.host, parsed.id, attributes.get("is"))
        made = document.table.nodes.get(made_id or 0)
        element = made if isinstance(made, Element) and made.parent is None else parsed
        for key, value in attributes.items():
            set_attribute(element, key, value)
        document.extra(ElementQueue).run()
    finally:
        registry.parser_is_constructing = False
    return element


def require_dynamic_markup_allowed(document: Document) -> None:
    """https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#throw-on-dynamic-markup-insertion-counter"""
    registry = document.find_extra(Registry)
    if registry is not None and registry.parser_is_constructing:
        raise DOMException("InvalidStateError", "The parser is constructing a custom element.")
