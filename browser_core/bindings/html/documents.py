"""Ops for https://html.spec.whatwg.org/multipage/dom.html#dom-tree-accessors and collections."""

from collections.abc import Callable, Iterable, Sequence

from browser_core import work
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op, reading
from browser_core.dom.exceptions import DOMException
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.mutation import pre_insert, replace
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.traversal import descendant_elements, document_element, root
from browser_core.html import documents, tables
from browser_core.html.editability import DesignMode
from browser_core.html.forms import input_type, labels, options, selected_options
from browser_core.html.forms.labeling import is_labelable
from browser_core.html.forms.owner import is_listed, listed_elements
from browser_core.html.microsyntaxes import name_set

_NAMED_TAGS = name_set("embed form iframe img object")


@hook
def _update_document_name(window: HookCaller, name: str) -> None: ...


def _descendants(owner: Node, test: Callable[[Element], object]) -> list[Element]:
    elements = list(descendant_elements(owner))
    work.charge(len(elements) // 2)
    return list(filter(test, elements))


def _tagged(*tags: str, having: str = "") -> Callable[[Node], list[Element]]:
    return lambda owner: _descendants(
        owner, lambda each: each.tag in tags and (not having or having in each.attributes)
    )


def form_controls(form: Element) -> list[Element]:
    return [control for control in listed_elements(form) if input_type(control) != "image"]


_COLLECTIONS: dict[str, Callable[..., list[Element]]] = {
    "anchors": _tagged("a", having="name"),
    "applets": lambda owner: [],
    "areas": _tagged("area"),
    "cells": tables.cells,
    "datalistOptions": _tagged("option"),
    "embeds": _tagged("embed"),
    "fieldsetElements": lambda owner: _descendants(owner, is_listed),
    "formElements": form_controls,
    "forms": _tagged("form"),
    "images": _tagged("img"),
    "links": _tagged("a", "area", having="href"),
    "options": options,
    "rows": tables.rows,
    "scripts": _tagged("script"),
    "selectedOptions": selected_options,
    "tBodies": lambda owner: tables.children_named(owner, "tbody"),
}
_OF_DOCUMENTS = name_set("anchors applets embeds forms images links scripts")


class _Membership(DocumentObserver):
    """The document's version at the last change that could add to a collection or take from it.

    A loop that edits each member then finds the members once, and not at every step.
    """

    transient = True

    def __init__(self, document: Document) -> None:
        self._document = document
        self.version = document.version

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if isinstance(node, Element):
            self.version = self._document.version

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        self.inserted(node, elements)

    def adopted(self, node: Node, old_document: Document, elements: Sequence[Element]) -> None:
        self.inserted(node, elements)

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if key in ("form", "href", "id", "name", "type"):
            self.version = self._document.version

    def state_changed(self, element: Element, state: str) -> None:
        if state == "defined":
            self.version = self._document.version


@op
def html_collection(window: PageHost, owner: Document | Element, name: str) -> list[Element]:
    if name not in _COLLECTIONS or (name in _OF_DOCUMENTS) != isinstance(owner, Document):
        raise DOMException("TypeError", "Illegal invocation")
    return _COLLECTIONS[name](owner)


@reading
def membership_version(window: PageHost, owner: Node) -> int:
    return owner.document.extra(_Membership).version


@op
def control_labels(window: PageHost, control: Element) -> list[Element]:
    return labels(control)


@op
def is_labelable_element(window: PageHost, element: Element) -> bool:
    return is_labelable(element)


@op
def elements_by_name(window: PageHost, document: Document, name: str) -> list[Element]:
    return _descendants(document, lambda each: each.tag and each.attributes.get("name") == name)


@op
def document_title(window: PageHost, document: Document) -> str:
    return documents.title(document)


@op
def set_document_title(window: PageHost, document: Document, text: str) -> None:
    documents.set_title(document, text)


@reading
def document_head(window: PageHost, document: Document) -> Element | None:
    return documents.head(document)


@reading
def document_body(window: PageHost, document: Document) -> Element | None:
    return documents.body(document)


@op
def set_document_body(window: PageHost, document: Document, body: Element | None) -> None:
    """https://html.spec.whatwg.org/multipage/dom.html#dom-document-body"""
    old, html = documents.body(document), document_element(document)
    if body is None or body.tag not in ("body", "frameset"):
        raise DOMException("HierarchyRequestError", "The element is not a body or a frameset.")
    if html is None:
        raise DOMException("HierarchyRequestError", "The document has no root element.")
    if old is None:
        pre_insert(body, html)
    elif old is not body:
        replace(old, body, html)


@op
def html_root_element(window: PageHost, document: Document) -> Element | None:
    element = document_element(document)
    return element if element is not None and element.tag == "html" else None


@op
def last_modified_header(window: PageHost, document: Document) -> str | None:
    return document.extra(documents.DocumentInfo).last_modified


@op
def design_mode(window: PageHost, document: Document, enable: bool | None) -> bool:
    mode = document.extra(DesignMode)
    if enable is not None:
        mode.enabled = enable
        document.version += 1
    return mode.enabled


def _document_names(element: Element) -> set[str]:
    """https://html.spec.whatwg.org/multipage/dom.html#dom-document-nameditem-filter"""
    name = element.attributes.get("name", "")
    by_id = element.tag == "object" or (element.tag == "img" and name)
    return {name, element.attributes.get("id", "") if by_id else ""} - {""}


class _DocumentNames(DocumentObserver):
    """Keeps the named properties of the guest's `document` current.

    They are accessors, since a proxy in the place of `document` would slow every use of it.
    """

    connected_only = True

    def __init__(self, document: Document) -> None:
        self._document = document
        self._names: dict[Element, set[str]] = {}
        self.elements: dict[str, dict[Element, None]] = {}
        self._update(descendant_elements(document))

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if node.connected:
            self._update(elements)

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        if self._names and old_parent.connected:
            self._update(elements)

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if key in ("id", "name") and element.connected:
            self._update((element,))

    def _update(self, elements: Iterable[Element]) -> None:
        for element in [each for each in elements if each.tag in _NAMED_TAGS]:
            old, new = self._names.pop(element, set()), _document_names(element)
            if new and root(element) is self._document:
                self._names[element] = new
            else:
                new = set()
            for name in old ^ new:
                named = self.elements.setdefault(name, {})
                if name in new:
                    named[element] = None
                else:
                    del named[element]
                if not named:
                    del self.elements[name]
                host = self._document.host
                host.after_op(_update_document_name, host, name)


@op
def watch_document_names(window: PageHost) -> list[str]:
    return list(window.extra(_DocumentNames).elements)


@op
def document_named_elements(window: PageHost, name: str) -> list[Element]:
    named = window.extra(_DocumentNames).elements.get(name, {})
    return _descendants(window.document, named.__contains__) if len(named) > 1 else list(named)
