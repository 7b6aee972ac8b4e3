"""What the guest asks of the Content Security Policy before it compiles a page's strings."""

from typing import Literal

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.nodes import Element
from browser_core.html import content_policy
from browser_core.net.security import csp


@op
def eval_policy(window: PageHost) -> Literal["allow", "report", "refuse"]:
    violations = csp.check_compilation(window.policies.csp, "eval")
    return "refuse" if csp.blocks(violations) else "report" if violations else "allow"


@op
def allows_eval(window: PageHost, source: str) -> bool:
    return content_policy.allows(window, "script-src", "eval", source)


@op
def allows_wasm(window: PageHost) -> bool:
    return content_policy.allows(window, "script-src", "wasm-eval")


@op
def allows_handler(window: PageHost, element: Element | None, source: str) -> bool:
    """`element` is None for a handler that `body` hands on to its window."""
    if not window.policies.allows("scripts"):
        return False
    if element is None:
        return content_policy.allows(window, "script-src-attr", "inline", source)
    return content_policy.allows_text(element, "script-src-attr", source)


@op
def element_nonce(window: PageHost, element: Element) -> str:
    return content_policy.nonce_of(element)


@op
def set_element_nonce(window: PageHost, element: Element, value: str) -> None:
    content_policy.set_nonce(element, value)
