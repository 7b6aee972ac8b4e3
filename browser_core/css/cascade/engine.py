"""Styles a document's elements on demand, and restyles those that mutations affect."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

from browser_core import work
from browser_core.css.cascade.containers import CONTAINER_MASK, Containers, is_size_container
from browser_core.css.cascade.matched import Matched, StylePool
from browser_core.css.cascade.matcher import Matcher
from browser_core.css.cascade.rules import Rule
from browser_core.css.cascade.sheet import Sheet, TreeSheets
from browser_core.css.cascade.style import Environment, Style
from browser_core.css.cascade.tree_rules import Lineage
from browser_core.css.cascade.trees import Tree, Trees
from browser_core.css.selectors.invalidation import Changes, Dependencies, styled_below
from browser_core.css.selectors.keys import ANY, RARE_STATES, filter_bits
from browser_core.css.values.properties import mask_of
from browser_core.dom.nodes import CharacterData, Document, Element, Node, ShadowRoot
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.slots import flat_children, flat_parent
from browser_core.dom.traversal import child_elements, descendant_elements
from browser_core.html.images.loading import NATURAL_SIZE

MAX_TREE_DEPTH = 560
"""Deeper elements have no style, and are not rendered. Markup alone nests no deeper than 512."""

COUNTER_MASK = mask_of(("counter-increment", "counter-reset", "counter-set"))

_DECORATION_MASK = mask_of(("text-decoration-line",))
_NUMBERING_ATTRIBUTES = ("open", "reversed", "start", "value")
_CHILDLESS = frozenset(
    {"audio", "embed", "iframe", "img", "input", "meter", "progress", "textarea", "video"}
    | {"clipPath", "defs", "marker", "mask", "pattern", "symbol"}
)


class Epoch:
    """The time between two mutations."""

    __slots__ = ("current", "engine")

    def __init__(self, engine: StyleEngine) -> None:
        self.engine = engine
        self.current = False


class Styled:
    """`Element.style`. An element has one only if its parent in the flat tree does."""

    __slots__ = (
        "depth",
        "epoch",
        "ids",
        "is_read",
        "is_struck",
        "lineage",
        "matched",
        "parent",
        "rendered",
        "shows_children",
        "style",
        "tree",
    )

    style: Style
    matched: Matched
    tree: Tree
    parent: Element | None
    depth: int
    is_read: bool
    """Whether a child says `inherit` of a property that is not inherited."""
    epoch: Epoch
    """When the rest were worked out."""
    lineage: Lineage
    ids: int
    """The filter of its id and its ancestors'."""
    rendered: bool
    shows_children: bool
    is_struck: bool
    """Whether a line goes through its text, by its own decoration or by an ancestor's."""


class StyleWatch:
    """A document extra, which outlasts the engine."""

    def __init__(self, document: Document) -> None:
        self.listener: Callable[[dict[Element, Styled]], None] | None = None
        """Hears after each update which elements were restyled, and how they were styled before.
        It may invalidate elements, and does not hear of that.
        """


