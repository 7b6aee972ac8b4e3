"""The tool that reaches the tools which a page declares through WebMCP."""

import json
from typing import Any

from browser_core.agent import form_tools
from browser_core.agent.wording import quote
from browser_core.errors import BrowserError
from browser_core.html.page_tools import PageTools
from browser_core.json_depth import is_too_deep
from browser_core.page import evaluation
from browser_core.page.page import Page
from browser_core.tools.call import Call
from browser_core.tools.declaration import Name, PagedArguments, Reply, compact_json, tool
from browser_core.tools.reports import Report

_NOT_SUBMITTED = "The form is filled in, and not sent: the page wants its user to check it first."


class PageToolArguments(PagedArguments):
    name: Name | None = None
    input: dict[str, Any] | None = None


@tool("Use the page's own tools")
async def page_tools(call: Call, arguments: PageToolArguments) -> Reply:
    """List the tools that the page declares through WebMCP, or call one with its input."""
    if arguments.name is None:
        listed = _listed(await call.page())
        text = "\n".join(map(compact_json, listed)) or "The page declares no tools."
        return Reply(text, {"tools": listed})
    page, given = await call.page_to_act_on(), arguments.input or {}
    report = Report(call, page)
    if arguments.name in page.document.extra(PageTools).by_name:
        return _with_response(report, await evaluation.run_page_tool(page, arguments.name, given))
    if (form := form_tools.tool_forms(page).get(arguments.name)) is None:
        raise BrowserError(f"The page has no tool {quote(arguments.name, 60)}. List its tools.")
    await form_tools.fill_in(page, form, given)
    if "toolautosubmit" not in form.attributes:
        form_tools.leave_to_the_user(page, form)
        return report.reply([_NOT_SUBMITTED])
    has_responded, response = await form_tools.submit(page, form)
    return _with_response(report, response) if has_responded else report.reply()


def _listed(page: Page) -> list[dict[str, Any]]:
    listed: list[dict[str, Any]] = [
        {"name": name, "description": each.description, "inputSchema": _parsed(each.input_schema)}
        | ({"readOnly": True} if each.is_read_only else {})
        for name, each in page.document.extra(PageTools).by_name.items()
    ]
    return listed + [
        {
            "name": name,
            "description": form.attributes.get("tooldescription", ""),
            "inputSchema": form_tools.input_schema(form),
        }
        for name, form in form_tools.tool_forms(page).items()
    ]


def _parsed(schema: str) -> Any:
    return json.loads(schema) if schema and not is_too_deep(schema) else {"type": "object"}


def _with_response(report: Report, response: Any) -> Reply:
    rest = report.reply(response=response)
    return Reply(f"The tool returned: {compact_json(response)}\n{rest.text}".strip(), rest.result)
