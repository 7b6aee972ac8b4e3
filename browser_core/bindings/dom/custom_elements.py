"""https://html.spec.whatwg.org/multipage/custom-elements.html#custom-element-reactions"""

from collections.abc import Sequence

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom import custom, mutation, names
from browser_core.dom.custom import CustomState, Definition, Reaction, Registry, enqueue_callback
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.traversal import shadow_including_elements
from browser_core.html import forms
from browser_core.html.documents import create_element


def _try_upgrade(element: Element) -> None:
    """https://html.spec.whatwg.org/multipage/custom-elements.html#concept-try-upgrade"""
    state = element.find_extra(CustomState)
    if (state is None or state.state == "undefined") and (definition := custom.look_up(element)):
        custom.enqueue(element, ("upgrade", definition.realm, definition.name))


def try_upgrading(root: Node) -> None:
    if root.document.find_extra(Registry) is not None:
        for element in shadow_including_elements(root):
            _try_upgrade(element)


def _attribute_reaction(key: str, old: str | None, new: str | None) -> Reaction:
    namespace, _, local_name = names.split_key(key)
    return "attributeChanged", local_name, old, new, namespace


def _form_reactions(element: Element, state: CustomState) -> list[Reaction]:
    """What has changed since a form-associated element last heard."""
    reactions: list[Reaction] = []
    owner, disabled = forms.form_owner(element), forms.is_disabled(element)
    if owner is not state.form:
        reactions.append(("formAssociated", None if owner is None else owner.id))
    if disabled != state.disabled:
        reactions.append(("formDisabled", disabled))
    state.form, state.disabled = owner, disabled
    return reactions


class CustomElements(DocumentObserver):
    follows_nodes = True

    def __init__(self, document: Document) -> None:
        self.form_associated: dict[Element, None] = {}

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        for element in elements if node.connected else ():
            state = element.find_extra(CustomState)
            if state is not None and state.state == "custom":
                enqueue_callback(element, "connected")
            elif state is not None or "-" in element.tag or "is" in element.attributes:
                _try_upgrade(element)
        self._tree_changed(elements)

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        for element in elements if old_parent.connected else ():
            if element.extras is not None:
                enqueue_callback(element, "disconnected")
        self._tree_changed(elements)

    def adopted(self, node: Node, old_document: Document, elements: Sequence[Element]) -> None:
        for element in elements:
            enqueue_callback(element, "adopted", old_document.id, node.document.id)
            if custom.form_associated(element):
                old_document.extra(CustomElements).form_associated.pop(element, None)
                self.form_associated[element] = None

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        state = element.find_extra(CustomState)
        if state is not None and state.state == "custom" and state.definition is not None:
            reaction = _attribute_reaction(key, old, new)
            if reaction[1] in state.definition.observed_attributes:
                custom.enqueue(element, reaction)
        if key in ("disabled", "form", "id") and self.form_associated:
            others = element.tag in ("fieldset", "form")
            self._update_forms(list(self.form_associated) if others else [element])

    def cloned(self, original: Element, copy: Element) -> None:
        if (state := original.find_extra(CustomState)) is not None and state.is_value is not None:
            copy.extra(CustomState).is_value = state.is_value
        if copy.extras is not None or "-" in copy.tag or "is" in copy.attributes:
            _try_upgrade(copy)

    def freeing(self, nodes: set[Node]) -> None:
        self.form_associated = {each: None for each in self.form_associated if each not in nodes}

    def _tree_changed(self, elements: Sequence[Element]) -> None:
        if self.form_associated:
            others = any(element.tag in ("form", "legend") for element in elements)
            self._update_forms(list(self.form_associated) if others else elements)

    def _update_forms(self, elements: Sequence[Element]) -> None:
        for element in elements:
            if element in self.form_associated:
                for reaction in _form_reactions(element, element.extra(CustomState)):
                    enqueue_callback(element, *reaction)


@op
def is_custom_element_name(window: PageHost, name: str) -> bool:
    return names.is_custom_element_name(name)


