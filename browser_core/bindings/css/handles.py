"""The numbers by which a realm's scripts hold sheets and rules."""

from __future__ import annotations

from browser_core.bindings.host import PageHost
from browser_core.css.cascade.rules import Rule
from browser_core.css.cascade.sheet import Sheet
from browser_core.css.cascade.sheets import DocumentSheets, sheets_of_document
from browser_core.css.cssom.object_model import PlacedRule, checked_rules
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document


class Handles:
    def __init__(self, document: Document) -> None:
        self.objects: list[Sheet | PlacedRule] = []
        self.numbers: dict[Sheet | Rule, int] = {}

    def number(self, item: Sheet | PlacedRule) -> int:
        key = item if isinstance(item, Sheet) else item.rule
        if key not in self.numbers:
            self.numbers[key] = len(self.objects)
            self.objects.append(item)
        return self.numbers[key]

    def mark_removed(self, rule: Rule) -> None:
        placed = self.objects[self.numbers[rule]] if rule in self.numbers else None
        if isinstance(placed, PlacedRule):
            placed.removed = True


def sheet_handle(window: PageHost, sheet: Sheet) -> int:
    sheet.exposed = True
    return window.extra(Handles).number(sheet)


def held(window: PageHost, handle: int) -> Sheet | PlacedRule:
    objects = window.extra(Handles).objects
    if not 0 <= handle < len(objects):
        raise DOMException("TypeError", "Illegal invocation")
    return objects[handle]


def held_sheet(window: PageHost, handle: int) -> Sheet:
    """For a rule, the sheet that it belongs to."""
    item = held(window, handle)
    return item if isinstance(item, Sheet) else item.sheet


def held_rule(window: PageHost, handle: int) -> PlacedRule:
    item = held(window, handle)
    if isinstance(item, Sheet):
        raise DOMException("TypeError", "Illegal invocation")
    return item


def keeper(window: PageHost, sheet: Sheet) -> DocumentSheets:
    owner = sheet.top.owner
    return sheets_of_document(owner.document if owner else window.document)


def rules_in(window: PageHost, item: Sheet | PlacedRule) -> list[Rule]:
    if isinstance(item, PlacedRule):
        if item.rule.children is None:
            item.rule.children = []
        return item.rule.children
    if not item.origin_clean:
        raise DOMException("SecurityError", "Cannot access the rules of a cross-origin sheet.")
    if not item.checked:
        keeper(window, item).replace_rules(item, checked_rules(item))
        item.checked = True
    return item.rules
