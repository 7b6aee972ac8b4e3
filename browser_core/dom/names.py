"""https://dom.spec.whatwg.org/#namespaces: which names are valid, and the keys of attributes."""

import re

from browser_core.dom import namespaces
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Attr, Document, Element, Node
from browser_core.dom.traversal import document_element, parent_element

_NAME_START = (
    ":A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f"
    "\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff"
)
XML_NAME = re.compile(f"[{_NAME_START}][{_NAME_START}\\-.0-9\xb7\u0300-\u036f\u203f\u2040]*")
_ELEMENT_NAME = re.compile(
    r"[A-Za-z][^\0\t\n\f\r />]*|(?:[:_]|[^\0-\x7f])(?:[A-Za-z0-9\-.:_]|[^\0-\x7f])*"
)
_ATTRIBUTE_NAME = re.compile(r"[^\0\t\n\f\r /=>]+")
_PREFIX = re.compile(r"[^\0\t\n\f\r />]+")
_DOCTYPE_NAME = re.compile(r"[^\0\t\n\f\r >]*")
_CUSTOM_NAME = re.compile(r"[a-z][^A-Z\0\t\n\f\r />]*")
_RESERVED_NAMES = frozenset(
    {"annotation-xml", "color-profile", "font-face", "missing-glyph"}
    | {"font-face-src", "font-face-uri", "font-face-format", "font-face-name"}
)


def is_custom_element_name(name: str) -> bool:
    """https://html.spec.whatwg.org/multipage/custom-elements.html#valid-custom-element-name"""
    return "-" in name and name not in _RESERVED_NAMES and bool(_CUSTOM_NAME.fullmatch(name))


def _require(pattern: re.Pattern[str], name: str) -> None:
    if not pattern.fullmatch(name):
        raise DOMException("InvalidCharacterError", f"'{name}' is not a valid name.")


def validate_element_name(name: str) -> None:
    _require(_ELEMENT_NAME, name)


def validate_attribute_name(name: str) -> None:
    _require(_ATTRIBUTE_NAME, name)


def validate_doctype_name(name: str) -> None:
    _require(_DOCTYPE_NAME, name)


def validate_xml_name(name: str) -> None:
    _require(XML_NAME, name)


def validate_and_extract(
    namespace: str | None, name: str, *, attribute: bool
) -> tuple[str | None, str | None, str]:
    """https://dom.spec.whatwg.org/#validate-and-extract: a namespace, prefix and local name."""
    namespace = namespace or None
    prefix, local_name = None, name
    if ":" in name:
        prefix, local_name = name.split(":")[:2]
        _require(_PREFIX, prefix)
    _require(_ATTRIBUTE_NAME if attribute else _ELEMENT_NAME, local_name)
    if (
        (prefix is not None and namespace is None)
        or (prefix == "xml" and namespace != namespaces.XML)
        or ("xmlns" in (name, prefix)) != (namespace == namespaces.XMLNS)
    ):
        raise DOMException("NamespaceError", f"'{name}' cannot be in the namespace {namespace}.")
    return namespace, prefix, local_name


def qualified_name(element: Element) -> str:
    prefix = element.prefix
    return element.local_name if prefix is None else f"{prefix}:{element.local_name}"


def attribute_key(namespace: str | None, prefix: str | None, local_name: str) -> str:
    if namespace is None:
        return local_name
    return f"{prefix}:{local_name} {namespace}" if prefix else f"{local_name} {namespace}"


def attribute_name(key: str) -> str:
    """The qualified name."""
    return key.partition(" ")[0]


def split_key(key: str) -> tuple[str | None, str | None, str]:
    """An attribute's namespace, prefix and local name."""
    name, _, namespace = key.partition(" ")
    if not namespace:
        return None, None, name
    prefix, colon, local_name = name.partition(":")
    return (namespace, prefix, local_name) if colon else (namespace, None, name)


def _scope_element(node: Node) -> Element | None:
    if isinstance(node, Element):
        return node
    if isinstance(node, Document):
        return document_element(node)
    return node.owner if isinstance(node, Attr) else parent_element(node)


def locate_prefix(node: Node, namespace: str) -> str | None:
    """https://dom.spec.whatwg.org/#locate-a-namespace-prefix"""
    element = _scope_element(node)
    while element is not None:
        if element.namespace == namespace and element.prefix is not None:
            return element.prefix
        for key, value in element.attributes.items():
            _, prefix, local_name = split_key(key)
            if prefix == "xmlns" and value == namespace:
                return local_name
        element = parent_element(element)
    return None


def locate_namespace(node: Node, prefix: str | None) -> str | None:
    """https://dom.spec.whatwg.org/#locate-a-namespace"""
    element = _scope_element(node)
    if element is not None and prefix in ("xml", "xmlns"):
        return namespaces.XML if prefix == "xml" else namespaces.XMLNS
    declaration = (
        f"xmlns {namespaces.XMLNS}" if prefix is None else f"xmlns:{prefix} {namespaces.XMLNS}"
    )
    while element is not None:
        if element.namespace is not None and element.prefix == prefix:
            return element.namespace
        if declaration in element.attributes:
            return element.attributes[declaration] or None
        element = parent_element(element)
    return None
