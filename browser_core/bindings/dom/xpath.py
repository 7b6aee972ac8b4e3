"""https://dom.spec.whatwg.org/#xpath"""

from typing import Literal

from browser_core import work
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.attributes import attr_node
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Attr, DocumentFragment, DocumentType, Node
from browser_core.dom.xpath import model
from browser_core.dom.xpath.evaluation import Evaluator
from browser_core.dom.xpath.functions import Context
from browser_core.dom.xpath.syntax import Parser

Kind = Literal["any", "number", "string", "boolean", "nodes"]

_KINDS: dict[type, Kind] = {float: "number", str: "string", bool: "boolean", list: "nodes"}


@op
def xpath_prefixes(window: PageHost, text: str) -> list[str]:
    work.charge(len(text))
    parser = Parser(text)
    parser.parse()
    return sorted(parser.prefixes)


@op
def evaluate_xpath(
    window: PageHost,
    text: str,
    namespaces: list[tuple[str, str]],
    node: Node,
    wanted: Kind,
) -> tuple[Kind, list[Node] | str | bool]:
    """The result's type and value. A number crosses as text, since JSON has no NaN."""
    if isinstance(node, (DocumentFragment, DocumentType)):
        raise DOMException("NotSupportedError", "This type of node cannot be an XPath context.")
    work.charge(len(text))
    item = (node.owner, node.key) if isinstance(node, Attr) and node.owner is not None else node
    value = Evaluator(dict(namespaces)).evaluate(Parser(text).parse(), Context(item, 1, 1))
    if wanted == "any":
        wanted = _KINDS[type(value)]
    if wanted == "nodes":
        items = model.to_nodes(value)
        return wanted, [attr_node(*each) if isinstance(each, tuple) else each for each in items]
    if wanted == "boolean":
        return wanted, model.to_boolean(value)
    return wanted, model.to_string(model.to_number(value) if wanted == "number" else value)
