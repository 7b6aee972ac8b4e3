"""Lexbor's HTML tokenizer and tree construction, which tell of a tree rather than keep one.

Markup is UTF-8, in which a lone surrogate may stand.
"""

from collections.abc import Collection
from typing import Any, Final, Literal

_Step = tuple[int, int, Any, Any]
"""What to do, where, and two values that depend on the former.

Elements are numbered from 1 as they are made, and 0 is the document or the fragment. A template's
number stands for its contents. A place is the number of the parent to append to, or else `~table`,
for just before that table.
"""

TEXT: Final[int]
"""place, data"""
ELEMENT: Final[int]
"""place, local name, attributes"""
FOREIGN_ELEMENT: Final[int]
"""place, (local name, namespace), attributes"""
COMMENT: Final[int]
"""place, data"""
INSTRUCTION: Final[int]
"""place, target, data"""
DOCTYPE: Final[int]
"""place, (name, public id, system id)"""
ADD_ATTRIBUTES: Final[int]
"""element, attributes"""
CLONE: Final[int]
"""0, local name, attributes: an element with no place as yet"""
MOVE: Final[int]
"""place, element"""
WRAP_CHILDREN: Final[int]
"""parent, element: the element takes all of the parent's children, and is appended to it"""
REMOVE: Final[int]
"""element"""
ASSOCIATE: Final[int]
"""form, control: the form owns a control that it does not hold"""
SCRIPT_END: Final[int]
"""script"""

class Parser:
    def __init__(
        self,
        scripting: bool,
        context_name: str = "",
        context_namespace: str = "",
        in_form: bool = False,
        quirks: bool = False,
        /,
    ) -> None:
        """With a context, it parses a fragment."""

    def feed(self, markup: bytes, start: int, /) -> tuple[list[_Step], int]:
        """Goes on to the end of a script, of the markup, or of a short run. Gives where that is."""

    def end(self) -> list[_Step]: ...
    def mode(self) -> Literal["no-quirks", "limited-quirks", "quirks"]: ...

def start_tags(
    markup: bytes, start: int, names: Collection[str], is_prescan: bool, /
) -> list[tuple[str, dict[str, str]]]:
    """Those with these names, found by the tokenizer alone.

    It passes over templates and raw text, such as a script's, unless this is the prescan for an
    encoding, which knows of neither.
    """