@op
def define_custom_element(
    window: PageHost,
    name: str,
    local_name: str,
    observed_attributes: list[str],
    callbacks: list[str],
    form_associated: bool,
    disables_shadow: bool,
) -> None:
    definition = Definition(
        name,
        local_name,
        window.realm_id(),
        frozenset(observed_attributes),
        frozenset(callbacks),
        form_associated and name == local_name,
        disables_shadow,
    )
    window.extra(CustomElements)
    registry = window.extra(Registry)
    registry.definitions[name] = definition
    for element in window.extra(UndefinedElements).named(local_name):
        if custom.look_up(element) is definition:
            _try_upgrade(element)


class UndefinedElements:
    """Saves a library that defines a hundred elements from walking the document for each."""

    transient = True

    def __init__(self, document: Document) -> None:
        self._document = document
        self._version = -1
        self._by_tag: dict[str, list[Element]] = {}

    def named(self, tag: str) -> list[Element]:
        if self._version != self._document.version:
            self._version, self._by_tag = self._document.version, {}
            for element in shadow_including_elements(self._document):
                if "-" in element.tag or element.extras is not None or "is" in element.attributes:
                    self._by_tag.setdefault(element.tag, []).append(element)
        return self._by_tag.get(tag, [])


@op
def upgrade_custom_elements(window: PageHost, root: Node) -> None:
    try_upgrading(root)


@op
def custom_definition(
    window: PageHost, element: Element, is_value: str | None
) -> tuple[int, str] | None:
    """Gives a new element its `is` value, and finds the realm and name of its definition."""
    if is_value is not None and element.tag:
        element.document.extra(CustomElements)
        element.extra(CustomState).is_value = is_value
    definition = custom.look_up(element)
    return None if definition is None else (definition.realm, definition.name)


def _definition(document: Document, name: str) -> Definition:
    definition = document.extra(Registry).definitions.get(name)
    if definition is None:
        raise DOMException("TypeError", f"'{name}' is not defined.")
    return definition


def _give_definition(element: Element, definition: Definition) -> CustomState:
    state = element.extra(CustomState)
    state.definition, state.form_associated = definition, definition.form_associated
    state.is_value = None if definition.name == definition.local_name else definition.name
    return state


@op
def create_custom_element(window: PageHost, name: str) -> Element:
    definition = _definition(window.document, name)
    element = create_element(window.document, definition.local_name)
    _give_definition(element, definition)
    finish_upgrade(window, element)
    return element


@op
def check_constructed_element(window: PageHost, element: Element, expected: Element) -> bool:
    """https://dom.spec.whatwg.org/#concept-create-element. True if it gained a prefix."""
    if not element.tag:
        raise DOMException("TypeError", "The constructor's result is not an HTML element.")
    if (
        element.attributes
        or element.first_child is not None
        or element.parent is not None
        or element.document is not expected.document
        or element.local_name != expected.local_name
    ):
        raise DOMException(
            "NotSupportedError",
            f"The constructor must give a <{expected.local_name}> of the same document, "
            "with no attributes, children or parent.",
        )
    element.prefix = expected.prefix
    return element.prefix is not None


@op
def begin_upgrade(
    window: PageHost, element: Element, home: Document, name: str
) -> list[Reaction] | None:
    """The reactions that follow the constructor, or None if an upgrade has begun before."""
    state = element.find_extra(CustomState)
    if state is not None and state.state != "undefined":
        return None
    definition = _definition(home, name)
    state = _give_definition(element, definition)
    state.state = "precustomized"
    shadow = element.shadow_root
    state.shadow_hidden_from_internals = shadow is not None and not shadow.declarative
    reactions = [_attribute_reaction(key, None, value) for key, value in element.attributes.items()]
    reactions = [each for each in reactions if each[1] in definition.observed_attributes]
    return [*reactions, ("connected",)] if element.connected else reactions


@op
def check_upgrade_shadow(window: PageHost, element: Element) -> None:
    definition = element.extra(CustomState).definition
    if definition is not None and definition.disables_shadow and element.shadow_root is not None:
        raise DOMException("NotSupportedError", "This custom element has disabled shadow roots.")


@op
def fail_upgrade(window: PageHost, element: Element) -> None:
    state = element.extra(CustomState)
    state.state, state.definition, state.form_associated = "failed", None, False


@op
def finish_upgrade(window: PageHost, element: Element) -> list[Reaction]:
    state = element.extra(CustomState)
    state.state = "custom"
    mutation.change_state(element, "defined")
    if not state.form_associated:
        return []
    element.document.extra(CustomElements).form_associated[element] = None
    return _form_reactions(element, state)
