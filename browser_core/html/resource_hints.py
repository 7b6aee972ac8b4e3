"""Links that ask for a resource ahead of its use. https://html.spec.whatwg.org/multipage/links.html#link-type-preload

Requests are scarce, so nothing is fetched until it is used. A hint still reports as loaded, because
pages wait for that to turn it into a style sheet or a script.
"""

from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Element
from browser_core.dom.strings import ascii_lower, split_tokens

_HINTS = frozenset(("modulepreload", "prefetch", "preload"))


def _is_hint(relations: str | None) -> bool:
    tokens = split_tokens(ascii_lower(relations or ""))
    return "stylesheet" not in tokens and not _HINTS.isdisjoint(tokens)


def link_connected(link: Element) -> None:
    document, attributes = link.document, link.attributes
    wanted = link.connected and attributes.get("href") and _is_hint(attributes.get("rel"))
    if wanted and document.host.shows(document):
        document.host.queue_task(_report, link)


def link_attribute_changed(link: Element, key: str, old: str | None, new: str | None) -> None:
    if (key == "href" and old != new) or (key == "rel" and not _is_hint(old)):
        link_connected(link)


def _report(link: Element) -> None:
    if _is_hint(link.attributes.get("rel")):
        fire_event(link, "load")
