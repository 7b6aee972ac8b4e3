"""https://w3c.github.io/editing/docs/execCommand/. Commands are named in lower case."""

from collections.abc import Callable, Container
from functools import partial

from browser_core.dom import selection
from browser_core.dom.events import fire_event
from browser_core.dom.mutation import insert, set_attribute, set_text_content
from browser_core.dom.nodes import Document, DocumentFragment, Element, Node, Text
from browser_core.dom.ranges import node_length
from browser_core.html.documents import body
from browser_core.html.editing import block_formats, clipboard, inline_formats, trees
from browser_core.html.editing.active import active_editor, focused_editor
from browser_core.html.editing.editor import Editor
from browser_core.html.editing.flattening import Flattened
from browser_core.html.editing.inline_formats import FORMATS
from browser_core.html.editing.rich_text import Preferences, RichTextEditor
from browser_core.html.microsyntaxes import parse_integer

_ALIGNMENTS = {
    "justifycenter": "center",
    "justifyfull": "justify",
    "justifyleft": "left",
    "justifyright": "right",
}
_LISTS = {"insertorderedlist": "ol", "insertunorderedlist": "ul"}
_FONT_PIXELS = (10, 13, 16, 18, 24, 32, 48)
_ALWAYS_ENABLED = (
    "copy",
    "cut",
    "defaultparagraphseparator",
    "selectall",
    "stylewithcss",
    "usecss",
)

_EDITS: dict[str, Callable[[Editor, str], None]] = {
    "delete": lambda editor, _: editor.delete(backward=True),
    "forwarddelete": lambda editor, _: editor.delete(backward=False),
    "inserthtml": lambda editor, markup: editor.insert_markup(markup),
    "insertlinebreak": lambda editor, _: editor.break_line(paragraph=False),
    "insertparagraph": lambda editor, _: editor.break_line(paragraph=True),
    "inserttext": lambda editor, text: editor.insert(text),
    "redo": lambda editor, _: editor.undo(redo=True),
    "undo": lambda editor, _: editor.undo(),
}
_REFORMATS: dict[str, tuple[str, Callable[[Element, tuple[int, int]], None]]] = {
    "indent": ("formatIndent", block_formats.indent),
    "insertorderedlist": ("insertOrderedList", partial(block_formats.toggle_list, tag="ol")),
    "insertunorderedlist": ("insertUnorderedList", partial(block_formats.toggle_list, tag="ul")),
    "outdent": ("formatOutdent", block_formats.outdent),
    "removeformat": ("formatRemove", inline_formats.remove_formats),
    "unlink": ("", inline_formats.unlink),
}
_REFORMATS |= {
    name: (f"formatJustify{name[7:].title()}", partial(block_formats.justify, alignment=alignment))
    for name, alignment in _ALIGNMENTS.items()
}
_RICH = {*FORMATS, *_REFORMATS, "formatblock", "inserthorizontalrule", "insertimage"}


def is_supported(command: str) -> bool:
    return command in _ALWAYS_ENABLED or command in _EDITS or command in _RICH


def is_enabled(document: Document, command: str) -> bool:
    return _is_enabled_in(active_editor(document), command)


def _is_enabled_in(editor: Editor | None, command: str) -> bool:
    if command in _ALWAYS_ENABLED or editor is None:
        return command in _ALWAYS_ENABLED
    if command in ("undo", "redo"):
        return editor.can_undo(redo=command == "redo")
    is_rich = isinstance(editor, RichTextEditor) and not editor.is_plain
    return command in _EDITS or (command in _RICH and is_rich)


def execute(document: Document, command: str, value: str = "", *, by_script: bool = True) -> bool:
    editor = (active_editor if by_script else focused_editor)(document)
    if not _is_enabled_in(editor, command):
        return False
    preferences = document.extra(Preferences)
    if editor is not None:
        editor.asks_first = not by_script
    if command in ("copy", "cut"):
        clipboard.copy(document, cuts=command == "cut", by_script=by_script)
    elif command == "selectall":
        _select_all(document, editor)
    elif command in ("stylewithcss", "usecss"):
        preferences.uses_css = (value.lower() == "false") == (command == "usecss")
    elif command == "defaultparagraphseparator":
        if value.lower() in ("div", "p"):
            preferences.paragraph_tag = value.lower()
    elif editor is not None and command in _EDITS:
        _EDITS[command](editor, value)
    elif isinstance(editor, RichTextEditor):
        return _format(editor, command, value)
    return True


def _select_all(document: Document, editor: Editor | None) -> None:
    if editor is not None:
        editor.select_all()
    elif (whole := body(document)) and fire_event(
        whole, "selectstart", bubbles=True, cancelable=True
    ):
        selection.select(document, (whole, 0), (whole, node_length(whole)))


