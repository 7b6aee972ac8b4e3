"""https://drafts.csswg.org/cssom/#css-object-model: sheets and their media."""

from typing import Any

from browser_core.bindings.css.handles import (
    Handles,
    held,
    held_sheet,
    keeper,
    sheet_handle,
)
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.css.cascade import conditions
from browser_core.css.cascade.rules import preamble
from browser_core.css.cascade.sheet import Sheet, copy_rule
from browser_core.css.cascade.sheets import SheetOwner, sheets_of_document
from browser_core.css.cssom.object_model import PlacedRule
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document, Element, ShadowRoot


@op
def element_sheet(window: PageHost, element: Element) -> int | None:
    sheets_of_document(element.document)
    owner = element.find_extra(SheetOwner)
    return sheet_handle(window, owner.sheet) if owner and owner.sheet else None


@op
def tree_sheet_count(window: PageHost, root: Document | ShadowRoot) -> int:
    return len(sheets_of_document(root.document).sheets_of(root).owned)


@op
def tree_sheet_at(window: PageHost, root: Document | ShadowRoot, index: int) -> int | None:
    sheets = sheets_of_document(root.document).sheets_of(root).owned
    return sheet_handle(window, sheets[index]) if 0 <= index < len(sheets) else None


@op
def adopt_sheets(window: PageHost, root: Document | ShadowRoot, handles: list[int]) -> None:
    adopted = [held_sheet(window, handle) for handle in handles]
    if any(not sheet.constructed or root.document is not window.document for sheet in adopted):
        raise DOMException(
            "NotAllowedError", "Only a document's constructed sheets can be adopted."
        )
    sheets = sheets_of_document(root.document)
    tree = sheets.sheets_of(root)
    # A sheet adopted twice counts at its last place.
    tree.adopted = list(dict.fromkeys(reversed(adopted)))[::-1]
    if sheets.listener:
        sheets.listener.tree_changed(tree)
    window.request_rendering()


@op
def construct_sheet(window: PageHost, media: str, disabled: bool) -> int:
    return sheet_handle(window, Sheet(media=media, disabled=disabled, constructed=True))


@op
def replace_sheet(window: PageHost, handle: int, text: str) -> None:
    sheet = held_sheet(window, handle)
    if not sheet.constructed:
        raise DOMException("NotAllowedError", "Only a constructed sheet can be replaced.")
    for rule in sheet.own_rules or ():
        window.extra(Handles).mark_removed(rule)
    sheet.text, sheet.own_rules, sheet.checked = text, None, False
    if "@import" in text.lower() and preamble(sheet.rules, "import"):
        sheet.own_rules = [copy_rule(rule) for rule in sheet.rules if rule.kind != "import"]
    note_edit(window, sheet)


def note_edit(window: PageHost, sheet: Sheet) -> None:
    keeper(window, sheet).changed(sheet)
    window.request_rendering()


@op
def sheet_attributes(window: PageHost, handle: int) -> dict[str, Any]:
    sheet = held_sheet(window, handle)
    parent, rule = sheet.parent, None
    if parent is not None:
        imports = preamble(parent.rules, "import")[parent.imports.index(sheet)]
        rule = window.extra(Handles).number(PlacedRule(imports, parent, None))
    return {
        "disabled": sheet.disabled,
        "href": sheet.url,
        "ownerNode": sheet.owner,
        "ownerRule": rule,
        "parentStyleSheet": parent and sheet_handle(window, parent),
        "title": sheet.title,
    }


@op
def disable_sheet(window: PageHost, handle: int, disabled: bool) -> None:
    sheet = held_sheet(window, handle)
    sheet.disabled = disabled
    if sheet.owner and not disabled:
        sheet.owner.extra(SheetOwner).explicitly_enabled = True
    note_edit(window, sheet)


def _media_holder(window: PageHost, handle: int) -> Sheet | PlacedRule:
    item = held(window, handle)
    if isinstance(item, PlacedRule) and item.rule.kind != "media":
        return item.imported() or Sheet()
    return item


@op
def media_queries(window: PageHost, handle: int) -> list[str]:
    item = _media_holder(window, handle)
    return conditions.media_list(item.media if isinstance(item, Sheet) else item.rule.prelude)


@op
def set_media_queries(window: PageHost, handle: int, text: str) -> None:
    item = _media_holder(window, handle)
    if isinstance(item, Sheet):
        item.media = text
    else:
        item.rule.prelude = text
    note_edit(window, held_sheet(window, handle))


@op
def parse_media_queries(window: PageHost, text: str) -> list[str]:
    return conditions.media_list(text)


@op
def media_matches(window: PageHost, text: str) -> bool:
    return window.matches_media(text)
