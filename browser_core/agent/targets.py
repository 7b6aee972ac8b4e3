"""From what an agent names, a ref or a CSS selector, to the element."""

import re

from browser_core.agent.lines import describe
from browser_core.agent.refs import element_for
from browser_core.agent.wording import quote
from browser_core.css.selectors.queries import select
from browser_core.css.styles import is_visible
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Element
from browser_core.errors import BrowserError
from browser_core.page.page import Page

_REF = re.compile(r"\s*\[?(?:@|@?ref=@?)?e([0-9]{1,12})\]?\s*")
_LISTED_MATCHES = 5


def ref_number(selector: str) -> int | None:
    """Agents also leave out the `@`, or copy the snapshot's `[ref=e12]`."""
    match = _REF.fullmatch(selector)
    return int(match[1]) if match else None


def resolve_all(page: Page, selector: str) -> list[Element]:
    """The matches, of which there may be none. A ref that is stale is an error."""
    if (number := ref_number(selector)) is not None:
        if (element := element_for(page, number)) is None:
            raise BrowserError(
                f"The ref @e{number} is stale or unknown: no element in this tab's page has it. "
                "Take a new snapshot and use a ref from that."
            )
        return [element]
    try:
        return select(page.document, selector)
    except DOMException:
        raise BrowserError(
            f"{quote(selector, 100)} is an invalid selector. Use a ref such as @e12, or standard "
            "CSS; to reach an element by its text, use browser_find."
        ) from None


def resolve(page: Page, selector: str) -> Element:
    matches = resolve_all(page, selector)
    if len(matches) == 1:
        return matches[0]
    if not matches:
        raise BrowserError(
            f"No element matches {quote(selector, 100)}: the target is missing. Take a snapshot "
            "to see what is there, or wait for it with browser_wait_for_selector."
        )
    listed = [
        f"- {describe(page, match)}{'' if is_visible(match) else ' [hidden]'}"
        for match in matches[:_LISTED_MATCHES]
    ]
    raise BrowserError(
        f"{quote(selector, 100)} is ambiguous: it matches {len(matches)} elements. "
        "Use one of these refs, or a narrower selector.\n" + "\n".join(listed)
    )
