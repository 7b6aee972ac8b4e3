"""Module scripts. https://html.spec.whatwg.org/multipage/webappapis.html#fetching-scripts

QuickJS loads modules synchronously, so a graph is fetched whole before any of it is evaluated.
`import()` of a graph that has not been fetched gets a stand-in module that exports `then`: the
promise follows that, and the stand-in imports the real module once it has arrived.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from browser_core.dom.exceptions import DOMException
from browser_core.html.documents import base_url
from browser_core.net.messages import Request, Response
from browser_core.net.policy import quote_url
from browser_core.net.security.csp import Requester
from browser_core.net.url import parse_url
from browser_core.page.engine import Source
from browser_core.page.loop.requests import WholeBody
from browser_core.page.scripting.import_map import ImportMap
from browser_core.page.scripting.sources import module_source
from browser_core.page.scripting.vm import VmScope

_OURS = "import:"
"""Begins the names of the modules written here, whose specifiers are already resolved."""
_STAND_IN = (
    "let go; const ready = new Promise((resolve) => { go = resolve; }); export { go };"
    "export function then(resolve, reject) { ready.then((load) => load()).then(resolve, reject); }"
)


@dataclass(slots=True)
class _Module:
    base: str
    request: Request
    """What it imports is fetched with the same options."""
    faulty_source: Source = ""
    """If it did not compile: the engine tries again when it is imported, and throws then."""
    imports: list[str] | None = None
    """None while it is being fetched."""
    waiting: list[_Graph] = field(default_factory=list)
    complete: bool = False


@dataclass(slots=True)
class _Graph:
    request: Request
    callback: Callable[..., object]
    arguments: tuple[object, ...]
    seen: set[str] = field(default_factory=set)
    outstanding: int = 0
    finished: bool = False


class ModuleMap:
    def __init__(self, scope: VmScope) -> None:
        self._scope = scope
        self._modules: dict[str, _Module] = {}
        self._classic_scripts: dict[str, Request] = {}
        self._last_name = 0
        self.import_map = ImportMap()

    def fetch(self, request: Request, callback: Callable[..., object], *arguments: object) -> None:
        """A task calls `callback(*arguments, fetched)` when the whole graph is there, or is not.

        https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-module-script-tree
        """
        self._visit(_Graph(request, callback, arguments), request.url)

    def add_inline(self, source: str, request: Request) -> None:
        """Gives the request the name under which the module can be fetched and run."""
        self._last_name += 1
        request.url = f"{self._scope.document.url.partition('#')[0]}#inline-{self._last_name}"
        self.add(source, request, base_url(self._scope.document))

    def add(self, source: Source, request: Request, base: str) -> None:
        self._define(self._modules.setdefault(request.url, _Module(base, request)), source)

    def note_classic_script(self, url: str, request: Request) -> None:
        """Keeps its options for `import()`. A document's inline scripts have one URL, so each may
        import what any of them may.
        """
        if earlier := self._classic_scripts.get(url):
            old, new = earlier.requester, request.requester
            is_parser_inserted = old.is_parser_inserted and new.is_parser_inserted
            request = replace(
                request, requester=Requester(new.nonce or old.nonce, is_parser_inserted)
            )
        self._classic_scripts[url] = request

    def run(self, name: str) -> None:
        self._scope.run_script(f"import {json.dumps(name)};", _OURS + name, "module")

    def name_for(self, referrer: str, specifier: str) -> str:
        """The engine's request to resolve a specifier."""
        if referrer.startswith(_OURS):
            return specifier
        url = self.import_map.resolve(specifier, self._base_of(referrer))
        if (module := self._modules.get(url)) and module.complete:
            return url
        self._last_name += 1
        stand_in = f"{_OURS}{self._last_name}"
        importer = self._modules.get(referrer)
        options = importer.request if importer else self._classic_scripts.get(referrer)
        request = self._descendant_request(url, options or Request(url))
        request.destination, request.client = "script", None
        self.fetch(request, self._finish_import, stand_in, url)
        return stand_in

    def _descendant_request(self, url: str, importer: Request) -> Request:
        """https://html.spec.whatwg.org/multipage/webappapis.html#get-the-descendant-script-fetch-options"""
        return Request(
            url,
            destination=importer.destination,
            mode="cors",
            credentials=importer.credentials if importer.mode == "cors" else "same-origin",
            referrer_policy=importer.referrer_policy,
            client=importer.client if importer.destination == "worker" else None,
            is_module=True,
            integrity=self.import_map.integrity.get(url, frozenset()),
            requester=importer.requester,
        )

    def source_of(self, name: str) -> Source:
        """The engine's request for a module that it does not have."""
        if name.startswith(_OURS):
            return _STAND_IN
        # It also asks for one that it has, when that is imported with a `type`.
        return self._modules[name].faulty_source or f"export {{ default }} from {json.dumps(name)};"

    def _base_of(self, referrer: str) -> str:
        document = self._scope.document
        if module := self._modules.get(referrer):
            return module.base
        is_external = referrer != document.url and parse_url(referrer) is not None
        return referrer if is_external else base_url(document)

    def _finish_import(self, stand_in: str, url: str, fetched: bool) -> None:
        failure = json.dumps(f"Failed to fetch dynamically imported module: {url}")
        load = f"import({json.dumps(url)})" if fetched else f"{{ throw new TypeError({failure}); }}"
        source = f"import {{ go }} from {json.dumps(stand_in)}; go(() => {load});"
        self._scope.run_script(source, f"{_OURS}{stand_in}", "module")

    def _visit(self, graph: _Graph, *urls: str) -> None:
        pending = list(urls)
        while pending:
            if (url := pending.pop()) in graph.seen:
                continue
            graph.seen.add(url)
            if (module := self._modules.get(url)) is None:
                request = self._descendant_request(url, graph.request)
                if url == graph.request.url:
                    request.integrity = graph.request.integrity or request.integrity
                module = self._modules[url] = _Module(url, request)
                self._scope.fetch(request, WholeBody(self._fetched, (url,)))
            if module.imports is None:
                module.waiting.append(graph)
                graph.outstanding += 1
            elif not module.complete:
                pending += reversed(module.imports)
        if graph.outstanding == 0:
            for url in graph.seen:
                self._modules[url].complete = True
            self._finish(graph, fetched=True)

    def _finish(self, graph: _Graph, *, fetched: bool) -> None:
        if not graph.finished:
            graph.finished = True
            self._scope.queue_task(graph.callback, *graph.arguments, fetched)

    def _fetched(self, url: str, response: Response | None) -> None:
        module = self._modules[url]
        waiting, module.waiting = module.waiting, []
        if response is None or (source := module_source(response)) is None:
            self._scope.log("error", f"Failed to load the module {quote_url(url)}.")
            del self._modules[url]
            for graph in waiting:
                self._finish(graph, fetched=False)
            return
        module.base = response.url
        self._define(module, source)
        for graph in waiting:
            graph.outstanding -= 1
            if not graph.finished:
                self._visit(graph, *module.imports or ())

    def _define(self, module: _Module, source: Source) -> None:
        module.imports = []
        specifiers = self._scope.define_module(source, module.request.url, module.base)
        if specifiers is None:
            module.faulty_source = source
        for specifier in specifiers or ():
            try:
                module.imports.append(self.import_map.resolve(specifier, module.base))
            except DOMException:
                break  # The engine asks again when it links the module, and the page hears then.
