"""The commands of https://w3c.github.io/editing/docs/execCommand/ that edit plain text."""

from collections.abc import Callable

from browser_core.dom.nodes import Document
from browser_core.dom.range_contents import text_between
from browser_core.dom.selection import Selection
from browser_core.events import TextCopied
from browser_core.html.editing import editor_for, is_editable
from browser_core.html.editing.editor import Editor
from browser_core.html.focus import focused_element

_LONGEST_COPY_SHOWN = 500
_EDITS: dict[str, Callable[[Editor, str], None]] = {
    "delete": lambda editor, _: editor.delete(backward=True),
    "forwarddelete": lambda editor, _: editor.delete(backward=False),
    "inserthtml": lambda editor, markup: editor.insert_markup(markup),
    "insertlinebreak": lambda editor, _: editor.break_line(paragraph=False),
    "insertparagraph": lambda editor, _: editor.break_line(paragraph=True),
    "inserttext": lambda editor, text: editor.insert(text),
    "selectall": lambda editor, _: editor.select_all(),
}


def _active_editor(document: Document) -> Editor | None:
    focused = focused_element(document)
    return editor_for(focused) if focused is not None and is_editable(focused) else None


def is_supported(command: str) -> bool:
    return command == "copy" or command in _EDITS


def is_enabled(document: Document, command: str) -> bool:
    return command == "copy" or (command in _EDITS and _active_editor(document) is not None)


def _selected_text(document: Document) -> str:
    if (editor := _active_editor(document)) is not None:
        return editor.copy()
    live = document.extra(Selection).range
    return text_between(live.start, live.end) if live else ""


def report_copy(document: Document, text: str) -> None:
    """An agent has no clipboard to look at."""
    if text:
        document.host.emit(TextCopied(text[:_LONGEST_COPY_SHOWN]))


def execute(document: Document, command: str, value: str) -> bool:
    if command == "copy":
        report_copy(document, _selected_text(document))
        return True
    editor = _active_editor(document)
    if editor is None or command not in _EDITS:
        return False
    editor.asks_first = False
    _EDITS[command](editor, value)
    return True
