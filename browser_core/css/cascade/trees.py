"""Keeps the rules of each tree of a document in step with its sheets."""

from __future__ import annotations

from collections.abc import Hashable

from browser_core.css.cascade.rule_index import HOST, PART, SLOTTED, Place, RuleIndex
from browser_core.css.cascade.rules import Rule
from browser_core.css.cascade.sheet import Ordered, Sheet, TreeSheets
from browser_core.css.cascade.sheets import sheets_of_document
from browser_core.css.cascade.style import Environment
from browser_core.css.cascade.tree_rules import TreeRules
from browser_core.css.selectors.invalidation import Changes
from browser_core.css.selectors.keys import ANY
from browser_core.css.selectors.matching import Context
from browser_core.dom.nodes import Document, Element, Node
from browser_core.events import LimitReached
from browser_core.limits import Limit

_AFTER_OWNED = 1e12
_MAX_SHARED = 256


class Tree:
    __slots__ = ("builds", "context", "root", "rules", "sheets")

    def __init__(self, root: Node, sheets: TreeSheets, context: Context, rules: TreeRules) -> None:
        self.root = root
        self.sheets = sheets
        self.context = context
        self.rules = rules
        self.builds = 1


class Trees:
    def __init__(self, document: Document, environment: Environment, changes: Changes) -> None:
        self.sheets = sheets_of_document(document)
        self.quirks = document.mode == "quirks"
        self.memo: dict[object, object] = {}
        self.redefined = False
        """Whether the last `update` may have changed some `@keyframes` in use."""
        self.wanted_keyframes: set[str] = set()
        self._environment = environment
        self._changes = changes
        self._has_overflowed = False
        self._shared: dict[Hashable, TreeRules] = {}
        self._trees: dict[TreeSheets, Tree] = {}
        self._outdated: set[Tree] = set()
        self._edits: dict[tuple[Tree, Sheet, Rule | None], None] = {}
        """Each new rule, or None for a sheet that came, went or changed in another way."""
        self.main = self._add(document, self.sheets.tree, None)

    def of_host(self, host: Element) -> Tree:
        sheets = host.extra(TreeSheets)
        return self._trees.get(sheets) or self._add(host.shadow_root or host, sheets, host)

    def forget_host(self, host: Element) -> None:
        tree = self._trees.pop(host.extra(TreeSheets), None)
        if tree is not None:
            self._outdated.discard(tree)

    def all(self) -> list[Tree]:
        return list(self._trees.values())

    def keyframes(self, tree: Tree, name: str) -> Rule | None:
        self.wanted_keyframes.add(name)
        return tree.rules.index.keyframes.get(name) or self.main.rules.index.keyframes.get(name)

    def _add(self, root: Node, sheets: TreeSheets, host: Element | None) -> Tree:
        context = Context(self.quirks, None, host)
        context.memo = self.memo
        tree = self._trees[sheets] = Tree(root, sheets, context, self._rules(sheets, host is None))
        return tree

    def _rules(self, sheets: TreeSheets, private: bool) -> TreeRules:
        enabled = [each for each in sheets.owned + sheets.adopted if self.sheets.is_enabled(each)]
        key = tuple([_identity(sheet) for sheet in enabled]) if not private else None
        if key in self._shared:
            return self._shared[key]
        index = RuleIndex(self._environment.media, self._report_overflow)
        listed = sheets.adopted if private else enabled
        places: dict[Sheet, Ordered] = {s: Place(_AFTER_OWNED + n) for n, s in enumerate(listed)}
        for sheet in enabled:
            index.add(sheet, places.get(sheet, sheet))
        rules = TreeRules(index, self._changes.dependencies, self.quirks)
        if private:
            rules.places = places
        else:
            if len(self._shared) > _MAX_SHARED:
                self._shared.clear()
            self._shared[key] = rules
        return rules

    def _report_overflow(self) -> None:
        if not self._has_overflowed:
            self._has_overflowed = True
            self.sheets.document.host.emit(LimitReached(Limit.STYLE_RULES))

    def _users(self, sheet: Sheet, sheets: TreeSheets | None) -> list[Tree]:
        if sheet.own_rules is not None or sheet.imports:
            self._shared.clear()
        if sheet.constructed:
            return [tree for tree in self._trees.values() if sheet in tree.sheets.adopted]
        return [self._trees[sheets]] if sheets in self._trees else []

    def sheet_changed(self, sheet: Sheet, sheets: TreeSheets | None) -> None:
        self._edits.update({(tree, sheet, None): None for tree in self._users(sheet, sheets)})

    def sheet_grew(self, sheet: Sheet, rule: Rule | None) -> None:
        self._edits.update({(tree, sheet, rule): None for tree in self._users(sheet, sheet.tree)})

    def tree_changed(self, sheets: TreeSheets) -> None:
        if sheets in self._trees:
            self._outdated.add(self._trees[sheets])

    def outdate_all(self) -> None:
        self._shared.clear()
        self._outdated.update(self._trees.values())

    def update(self) -> None:
        self.memo.clear()
        edits, self._edits = self._edits, {}
        edited = {
            tree for tree, _, _ in edits if self._trees.get(tree.sheets) is tree
        } - self._outdated
        self._outdated |= edited  # Until it is certain that no limit interrupts the edits.
        for tree, sheet, rule in edits:
            is_needed = tree in edited and (rule is None or (tree, sheet, None) not in edits)
            if is_needed and not self._apply(tree, sheet, rule):
                edited.remove(tree)
        self._outdated -= edited
        for tree in list(self._outdated):
            tree.builds += 1
            tree.rules = self._rules(tree.sheets, tree is self.main or tree.builds > 3)
            self._mark(tree, {ANY})
            self.redefined = True
            self._outdated.remove(tree)

    def _apply(self, tree: Tree, sheet: Sheet, rule: Rule | None) -> bool:
        """False if the tree's rules have to be indexed afresh."""
        rules, index = tree.rules, tree.rules.index
        if rules.places is None or (rule is None and sheet in index.definers):
            return False
        keys = rules.note_removed(index.remove(sheet)) if rule is None else set()
        layers = len(index.layers)
        if self.sheets.is_enabled(sheet) and (sheet.constructed or sheet.owner):
            keyframes = [index.keyframes.get(name) for name in self.wanted_keyframes]
            keys |= rules.note_added(index.add(sheet, rules.places.get(sheet, sheet), rule))
            self.redefined |= keyframes != [index.keyframes.get(n) for n in self.wanted_keyframes]
        if keys:
            self._mark(tree, keys if keys.isdisjoint((HOST, SLOTTED, PART)) else {ANY})
        return len(index.layers) == layers

    def _mark(self, tree: Tree, keys: set[str]) -> None:
        self._changes.mark_below(tree.root, keys)
        if tree.context.host is not None:
            self._changes.stale.add(tree.context.host)


def _identity(sheet: Sheet) -> Hashable:
    is_text = sheet.own_rules is None and sheet.file is None
    is_plain = is_text and not sheet.imports and "@scope" not in sheet.text
    return sheet.text if is_plain else sheet, sheet.media
