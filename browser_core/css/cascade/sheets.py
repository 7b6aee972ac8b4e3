"""The sheets of `style` and `link` elements: https://html.spec.whatwg.org/#the-style-element"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, Protocol

from browser_core.css.cascade.rules import Rule, parse_import, parse_sheet, preamble
from browser_core.css.cascade.sheet import Sheet, TreeSheets, copy_rule, insert_in_order
from browser_core.css.cascade.style import Registration
from browser_core.css.selectors.matching import previous_element
from browser_core.css.syntax.scanner import ends_between_rules
from browser_core.css.values.colors import is_dark_scheme
from browser_core.css.values.specified import expand
from browser_core.dom import namespaces, traversal
from browser_core.dom.events import fire_event, queue_event
from browser_core.dom.nodes import CharacterData, Document, Element, Node, ShadowRoot
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.strings import split_tokens
from browser_core.html.content_policy import allows_text
from browser_core.html.subresources import subresource_request
from browser_core.html.urls import base_url, resolve_url
from browser_core.net import encoding, mime
from browser_core.net.buffers import Buffer
from browser_core.net.messages import Request, Response, get_header
from browser_core.net.url import parse_url

MAX_IMPORTS = 200
"""For one element's sheet, at any depth."""
MAX_IMPORT_DEPTH = 16

_WATCHED = frozenset({"style", "link", "meta"})
_CHARSET = re.compile(rb'@charset "([^"]{1,40})";')
_CHARSET_BYTES = 64
_IMPORT = re.compile(b"@import", re.IGNORECASE)
_has_imports = re.compile("@import", re.IGNORECASE).search


def install(document: Document) -> None:
    sheets_of_document(document)


def sheets_of_document(document: Document) -> DocumentSheets:
    sheets = document.find_extra(DocumentSheets)
    if sheets is None:
        sheets = document.extra(DocumentSheets)
        sheets.inserted(document, traversal.shadow_including_elements(document))
    return sheets


class SheetListener(Protocol):
    def sheet_changed(self, sheet: Sheet, tree: TreeSheets | None) -> None: ...
    def sheet_grew(self, sheet: Sheet, rule: Rule | None) -> None: ...
    def tree_changed(self, tree: TreeSheets) -> None: ...
    def environment_changed(self) -> None: ...


@dataclass(slots=True, eq=False)
class SheetOwner:
    """An extra of a `style` or `link` element."""

    sheet: Sheet | None = None
    source: str | None = None
    """The text or the URL that the sheet was last made from."""
    load: Load | None = None
    explicitly_enabled: bool = False


@dataclass(slots=True, eq=False)
class Load:
    """The requests for one element's sheet and what it imports."""

    element: Element | None
    pending: int = 0
    started: int = 0
    failed: bool = False


def is_style_element(node: Node | None) -> bool:
    return (
        isinstance(node, Element)
        and node.local_name == "style"
        and node.namespace in (namespaces.HTML, namespaces.SVG)
    )


