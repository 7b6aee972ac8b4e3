"""https://drafts.csswg.org/cssom/#css-rules. A container is a sheet, or a rule that holds rules."""

from typing import Any

from browser_core.bindings.css.handles import (
    Handles,
    held,
    held_rule,
    held_sheet,
    keeper,
    rules_in,
    sheet_handle,
)
from browser_core.bindings.css.sheets import note_edit
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.css.cascade import conditions, rules
from browser_core.css.cascade.rule_index import parse_registration
from browser_core.css.cascade.rules import Rule
from browser_core.css.cascade.sheet import Sheet
from browser_core.css.cssom import object_model
from browser_core.css.cssom.object_model import PlacedRule
from browser_core.css.syntax.scanner import scan_declarations
from browser_core.dom.exceptions import DOMException


def _parent(container: Sheet | PlacedRule) -> PlacedRule | None:
    return container if isinstance(container, PlacedRule) else None


def _check_index(index: int, highest: int) -> None:
    if not 0 <= index <= highest:
        raise DOMException("IndexSizeError", f"The index {index} is past the last, {highest}.")


@op
def rule_count(window: PageHost, container: int) -> int:
    return len(rules_in(window, held(window, container)))


@op
def rule_at(window: PageHost, container: int, index: int) -> int | None:
    item = held(window, container)
    siblings = rules_in(window, item)
    if not 0 <= index < len(siblings):
        return None
    placed = PlacedRule(siblings[index], held_sheet(window, container), _parent(item))
    return window.extra(Handles).number(placed)


@op
def insert_rule(window: PageHost, container: int, text: str, index: int) -> None:
    item, sheet = held(window, container), held_sheet(window, container)
    siblings = rules_in(window, item)
    _check_index(index, len(siblings))
    rule = object_model.parse_rule(text, sheet, _parent(item))
    if rule.kind == "import" and sheet.constructed and item is sheet:
        raise DOMException("SyntaxError", "A constructed sheet cannot have @import rules.")
    object_model.check_insertion(siblings, index, rule, item is not sheet)
    if item is sheet:
        keeper(window, sheet).insert_rule(sheet, index, rule)
        window.request_rendering()
    else:
        siblings.insert(index, rule)
        note_edit(window, sheet)


@op
def delete_rule(window: PageHost, container: int, index: int) -> None:
    sheet, siblings = held_sheet(window, container), rules_in(window, held(window, container))
    _check_index(index, len(siblings) - 1)
    rule = siblings[index]
    object_model.check_namespace_change(siblings, rule)
    if imported := PlacedRule(rule, sheet, None).imported():
        sheet.imports.remove(imported)
        imported.parent = None
    del siblings[index]
    window.extra(Handles).mark_removed(rule)
    note_edit(window, sheet)


@op
def rule_kind(window: PageHost, handle: int) -> str:
    return held_rule(window, handle).rule.kind


@op
def rule_text(window: PageHost, handle: int) -> str:
    return held_rule(window, handle).css_text()


@op
def rule_parents(window: PageHost, handle: int) -> tuple[int | None, int | None]:
    """The handles of its sheet and of the rule around it."""
    placed = held_rule(window, handle)
    outer: PlacedRule | None = placed
    while outer is not None and not outer.removed:
        outer = outer.parent
    parent = placed.parent if not placed.removed else None
    sheet = None if outer else sheet_handle(window, placed.sheet)
    return sheet, window.extra(Handles).number(parent) if parent else None


@op
def rule_prelude(window: PageHost, handle: int) -> str:
    return held_rule(window, handle).prelude() or ""


@op
def set_rule_prelude(window: PageHost, handle: int, text: str) -> bool:
    """False if the text is invalid."""
    placed = held_rule(window, handle)
    rule, text = placed.rule, text.strip(" \t\n\r\f")
    if rule.kind not in ("style", "page", "keyframe", "keyframes"):
        return False
    if PlacedRule(Rule(rule.kind, text), placed.sheet, placed.parent).prelude() is None:
        return False
    rule.prelude = text
    object_model.forget_selectors(rule)
    note_edit(window, placed.sheet)
    return True


@op
def find_keyframe(window: PageHost, handle: int, key: str) -> int:
    """The index of the last that has these offsets, or -1."""
    offsets = rules.keyframe_offsets(key)
    frames = enumerate(held_rule(window, handle).rule.children or ())
    return max(
        [i for i, each in frames if rules.keyframe_offsets(each.prelude) == offsets], default=-1
    )


@op
def rule_attributes(window: PageHost, handle: int) -> dict[str, Any]:
    """Those that only some kinds of rule have, by their names in Web IDL or as descriptors."""
    placed = held_rule(window, handle)
    rule = placed.rule
    if rule.kind == "import" and (parsed := rules.parse_import(rule)):
        sheet = placed.imported()
        return {
            "href": parsed.href,
            "layerName": parsed.layer,
            "styleSheet": sheet and sheet_handle(window, sheet),
            "supportsText": parsed.supports,
        }
    if rule.kind == "namespace" and (namespace := rules.parse_namespace(rule)):
        return {"prefix": namespace[0], "namespaceURI": namespace[1]}
    if rule.kind == "scope" and (bounds := rules.parse_scope(rule.prelude)):
        return {"start": bounds[0], "end": bounds[1]}
    if rule.kind == "property" and (found := parse_registration(rule)):
        return {"syntax": found.syntax, "inherits": found.inherits, "initialValue": found.initial}
    if rule.kind == "container":
        prelude = placed.prelude() or ""
        name = conditions.split_container_query(prelude)[0]
        return {"containerName": name, "containerQuery": prelude.removeprefix(name).strip()}
    if rule.kind == "keyframes":
        return {"name": rules.keyframes_name(rule)}
    return {name.lower(): value for name, value, _ in scan_declarations(rule.body)}
