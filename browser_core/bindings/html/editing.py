"""Ops for `document.execCommand`. Commands come in lower case."""

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.nodes import Document
from browser_core.html.editing import commands


@op
def execute_command(window: PageHost, document: Document, command: str, value: str) -> bool:
    return commands.execute(document, command, value)


@op
def is_command_supported(window: PageHost, command: str) -> bool:
    return commands.is_supported(command)


@op
def is_command_enabled(window: PageHost, document: Document, command: str) -> bool:
    return commands.is_enabled(document, command)
