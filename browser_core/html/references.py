"""Attributes that refer to elements: by id, or as a script set them.

https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#attr-associated-elements
"""

from collections.abc import Sequence

from browser_core.dom.mutation import set_attribute
from browser_core.dom.nodes import Element
from browser_core.dom.strings import split_tokens
from browser_core.dom.traversal import element_by_id, is_shadow_including_ancestor, root


class ExplicitReferences(dict[str, Sequence[Element]]):
    """An element extra, by attribute name."""


def referenced_elements(element: Element, attribute: str, *, many: bool = True) -> list[Element]:
    explicit = element.find_extra(ExplicitReferences)
    if explicit is not None and attribute in explicit:
        return [
            each
            for each in explicit[attribute]
            if is_shadow_including_ancestor(root(each), element)
        ]
    text, tree = element.attributes.get(attribute, ""), root(element)
    found = [element_by_id(tree, name) for name in (split_tokens(text) if many else [text])]
    return list(filter(None, found))


def referenced_element(element: Element, attribute: str) -> Element | None:
    return next(iter(referenced_elements(element, attribute, many=False)), None)


def set_references(element: Element, attribute: str, targets: Sequence[Element]) -> None:
    set_attribute(element, attribute, "")
    element.extra(ExplicitReferences)[attribute] = targets
