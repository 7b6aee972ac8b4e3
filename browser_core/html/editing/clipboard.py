"""https://w3c.github.io/clipboard-apis/#clipboard-actions"""

import re

from browser_core import work
from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Document, Element, Node, Text
from browser_core.dom.range_contents import clone_contents
from browser_core.dom.ranges import Range
from browser_core.dom.selection import Selection, anchor_and_focus
from browser_core.dom.strings import utf16_slice
from browser_core.dom.traversal import (
    child_at,
    following,
    following_subtree,
    parent_element,
)
from browser_core.events import TextCopied
from browser_core.html.data_store import DataStore, Mode, dispatching_with
from browser_core.html.documents import body
from browser_core.html.editing.active import active_editor, focused_editor
from browser_core.html.editing.flattening import is_block
from browser_core.html.editing.text_field import TextFieldEditor
from browser_core.html.focus import focused_element
from browser_core.html.serializer import inner_html

MAX_CHARACTERS = 500_000
_LONGEST_COPY_SHOWN = 500


def write(document: Document, items: dict[str, str]) -> bool:
    """Of too much, only the plain text is kept. False if that too is over the limit."""
    text = items.get("text/plain", "")
    if len(text) > MAX_CHARACTERS:
        document.host.log("error", f"The clipboard holds at most {MAX_CHARACTERS} characters.")
        return False
    fits = sum(len(kind) + len(data) for kind, data in items.items()) <= MAX_CHARACTERS
    document.host.write_clipboard(items if fits else {"text/plain": text})
    if text:  # An agent has no clipboard to look at.
        document.host.emit(TextCopied(text[:_LONGEST_COPY_SHOWN]))
    return True


def copy(document: Document, *, cuts: bool = False, by_script: bool = False) -> None:
    store = DataStore()
    if not _fire(document, "cut" if cuts else "copy", store, "read/write"):
        if store.items:
            write(document, store.items)
        return
    editor, items = (active_editor if by_script else focused_editor)(document), _selected(document)
    if items and (editor or not cuts) and write(document, items) and cuts and editor:
        editor.asks_first = not by_script
        editor.insert("", "deleteByCut")


def paste(document: Document, items: dict[str, str]) -> None:
    store = DataStore(dict(items))
    if _fire(document, "paste", store, "read-only") and (editor := focused_editor(document)):
        with dispatching_with(document, store, "read-only"):
            editor.paste(items)


def _fire(document: Document, event_type: str, store: DataStore, mode: Mode) -> bool:
    """https://w3c.github.io/clipboard-apis/#fire-a-clipboard-event"""
    target: Node | None = focused_element(document)
    editor, points = focused_editor(document), anchor_and_focus(document)
    if points and not isinstance(editor, TextFieldEditor) and (editor or points[0] != points[1]):
        node = points[0][0]
        target = node if isinstance(node, Element) else node.parent
    target = target or body(document) or document
    with dispatching_with(document, store, mode):
        flags = {"bubbles": True, "cancelable": True, "composed": True}
        return fire_event(target, event_type, "ClipboardEvent", **flags)


def selected_text(document: Document) -> str:
    """https://w3c.github.io/selection-api/#dom-selection-stringifier"""
    if isinstance(editor := focused_editor(document), TextFieldEditor) and (text := editor.copy()):
        return text
    live = document.extra(Selection).range if anchor_and_focus(document) else None
    return "" if live is None or live.start == live.end else _shown_text(live)


def _selected(document: Document) -> dict[str, str]:
    if isinstance(editor := focused_editor(document), TextFieldEditor) and (text := editor.copy()):
        return {"text/plain": text}
    live = document.extra(Selection).range
    if live is None or live.start == live.end:
        return {}
    return {"text/plain": _shown_text(live), "text/html": inner_html(clone_contents(live))}


def _shown_text(live: Range) -> str:
    (first, start), (last, end) = live.start, live.end
    host = first.document.host
    node = first if isinstance(first, Text) else child_at(first, start) or following_subtree(first)
    stop = None if isinstance(last, Text) else child_at(last, end)
    stop, text = stop or following_subtree(last), ""
    while node is not None and node is not stop:
        work.charge(5)
        if isinstance(node, Element) and node.tag == "br":
            text += "\n"
        elif (is_block(node) or is_block(node.previous)) and text.rstrip(" ")[-1:] not in "\n":
            text = text.rstrip(" ") + "\n"
        if isinstance(node, Text) and (parent := parent_element(node)) and host.is_visible(parent):
            data = utf16_slice(node.data, 0, end) if node is last else node.data
            data = utf16_slice(data, start) if node is first else data
            if host.style_value(parent, "white-space-collapse") == "collapse":
                data = re.sub(r"[ \t\n]+", " ", data)
                data = data.lstrip(" ") if text.endswith((" ", "\n")) else data
            text += data
        node = following(node)
    return text
