"""https://w3c.github.io/clipboard-apis/#async-clipboard-api"""

from browser_core.bindings.ops import op
from browser_core.dom.exceptions import DOMException
from browser_core.html.editing import clipboard
from browser_core.page.scripting.scope import GlobalScope


@op
def read_clipboard(scope: GlobalScope) -> list[tuple[str, str]]:
    """A browser would ask its user first, so a script gets only what its own origin copied."""
    copied = scope.page.services.clipboard
    if copied and (scope.origin == "null" or scope.origin not in copied):
        raise DOMException("NotAllowedError", "Read permission denied. Paste with Control+v.")
    return list(scope.read_clipboard().items())


@op
def write_clipboard(scope: GlobalScope, items: list[tuple[str, str]]) -> None:
    if not clipboard.write(scope.document, dict(items)):
        raise DOMException("NotAllowedError", "The data is too large for the clipboard.")
