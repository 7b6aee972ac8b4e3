"""The ops of the DOM standard."""

from browser_core.bindings.dom.script_observer import ScriptObserver
from browser_core.dom.nodes import Document


def install(document: Document) -> None:
    """Called when the realm of the document's window starts."""
    document.extra(ScriptObserver)
