"""How a document, or a worker, asks its Content Security Policy. Asking reports what is violated.

Whatever goes through the fetcher is checked there, at every hop, and need not ask.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from browser_core.dom.nodes import DocumentHost, Element
from browser_core.net.security import csp
from browser_core.net.url import parse_url


def allows(host: DocumentHost, directive: str, resource: str, source: str = "") -> bool:
    """`allows(host, "img-src", url)`, or `allows(host, "script-src", "wasm-eval")`.

    `resource` is a URL, `eval` or `wasm-eval`; or `inline`, for the `source` of an attribute or of
    a `javascript:` URL.
    """
    if not (policies := host.policies.csp):
        return True
    if resource == "inline":
        return _passes(host, csp.check_inline(policies, directive, source, None))
    if resource in ("eval", "wasm-eval"):
        return _passes(host, csp.check_compilation(policies, resource, source))
    url = parse_url(resource)
    return url is not None and _passes(host, csp.check_url(policies, directive, url))


def allows_text(
    element: Element, directive: str, source: str, *, is_parser_inserted: bool = True
) -> bool:
    """Whether the text of a `script` or `style`, or of an element's attribute, may take effect."""
    host = element.document.host
    if not (policies := host.policies.csp):
        return True
    is_attribute = directive.endswith("-attr")
    requester = None if is_attribute else requester_for(element, is_parser_inserted)
    return _passes(host, csp.check_inline(policies, directive, source, requester), element)


def _passes(
    host: DocumentHost, violations: Sequence[csp.Violation], element: Element | None = None
) -> bool:
    for violation in violations:
        host.report_violation(violation, element)
    return not csp.blocks(violations)


@dataclass(slots=True)
class Nonce:
    """An element's nonce, where its attribute does not show it."""

    value: str = ""
    attribute: str | None = None
    """It holds until the attribute is set to something else than this."""


def nonce_of(element: Element) -> str:
    """https://html.spec.whatwg.org/multipage/urls-and-fetching.html#cryptographicnonce"""
    attribute, nonce = element.attributes.get("nonce"), element.find_extra(Nonce)
    return nonce.value if nonce and nonce.attribute == attribute else attribute or ""


def set_nonce(element: Element, value: str) -> None:
    nonce = element.extra(Nonce)
    nonce.value, nonce.attribute = value, element.attributes.get("nonce")


def requester_for(element: Element, is_parser_inserted: bool = True) -> csp.Requester:
    """An injected tag that was left open must not take the nonce of the tag that it swallowed.

    https://w3c.github.io/webappsec-csp/#is-element-nonceable
    """
    nonce = nonce_of(element)
    if nonce and element.local_name == "script":
        markup = " ".join(f"{key} {value}" for key, value in element.attributes.items()).lower()
        if "<script" in markup or "<style" in markup:
            nonce = ""
    return csp.Requester(nonce, is_parser_inserted)
