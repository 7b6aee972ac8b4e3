"""https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model"""

from dataclasses import dataclass

from browser_core.dom.namespaces import HTML, SVG
from browser_core.dom.nodes import Element


@dataclass(slots=True)
class ScriptState:
    already_started: bool = False
    parser_inserted: bool = False
    force_async: bool = True


def is_script(element: Element) -> bool:
    return element.local_name == "script" and element.namespace in (HTML, SVG)