def _format(editor: RichTextEditor, command: str, value: str) -> bool:
    anchor, focus = editor.selection()
    if command in _REFORMATS:
        editor.reformat(*_REFORMATS[command])
    elif command == "formatblock":
        if (tag := value.lower().strip("<>")) not in block_formats.FORMATTABLE:
            return False
        editor.reformat("", partial(block_formats.format_block, tag=tag))
    elif command == "inserthorizontalrule":
        editor.edit("insertHorizontalRule", lambda: editor.put(_fragment(editor, "hr")))
    elif command in FORMATS and (kind := FORMATS[command]).keyword:
        editor.set_format(kind, "" if state(editor.element.document, command) else kind.keyword)
    elif not value:
        return False
    elif command == "insertimage":
        editor.edit("", lambda: editor.put(_fragment(editor, "img", src=value)))
    elif command == "createlink" and anchor == focus:
        editor.edit("insertLink", lambda: editor.put(_fragment(editor, "a", value, href=value)))
    elif command == "fontsize":
        size = (parse_integer(value) or 0) + (3 if value[0] in "+-" else 0)
        editor.set_format(FORMATS[command], str(max(1, min(size, len(_FONT_PIXELS)))))
    else:
        editor.set_format(FORMATS[command], value)
    return True


def _fragment(editor: Editor, tag: str, text: str = "", **attributes: str) -> DocumentFragment:
    document = editor.element.document
    fragment, element = DocumentFragment(document), Element(document, tag)
    for name, value in attributes.items():
        set_attribute(element, name, value)
    set_text_content(element, text)
    insert(element, fragment)
    return fragment


def _selected(editor: RichTextEditor) -> list[Node]:
    """The texts that are selected, or else what the caret is in."""
    start, end = sorted(editor.selection())
    flat = Flattened(editor.element)
    texts: list[Node] = [
        each
        for each in flat.leaves
        if isinstance(each, Text) and flat.starts[each] < end and flat.ends[each] > start
    ]
    return texts or [flat.point(start)[0]]


def _states(document: Document, command: str) -> set[bool]:
    """One for each part of the selection."""
    if command == "stylewithcss":
        return {document.extra(Preferences).uses_css}
    if not isinstance(editor := active_editor(document), RichTextEditor):
        return {False}
    host, nodes = editor.element, _selected(editor)
    if (kind := FORMATS.get(command)) and kind.keyword:
        pending = editor.pending_formats(editor.selection()[1])
        if kind in pending:
            return {bool(pending[kind])}
        return {inline_formats.is_on(kind, each, host) for each in nodes}
    if command in _LISTS:
        return {_nearest(each, host, block_formats.LISTS) == _LISTS[command] for each in nodes}
    if command in _ALIGNMENTS:
        blocks = [trees.block_of(each, host) for each in nodes]
        values = {document.host.style_value(each, "text-align") for each in blocks}
        return {each.replace("start", "left").endswith(_ALIGNMENTS[command]) for each in values}
    return {False}


def _around(node: Node, host: Element) -> list[Element]:
    return [each for each in (node, *trees.lineage(node, host)) if isinstance(each, Element)]


def _nearest(node: Node, host: Element, tags: Container[str]) -> str:
    return next(
        (each.tag for each in _around(node, host) if each.tag in tags and each is not host), ""
    )


def state(document: Document, command: str) -> bool:
    return _states(document, command) == {True}


def is_indeterminate(document: Document, command: str) -> bool:
    return len(_states(document, command)) > 1


def value_of(document: Document, command: str) -> str:
    if command == "defaultparagraphseparator":
        return document.extra(Preferences).paragraph_tag
    kind = FORMATS.get(command)
    if (kind and kind.keyword) or command in (*_LISTS, *_ALIGNMENTS, "stylewithcss"):
        return str(state(document, command)).lower()
    if not isinstance(editor := active_editor(document), RichTextEditor):
        return ""
    host, node = editor.element, _selected(editor)[0]
    if command == "formatblock":
        return _nearest(node, host, block_formats.FORMATTABLE)
    if kind is None or not kind.css_property:
        return ""
    values = [
        document.host.style_value(each, kind.css_property) for each in (*_around(node, host), host)
    ]
    if command == "fontsize":
        pixels = float(values[0].removesuffix("px") or 0)
        return str(1 + _FONT_PIXELS.index(min(_FONT_PIXELS, key=lambda size: abs(size - pixels))))
    return next((each for each in values if each != "rgba(0, 0, 0, 0)"), values[0])
