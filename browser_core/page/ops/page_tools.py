"""WebMCP's script API."""

from browser_core.bindings.ops import op
from browser_core.dom.exceptions import DOMException
from browser_core.html.page_tools import PageTools, ScriptTool
from browser_core.page.evaluation import Evaluation
from browser_core.page.window import Window

_MOST_TOOLS = 200
_LONGEST_DECLARATION = 20_000


@op
def register_page_tool(
    window: Window, name: str, description: str, input_schema: str, is_read_only: bool
) -> None:
    tools = window.extra(PageTools)
    size = len(name) + len(description) + len(input_schema)
    if len(tools.by_name) >= _MOST_TOOLS or size > _LONGEST_DECLARATION:
        raise DOMException("QuotaExceededError", "The page has too many tools, or too long a one.")
    tools.by_name[name] = ScriptTool(description, input_schema, is_read_only)
    tools.announce()


@op
def unregister_page_tool(window: Window, name: str) -> None:
    window.extra(PageTools).by_name.pop(name, None)


@op
def promise_tool_response(window: Window) -> int:
    """Gives the id under which the response to an agent's submission is to be reported."""
    tools = window.extra(PageTools)
    if tools.invoked_form is None:
        raise DOMException("InvalidStateError", "No agent is submitting a form.")
    tools.will_respond = True
    return window.page.extra(Evaluation).id
