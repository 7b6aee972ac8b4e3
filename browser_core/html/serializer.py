"""https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments"""

from collections.abc import Collection

from browser_core import work
from browser_core.dom.custom import is_value
from browser_core.dom.namespaces import HTML, MATHML, SVG, XLINK, XML, XMLNS
from browser_core.dom.nodes import (
    Comment,
    DocumentType,
    Element,
    Node,
    ProcessingInstruction,
    ShadowRoot,
    Text,
)
from browser_core.html.microsyntaxes import name_set

VOID_ELEMENTS = name_set("""
    area base basefont bgsound br col embed frame hr img input keygen link meta param source
    track wbr
""")
_RAW_TEXT = frozenset({"style", "script", "xmp", "iframe", "noembed", "noframes", "plaintext"})
_PREFIXES = {XML: "xml", XMLNS: "xmlns", XLINK: "xlink"}


def inner_html(
    node: Node, serializable_shadow_roots: bool = False, shadow_roots: Collection[ShadowRoot] = ()
) -> str:
    if isinstance(node, Element) and node.tag in VOID_ELEMENTS:
        return ""
    serializer = _Serializer(serializable_shadow_roots, shadow_roots)
    serializer.push_contents(node)
    return serializer.run()


def outer_html(node: Node) -> str:
    serializer = _Serializer(False, ())
    serializer.pending.append(node)
    return serializer.run()


class _Serializer:
    def __init__(self, serializable_roots: bool, roots: Collection[ShadowRoot]) -> None:
        self._serializable_roots = serializable_roots
        self._roots = roots
        self.pending: list[Node | str] = []

    def push_contents(self, node: Node) -> None:
        root = None
        if isinstance(node, Element):
            root = node.shadow_root
            node = node.content or node
        child = node.last_child
        while child is not None:
            self.pending.append(child)
            child = child.previous
        if root and ((self._serializable_roots and root.serializable) or root in self._roots):
            self.pending.append(root)

    def run(self) -> str:
        parts: list[str] = []
        pending = self.pending
        while pending:
            item = pending.pop()
            if isinstance(item, str):
                parts.append(item)
            elif isinstance(item, Element):
                name = _tag_name(item)
                parts.append(f"<{name}{_attributes(item)}>")
                if item.tag not in VOID_ELEMENTS:
                    pending.append(f"</{name}>")
                    self.push_contents(item)
            elif isinstance(item, ShadowRoot):
                parts.append(_shadow_template(item))
                pending.append("</template>")
                self.push_contents(item)
            else:
                parts.append(_leaf(item))
        work.charge(2 * len(parts))
        return "".join(parts)


def _tag_name(element: Element) -> str:
    if element.prefix is None or element.namespace in (HTML, SVG, MATHML):
        return element.local_name
    return f"{element.prefix}:{element.local_name}"


def _attributes(element: Element) -> str:
    text, attributes = "", element.attributes
    if element.extras and "is" not in attributes and (name := is_value(element)) is not None:
        attributes = {"is": name, **attributes}
    for key, value in attributes.items():
        escaped = _escape(value).replace('"', "&quot;")
        text += f' {_attribute_name(key) if " " in key else key}="{escaped}"'
    return text


def _attribute_name(key: str) -> str:
    name, _, namespace = key.partition(" ")
    local_name = name.rpartition(":")[2]
    if namespace not in _PREFIXES or (namespace == XMLNS and local_name == "xmlns"):
        return name
    return f"{_PREFIXES[namespace]}:{local_name}"


def _shadow_template(root: ShadowRoot) -> str:
    flags = {
        "delegatesfocus": root.delegates_focus,
        "serializable": root.serializable,
        "clonable": root.clonable,
    }
    present = "".join(f' shadowroot{name}=""' for name, value in flags.items() if value)
    return f'<template shadowrootmode="{root.mode}"{present}>'


def _leaf(node: Node) -> str:
    if isinstance(node, Text):
        tag = node.parent.tag if isinstance(node.parent, Element) else ""
        if tag in _RAW_TEXT or (tag == "noscript" and node.document.host.shows(node.document)):
            return node.data
        return _escape(node.data)
    if isinstance(node, Comment):
        return f"<!--{node.data}-->"
    if isinstance(node, ProcessingInstruction):
        return f"<?{node.target} {node.data}?>"
    if isinstance(node, DocumentType):
        return f"<!DOCTYPE {node.name}>"
    return inner_html(node)


def _escape(text: str) -> str:
    text = text.replace("&", "&amp;").replace("\xa0", "&nbsp;")
    return text.replace("<", "&lt;").replace(">", "&gt;")
