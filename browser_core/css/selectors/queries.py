"""https://dom.spec.whatwg.org/#selectors"""

from typing import Any

from browser_core import work
from browser_core.css.selectors.matching import Context, matches_any
from browser_core.css.selectors.model import SelectorList
from browser_core.css.selectors.parser import parse_selectors
from browser_core.css.syntax.caching import TextCache
from browser_core.dom import traversal
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Element, Node, ShadowRoot


def select(root: Node, text: str) -> list[Element]:
    """The descendants of `root` that match, in tree order."""
    return _search(root, text, first_only=False)


def select_first(root: Node, text: str) -> Element | None:
    found = _search(root, text, first_only=True)
    return found[0] if found else None


def matches(element: Element, text: str) -> bool:
    return matches_any(_parsed.get(text), element, _context(element, text))


def closest(element: Element, text: str) -> Element | None:
    selectors, context = _parsed.get(text), _context(element, text)
    node: Node | None = element
    while isinstance(node, Element):
        if matches_any(selectors, node, context):
            return node
        node = node.parent
    return None


def _parse(text: str) -> SelectorList:
    selectors = parse_selectors(text)
    if selectors is None:
        raise DOMException("SyntaxError", f"'{text[:200]}' is not a valid selector.")
    return tuple(
        [each for each in selectors if not (each.pseudo_element or each.slotted or each.parts)]
    )


_parsed = TextCache(_parse, characters=30_000)


def _context(scope: Node, text: str) -> Context:
    root = traversal.root(scope) if ":host" in text.lower() else None
    host = root.host if isinstance(root, ShadowRoot) else None
    return Context(scope.document.mode == "quirks", scope, host)


def _search(root: Node, text: str, *, first_only: bool) -> list[Element]:
    selectors, context = _parsed.get(text), _context(root, text)
    tags, attribute, fragment = _prefilter(selectors, context, root.document.is_html)
    classes = _one_of_classes(selectors, context)
    found: list[Element] = []
    node: Any = root.first_child
    steps = 0
    while node is not None:
        if node.type == 1:
            steps += 1
            if (
                (not tags or node.tag in tags)
                and (not attribute or fragment in node.attributes.get(attribute, ""))
                and (
                    not classes or not classes.isdisjoint(node.attributes.get("class", "").split())
                )
                and matches_any(selectors, node, context)
            ):
                found.append(node)
                if first_only:
                    break
            if node.first_child is not None:
                node = node.first_child
                continue
        while node.next is None and node.parent is not root:
            node = node.parent
        node = node.next
    work.charge(steps * (1 + len(selectors)) // 2)
    return found


def _one_of_classes(selectors: SelectorList, context: Context) -> set[str]:
    """Any match of a list has one of these, if there are any."""
    firsts = {"".join(selector.compounds[0].classes[:1]) for selector in selectors}
    is_usable = len(selectors) > 1 and all(name.split() == [name] for name in firsts)
    return firsts if is_usable and not context.quirks else set()


def _prefilter(
    selectors: SelectorList, context: Context, is_html: bool
) -> tuple[set[str], str, str]:
    """What any match must have: one of some tags, and an attribute that contains some text."""
    subjects = [selector.compounds[0] for selector in selectors]
    tags = {subject.lower_name for subject in subjects}
    # Foreign elements have the empty tag, and are always tried.
    tags = tags | {""} if is_html and "" not in tags else set()
    if len(subjects) == 1 and not context.quirks:
        subject = subjects[0]
        if subject.ids:
            return tags, "id", subject.ids[0]
        if subject.classes:
            return tags, "class", subject.classes[0]
    return tags, "", ""
