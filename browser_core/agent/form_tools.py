"""Forms that declare themselves as tools.

https://github.com/webmachinelearning/webmcp/blob/main/declarative-api-explainer.md
"""

from typing import Any

from browser_core.agent.form_filling import set_field
from browser_core.agent.wording import quote
from browser_core.aria.names import name_of
from browser_core.aria.roles import role_of
from browser_core.aria.states import is_toggle
from browser_core.css.selectors.queries import select
from browser_core.dom.nodes import Element
from browser_core.errors import BrowserError
from browser_core.html import forms
from browser_core.html.focus import focus
from browser_core.html.forms.owner import default_button, listed_elements
from browser_core.html.page_tools import PageTools
from browser_core.html.submission import submitting
from browser_core.page import evaluation
from browser_core.page.page import Page

_WITHOUT_INPUT = ("button", "file", "hidden", "image", "reset", "submit")


def tool_forms(page: Page) -> dict[str, Element]:
    found = select(page.document, "form[toolname]")
    return {form.attributes["toolname"]: form for form in reversed(found)}


def input_schema(form: Element) -> dict[str, Any]:
    groups = _parameters(form)
    required = [name for name, group in groups.items() if "required" in group[0].attributes]
    properties = {name: _schema_of(group) for name, group in groups.items()}
    return {"type": "object", "properties": properties, "required": required}


def _parameters(form: Element) -> dict[str, list[Element]]:
    groups: dict[str, list[Element]] = {}
    for control in listed_elements(form):
        is_field = control.tag in ("input", "select", "textarea")
        takes_input = is_field and forms.input_type(control) not in _WITHOUT_INPUT
        is_free = not (forms.is_disabled(control) or forms.is_read_only(control))
        if takes_input and is_free and (name := control.attributes.get("name")):
            groups.setdefault(name, []).append(control)
    return groups


def _schema_of(group: list[Element]) -> dict[str, Any]:
    control, kind = group[0], forms.input_type(group[0])
    schema: dict[str, Any] = {"type": "number" if kind in ("number", "range") else "string"}
    if kind == "checkbox" and len(group) == 1:
        schema = {"type": "boolean"}
    elif control.tag == "select":
        schema["enum"] = [forms.option_value(option) for option in forms.options(control)]
    elif is_toggle(control):
        schema["enum"] = [forms.value(each) for each in group]
    if "enum" in schema and (kind == "checkbox" or "multiple" in control.attributes):
        schema = {"type": "array", "items": schema}
    stated = control.attributes.get("toolparamdescription")
    description = stated or (name_of(control, role_of(control)) if len(group) == 1 else "")
    return schema | {"description": description} if description else schema


async def fill_in(page: Page, form: Element, given: dict[str, Any]) -> None:
    groups = _parameters(form)
    if unknown := given.keys() - groups.keys():
        raise BrowserError(f"The tool has no input {quote(min(unknown), 60)}. See its schema.")
    for name, value in given.items():
        group = groups[name]
        if value is None:
            continue
        if len(group) == 1 and forms.input_type(group[0]) != "radio":
            await set_field(page, group[0], value)
        else:
            await _choose(page, name, group, value)
        await page.settle()


async def _choose(page: Page, name: str, group: list[Element], value: object) -> None:
    wanted = set(map(str, value if isinstance(value, list) else [value]))
    if unknown := wanted - set(map(forms.value, group)):
        raise BrowserError(f"{quote(name, 60)} has no choice {quote(min(unknown), 60)}.")
    for control in group:
        if forms.value(control) in wanted or forms.input_type(control) == "checkbox":
            await set_field(page, control, forms.value(control) in wanted)


async def submit(page: Page, form: Element) -> tuple[bool, Any]:
    """Whether the page responded, and with what."""
    window, tools = page.main_frame.window, form.document.extra(PageTools)
    evaluation.begin_evaluation(page)
    tools.invoked_form, tools.will_respond = form, False
    try:
        with page.task():
            submitting.submit(form, default_button(form))
    finally:
        tools.invoked_form = None
    if tools.will_respond:
        return True, await evaluation.outcome_of(page, window)
    await page.settle()
    return False, None


def leave_to_the_user(page: Page, form: Element) -> None:
    if (button := default_button(form)) is not None:
        with page.task():
            focus(button)
