"""The at-rules that only a picture or a printout reads."""

from collections.abc import Iterator

from browser_core import work
from browser_core.css.cascade.conditions import media_matches, supports
from browser_core.css.cascade.engine import StyleEngine
from browser_core.css.cascade.rules import Rule
from browser_core.css.cascade.sheet import Sheet
from browser_core.css.cascade.sheets import sheets_of_document
from browser_core.css.syntax.scanner import scan_declarations
from browser_core.css.syntax.urls import with_absolute_urls
from browser_core.dom.nodes import Document


def rules_of_kind(document: Document, kind: str) -> Iterator[tuple[Rule, str | None]]:
    """Those that apply in the document's own tree, in order, each with the URL of its sheet."""
    sheets, media = sheets_of_document(document), document.extra(StyleEngine).environment.media()
    enabled = filter(sheets.is_enabled, (*sheets.tree.owned, *sheets.tree.adopted))
    pending: list[tuple[Sheet | Rule, str | None]] = [(each, None) for each in enabled]
    pending.reverse()
    while pending:
        item, url = pending.pop()
        inner: list[Sheet | Rule] = []
        if isinstance(item, Sheet):
            url = item.url
            inner = [*item.imports, *item.rules] if media_matches(item.media, media) else []
        elif item.kind == kind:
            yield item, url
        elif (
            item.kind == "layer"
            or (item.kind == "media" and media_matches(item.prelude, media))
            or (item.kind == "supports" and supports(item.prelude))
        ):
            inner = [*(item.children or ())]
        work.charge(len(inner))
        pending += [
            (each, url) for each in inner[::-1] if isinstance(each, Sheet) or each.kind != "style"
        ]


def descriptors_of(rule: Rule, sheet_url: str | None) -> dict[str, str]:
    body = with_absolute_urls(rule.body, sheet_url) if sheet_url else rule.body
    return {name.lower(): value.strip() for name, value, _ in scan_declarations(body)}
