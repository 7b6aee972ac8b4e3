"""https://w3c.github.io/webappsec-csp/#report-violation

The page and the console hear of a violation. No report is sent to the site, as requests are scarce.
"""

from browser_core.dom.host import Event
from browser_core.dom.nodes import Document
from browser_core.html.urls import DocumentInfo
from browser_core.net.policy import quote_url
from browser_core.net.security.csp import Violation, url_for_reports
from browser_core.net.url import parse_url

_SUBJECTS = {
    "eval": "Evaluating a string as JavaScript",
    "wasm-eval": "Compiling WebAssembly",
    "script-src-attr": "An inline event handler",
    "script-src-elem": "An inline script",
    "style-src-attr": "A style attribute",
    "style-src-elem": "An inline style sheet",
}


def console_message(violation: Violation) -> str:
    resource = violation.resource
    subject = _SUBJECTS.get(violation.directive if resource == "inline" else resource)
    directive = violation.policy.governing(violation.directive)
    assert directive is not None
    outcome = "was refused" if violation.policy.is_enforced else "would be refused (report-only)"
    rule = quote_url(f"{directive.name} {directive.value}".strip())
    return f'{subject or quote_url(resource)} {outcome} by the Content Security Policy "{rule}".'


def violation_event(violation: Violation, document: Document) -> Event:
    url = parse_url(document.url)
    init = {
        "bubbles": True,
        "composed": True,
        "blockedURI": violation.resource,
        "disposition": "enforce" if violation.policy.is_enforced else "report",
        "documentURI": url_for_reports(url) if url else "",
        "effectiveDirective": violation.directive,
        "originalPolicy": violation.policy.text,
        "referrer": document.extra(DocumentInfo).referrer,
        "sample": violation.sample,
        "violatedDirective": violation.directive,
    }
    return Event("securitypolicyviolation", "SecurityPolicyViolationEvent", init)
