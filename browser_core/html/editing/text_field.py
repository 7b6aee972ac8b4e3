"""Editing in an `input` or a `textarea`."""

import re

from browser_core.dom.strings import utf16_length, utf16_slice
from browser_core.html import forms
from browser_core.html.editing.editor import Editor
from browser_core.html.editing.history import Reversal
from browser_core.html.forms.state import HoldsSecret
from browser_core.html.microsyntaxes import normalize_newlines, parse_non_negative_integer


class TextFieldEditor(Editor):
    def text(self) -> str:
        return forms.editing_text(self.element)

    def selection(self) -> tuple[int, int]:
        *offsets, direction = forms.text_selection(self.element)
        start, end = (len(utf16_slice(self.text(), 0, int(offset))) for offset in offsets)
        return (end, start) if direction == "backward" else (start, end)

    def select(self, anchor: int, focus: int) -> None:
        start, end = (utf16_length(self.text()[:each]) for each in sorted((anchor, focus)))
        direction = "backward" if focus < anchor else "forward"
        forms.set_text_selection(self.element, start, end, direction)

    def copy(self) -> str:
        secret = self.element.find_extra(HoldsSecret)
        is_concealed = forms.input_type(self.element) == "password" or (secret and secret.does)
        return "" if is_concealed else super().copy()

    def _reversals(self) -> list[Reversal]:
        return [(forms.set_user_value, (self.element, self.text()))]

    def _ask(self, input_type: str, data: str | None) -> bool:
        return not forms.is_read_only(self.element) and super()._ask(input_type, data)

    def _acceptable(self, text: str) -> str | None:
        text = normalize_newlines(text)
        kind = forms.input_type(self.element)
        if kind == "number":
            digits = re.sub(r"[^0-9.eE+-]", "", text)
            return None if text and not digits else digits
        if kind:
            text = text.rstrip("\n").replace("\n", " ")
        longest = parse_non_negative_integer(self.element.attributes.get("maxlength"))
        if longest is None:
            return text
        room = max(0, longest - utf16_length(self.text()) + utf16_length(super().copy()))
        text = text[:room]
        while utf16_length(text) > room:
            text = text[:-1]
        return text

    def _replace(self, start: int, end: int, text: str, input_type: str) -> None:
        old = self.text()
        forms.set_user_value(self.element, old[:start] + text + old[end:])
        self.select(start + len(text), start + len(text))
