"""The requests of elements that name a resource."""

from browser_core.dom.nodes import Element
from browser_core.html.content_policy import requester_for
from browser_core.net.messages import Destination, Request
from browser_core.net.security.integrity import parse_metadata


def subresource_request(
    element: Element,
    url: str,
    destination: Destination,
    *,
    is_module: bool = False,
    is_parser_inserted: bool = True,
) -> Request:
    """https://html.spec.whatwg.org/multipage/urls-and-fetching.html#create-a-potential-cors-request"""
    attributes = element.attributes
    request = Request(
        url,
        destination=destination,
        referrer_policy=attributes.get("referrerpolicy", "").lower(),
        is_module=is_module,
        integrity=parse_metadata(attributes.get("integrity", "")),
        requester=requester_for(element, is_parser_inserted),
    )
    if is_module or "crossorigin" in attributes:
        request.mode = "cors"
        if attributes.get("crossorigin", "").lower() != "use-credentials":
            request.credentials = "same-origin"
    return request
