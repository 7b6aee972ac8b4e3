"""https://html.spec.whatwg.org/multipage/browsers.html#sandboxing"""

from typing import Literal, get_args

Permission = Literal[
    "downloads",
    "forms",
    "modals",
    "navigation",
    "popups",
    "popups-to-escape-sandbox",
    "same-origin",
    "scripts",
    "top-navigation",
    "top-navigation-by-user-activation",
    "top-navigation-to-custom-protocols",
]
"""Each is given back by its `allow-` keyword, but for navigating other frames, which has none."""

Sandbox = frozenset[Permission]
"""What is withheld. Sandboxes add up by union."""

NO_SANDBOX: Sandbox = frozenset()


def parse_sandbox(directive: str | None) -> Sandbox:
    """https://html.spec.whatwg.org/multipage/browsers.html#parse-a-sandboxing-directive"""
    if directive is None:
        return NO_SANDBOX
    keywords = set(directive.lower().split()) - {"allow-navigation"}
    if "allow-top-navigation" in keywords:
        keywords.add("allow-top-navigation-by-user-activation")
    if keywords & {"allow-popups", "allow-top-navigation-by-user-activation"}:
        keywords.add("allow-top-navigation-to-custom-protocols")
    return frozenset(each for each in get_args(Permission) if f"allow-{each}" not in keywords)
