"""https://w3c.github.io/DOM-Parsing/#xml-serialization"""

import re

from browser_core import work
from browser_core.dom.exceptions import DOMException
from browser_core.dom.names import XML_NAME, split_key
from browser_core.dom.namespaces import HTML, XML, XMLNS
from browser_core.dom.nodes import (
    CDATASection,
    Comment,
    DocumentType,
    Element,
    Node,
    ProcessingInstruction,
    Text,
)
from browser_core.dom.traversal import children

_VOID_ELEMENTS = frozenset(
    {"area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "img", "input"}
    | {"keygen", "link", "menuitem", "meta", "param", "source", "track", "wbr"}
)
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TEXT_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_TEXT = str.maketrans(_TEXT_ESCAPES)
_ATTRIBUTE = str.maketrans(
    _TEXT_ESCAPES | {'"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
)

Prefixes = dict[str | None, tuple[str, ...]]
"""The prefixes in scope for each namespace, innermost last."""


def serialize_xml(node: Node, *, well_formed: bool) -> str:
    return _Serializer(well_formed).run(node)


def escape_attribute(value: str) -> str:
    return value.translate(_ATTRIBUTE)


def _preferred_prefix(prefixes: Prefixes, namespace: str | None, wanted: str | None) -> str | None:
    candidates = prefixes.get(namespace, ())
    return wanted if wanted in candidates else candidates[-1] if candidates else None


def _bind(prefixes: Prefixes, namespace: str | None, prefix: str) -> None:
    for other, bound in prefixes.items():
        prefixes[other] = tuple(each for each in bound if each != prefix)
    prefixes[namespace] = (*prefixes.get(namespace, ()), prefix)


class _Serializer:
    def __init__(self, well_formed: bool) -> None:
        self._well_formed = well_formed
        self._generated = 0
        self._parts: list[str] = []
        self._pending: list[str | tuple[Node, str | None, Prefixes]] = []

    def run(self, root: Node) -> str:
        self._pending.append((root, None, {XML: ("xml",)}))
        while self._pending:
            work.charge(3)
            item = self._pending.pop()
            if isinstance(item, str):
                self._parts.append(item)
                continue
            node, namespace, prefixes = item
            if isinstance(node, Element):
                self._element(node, namespace, prefixes.copy())
            else:
                self._parts.append(self._leaf(node))
                self._push_children(node, namespace, prefixes)
        return "".join(self._parts)

    def _require(self, condition: object, what: str) -> None:
        if self._well_formed and not condition:
            raise DOMException("InvalidStateError", f"{what} cannot be written as XML.")

    def _push_children(self, node: Node, namespace: str | None, prefixes: Prefixes) -> None:
        self._pending += [(child, namespace, prefixes) for child in children(node)][::-1]

    def _leaf(self, node: Node) -> str:
        if isinstance(node, CDATASection):
            return f"<![CDATA[{node.data}]]>"
        if isinstance(node, Text):
            self._require(not _NOT_XML.search(node.data), "The text")
            return node.data.translate(_TEXT)
        if isinstance(node, Comment):
            self._require("--" not in f"{node.data}-", "The comment")
            return f"<!--{node.data}-->"
        if isinstance(node, ProcessingInstruction):
            self._require(":" not in node.target and "?>" not in node.data, "The instruction")
            return f"<?{node.target} {node.data}?>"
        if isinstance(node, DocumentType):
            public = f' PUBLIC "{node.public_id}"' if node.public_id else ""
            system = f'{"" if public else " SYSTEM"} "{node.system_id}"' if node.system_id else ""
            return f"<!DOCTYPE {node.name}{public}{system}>"
        return ""

    def _new_prefix(self, prefixes: Prefixes, namespace: str | None) -> str:
        self._generated += 1
        _bind(prefixes, namespace, prefix := f"ns{self._generated}")
        return prefix

    def _element(self, element: Element, inherited: str | None, prefixes: Prefixes) -> None:
        """https://w3c.github.io/DOM-Parsing/#xml-serializing-an-element-node"""
        name, namespace, prefix = element.local_name, element.namespace, element.prefix
        self._require(":" not in name and XML_NAME.fullmatch(name), f"The name '{name}'")
        default, declared = _record_namespaces(element, prefixes)
        declaration = ""
        skip_default = False
        if namespace == inherited:
            prefix = "xml" if namespace == XML else None
            skip_default = default is not None and (default or None) != namespace
        elif namespace and (found := _preferred_prefix(prefixes, namespace, prefix)):
            prefix = None if prefix is None and default == namespace else found
        elif prefix is not None:
            if prefix in declared:
                prefix = self._new_prefix(prefixes, namespace)
            else:
                _bind(prefixes, namespace, prefix)
            declaration = f' xmlns:{prefix}="{escape_attribute(namespace or "")}"'
        elif default is None or (default or None) != namespace:
            skip_default = True
            declaration = f' xmlns="{escape_attribute(namespace or "")}"'
        if prefix is None:
            inherited = namespace
        else:
            name = f"{prefix}:{name}"
            inherited = inherited if default is None else default or None

        self._parts.append(f"<{name}{declaration}")
        self._attributes(element, prefixes, skip_default)
        contents = element.content or element
        if contents.first_child is None and (namespace != HTML or element.tag in _VOID_ELEMENTS):
            self._parts.append(" />" if namespace == HTML else "/>")
        else:
            self._parts.append(">")
            self._pending.append(f"</{name}>")
            self._push_children(contents, inherited, prefixes)

    def _attributes(self, element: Element, prefixes: Prefixes, skip_default: bool) -> None:
        """https://w3c.github.io/DOM-Parsing/#serializing-an-element-s-attributes"""
        for key, value in element.attributes.items():
            namespace, prefix, name = split_key(key)
            if name == "xmlns" and prefix is None and skip_default:
                continue
            if namespace == XMLNS:
                if value == XML:
                    continue
            elif namespace is not None:
                found = _preferred_prefix(prefixes, namespace, prefix)
                if found is None:
                    if prefix is None or any(prefix in bound for bound in prefixes.values()):
                        found = self._new_prefix(prefixes, namespace)
                    else:
                        _bind(prefixes, namespace, found := prefix)
                    self._parts.append(f' xmlns:{found}="{escape_attribute(namespace)}"')
                prefix = found
            self._require(":" not in name and XML_NAME.fullmatch(name), f"The name '{name}'")
            qualified = name if prefix is None else f"{prefix}:{name}"
            self._parts.append(f' {qualified}="{escape_attribute(value)}"')


def _record_namespaces(element: Element, prefixes: Prefixes) -> tuple[str | None, set[str]]:
    """Binds the prefixes that an element declares. Gives its default namespace, and those."""
    default = element.attributes.get(f"xmlns {XMLNS}", element.attributes.get("xmlns"))
    declared = set()
    for key, value in element.attributes.items():
        namespace, prefix, name = split_key(key)
        if namespace == XMLNS and prefix is not None and value != XML:
            _bind(prefixes, value or None, name)
            declared.add(name)
    return default, declared
