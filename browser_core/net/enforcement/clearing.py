"""https://w3c.github.io/webappsec-clear-site-data/"""

from browser_core.net.addresses import is_trustworthy
from browser_core.net.headers import header_values
from browser_core.net.hops import Hop
from browser_core.net.messages import Response
from browser_core.net.storage import StorageKey

_TYPES = ("cache", "cookies", "storage")


def types_to_clear(hop: Hop, response: Response) -> list[str]:
    values = header_values(response.headers, "clear-site-data")
    if not values or not hop.sends_credentials or not is_trustworthy(hop.url):
        return []
    return [each for each in _TYPES if f'"{each}"' in values or '"*"' in values]


def storage_to_clear(hop: Hop) -> StorageKey:
    """That which the response's origin would have, in the place where it was asked for."""
    client = hop.request.client
    if client is None or hop.request.destination == "document":
        return StorageKey(hop.url.origin)
    return StorageKey(client.top_origin, client.partition).for_frame(hop.url.origin)
