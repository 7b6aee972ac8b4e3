"""https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model"""

from dataclasses import dataclass

from browser_core.dom.namespaces import HTML, SVG
from browser_core.dom.nodes import Element, Node
from browser_core.dom.traversal import descendant_elements


@dataclass(slots=True)
class ScriptState:
    already_started: bool = False
    parser_inserted: bool = False
    force_async: bool = True


def is_script(element: Element) -> bool:
    return element.local_name == "script" and element.namespace in (HTML, SVG)


def scripts_in(root: Node) -> list[Element]:
    return list(filter(is_script, descendant_elements(root)))


def leave_scripts_to_parser(root: Node) -> None:
    for script in scripts_in(root):
        state = script.extra(ScriptState)
        state.parser_inserted, state.force_async = True, False
