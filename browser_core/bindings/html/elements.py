"""Ops of `HTMLElement` and of the elements that are no form controls."""

from typing import Literal

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op, reading
from browser_core.css.inner_text import inner_text
from browser_core.dom import slots
from browser_core.dom.mutation import remove_attribute, set_text_content
from browser_core.dom.names import is_custom_element_name
from browser_core.dom.nodes import DocumentFragment, Element, Node, Text
from browser_core.dom.traversal import child_text, text_content
from browser_core.html import editability, references, rendered_text, tables, urls
from browser_core.html.forms.controls import first_child_named
from browser_core.html.forms.owner import nearest
from browser_core.html.microsyntaxes import parse_float, parse_integer
from browser_core.html.scripts import ScriptState
from browser_core.net.url import parse_url


@op
def url_attribute(window: PageHost, element: Element, name: str) -> str | None:
    """None if the attribute is missing or is not a valid URL."""
    text, document = element.attributes.get(name), element.document
    if text is None:
        return None
    if element.tag != "base":
        return urls.resolve_url(document, text)
    url = parse_url(text, urls.fallback_base_url(document), document.encoding)
    return None if url is None else url.href


@op
def owner_document_url(window: PageHost, node: Node, fallback_base: bool) -> str:
    return urls.fallback_base_url(node.document) if fallback_base else node.document.url


@op
def integer_attribute(window: PageHost, element: Element, name: str) -> float | None:
    number = parse_integer(element.attributes.get(name))
    return None if number is None else float(number)


@op
def float_attribute(window: PageHost, element: Element, name: str) -> float | None:
    return parse_float(element.attributes.get(name))


@op
def inherited_attribute(
    window: PageHost, element: Element, name: str, keywords: list[str]
) -> str | None:
    """The nearest of `keywords` that the element or an ancestor has as the attribute's value."""
    node: Node | None = element
    while isinstance(node, Element):
        if node.tag and name in node.attributes and node.attributes[name].lower() in keywords:
            return node.attributes[name].lower()
        node = node.parent
    return None


@op
def data_attribute_names(window: PageHost, element: Element) -> list[str]:
    return [key for key in element.attributes if key.startswith("data-") and " " not in key]


@reading
def referenced_elements(
    window: PageHost, element: Element, name: str, many: bool
) -> list[Element] | None:
    if name not in element.attributes:
        return None
    return references.referenced_elements(element, name, many=many)


@op
def set_referenced_elements(
    window: PageHost, element: Element, name: str, targets: list[Element] | None
) -> None:
    if targets is None:
        remove_attribute(element, name)
    else:
        references.set_references(element, name, targets)


@op
def rendered_text_of(window: PageHost, element: Element) -> str:
    return inner_text(element)


@op
def set_inner_text(window: PageHost, element: Element, text: str) -> None:
    rendered_text.set_inner_text(element, text)


@op
def set_outer_text(window: PageHost, element: Element, text: str) -> None:
    rendered_text.set_outer_text(element, text)


@op
def element_text(window: PageHost, element: Element, deep: bool) -> str:
    return text_content(element) if deep else child_text(element)


@op
def set_element_text(window: PageHost, element: Element, text: str) -> None:
    set_text_content(element, text)


@op
def is_content_editable(window: PageHost, element: Element) -> bool:
    return editability.is_editable(element)


@op
def nearest_ancestor_named(window: PageHost, element: Element, tag: str) -> Element | None:
    return nearest(element, tag)


@op
def template_content(window: PageHost, template: Element) -> DocumentFragment | None:
    return template.content


@op
def slot_assigned_nodes(
    window: PageHost, slot: Element, flatten: bool, elements_only: bool
) -> list[Node]:
    nodes = slots.flattened_assigned_nodes(slot) if flatten else slots.assigned_nodes(slot)
    return [node for node in nodes if isinstance(node, Element)] if elements_only else nodes


@op
def assign_to_slot(window: PageHost, slot: Element, nodes: list[Element | Text]) -> None:
    slots.assign(slot, nodes)


@op
def is_script_forced_async(window: PageHost, script: Element) -> bool:
    return script.extra(ScriptState).force_async


@op
def clear_script_force_async(window: PageHost, script: Element) -> None:
    script.extra(ScriptState).force_async = False


@op
def table_part(window: PageHost, table: Element, tag: str) -> Element | None:
    return first_child_named(table, tag)


@op
def set_table_part(window: PageHost, table: Element, tag: str, part: Element | None) -> None:
    tables.set_part(table, tag, part)


@op
def create_table_part(
    window: PageHost, table: Element, tag: Literal["caption", "thead", "tbody", "tfoot"]
) -> Element:
    if tag == "tbody":
        return tables.create_body(table)
    if (part := first_child_named(table, tag)) is None:
        tables.set_part(table, tag, part := Element(table.document, tag))
    return part


@op
def insert_table_member(window: PageHost, parent: Element, index: int) -> Element:
    return tables.insert_member(parent, index)


@op
def delete_table_member(window: PageHost, parent: Element, index: int) -> None:
    tables.delete_member(parent, index)


@op
def table_member_index(window: PageHost, member: Element, in_table: bool) -> int:
    """A row's or cell's index in its parent, or with `in_table` a row's in its table."""
    holder = member.parent
    if in_table and isinstance(holder, Element) and holder.tag in ("thead", "tbody", "tfoot"):
        holder = holder.parent
    tags = ("table",) if in_table else ("table", "thead", "tbody", "tfoot", "tr")
    members = tables.members(holder) if isinstance(holder, Element) and holder.tag in tags else []
    return members.index(member) if member in members else -1


@op
def create_html_element(window: PageHost, tag: Literal["audio", "img", "option"]) -> Element:
    return Element(window.document, tag)


@op
def is_custom_name(window: PageHost, name: str) -> bool:
    return is_custom_element_name(name)
