"""Finds the rules that match an element, from its own tree and the shadow trees around it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from browser_core import work
from browser_core.css.cascade.containers import Containers
from browser_core.css.cascade.hints import presentational_hints
from browser_core.css.cascade.keyframes import Animated
from browser_core.css.cascade.matched import NO_EXTRAS, Extras, Group, Matched, StylePool
from browser_core.css.cascade.rule_index import HOST, PART, SLOTTED, Entry, Scope
from browser_core.css.cascade.tree_rules import Lineage, Signature, TreeRules
from browser_core.css.cascade.trees import Tree, Trees
from browser_core.css.selectors.keys import RARE_STATES, ROOT
from browser_core.css.selectors.matching import TESTS, Context, matches_any, matches_selector
from browser_core.dom.nodes import Document, Element, Node, ShadowRoot
from browser_core.dom.slots import assigned_slot
from browser_core.dom.strings import split_tokens
from browser_core.dom.traversal import document_element
from browser_core.html.policed_markup import inline_style
from browser_core.html.user_action import matching


class Matcher:
    def __init__(self, trees: Trees, pool: StylePool, containers: Containers) -> None:
        self._trees = trees
        self._pool = pool
        self._containers = containers
        self._extra_keys: dict[Element, tuple[str, ...]] = {}

    def note_states(self, document: Document) -> None:
        root = document_element(document)
        self._extra_keys = {root: (ROOT,)} if root else {}
        for state in RARE_STATES:
            for element in matching(document, state):
                self._extra_keys[element] = (*self._extra_keys.get(element, ()), f":{state}")

    def lineage(self, element: Element, rules: TreeRules, parent: Lineage | None) -> Lineage:
        attributes = element.attributes
        extra_keys = self._extra_keys.get(element, ())
        name: Any = element.tag or (element.namespace, element.local_name)
        if attributes or extra_keys:
            identifier = attributes.get("id")
            if identifier is not None and "#" + identifier.lower() not in rules.index.by_key:
                identifier = None
            name = name, extra_keys, identifier, attributes.get("class"), *attributes
        signature = rules.signatures.get(name) or rules.signature(element, extra_keys, name)
        return self._pool.lineages.get((parent, signature)) or self._pool.descend(parent, signature)

    def match(self, element: Element, tree: Tree, lineage: Lineage, ids: int) -> Matched:
        """`ids` is the filter of its ancestors' ids."""
        found = lineage.certain
        if found is None:
            found = lineage.sort_entries(element, tree.context)
        if lineage.uncertain:
            work.charge(2 * len(lineage.uncertain))
            for entry in lineage.uncertain:
                if entry.ids & ids == entry.ids and (
                    matches_selector(entry.selector, element, tree.context)
                    if entry.is_unconditional
                    else self._applies(entry, element, element, tree.context)
                ):
                    found += (entry,)
        parent: Any = element.parent
        extras = NO_EXTRAS
        if (
            not lineage.signature.is_plain
            or element.extras is not None
            or element.shadow_root is not None
            or (parent.type == 1 and parent.shadow_root is not None)
        ):
            extras = self._extras(element, tree, lineage.signature)
        key = tree.rules.index, found, extras
        matched = self._pool.matches.get(key)
        if matched is None:
            matched = self._pool.matches[key] = Matched(key[:2], extras)
        return matched

    def _extras(self, element: Element, tree: Tree, signature: Signature) -> Extras:
        animated = element.find_extra(Animated)
        inner = self._slotted(element)
        if element.shadow_root is not None:
            shadow = self._trees.of_host(element)
            inner += self._group(shadow, shadow.rules.reaching(HOST), element, element)
        return Extras(
            presentational_hints(element) if signature.may_have_hints else "",
            inline_style(element),
            animated.texts if animated else None,
            self._parts(element, tree) if "part" in element.attributes else (),
            inner,
        )

    def _group(
        self, tree: Tree, entries: Iterable[Entry], subject: Element, element: Element
    ) -> tuple[Group, ...]:
        found = [each for each in entries if self._applies(each, subject, element, tree.context)]
        return ((tree.rules.index, tuple(found)),) if found else ()

    def _slotted(self, element: Element) -> tuple[Group, ...]:
        """https://drafts.csswg.org/css-scoping/#slotted-pseudo"""
        groups: tuple[Group, ...] = ()
        slot = assigned_slot(element) if element.tag != "slot" else None
        while slot is not None:
            tree: Tree = slot.style.tree
            entries = [
                entry
                for entry in tree.rules.reaching(SLOTTED)
                if entry.selector.slotted
                and matches_selector(entry.selector.slotted, element, tree.context)
            ]
            groups += self._group(tree, entries, slot, element)
            slot = assigned_slot(slot)
        return groups

    def _parts(self, element: Element, tree: Tree) -> tuple[Group, ...]:
        """https://drafts.csswg.org/css-shadow-parts/#part"""
        groups: tuple[Group, ...] = ()
        names = set(split_tokens(element.attributes["part"]))
        while names and (host := tree.context.host) is not None:
            # A tree's own rules reach its parts through `:host::part()`.
            for each in (tree, host.style.tree):
                entries = [
                    entry
                    for entry in each.rules.reaching(PART)
                    if names.issuperset(entry.selector.parts)
                    and all(
                        TESTS[t.kind](t, element, each.context) for t in entry.selector.part_tests
                    )
                ]
                groups = self._group(each, entries, host, element) + groups
            exports = [
                each.split(":") for each in host.attributes.get("exportparts", "").split(",")
            ]
            names = {pair[-1].strip() for pair in exports if pair[0].strip() in names}
            tree = host.style.tree
        return groups

    def _applies(self, entry: Entry, subject: Element, element: Element, context: Context) -> bool:
        """`subject` is what the selector's compounds select: for `::part`, the host."""
        setting = entry.indexed.setting
        work.charge(2)
        if setting.scope is None:
            if not matches_selector(entry.selector, subject, context):
                return False
        elif not any(
            matches_selector(entry.selector, subject, scoped)
            for scoped in _scoped_contexts(setting.scope, subject, context)
        ):
            return False
        own = bool(entry.selector.pseudo_element)
        return all(self._containers.holds(query, element, own) for query in setting.containers)


def _scoped_contexts(scope: Scope, element: Element, context: Context) -> list[Context]:
    """One for each scoping root whose scope holds the element."""
    outer = _scoped_contexts(scope.outer, element, context) if scope.outer else [context]
    found = []
    path: list[Element] = []
    node: Node | None = element
    while outer and isinstance(node, Element):
        path.append(node)
        work.charge(5)
        if isinstance(scope.start, tuple):
            is_root = matches_any(scope.start, node, outer[0])
        else:
            is_root = node is (scope.start or context.host or document_element(node.document))
        if is_root:
            scoped = Context(context.quirks, node, context.host)
            if not any(matches_any(scope.end, each, scoped) for each in path):
                found.append(scoped)
        node = None if node is context.host else node.parent
        node = node.host if isinstance(node, ShadowRoot) else node
    return found
