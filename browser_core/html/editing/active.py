"""Which editor an element has, and which one has the focus."""

from browser_core.dom.nodes import Document, Element
from browser_core.dom.selection import anchor_and_focus
from browser_core.dom.traversal import parent_element
from browser_core.html import editability
from browser_core.html.documents import body
from browser_core.html.editing.editor import Editor
from browser_core.html.editing.rich_text import RichTextEditor
from browser_core.html.editing.text_field import TextFieldEditor
from browser_core.html.focus import focused_element
from browser_core.html.forms.controls import TEXT_TYPES, input_type


def editing_host(element: Element) -> Element | None:
    if element.tag in ("input", "select", "textarea") or not editability.is_editable(element):
        return None
    while (parent := parent_element(element)) and editability.is_editable(parent):
        if element.tag == "body":
            break
        element = parent
    return element


def is_editable(element: Element) -> bool:
    """Whether it takes typed text, were it neither disabled nor read-only."""
    if element.tag == "input":
        return input_type(element) in TEXT_TYPES or input_type(element) == "number"
    return element.tag == "textarea" or editing_host(element) is not None


def editor_for(element: Element) -> Editor:
    host = editing_host(element)
    return TextFieldEditor(element) if host is None else RichTextEditor(host)


def focused_editor(document: Document) -> Editor | None:
    element = focused_element(document) or body(document)
    return editor_for(element) if element is not None and is_editable(element) else None


def active_editor(document: Document) -> Editor | None:
    """For a script's commands: the selection stays in an editor while a toolbar has the focus."""
    editor = focused_editor(document)
    if editor is None and (points := anchor_and_focus(document)):
        node = points[0][0]
        element = node if isinstance(node, Element) else parent_element(node)
        return editor_for(element) if element is not None and is_editable(element) else None
    return editor
