"""Documents in a window that records what happens, and runs no script."""

from collections import Counter

from browser_core.agent.explanations import notices
from browser_core.dom.namespaces import MATHML, SVG
from browser_core.dom.nodes import (
    Comment,
    DocumentType,
    Element,
    NodeTable,
    ProcessingInstruction,
)
from browser_core.dom.traversal import children, element_by_id
from browser_core.html.documents import create_document
from browser_core.html.parser import parse_document
from browser_core.layout.host import RenderingHost


class Window(RenderingHost):
    def __init__(self):
        self.events, self.tasks, self.navigations, self.notices = [], [], [], []
        self.cancelled = set()

    def shows(self, document):
        return True

    def dispatch_event(self, target, event):
        name = target.attributes.get("id", target.tag) if isinstance(target, Element) else "window"
        self.events.append(f"{event.type} {name}")
        return event.type not in self.cancelled

    def queue_task(self, callback, *arguments):
        self.tasks.append((callback, arguments))

    after_op = queue_task

    def navigate(self, navigation):
        self.navigations.append(navigation)

    def emit(self, event):
        self.notices += notices(Counter([event]))

    def run_tasks(self):
        while self.tasks:
            callback, arguments = self.tasks.pop(0)
            callback(*arguments)


class Page(Window):
    """`page["name"]` is the element with that id."""

    def __init__(self, markup=None, url="https://example.test/folder/page"):
        super().__init__()
        self.document = create_document(NodeTable(), self, url)
        if markup is not None:
            parse_document(self.document, f"<!doctype html>{markup}", scripting=True)

    def __getitem__(self, element_id):
        return element_by_id(self.document, element_id)


def outline(parent):
    """A tree in the format of the html5lib tests."""
    return "\n".join(_lines(parent, "| "))


def _lines(parent, indent):
    for node in children(parent):
        if isinstance(node, Element):
            prefix = {SVG: "svg ", MATHML: "math "}.get(node.namespace, "")
            yield f"{indent}<{prefix}{node.local_name}>"
            names = {_attribute_name(key): value for key, value in node.attributes.items()}
            yield from (f'{indent}  {name}="{names[name]}"' for name in sorted(names))
            if node.content is not None:
                yield f"{indent}  content"
                yield from _lines(node.content, f"{indent}    ")
            yield from _lines(node, f"{indent}  ")
        elif isinstance(node, DocumentType):
            ids = f' "{node.public_id}" "{node.system_id}"' * bool(node.public_id or node.system_id)
            yield f"{indent}<!DOCTYPE {node.name}{ids}>"
        elif isinstance(node, Comment):
            yield f"{indent}<!-- {node.data} -->"
        elif isinstance(node, ProcessingInstruction):
            yield f"{indent}<?{node.target} {node.data}?>"
        else:
            yield f'{indent}"{node.data}"'


def _attribute_name(key):
    name, _, namespace = key.partition(" ")
    if name == "xmlns" and namespace:
        return "xmlns xmlns"
    return name.replace(":", " ") if namespace else name
