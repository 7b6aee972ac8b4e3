"""Editing text as the user does, in text controls and in editing hosts."""

from browser_core.html.editing.active import editing_host, editor_for, is_editable
from browser_core.html.editing.editor import Editor, Unit

__all__ = ["Editor", "Unit", "editing_host", "editor_for", "is_editable"]
