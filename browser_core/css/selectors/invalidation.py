"""Which elements a mutation can restyle.

A feature is something about an element that selectors ask: a key, a state such as `:hover`, its
place among its siblings, or a `:has()` test. Only the selectors that have been tried on some
element are recorded, since no other can have matched.
"""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from browser_core import work
from browser_core.css.selectors.keys import (
    ANY,
    attribute_key,
    compound_keys,
    element_keys,
    own_key,
    subject_keys,
)
from browser_core.css.selectors.matching import next_element, previous_element
from browser_core.css.selectors.model import Compound, NthTest, Selector, Test
from browser_core.dom.nodes import Element, Node, ShadowRoot
from browser_core.dom.slots import flat_children
from browser_core.dom.strings import split_tokens
from browser_core.dom.traversal import child_elements, shadow_including_parent

Feature = Hashable

_CHILDREN = "children"
_PREVIOUS, _NEXT = "previous sibling", "next sibling"
_EARLIER, _LATER = "earlier siblings", "later siblings"
_STRUCTURAL_FEATURES = {
    "empty": (":empty",),
    "first-child": (_PREVIOUS,),
    "last-child": (_NEXT,),
    "only-child": (_PREVIOUS, _NEXT),
}
_AMONG_SIBLINGS = (_PREVIOUS, _NEXT, _EARLIER, _LATER)


@dataclass(frozen=True, slots=True)
class _Position:
    """Where a selector's subject is, seen from the element that one of its compounds matches."""

    keys: tuple[str, ...]
    siblings: int = 0
    below: bool = False
    anywhere: bool = False
    has: Test | None = None
    """The `:has()` that the compound is inside."""


@dataclass(slots=True)
class _Reach:
    """The keys of the elements to match again when an element's feature changes."""

    itself: bool = False
    below: set[str] = field(default_factory=set)
    siblings: int = 0
    at_siblings: set[str] = field(default_factory=set)
    below_siblings: set[str] = field(default_factory=set)
    anywhere: set[str] = field(default_factory=set)


class Dependencies:
    def __init__(self) -> None:
        self.reaches: dict[Feature, dict[str, _Reach]] = {}
        """By a key that the changing element must have for the change to matter."""
        self.has_tests: dict[Feature, set[Test]] = {}
        self.sideways: set[Test] = set()
        """The `:has()` tests that look at later siblings."""
        self._known: set[tuple[Selector, _Position, str]] = set()

    def add(self, selector: Selector) -> None:
        position = _Position(subject_keys(selector))
        if selector.slotted:
            self._selector(selector.slotted, position, ANY)
        self._compound(Compound(tests=selector.part_tests), position, ANY)
        crosses = bool(selector.slotted or selector.parts)
        self._selector(selector, replace(position, below=crosses), ANY)

    def add_ancestor(self, selector: Selector) -> None:
        """One that bounds a scope."""
        self._selector(selector, _Position((ANY,)), ANY)
        self._selector(selector, _Position((ANY,), below=True), ANY)

    def _selector(self, selector: Selector, position: _Position, guard: str) -> None:
        visit = selector, position, guard
        if visit in self._known:
            return
        work.charge(20 * len(selector.compounds))
        for compound in selector.compounds:
            here = own_key(compound) or (guard if compound is selector.compounds[0] else ANY)
            self._compound(compound, position, here)
            if compound.combinator in ("+", "~"):
                self._feature(_PREVIOUS if compound.combinator == "+" else _EARLIER, position, here)
                step = 1 if compound.combinator == "+" else sys.maxsize
                position = replace(position, siblings=min(sys.maxsize, position.siblings + step))
            elif compound.combinator:
                position = replace(position, siblings=0, below=True)
        self._known.add(visit)

    def _compound(self, compound: Compound, position: _Position, guard: str) -> None:
        for name in compound.classes:
            self._feature(f".{name.lower()}", position, guard)
        for name in compound.ids:
            self._feature(f"#{name.lower()}", position, guard)
        for test in compound.tests:
            self._test(test, position, guard)

    def _test(self, test: Test, position: _Position, guard: str) -> None:
        kind = test.kind
        anywhere = _Position(position.keys, anywhere=True)
        features: Sequence[Feature] = _STRUCTURAL_FEATURES.get(kind, ())
        inner = position
        if kind == "attribute":
            features = [attribute_key(test.name)]
        elif kind == "state":
            features = [":" + test.name.replace("any-link", "link")]
        elif kind == "custom-state":
            features = [":state"]
        elif kind in ("lang", "dir"):
            features, position, guard = [f":{kind}", f"[{kind}"], anywhere, ANY
        elif isinstance(test, NthTest):
            features, inner = [_LATER if test.from_end else _EARLIER], anywhere
        elif kind == "host-context":
            inner = anywhere
        elif kind == "has":
            self._has(test, position, guard)
            return
        for feature in features:
            self._feature(feature, position, guard)
        for selector in test.selectors:
            leaves_anchor = position.has is not None and len(selector.compounds) > 1
            if leaves_anchor or inner.anywhere:
                self._selector(selector, anywhere, ANY)
            else:
                self._selector(selector, inner, guard)

    def _has(self, test: Test, position: _Position, guard: str) -> None:
        self._feature(test, position, guard)
        inside = _Position(position.keys, has=test)
        for selector in test.selectors:
            if selector.compounds[-1].combinator in ("+", "~"):
                self.sideways.add(test)
            for compound in selector.compounds:
                for key in compound_keys(compound):
                    self._feature(key if key[0] != ":" else ANY, inside, ANY)
            self._selector(selector, inside, ANY)

    def _feature(self, feature: Feature, position: _Position, guard: str) -> None:
        if position.has is not None:
            feature = _CHILDREN if feature in _AMONG_SIBLINGS else feature
            self.has_tests.setdefault(feature, set()).add(position.has)
            return
        reach = self.reaches.setdefault(feature, {}).setdefault(guard, _Reach())
        if position.anywhere:
            reach.anywhere.update(position.keys)
        elif position.siblings:
            reach.siblings = max(reach.siblings, position.siblings)
            (reach.below_siblings if position.below else reach.at_siblings).update(position.keys)
        elif position.below:
            reach.below.update(position.keys)
        else:
            reach.itself = True


