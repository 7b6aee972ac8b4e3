"""Finding nodes: by selector, by id, and the members of live collections."""

from typing import Any

from browser_core import work
from browser_core.bindings.dom.script_observer import ScriptObserver
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op, reading
from browser_core.css.selectors import queries
from browser_core.dom import traversal
from browser_core.dom.names import qualified_name
from browser_core.dom.nodes import Element, Node
from browser_core.dom.strings import ascii_lower, split_tokens


@op
def query_selector(window: PageHost, root: Node, text: str) -> Element | None:
    return queries.select_first(root, text)


@op
def query_selector_all(window: PageHost, root: Node, text: str) -> list[int]:
    return [element.id for element in queries.select(root, text)]


@op
def matches_selector(window: PageHost, element: Element, text: str) -> bool:
    return queries.matches(element, text)


@reading
def closest_match(window: PageHost, element: Element, text: str) -> Element | None:
    return queries.closest(element, text)


@op
def element_by_id(window: PageHost, root: Node, element_id: str) -> Element | None:
    return traversal.element_by_id(root, element_id)


@reading
def document_version(window: PageHost, node: Node) -> int:
    return node.document.version


@op
def elements_version(window: PageHost, node: Node) -> int:
    return node.document.extra(ScriptObserver).elements_version


@op
def classes_version(window: PageHost, node: Node) -> int:
    return node.document.extra(ScriptObserver).classes_version


def _elements_below(root: Node) -> list[Element]:
    elements: list[Element] = []
    node: Any = root.first_child
    while node is not None:  # Several times quicker than a generator, and libraries do little else.
        if node.type == 1:
            elements.append(node)
            if node.first_child is not None:
                node = node.first_child
                continue
        while node.next is None and node.parent is not root:
            node = node.parent
        node = node.next
    work.charge(len(elements))
    return elements


@op
def is_in_html_document(window: PageHost, node: Node) -> bool:
    return node.document.is_html


@op
def elements_by_tag_name(window: PageHost, root: Node, name: str, in_html: bool) -> list[int]:
    """https://dom.spec.whatwg.org/#concept-getelementsbytagname"""
    html_name = ascii_lower(name) if in_html else name
    return [
        element.id
        for element in _elements_below(root)
        if name == "*"
        or (element.local_name if element.prefix is None else qualified_name(element))
        == (html_name if element.tag else name)
    ]


@op
def elements_by_namespace(
    window: PageHost, root: Node, namespace: str | None, local_name: str
) -> list[int]:
    return [
        element.id
        for element in _elements_below(root)
        if local_name in ("*", element.local_name)
        and (namespace or None) in ("*", element.namespace)
    ]


@op
def elements_by_class_name(window: PageHost, root: Node, class_names: str) -> list[int]:
    """https://dom.spec.whatwg.org/#concept-getelementsbyclassname"""
    quirks = root.document.mode == "quirks"
    wanted = split_tokens(ascii_lower(class_names) if quirks else class_names)
    found = []
    for element in _elements_below(root) if wanted else ():
        classes = element.attributes.get("class", "")
        if quirks:
            classes = ascii_lower(classes)
        if wanted[0] in classes and set(split_tokens(classes)).issuperset(wanted):
            found.append(element.id)
    return found


@op
def collection_names(window: PageHost, elements: list[Element]) -> list[tuple[str, int]]:
    """https://dom.spec.whatwg.org/#dom-htmlcollection-nameditem-key"""
    work.charge(len(elements))
    found: dict[str, int] = {}
    for element in elements:
        if name := element.attributes.get("id"):
            found.setdefault(name, element.id)
        if element.tag and (name := element.attributes.get("name")):
            found.setdefault(name, element.id)
    return list(found.items())
