"""Setting a control of any kind from a JSON value."""

from browser_core.agent import controls, values
from browser_core.agent.lines import describe
from browser_core.aria import roles
from browser_core.aria.states import is_toggle
from browser_core.dom.nodes import Element
from browser_core.errors import BrowserError
from browser_core.page.page import Page


async def set_field(page: Page, control: Element, value: str | float | list[str]) -> list[str]:
    if is_toggle(control) or roles.role_of(control) in roles.CHECKABLE:
        if (wanted := values.truth(_as_text(value))) is None:
            raise BrowserError(f"{describe(page, control)} is checked or not. Give true or false.")
        await controls.set_checked(page, control, wanted)
        return []
    if control.tag == "select" or isinstance(value, list):
        controls.choose(page, control, value if isinstance(value, list) else [_as_text(value)])
        return []
    if isinstance(value, bool):
        raise BrowserError(f"{describe(page, control)} is not a checkbox. Give it a string.")
    return await controls.fill(page, control, _as_text(value))


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