class StyleEngine(DocumentObserver):
    transient = True
    connected_only = True

    def __init__(self, document: Document) -> None:
        self.document = document
        self._watch = document.extra(StyleWatch)
        self._start()

    def _start(self) -> None:
        document = self.document
        self.epoch = Epoch(self)
        self.changes = Changes(Dependencies())
        self.environment = Environment(document.host.viewport)
        self.environment.extras = document.extras
        self.environment.profile = document.host.profile()
        self.trees = Trees(document, self.environment, self.changes)
        self.trees.sheets.listener = self
        self.pool = StylePool(self.environment, self.trees.quirks)
        self.containers = Containers(self.environment)
        self.restyled: dict[object, dict[Element, Styled]] = {}
        """For each reader, the elements restyled since it last asked, as they were styled then."""
        self.numbering = object()
        """Replaced whenever the value of a counter may change."""
        self._before: dict[Element, Styled] = {}
        self._matcher = Matcher(self.trees, self.pool, self.containers)
        self._count = 0
        self._reslotted: set[ShadowRoot] = set()

    def styled(self, element: Element) -> Styled | None:
        """None for an element outside the flat tree, or too deep in it."""
        if not self.epoch.current:
            self.update()
        return self._fresh(element) if element.connected else None

    def refresh(self) -> None:
        if not self.epoch.current:
            self.update()

    def has_keyframes(self) -> bool:
        self.refresh()
        return any(tree.rules.index.keyframes for tree in self.trees.all())

    def has_container_rules(self) -> bool:
        self.refresh()
        return any(tree.rules.index.has_containers for tree in self.trees.all())

    def pseudo_style(self, styled: Styled, name: str) -> Style:
        return self._style(styled.matched, styled.style, name, styled.tree)

    def _style(self, matched: Matched, parent: Style | None, pseudo: str, tree: Tree) -> Style:
        found = self.pool.by_match.get((matched, parent, pseudo))
        if found is None:
            keyframes = functools.partial(self.trees.keyframes, tree)
            found = self.pool.style(matched, parent, pseudo, keyframes)
        return found

    def _fresh(self, element: Element) -> Styled | None:
        pending = []
        epoch = self.epoch
        node: Any = element
        while node.type == 1 and ((styled := node.style) is None or styled.epoch is not epoch):
            pending.append(node)
            node = flat_parent(node) if styled is None else styled.parent or self.document
            if node is None or len(pending) > MAX_TREE_DEPTH:
                work.owe(len(pending))
                return None
        parent = node if node.type == 1 else None
        if parent is not None and parent.style.depth + len(pending) >= MAX_TREE_DEPTH:
            work.owe(len(pending))
            return None
        for each in reversed(pending):
            if each.style is None:
                self.match(each, parent)
            else:
                self._refresh(each, each.style, parent)
            parent = each
        return element.style  # type: ignore[no-any-return]

    def match(self, element: Element, parent: Element | None) -> Styled:
        """`parent` is that in the flat tree, and is up to date."""
        self._count += 1
        if not self._count % 32:
            work.charge(32 * 10)
        container: Any = element.parent
        if container.type == 1:
            outer: Styled = container.style
            tree, lineage, ids = outer.tree, outer.lineage, outer.ids
            lineage = self._matcher.lineage(element, tree.rules, lineage)
        else:
            tree = self.trees.main if container.type == 9 else self.trees.of_host(container.host)
            lineage, ids = self._matcher.lineage(element, tree.rules, None), 0
        matched = self._matcher.match(element, tree, lineage, ids)
        above: Styled | None = None if parent is None else parent.style
        parent_style = None if above is None else above.style
        style = self.pool.by_match.get((matched, parent_style, ""))
        if style is None:
            style = self._style(matched, parent_style, "", tree)
        cascade = style.cascade
        if cascade.reads_parent and above is not None:
            above.is_read = True
        if cascade.mask & CONTAINER_MASK and is_size_container(style):
            size = self.containers.sizes.setdefault(element, None)
            base, style = style.unanimated, self.pool.derive(cascade, parent_style, size)
            style.unanimated = base
        styled = Styled()
        styled.style, styled.matched, styled.lineage = style, matched, lineage
        styled.tree, styled.parent = tree, parent
        styled.depth = 0 if above is None else above.depth + 1
        styled.is_read = element.style is not None and element.style.is_read
        self._derive(element, styled, parent, ids)
        element.style = styled
        return styled

    def _refresh(self, element: Element, styled: Styled, parent: Element | None) -> None:
        container: Any = element.parent
        if container.type == 1:
            styled.lineage = self.pool.descend(container.style.lineage, styled.lineage.signature)
        self._derive(element, styled, parent, container.style.ids if container.type == 1 else 0)

    def _derive(self, element: Element, styled: Styled, parent: Element | None, ids: int) -> None:
        if "id" in element.attributes and (element.first_child or element.shadow_root):
            ids |= filter_bits(["#" + element.attributes["id"].lower()])
        styled.ids = ids
        style = styled.style
        styled.rendered = rendered = style["display"] != "none" and (
            parent is None
            or (
                parent.style.shows_children
                and not (parent.tag == "details" and is_folded(element, parent))
            )
        )
        styled.shows_children = rendered and not (
            element.local_name in _CHILDLESS or style.skips_contents
        )
        styled.is_struck = bool(
            (parent is not None and parent.style.is_struck and takes_decorations(style))
            or (
                style.cascade.mask & _DECORATION_MASK
                and "line-through" in style["text-decoration-line"]
            )
        )
        styled.epoch = self.epoch

    def update(self) -> None:
        self._update()
        before, self._before = self._before, {}
        if self._watch.listener is not None:
            self._watch.listener(before)
            if not self.epoch.current:
                self._update()
                self._before.clear()

    def _update(self) -> None:
        """A limit may interrupt it at any point; the next call then goes on with what is left."""
        if self.trees.quirks != (self.document.mode == "quirks"):  # As after `document.open()`.
            for element in styled_below(self.document):
                element.style = None
            self._start()
        self.epoch = Epoch(self)
        self.trees.update()
        self._update_environment()
        self._matcher.note_states(self.document)
        for shadow in list(self._reslotted):
            self._drop_moved(shadow)
            self._reslotted.remove(shadow)
        self.changes.resolve()
        stale = self.changes.stale
        stale.difference_update([element for element in stale if element.style is None])
        for element in sorted(stale, key=lambda each: each.style.depth):
            pending = [element] if element in stale else []
            while pending:
                pending += self._restyle(pending.pop())
        self.epoch.current = True

    def _update_environment(self) -> None:
        registered = self.trees.main.rules.index.registered | self.trees.sheets.registered
        is_dark = self.trees.sheets.asks_for_dark(self.environment.profile.color_scheme)
        if (registered, is_dark) != (self.environment.registered, self.environment.is_dark):
            self.environment.registered, self.environment.is_dark = registered, is_dark
            self._start_over()
        elif self.trees.redefined:
            self.pool.by_match.clear()
            if self.trees.wanted_keyframes:
                self.changes.mark_below(self.document, [ANY])
        elif len(self.pool) > 4000 + len(self.document.table.nodes):
            self.pool.clear()
            for tree in self.trees.all():
                tree.rules.forget_signatures()
        self.trees.redefined = False

    def _start_over(self) -> None:
        self.pool.clear()
        self.pool.initial.clear()
        self.changes.mark_below(self.document, [ANY])

    def _restyle(self, element: Element) -> list[Element]:
        """Gives the children that have to follow."""
        old: Styled = element.style
        if old.parent is not None:
            self._fresh(old.parent)
        new = self.match(element, old.parent)
        before, after = old.style, new.style
        children: list[Element] = []
        if before is not after:
            if (before.cascade.mask | after.cascade.mask) & CONTAINER_MASK:
                self.changes.stale.update(children := styled_below(element))
                children.reverse()
            elif new.is_read or (before.passed_on, before.blockifies) != (
                after.passed_on,
                after.blockifies,
            ):
                children = [c for c in flat_children(element) if isinstance(c, Element) and c.style]
                self.changes.stale.update(children)
        pseudo_changed = self._pseudo_changed(old, new)
        if before is not after or pseudo_changed:
            self._before.setdefault(element, old)
            for restyled in self.restyled.values():
                restyled.setdefault(element, old)
            if pseudo_changed or _counts_differently(before, after):
                self.numbering = object()
        self.changes.stale.discard(element)
        return children

    def _pseudo_changed(self, old: Styled, new: Styled) -> bool:
        names = {*old.matched.pseudo_elements, *new.matched.pseudo_elements}
        return any(self.pseudo_style(old, n) is not self.pseudo_style(new, n) for n in names)

    def _drop_moved(self, shadow: ShadowRoot) -> None:
        slots = [each for each in descendant_elements(shadow) if each.tag == "slot"]
        for parent in (shadow.host or shadow, *slots):
            for child in child_elements(parent):
                styled: Styled | None = child.style
                above = styled and styled.parent
                if above and (above.style is None or flat_parent(child) is not above):
                    for element in [child, *styled_below(child)]:
                        for restyled in self.restyled.values():
                            restyled.setdefault(element, element.style)
                        element.style = None

    def invalidate(self, element: Element) -> None:
        self.epoch.current = False
        self.changes.stale.add(element)

    def invalidate_below(self, node: Node) -> None:
        self.epoch.current = False
        self.changes.mark_below(node, [ANY])

    def check_viewport(self) -> None:
        known = self.environment.known_viewport
        host = self.document.host
        is_resized = known is not None and known != (self.environment.paper or host.viewport())
        if is_resized or self.environment.profile is not host.profile():
            self.environment.known_viewport, self.environment.profile = None, host.profile()
            self.restyle_all()

    def restyle_all(self) -> None:
        self.trees.outdate_all()
        self._start_over()
        self.epoch.current = False

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if node.connected and node.parent is not None:
            self.changes.subtree(node.parent, elements, removed=False)

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        if not old_parent.connected:
            return
        self.changes.subtree(old_parent, elements, removed=True)
        for element in elements:
            element.style = None
            for restyled in self.restyled.values():
                restyled.pop(element, None)
            if element.shadow_root is not None:
                self.trees.forget_host(element)
            if self.containers.sizes:
                self.containers.sizes.pop(element, None)

    def children_changed(
        self,
        parent: Node,
        added: Sequence[Node],
        removed: Sequence[Node],
        previous: Node | None,
        following: Node | None,
    ) -> None:
        if not parent.connected:
            return
        self.epoch.current = False
        if isinstance(parent, Element):
            self.changes.features(parent, (":empty",))
        if any(node.type == 1 for node in (*added, *removed)):
            self.numbering = object()
            self.changes.siblings(parent, previous, following)

    def data_changed(self, node: CharacterData, old: str, *_: Any) -> None:
        if node.parent is not None and not (old and node.data):
            self.children_changed(node.parent, (), (), None, None)

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if not element.connected or old == new:
            return
        self.epoch.current = False
        self.changes.attribute(element, key, old, new)
        if key in _NUMBERING_ATTRIBUTES and element.tag in ("details", "li", "ol"):
            self.numbering = object()
        elif key == "exportparts":
            self.changes.mark_below(element, ["[part"])
        elif element.tag == "table" and key in ("border", "cellpadding"):
            self.changes.mark_below(element, ["td", "th"])

    def state_changed(self, element: Element, state: str) -> None:
        if element.connected and state != NATURAL_SIZE:
            self.epoch.current = False
            self.changes.features(element, (":" + state.partition("(")[0].replace("any-", ""),))
            if state in RARE_STATES:
                self.changes.stale.add(element)

    def shadow_attached(self, root: ShadowRoot) -> None:
        if root.connected and root.host is not None:
            self.invalidate(root.host)
            self.slots_changed(root)

    def slots_changed(self, root: ShadowRoot) -> None:
        if root.connected:
            self.epoch.current = False
            self.numbering = object()
            self._reslotted.add(root)

    def sheet_changed(self, sheet: Sheet, tree: TreeSheets | None) -> None:
        self.epoch.current = False
        self.trees.sheet_changed(sheet, tree)

    def sheet_grew(self, sheet: Sheet, rule: Rule | None) -> None:
        self.epoch.current = False
        self.trees.sheet_grew(sheet, rule)

    def tree_changed(self, tree: TreeSheets) -> None:
        self.epoch.current = False
        self.trees.tree_changed(tree)

    def environment_changed(self) -> None:
        self.epoch.current = False


def takes_decorations(style: Style) -> bool:
    """https://drafts.csswg.org/css-text-decor/#line-decoration"""
    return not (
        style["display"].startswith("inline-")
        or style["position"] in ("absolute", "fixed")
        or style["float"] != "none"
    )


def _counts_differently(before: Style, after: Style) -> bool:
    if (before["display"], before.skips_contents) != (after["display"], after.skips_contents):
        return True
    return bool((before.cascade.mask | after.cascade.mask) & COUNTER_MASK)


def is_folded(node: Node, details: Element) -> bool:
    """Whether a child of a `details` element is hidden because that is closed."""
    if "open" in details.attributes:
        return False
    if not isinstance(node, Element) or node.tag != "summary":
        return True
    return node is not next(
        (each for each in child_elements(details) if each.tag == "summary"), None
    )
