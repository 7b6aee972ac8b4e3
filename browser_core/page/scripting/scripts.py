"""https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, Protocol

from browser_core.dom.events import fire_event, queue_event
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Element, ShadowRoot
from browser_core.dom.strings import ASCII_WHITESPACE, ascii_lower
from browser_core.dom.traversal import child_text, root
from browser_core.html.content_policy import allows_text
from browser_core.html.documents import base_url, resolve_url
from browser_core.html.scripts import ScriptState
from browser_core.html.subresources import subresource_request
from browser_core.html.urls import source_attribute
from browser_core.net import mime
from browser_core.net.encoding import buffer_as_utf8, lookup
from browser_core.net.messages import Request, Response, get_header
from browser_core.net.policy import quote_url
from browser_core.page.engine import Source
from browser_core.page.scripting.scope import GlobalScope

ScriptType = Literal["classic", "module", "importmap"]


@dataclass(slots=True)
class Script:
    element: Element
    request: Request
    """Its options, which an inline script has too."""
    is_external: bool
    url: str
    source: Source = ""
    ready: bool = False
    failed: bool = False
    in_any_order: bool = False

    @property
    def is_module(self) -> bool:
        return self.request.is_module


def script_type(element: Element) -> ScriptType | None:
    """None for a block of data, and for a fallback that a browser with modules skips."""
    attributes = element.attributes
    given = attributes.get("type")
    if given is None and (language := attributes.get("language")):
        given = f"text/{language}"
    name = (given or "text/javascript").strip(" \t\n\f\r").lower()
    if ";" not in name and mime.is_javascript(name):
        return None if "nomodule" in attributes else "classic"
    if name == "module":
        return "module"
    return "importmap" if name == "importmap" else None


def _is_for_another_event(element: Element) -> bool:
    target, event = (element.attributes.get(name) for name in ("for", "event"))
    if target is None or event is None:
        return False
    target, event = (ascii_lower(each.strip(ASCII_WHITESPACE)) for each in (target, event))
    return target != "window" or event not in ("onload", "onload()")


class DocumentLoad(Protocol):
    """The load of the document, which scripts wait for and hold up."""

    blocking_sheets: int

    def delay_load(self) -> None: ...
    def end_delay(self) -> None: ...
    def resume(self) -> None: ...


class Scripts:
    """The script elements of one window's document."""

    def __init__(self, window: GlobalScope, load: DocumentLoad) -> None:
        self._window = window
        self._load = load
        self._in_order: list[Script] = []
        self._opaque_urls: set[str] = set()
        self._running_url = ""
        self.blocking: Script | None = None
        self.deferred: list[Script] = []
        self.current: Element | None = None
        self.external_depth = 0
        """https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#ignore-destructive-writes-counter"""

    def has_muted_errors(self, url: str) -> bool:
        """https://html.spec.whatwg.org/multipage/webappapis.html#muted-errors"""
        return (url or self._running_url) in self._opaque_urls

    def prepare(self, element: Element) -> None:
        """https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element"""
        window, state = self._window, element.extra(ScriptState)
        # 1. A script starts once. 17. It does so in the document of its parser.
        if state.already_started or element.document is not window.document:
            return
        # 2 to 4. One that does not start now is as if a script had inserted it.
        from_parser, state.parser_inserted = state.parser_inserted, False
        if from_parser and "async" not in element.attributes:
            state.force_async = True
        # 5 to 13. It needs a source, a place in the document and a known type.
        text, source = child_text(element), source_attribute(element)
        kind = script_type(element)
        if (source is None and not text) or not element.connected or kind is None:
            return
        # 14, 15. It has started.
        if from_parser:
            state.parser_inserted, state.force_async = True, False
        state.already_started = True
        # 18. Scripting may be disabled.
        if not window.runs_scripts:
            return
        # 20. The Content Security Policy judges its text. The fetcher will judge a URL.
        if source is None and not allows_text(
            element, "script-src-elem", text, is_parser_inserted=from_parser
        ):
            return
        # 21. One that Internet Explorer would have run for an event does not run.
        if kind == "classic" and _is_for_another_event(element):
            return
        # 23 to 30. Its fetch options.
        request = subresource_request(
            element, "", "script", is_module=kind == "module", is_parser_inserted=from_parser
        )
        # 32. An external script.
        if source is not None:
            url = resolve_url(window.document, source) if source else None
            if url is None or kind == "importmap":
                queue_event(element, "error")
            else:
                request.url = url
                self._schedule(Script(element, request, True, url), state)
        # 33. An inline one.
        elif kind == "importmap":
            self._register_import_map(text)
        elif kind == "module":
            window.modules.add_inline(text, request)
            self._schedule(Script(element, request, False, request.url), state)
        # 35. If that is classic, it waits only for the parser's style sheets.
        else:
            script = Script(element, request, False, window.document.url, text, ready=True)
            if from_parser and self._load.blocking_sheets and self.current is None:
                self.blocking = script
            else:
                self.execute(script)

    def _register_import_map(self, text: str) -> None:
        try:
            self._window.modules.import_map.register(text, base_url(self._window.document))
        except DOMException as error:
            self._window.log("exception", str(error))

    def _schedule(self, script: Script, state: ScriptState) -> None:
        """Step 34 of preparing: when a script that has to be fetched will run."""
        window, element = self._window, script.element
        if "async" in element.attributes or state.force_async:
            script.in_any_order = True
        elif not state.parser_inserted:
            self._in_order.append(script)
        elif script.is_module or "defer" in element.attributes:
            self.deferred.append(script)
        else:
            self.blocking = script
        if script.is_module:
            self._load.delay_load()
            window.modules.fetch(script.request, self._module_fetched, script)
        else:
            window.load(script.request, self._fetched, script)

    def _fetched(self, script: Script, response: Response | None) -> None:
        if response is None or not response.ok:
            script.failed = True
            status = f" (HTTP {response.status})" if response else ""
            self._window.log("error", f"Failed to load the script {quote_url(script.url)}{status}.")
        else:
            label = mime.charset(get_header(response.headers, "content-type"))
            fallback = script.element.attributes.get("charset") or self._window.document.encoding
            script.source = buffer_as_utf8(response.buffer, lookup(label) or fallback)
            if response.type == "opaque":  # Even where it redirected is not the page's to know.
                self._opaque_urls.add(script.url)
            else:
                script.url = response.url
        self._mark_ready(script)

    def _module_fetched(self, script: Script, fetched: bool) -> None:
        script.failed = not fetched
        try:
            self._mark_ready(script)
        finally:
            self._load.end_delay()

    def _mark_ready(self, script: Script) -> None:
        script.ready = True
        if script.in_any_order:
            self.execute(script)
        while self._in_order and self._in_order[0].ready:
            self.execute(self._in_order.pop(0))
        self._load.resume()

    def execute(self, script: Script) -> None:
        """https://html.spec.whatwg.org/multipage/scripting.html#execute-the-script-element"""
        window, element = self._window, script.element
        # 2. It may have been moved to another document.
        if element.document is not window.document or window.discarded:
            return
        # 4. It may not have arrived.
        if script.failed:
            fire_event(element, "error")
            return
        # 5 to 7. Run it as the current script, which keeps a late `write` from wiping the page.
        previous = self.current, self._running_url
        visible = not script.is_module and not isinstance(root(element), ShadowRoot)
        self.current, self._running_url = element if visible else None, script.url
        self.external_depth += script.is_external or script.is_module
        try:
            if script.is_module:
                window.modules.run(script.url)
            else:
                window.modules.note_classic_script(script.url, script.request)
                window.run_script(script.source, script.url)
        finally:
            self.current, self._running_url = previous
            script.source = ""
            self.external_depth -= script.is_external or script.is_module
        # 8. An external script says that it has loaded.
        if script.is_external:
            fire_event(element, "load")
