"""https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model"""

import re
from dataclasses import dataclass

from browser_core.dom.namespaces import HTML, SVG
from browser_core.dom.nodes import Element

_UNPARSED_TEXT = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(script|style|textarea|title|noscript|noframes|iframe)[\s/>].*?(?:</\1\s*>|\Z)",
    re.DOTALL | re.IGNORECASE,
)


@dataclass(slots=True)
class ScriptState:
    already_started: bool = False
    parser_inserted: bool = False
    force_async: bool = True


def is_script(element: Element) -> bool:
    return element.local_name == "script" and element.namespace in (HTML, SVG)


def script_ends(markup: str) -> list[int]:
    """Where each script seems to end. Only a parser can be sure, so count them against its own."""
    matches = _UNPARSED_TEXT.finditer(markup)
    return [match.end() for match in matches if (match[1] or "").lower() == "script"]