class Changes:
    """The features that have changed since styles were last brought up to date."""

    def __init__(self, dependencies: Dependencies) -> None:
        self.dependencies = dependencies
        self.stale: set[Element] = set()
        """Elements to match again."""
        self._own: dict[Element, set[Feature]] = {}
        self._of_children: dict[Node, set[Feature]] = {}
        self._below: dict[Node, set[str]] = {}
        self._risen: dict[Node, set[Test]] = {}
        """The tests that are marked on each node and all its present ancestors."""

    def mark_below(self, node: Node, keys: Iterable[str]) -> None:
        self._below.setdefault(node, set()).update(keys)

    def attribute(self, element: Element, key: str, old: str | None, new: str | None) -> None:
        features: set[Feature] = {attribute_key(key)}
        if key == "class":
            names = set(split_tokens(old or "")).symmetric_difference(split_tokens(new or ""))
            features.update([f".{name.lower()}" for name in names])
        elif key == "id":
            features.update([f"#{name.lower()}" for name in (old, new) if name])
        self.stale.add(element)
        self.features(element, features)

    def features(self, element: Element, features: Iterable[Feature]) -> None:
        reaches, has_tests = self.dependencies.reaches, self.dependencies.has_tests
        for feature in features:
            if feature in reaches:
                self._own.setdefault(element, set()).add(feature)
            if feature in has_tests:
                self._rise(element.parent, has_tests[feature])

    def subtree(self, parent: Node, elements: Sequence[Element], *, removed: bool) -> None:
        """These were inserted under `parent`, or removed from it."""
        has_tests = self.dependencies.has_tests
        if has_tests and elements:
            for element in elements if removed else ():
                self._risen.pop(element, None)
                self._risen.pop(element.shadow_root or element, None)
            keys: set[Feature] = {_CHILDREN}
            for element in elements:
                keys.update(element_keys(element))
            for key in keys & has_tests.keys():
                self._rise(parent, has_tests[key])

    def siblings(self, parent: Node, previous: Node | None, following: Node | None) -> None:
        """Elements came or went between these two."""
        if previous is not None and not isinstance(previous, Element):
            previous = previous_element(previous)
        if following is not None and not isinstance(following, Element):
            following = next_element(following)
        for neighbour, near, far in ((previous, _NEXT, _LATER), (following, _PREVIOUS, _EARLIER)):
            if isinstance(neighbour, Element):
                self.features(neighbour, (near,))
                if far in self.dependencies.reaches:
                    self._of_children.setdefault(parent, set()).add(far)

    def _rise(self, node: Node | None, tests: set[Test]) -> None:
        """Marks the elements whose `:has()` can see a child of `node`."""
        while node is not None and not tests <= self._risen.setdefault(node, set()):
            self._risen[node] |= tests
            if sideways := tests & self.dependencies.sideways:
                self._of_children.setdefault(node, set()).update(sideways)
            if isinstance(node, Element):
                self._own.setdefault(node, set()).update(tests)
            node = shadow_including_parent(node)

    def resolve(self) -> None:
        """Adds to `stale` every styled element that the changes can affect."""
        steps = 0
        for parent, features in self._of_children.items():
            guards = {key for each in features for key in self.dependencies.reaches.get(each, ())}
            for child in child_elements(parent):
                steps += 1
                if _may_have_key(child, guards):
                    self._own.setdefault(child, set()).update(features)
        passed: dict[tuple[int, Node | None], set[Element]] = {}
        for element, features in self._own.items():
            if element.connected:
                steps += self._spread(element, features, passed)
        done: dict[Node, set[str]] = {}
        for node, keys in self._below.items():
            if node.connected:
                steps += self._walk(node, keys, done)
        self._own, self._of_children, self._below, self._risen = {}, {}, {}, {}
        work.charge(steps)

    def _spread(
        self,
        element: Element,
        features: set[Feature],
        passed: dict[tuple[int, Node | None], set[Element]],
    ) -> int:
        guards = element_keys(element) | features
        steps = 5
        for feature in features:
            by_guard = self.dependencies.reaches.get(feature, {})
            for reach in [by_guard[guard] for guard in by_guard.keys() & guards]:
                if reach.itself:
                    self.stale.add(element)
                if reach.below:
                    self.mark_below(element, reach.below)
                if reach.anywhere:
                    self.mark_below(element.document, reach.anywhere)
                sibling, remaining = next_element(element), reach.siblings
                seen = passed.setdefault((id(reach), element.parent), set()) if remaining else set()
                while sibling is not None and remaining and sibling not in seen:
                    if reach.siblings == sys.maxsize:
                        seen.add(sibling)
                    if sibling.style is not None and _may_have_key(sibling, reach.at_siblings):
                        self.stale.add(sibling)
                    if reach.below_siblings:
                        self.mark_below(sibling, reach.below_siblings)
                    sibling, remaining, steps = next_element(sibling), remaining - 1, steps + 3
        return steps

    def _walk(self, top: Node, keys: set[str], done: dict[Node, set[str]]) -> int:
        ancestor = shadow_including_parent(top)
        while ancestor is not None:
            if ancestor in done and (ANY in done[ancestor] or keys <= done[ancestor]):
                return 1
            ancestor = shadow_including_parent(ancestor)
        done[top] = keys
        found = styled_below(top)
        self.stale.update([each for each in found if _may_have_key(each, keys)])
        return len(found)


def _may_have_key(element: Element, keys: set[str]) -> bool:
    """As of its last styling, if it has had one: any change since is a feature of its own."""
    if element.style is None:
        return not keys.isdisjoint(element_keys(element))
    return not keys.isdisjoint(element.style.lineage.signature.keys) or (
        "id" in element.attributes and "#" + element.attributes["id"].lower() in keys
    )


def styled_below(top: Node) -> list[Element]:
    """The descendants in the flat tree that have a style. None is below one that has none."""
    found: list[Element] = []
    parents = [top.host if isinstance(top, ShadowRoot) and top.host else top]
    for parent in parents:
        for child in flat_children(parent):
            if isinstance(child, Element) and child.style is not None:
                found.append(child)
                if child.first_child or child.shadow_root or child.tag == "slot":
                    parents.append(child)
    return found
