"""Attributes, `Attr` nodes and token lists."""

import sys
from itertools import islice

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op, reading
from browser_core.dom import attributes, mutation, names
from browser_core.dom.attributes import attr_node, key_by_name, key_by_namespace, normalize_name
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Attr, Element
from browser_core.dom.strings import split_tokens


@reading
def plain_attribute(window: PageHost, element: Element, key: str) -> str | None:
    """An attribute in no namespace, as reflection reads it."""
    return element.attributes.get(key)


@op
def set_plain_attribute(window: PageHost, element: Element, key: str, value: str | None) -> None:
    if value is None:
        mutation.remove_attribute(element, key)
    else:
        mutation.set_attribute(element, key, value)


@reading
def get_attribute(window: PageHost, element: Element, name: str) -> str | None:
    key = key_by_name(element, name)
    return None if key is None else element.attributes[key]


@op
def get_attribute_ns(
    window: PageHost, element: Element, namespace: str | None, local_name: str
) -> str | None:
    key = key_by_namespace(element, namespace, local_name)
    return None if key is None else element.attributes[key]


@op
def set_attribute(window: PageHost, element: Element, name: str, value: str) -> None:
    key = key_by_name(element, name)
    if key is None:
        if not name.replace("-", "").isalnum():
            names.validate_attribute_name(name)
        key = sys.intern(name if name.islower() else normalize_name(element, name))
    mutation.set_attribute(element, key, value)


@op
def set_attribute_ns(
    window: PageHost, element: Element, namespace: str | None, name: str, value: str
) -> None:
    namespace, prefix, local_name = names.validate_and_extract(namespace, name, attribute=True)
    key = key_by_namespace(element, namespace, local_name)
    mutation.set_attribute(
        element, key or names.attribute_key(namespace, prefix, local_name), value
    )


@op
def remove_attribute(window: PageHost, element: Element, name: str) -> None:
    if (key := key_by_name(element, name)) is not None:
        mutation.remove_attribute(element, key)


@op
def remove_attribute_ns(
    window: PageHost, element: Element, namespace: str | None, local_name: str
) -> None:
    if (key := key_by_namespace(element, namespace, local_name)) is not None:
        mutation.remove_attribute(element, key)


@op
def toggle_attribute(window: PageHost, element: Element, name: str, force: bool | None) -> bool:
    names.validate_attribute_name(name)
    key = key_by_name(element, name)
    wanted = key is None if force is None else force
    if wanted and key is None:
        mutation.set_attribute(element, normalize_name(element, name), "")
    elif not wanted and key is not None:
        mutation.remove_attribute(element, key)
    return wanted


@op
def attribute_count(window: PageHost, element: Element) -> int:
    return len(element.attributes)


@op
def attribute_names(window: PageHost, element: Element) -> list[str]:
    return [names.attribute_name(key) for key in element.attributes]


@op
def attribute_map_names(window: PageHost, element: Element) -> list[str]:
    """The supported property names of a `NamedNodeMap`."""
    unique = dict.fromkeys(attribute_names(window, element))
    return [name for name in unique if normalize_name(element, name) == name]


def _attr(element: Element, key: str | None) -> Attr | None:
    return None if key is None else attr_node(element, key)


@op
def attr_at(window: PageHost, element: Element, index: int) -> Attr | None:
    if not 0 <= index < len(element.attributes):
        return None
    return attr_node(element, next(islice(element.attributes, index, None)))


@op
def attr_by_name(window: PageHost, element: Element, name: str) -> Attr | None:
    return _attr(element, key_by_name(element, name))


@op
def attr_by_namespace(
    window: PageHost, element: Element, namespace: str | None, local_name: str
) -> Attr | None:
    return _attr(element, key_by_namespace(element, namespace, local_name))


@op
def set_attr_node(window: PageHost, element: Element, attr: Attr) -> Attr | None:
    return attributes.set_attr_node(element, attr)


@op
def remove_attr_node(window: PageHost, element: Element, attr: Attr) -> None:
    if attr.owner is not element:
        raise DOMException("NotFoundError", "The attribute does not belong to this element.")
    mutation.remove_attribute(element, attr.key)


@op
def attr_names(window: PageHost, attr: Attr) -> tuple[str | None, str | None, str]:
    return names.split_key(attr.key)


@op
def attr_owner(window: PageHost, attr: Attr) -> Element | None:
    return attr.owner


@op
def list_tokens(window: PageHost, element: Element, key: str) -> list[str]:
    return list(dict.fromkeys(split_tokens(element.attributes.get(key, ""))))


@op
def contains_token(window: PageHost, element: Element, key: str, token: str) -> bool:
    return token in split_tokens(element.attributes.get(key, ""))


def _validate_tokens(tokens: list[str]) -> None:
    for token in tokens:
        if not token:
            raise DOMException("SyntaxError", "A token must not be empty.")
        if split_tokens(token) != [token]:
            raise DOMException("InvalidCharacterError", f"The token '{token}' contains whitespace.")


def _update_tokens(element: Element, key: str, tokens: list[str]) -> None:
    """https://dom.spec.whatwg.org/#concept-dtl-update"""
    if tokens or key in element.attributes:
        mutation.set_attribute(element, key, " ".join(dict.fromkeys(tokens)))


@op
def add_tokens(window: PageHost, element: Element, key: str, tokens: list[str]) -> None:
    _validate_tokens(tokens)
    _update_tokens(element, key, split_tokens(element.attributes.get(key, "")) + tokens)


@op
def remove_tokens(window: PageHost, element: Element, key: str, tokens: list[str]) -> None:
    _validate_tokens(tokens)
    present = split_tokens(element.attributes.get(key, ""))
    _update_tokens(element, key, [token for token in present if token not in tokens])


@op
def toggle_token(
    window: PageHost, element: Element, key: str, token: str, force: bool | None
) -> bool:
    _validate_tokens([token])
    present = contains_token(window, element, key, token)
    wanted = not present if force is None else force
    if wanted != present:
        (add_tokens if wanted else remove_tokens)(window, element, key, [token])
    return wanted


@op
def replace_token(window: PageHost, element: Element, key: str, token: str, new: str) -> bool:
    _validate_tokens([token, new] if new else [new])
    present = split_tokens(element.attributes.get(key, ""))
    if token in present:
        _update_tokens(element, key, [new if each == token else each for each in present])
    return token in present
