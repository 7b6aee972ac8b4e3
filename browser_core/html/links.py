"""https://html.spec.whatwg.org/multipage/links.html#following-hyperlinks"""

from browser_core.dom.attributes import svg_href
from browser_core.dom.host import Navigation
from browser_core.dom.namespaces import SVG
from browser_core.dom.nodes import Element
from browser_core.dom.strings import ascii_lower, split_tokens
from browser_core.events import InvalidUrl
from browser_core.html.urls import element_target, resolve_url


def link_href(element: Element) -> str | None:
    """The unresolved address of an HTML or SVG link, and None for any other element."""
    if element.tag in ("a", "area"):
        return element.attributes.get("href")
    if element.local_name == "a" and element.namespace == SVG:
        return svg_href(element)
    return None


def follow_link(link: Element, *, in_new_tab: bool) -> None:
    document, href = link.document, link_href(link)
    if href is None or not document.host.shows(document) or not (link.connected or link.tag == "a"):
        return
    if (url := resolve_url(document, href)) is None:
        document.host.emit(InvalidUrl("link"))
        return
    navigation = navigation_from(
        link, url, "_blank" if in_new_tab else link.attributes.get("target") or None
    )
    navigation.download = link.attributes.get("download")
    document.host.navigate(navigation)


def navigation_from(element: Element, url: str, target: str | None) -> Navigation:
    """A navigation with the target, opener and referrer that a link or a form asks for."""
    target = element_target(element, target)
    types = split_tokens(ascii_lower(element.attributes.get("rel", "")))
    hides_opener = ascii_lower(target) == "_blank" and "opener" not in types
    policy = ascii_lower(element.attributes.get("referrerpolicy", ""))
    return Navigation(
        url,
        target,
        noopener=hides_opener or "noopener" in types or "noreferrer" in types,
        referrer_policy="no-referrer" if "noreferrer" in types else policy,
        element=element,
    )
