"""Editing text as the user does, in text controls and in editing hosts."""

from browser_core.dom.nodes import Element
from browser_core.dom.traversal import parent_element
from browser_core.html import editability
from browser_core.html.editing.editor import Editor, Unit
from browser_core.html.editing.rich_text import RichTextEditor
from browser_core.html.editing.text_field import TextFieldEditor
from browser_core.html.forms.controls import TEXT_TYPES, input_type

__all__ = ["Editor", "Unit", "editing_host", "editor_for", "is_editable"]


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
