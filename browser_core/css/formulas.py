"""What the layout of a MathML formula says, as marks in a line of text: `1/2`, `2^(n+1)`."""

from browser_core.dom import namespaces
from browser_core.dom.nodes import Element, Node

_BEFORE_PARTS = {
    "mfrac": ("", "/"),
    "mroot": ("", ", "),
    "msub": ("", "_"),
    "msubsup": ("", "_", "^"),
    "msup": ("", "^"),
    "munderover": ("", "_", "^"),
}
_AROUND = {
    **dict.fromkeys(("mfrac", "mtd"), (" ", " ")),
    **dict.fromkeys(("msub", "msubsup", "msup", "munderover"), ("", " ")),
    "mroot": ("root(", ")"),
    "msqrt": ("√(", ")"),
    "mtr": ("[", "]"),
}
_TOKENS = ("mi", "mn", "mo", "mtext")


def marks_around(element: Element) -> tuple[str, str]:
    before, after = _AROUND.get(element.local_name, ("", ""))
    parent = element.parent
    if not isinstance(parent, Element) or parent.namespace != namespaces.MATHML:
        return before, after
    marks = _BEFORE_PARTS.get(parent.local_name, ())
    if not marks or (index := _index(element, len(marks))) == len(marks):
        return before, after
    if element.local_name not in _TOKENS:
        before, after = f"({before.strip()}", f"{after.strip()})"
    return marks[index] + before, after


def _index(element: Element, most: int) -> int:
    count, node = 0, element.previous
    while isinstance(node, Node) and count < most:
        count, node = count + isinstance(node, Element), node.previous
    return count
