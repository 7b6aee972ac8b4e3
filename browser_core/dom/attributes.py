"""Attributes by their names, and the `Attr` nodes that scripts can ask for."""

from browser_core.dom import mutation
from browser_core.dom.exceptions import DOMException
from browser_core.dom.names import attribute_name, split_key
from browser_core.dom.namespaces import XLINK
from browser_core.dom.nodes import Attr, AttrNodes, Element
from browser_core.dom.strings import ascii_lower
from browser_core.dom.traversal import walked


def normalize_name(element: Element, name: str) -> str:
    return ascii_lower(name) if element.tag and element.document.is_html else name


def key_by_name(element: Element, name: str) -> str | None:
    """https://dom.spec.whatwg.org/#concept-element-attributes-get-by-name"""
    if not name.islower():
        name = normalize_name(element, name)
    walked(len(element.attributes))
    for key in element.attributes:
        if attribute_name(key) == name if " " in key else key == name:
            return key
    return None


def key_by_namespace(element: Element, namespace: str | None, local_name: str) -> str | None:
    """https://dom.spec.whatwg.org/#concept-element-attributes-get-by-namespace"""
    if not namespace:
        return local_name if local_name in element.attributes and " " not in local_name else None
    walked(len(element.attributes) * 4)
    for key in element.attributes:
        if split_key(key)[::2] == (namespace, local_name):
            return key
    return None


def svg_href(element: Element) -> str | None:
    """https://svgwg.org/svg2-draft/linking.html#XLinkRefAttrs"""
    key = "href" if "href" in element.attributes else key_by_namespace(element, XLINK, "href")
    return None if key is None else element.attributes[key]


def attr_node(element: Element, key: str) -> Attr:
    attrs = element.extra(AttrNodes)
    if key not in attrs:
        attrs[key] = Attr(element.document, key)
        attrs[key].owner = element
    return attrs[key]


def attr_value(attr: Attr) -> str:
    return attr.value if attr.owner is None else attr.owner.attributes.get(attr.key, "")


def set_attr_value(attr: Attr, value: str) -> None:
    if attr.owner is None:
        attr.value = value
    else:
        mutation.set_attribute(attr.owner, attr.key, value)


def set_attr_node(element: Element, attr: Attr) -> Attr | None:
    """https://dom.spec.whatwg.org/#concept-element-attributes-set"""
    if attr.owner is element:
        return attr
    if attr.owner is not None:
        raise DOMException("InUseAttributeError", "The attribute belongs to another element.")
    namespace, _, local_name = split_key(attr.key)
    old = None
    if (old_key := key_by_namespace(element, namespace, local_name)) is not None:
        old = attr_node(element, old_key)
        old.owner, old.value = None, element.attributes[old_key]
        del element.extra(AttrNodes)[old_key]
        element.attributes = {
            attr.key if key == old_key else key: value for key, value in element.attributes.items()
        }
    attr.owner, attr.document = element, element.document
    element.extra(AttrNodes)[attr.key] = attr
    mutation.set_attribute(element, attr.key, attr.value)
    return old
