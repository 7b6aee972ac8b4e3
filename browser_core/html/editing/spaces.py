"""Keeps typed spaces from collapsing, by making some of them no-break spaces.

https://w3c.github.io/editing/docs/execCommand/#canonical-space-sequences
"""

import re

from browser_core.dom.mutation import replace_data
from browser_core.dom.nodes import Text
from browser_core.dom.strings import utf16_length
from browser_core.dom.traversal import parent_element
from browser_core.html.editing.flattening import Flattened

_NO_BREAK = "\xa0"
_RUN = re.compile(f"[ {_NO_BREAK}]+")


def canonicalize_spaces(flat: Flattened, start: int, end: int) -> None:
    """In and beside the text that was put between the positions. No position moves."""
    for leaf in flat.leaves:
        begins = flat.starts[leaf]
        if isinstance(leaf, Text) and begins <= end and start <= flat.ends[leaf]:
            _canonicalize_in(leaf, start - begins, end - begins)


def _canonicalize_in(text: Text, start: int, end: int) -> None:
    data, parent = text.data, parent_element(text)
    runs = [run for run in _RUN.finditer(data) if run.start() <= end and start <= run.end()]
    if not (runs and parent):
        return
    if text.document.host.style_value(parent, "white-space-collapse") != "collapse":
        return
    for run in runs:
        before, after = data[run.start() - 1 : run.start()], data[run.end() : run.end() + 1]
        is_new = max(start, run.start()) < min(end, run.end())
        is_left_last = start == end == len(data) and run[0] == " "
        is_indentation = not {before, after}.isdisjoint("\n\t")
        if is_indentation or not (is_new or is_left_last or _NO_BREAK in run[0]):
            continue
        spaces = _sequence(len(run[0]), is_first=not before, is_last=not after)
        if spaces != run[0]:
            replace_data(text, utf16_length(data[: run.start()]), len(spaces), spaces)


def _sequence(length: int, *, is_first: bool, is_last: bool) -> str:
    if length == 1:
        return _NO_BREAK if is_first or is_last else " "
    spaces = (f"{_NO_BREAK} " * length)[:length]
    return spaces[:-1] + _NO_BREAK if is_last else spaces
