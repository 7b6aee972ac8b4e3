"""Ops for `document.execCommand` and `Selection.modify`. Commands come in lower case."""

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.nodes import Document, Element
from browser_core.dom.selection import Selection, anchor_and_focus
from browser_core.dom.traversal import parent_element
from browser_core.html.documents import body
from browser_core.html.editing import Unit, commands, editing_host
from browser_core.html.editing.flattening import Flattened, Point
from browser_core.html.editing.rich_text import RichTextEditor


@op
def execute_command(window: PageHost, document: Document, command: str, value: str) -> bool:
    return commands.execute(document, command, value)


@op
def is_command_supported(window: PageHost, command: str) -> bool:
    return commands.is_supported(command)


@op
def is_command_enabled(window: PageHost, document: Document, command: str) -> bool:
    return commands.is_enabled(document, command)


@op
def command_state(window: PageHost, document: Document, command: str) -> bool:
    return commands.state(document, command)


@op
def is_command_indeterminate(window: PageHost, document: Document, command: str) -> bool:
    return commands.is_indeterminate(document, command)


@op
def command_value(window: PageHost, document: Document, command: str) -> str:
    return commands.value_of(document, command)


@op
def modify_selection(window: PageHost, extend: bool, backward: bool, unit: Unit) -> None:
    if (points := anchor_and_focus(window.document)) is None:
        return
    node = points[1][0]
    element = node if isinstance(node, Element) else parent_element(node)
    if scope := (element and editing_host(element)) or body(window.document):
        RichTextEditor(scope).move(backward=backward, unit=unit, extend=extend)


@op
def edited_range(window: PageHost, target: Element, input_type: str) -> tuple[Point, Point] | None:
    """https://w3c.github.io/input-events/#dom-inputevent-gettargetranges"""
    live = target.document.extra(Selection).range
    if live is None or target.tag in ("input", "textarea"):
        return None
    if live.start != live.end or not input_type.endswith(("Backward", "Forward")):
        return live.start, live.end
    backward, by_word = input_type.endswith("Backward"), "Word" in input_type
    editor, flat = RichTextEditor(target), Flattened(target)
    start, end = editor.to_delete(backward=backward, unit="word" if by_word else "character")
    if start == end:
        return live.start, live.end
    return flat.point_before(start), flat.point(end)
