"""The commands of https://w3c.github.io/editing/docs/execCommand/ that edit plain text."""

from collections.abc import Callable

from browser_core.dom.nodes import Document
from browser_core.html.editing import editor_for, is_editable
from browser_core.html.editing.editor import Editor
from browser_core.html.focus import focused_element

COMMANDS: dict[str, Callable[[Editor, str], None]] = {
    "delete": lambda editor, _: editor.delete(backward=True),
    "forwarddelete": lambda editor, _: editor.delete(backward=False),
    "insertlinebreak": lambda editor, _: editor.break_line(paragraph=False),
    "insertparagraph": lambda editor, _: editor.break_line(paragraph=True),
    "inserttext": lambda editor, text: editor.insert(text),
    "selectall": lambda editor, _: editor.select_all(),
}


def active_editor(document: Document) -> Editor | None:
    focused = focused_element(document)
    return editor_for(focused) if focused is not None and is_editable(focused) else None


def execute(document: Document, command: str, value: str) -> bool:
    editor = active_editor(document)
    if editor is None or command not in COMMANDS:
        return False
    editor.asks_first = False
    COMMANDS[command](editor, value)
    return True
