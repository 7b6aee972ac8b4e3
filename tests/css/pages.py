"""Pages styled in CPython."""

from collections import Counter

from browser_core.agent.explanations import notices
from browser_core.bindings.css.resolved_values import resolved_value
from browser_core.css.cascade import sheets
from browser_core.css.selectors.queries import select_first
from browser_core.dom import mutation
from browser_core.dom.nodes import NodeTable
from browser_core.html.documents import create_document
from browser_core.html.parser import parse_document, parse_fragment
from browser_core.layout.host import RenderingHost
from browser_core.net.buffers import Buffer
from browser_core.net.messages import Response

ORIGIN = "https://example.test/"


class Window(RenderingHost):
    def __init__(self, files):
        self.files = files
        self.loads = []
        self.events = []
        self.notices = []
        self.size = 1280, 720

    def shows(self, document):
        return True

    def emit(self, event):
        self.notices += notices(Counter([event]))

    def viewport(self):
        return self.size

    def dispatch_event(self, target, event):
        self.events.append((target, event.type))
        return True

    def load(self, request, callback, *arguments, blocks_scripts=False):
        self.loads.append((request.url, callback, arguments))

    def finish_loads(self):
        while self.loads:
            url, callback, arguments = self.loads.pop(0)
            text = self.files.get(url.removeprefix(ORIGIN))
            response = Response(
                url, 404 if text is None else 200, buffer=Buffer([(text or "").encode()])
            )
            callback(*arguments, response)


class Page:
    def __init__(self, html, files=None, doctype="<!doctype html>"):
        self.window = Window(files or {})
        self.document = create_document(NodeTable(), self.window, ORIGIN)
        sheets.install(self.document)
        parse_document(self.document, doctype + html)
        self.window.finish_loads()

    def __getitem__(self, path):
        """`host >>> inner` crosses into a shadow tree."""
        found = None
        for selector in path.split(" >>> "):
            found = select_first(found.shadow_root if found else self.document, selector)
        return found

    def value(self, path, name, pseudo=""):
        return resolved_value(self.window, self[path], pseudo, name)

    def append(self, path, html):
        mutation.insert(parse_fragment(self[path], html), self[path])