class DocumentSheets(DocumentObserver):
    """Hears of detached nodes too: enabling a `link` before it is inserted counts."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.tree = TreeSheets()
        self.registered: dict[str, Registration] = {}
        """By `CSS.registerProperty`."""
        self.preferred_title: str | None = None
        self.listener: SheetListener | None = None
        self._color_schemes: set[Element] = set()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"listener": None}

    def sheets_of(self, root: Node) -> TreeSheets:
        return (
            root.host.extra(TreeSheets) if isinstance(root, ShadowRoot) and root.host else self.tree
        )

    def changed(self, sheet: Sheet) -> None:
        if self.listener:
            self.listener.sheet_changed(sheet.top, sheet.top.tree)

    def replace_rules(self, sheet: Sheet, rules: list[Rule]) -> list[Rule]:
        if rules or sheet.rules:
            self.changed(sheet)
        sheet.own_rules, sheet.text, sheet.file = rules, "", None
        return rules

    def insert_rule(self, sheet: Sheet, index: int, rule: Rule) -> None:
        if sheet.own_rules is None:
            sheet.own_rules = self.replace_rules(sheet, [copy_rule(each) for each in sheet.rules])
        insert_in_order(sheet.own_rules, index, rule)
        if rule.kind == "import":
            self._import(sheet, preamble(sheet.rules, "import").index(rule), rule, Load(None))
        if sheet.parent or rule.kind in ("import", "namespace"):
            self.changed(sheet)
        elif self.listener:
            self.listener.sheet_grew(sheet, rule)

    def inserted(self, node: Node, elements: Any) -> None:
        if node.connected:
            for element in elements:
                if element.local_name in _WATCHED:
                    self._update(element)

    def removed(self, node: Node, old_parent: Node, elements: Any) -> None:
        if old_parent.connected:
            for element in elements:
                if element.local_name in _WATCHED:
                    self._update(element)

    def children_changed(self, parent: Node, *_: Any) -> None:
        if isinstance(parent, Element) and parent.local_name == "style":
            self._update(parent)

    def data_changed(self, node: CharacterData, *_: Any) -> None:
        if node.parent is not None:
            self.children_changed(node.parent)

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if element.tag == "meta":
            self._update(element)
        if element.local_name not in ("style", "link"):
            return
        owner = element.extra(SheetOwner)
        if key == "disabled" and new is None:
            owner.explicitly_enabled = True
        if key in ("media", "title") and owner.sheet:
            self._describe(owner.sheet, element)
            self.changed(owner.sheet)
        elif key == "type" or (element.tag == "link" and key in ("href", "rel", "disabled")):
            self._update(element)

    def asks_for_dark(self, preferred: str) -> bool:
        """https://html.spec.whatwg.org/multipage/semantics.html#meta-color-scheme"""
        first = None
        for meta in self._color_schemes:
            is_valid = expand("color-scheme", meta.attributes.get("content", ""))
            if is_valid and (first is None or traversal.precedes(meta, first)):
                first = meta
        return first is not None and is_dark_scheme(first.attributes["content"], preferred)

    def _update(self, element: Element) -> None:
        if element.tag == "meta":
            self._color_schemes.discard(element)
            is_named = element.attributes.get("name", "").lower() == "color-scheme"
            if is_named and traversal.root(element) is self.document:
                self._color_schemes.add(element)
            return
        source = self._source(element)
        owner = element.extra(SheetOwner) if source is not None else element.find_extra(SheetOwner)
        if owner is None or (
            source == owner.source
            and not (owner.sheet and owner.sheet.exposed and element.tag != "link")
        ):
            return
        previous, owner.source, owner.load = owner.source, source, None
        if source is None:
            self._detach(owner)
        elif element.tag == "link":
            owner.load = Load(element)
            self._fetch(source, Sheet(url=source), owner.load)
        elif not allows_text(element, "style-src-elem", source):
            self._detach(owner)
            queue_event(element, "error")
        else:
            if not (previous and self._append(owner.sheet, previous, source)):
                self._attach(element, Sheet(source))
            if owner.sheet and _has_imports(source):
                owner.load = Load(element)
                self._import_all(owner.sheet, owner.load)
            if not (owner.load and owner.load.pending):
                queue_event(element, "error" if owner.load and owner.load.failed else "load")

    def _source(self, element: Element) -> str | None:
        attributes = element.attributes
        kind = attributes.get("type", "").lower()
        if not element.connected:
            return None
        if is_style_element(element):
            return traversal.child_text(element) if kind in ("", "text/css") else None
        if (
            element.tag != "link"
            or "stylesheet" not in _relations(element)
            or "disabled" in attributes
            or (kind and mime.essence(kind) != "text/css")
            or not attributes.get("href", "").strip()
            or not self.document.host.shows(self.document)
        ):
            return None
        return resolve_url(self.document, attributes["href"])

    def _append(self, sheet: Sheet | None, old: str, new: str) -> bool:
        """Libraries grow one element's text rule by rule, so only the new part is parsed."""
        if sheet is None or sheet.exposed or not new.startswith(old):
            return False
        added = new[len(old) :]
        if "@import" in added or "@namespace" in added or not ends_between_rules(added):
            return False
        if sheet.own_rules is None and not ends_between_rules(old):
            return False
        for rule in parse_sheet(added):
            self.insert_rule(sheet, len(sheet.rules), copy_rule(rule))
        return not sheet.imports

    def _describe(self, sheet: Sheet, element: Element) -> None:
        """https://drafts.csswg.org/cssom/#add-a-css-style-sheet"""
        sheet.media = element.attributes.get("media", "")
        sheet.title = element.attributes.get("title") or None if sheet.tree is self.tree else None
        if sheet.title and self.preferred_title is None and not _is_alternate(element):
            self.preferred_title = sheet.title

    def is_enabled(self, sheet: Sheet) -> bool:
        element = sheet.owner
        if sheet.disabled or element is None:
            return not sheet.disabled
        if element.extra(SheetOwner).explicitly_enabled:
            return True
        return sheet.title == self.preferred_title if sheet.title else not _is_alternate(element)

    def _attach(self, element: Element, sheet: Sheet) -> None:
        owner = element.extra(SheetOwner)
        self._detach(owner)
        tree = self.sheets_of(traversal.root(element))
        owner.sheet, sheet.owner, sheet.tree = sheet, element, tree
        self._describe(sheet, element)
        insert_in_order(tree.owned, _position(tree.owned, element), sheet)
        if self.listener:
            self.listener.sheet_grew(sheet, None)

    def _detach(self, owner: SheetOwner) -> None:
        sheet, owner.sheet = owner.sheet, None
        if sheet is not None and sheet.tree is not None:
            if sheet.text or sheet.file or sheet.own_rules:
                self.changed(sheet)
            sheet.tree.owned.remove(sheet)
            sheet.owner = sheet.tree = None

    def _import_all(self, sheet: Sheet, load: Load) -> None:
        for index, rule in enumerate(preamble(sheet.rules, "import")):
            self._import(sheet, index, rule, load)

    def _import(self, sheet: Sheet, index: int, rule: Rule, load: Load) -> None:
        parsed = parse_import(rule)
        url = parsed and parse_url(parsed.href, sheet.url or base_url(self.document))
        imported = Sheet(url=url.href if url else None, parent=sheet)
        imported.media = parsed.media if parsed else ""
        sheet.imports.insert(index, imported)
        chain = [sheet]
        while chain[-1].parent:
            chain.append(chain[-1].parent)
        if imported.url is None or len(chain) > MAX_IMPORT_DEPTH or load.started > MAX_IMPORTS:
            load.failed = True
        elif all(imported.url != each.url for each in chain):
            self._fetch(imported.url, imported, load)

    def _fetch(self, url: str, sheet: Sheet, load: Load) -> None:
        if load.element and not sheet.parent:
            request = subresource_request(load.element, url, "style")
        else:
            request = Request(url, destination="style")
        load.pending += 1
        load.started += 1
        blocks = self.document.ready_state == "loading"
        self.document.host.load(request, self._loaded, sheet, load, blocks_scripts=blocks)

    def _loaded(self, sheet: Sheet, load: Load, response: Response | None) -> None:
        element = load.element
        if element and (not element.connected or element.extra(SheetOwner).load is not load):
            return
        file = None if response is None else self._as_utf8(response)
        load.failed |= file is None
        if response is not None and file is not None:
            sheet.take(file)
            sheet.url = response.url
            sheet.origin_clean = response.type != "opaque"
            if file.contains(_IMPORT):
                self._import_all(sheet, load)
        if element and not sheet.parent:
            self._attach(element, sheet)
        else:
            self.changed(sheet)
        load.pending -= 1
        if element and not load.pending:
            fire_event(element, "error" if load.failed else "load")

    def _as_utf8(self, response: Response) -> Buffer | None:
        """https://drafts.csswg.org/css-syntax/#input-byte-stream"""
        content_type = get_header(response.headers, "content-type")
        lenient = self.document.mode == "quirks" and response.type == "basic"
        is_css = mime.essence(content_type) in (
            "text/css",
            "",
            "application/x-unknown-content-type",
        )
        if not response.ok or not (is_css or lenient):
            return None
        name = encoding.lookup(mime.charset(content_type))
        if not name and (declared := _CHARSET.match(response.buffer.start(_CHARSET_BYTES))):
            name = encoding.output_encoding(declared[1].decode("latin-1"))
        return encoding.buffer_as_utf8(response.buffer, name or self.document.encoding)


def _is_alternate(element: Element) -> bool:
    return element.tag == "link" and "alternate" in _relations(element)


def _relations(link: Element) -> list[str]:
    return split_tokens(link.attributes.get("rel", "").lower())


def _position(sheets: list[Sheet], element: Element) -> int:
    sibling = previous_element(element)
    neighbour = sibling and sibling.find_extra(SheetOwner)
    if neighbour and neighbour.sheet and neighbour.sheet.tree:
        return len(sheets) if neighbour.sheet is sheets[-1] else sheets.index(neighbour.sheet) + 1
    low, high = 0, len(sheets)
    while low < high:
        middle = (low + high) // 2
        other = sheets[middle].owner
        if other is not None and traversal.precedes(other, element):
            low = middle + 1
        else:
            high = middle
    return low
