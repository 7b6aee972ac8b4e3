"""https://chromedevtools.github.io/devtools-protocol/tot/Network/"""

from base64 import b64encode

from browser_core.cdp.attachments import Json
from browser_core.cdp.errors import ProtocolError, unsupported
from browser_core.cdp.methods import Command, Parameters, method, switchable
from browser_core.cdp.traffic import checked_headers

switchable("Network")


@method("Network.getResponseBody", access="urgent")
def get_response_body(command: Command, request_id: str) -> Json:
    if (body := command.target.traffic.bodies.get(request_id)) is None:
        raise ProtocolError("No resource with given identifier found")
    return {"body": b64encode(bytes(body)).decode(), "base64Encoded": True}


@method("Network.setExtraHTTPHeaders")
def set_extra_http_headers(command: Command, headers: dict[str, str]) -> None:
    command.target.traffic.extra_headers = checked_headers(list(headers.items()))


@method("Network.setCacheDisabled")
def set_cache_disabled(command: Command, cache_disabled: bool) -> None:
    command.target.traffic.bypasses_cache = cache_disabled


@method("Network.clearBrowserCache")
def clear_browser_cache(command: Command) -> None:
    command.target.context.session.cache.clear()


@method("Network.setBlockedURLs")
def set_blocked_urls(command: Command, urls: list[str]) -> None:
    command.target.traffic.blocked = [f"*{each}*" for each in urls]


class Conditions(Parameters):
    offline: bool = False
    latency: float = 0
    download_throughput: float = -1
    upload_throughput: float = -1


@method("Network.emulateNetworkConditions", "Network.overrideNetworkState")
def emulate_network_conditions(command: Command, conditions: Conditions) -> None:
    if max(conditions.latency, conditions.download_throughput, conditions.upload_throughput) > 0:
        raise unsupported("throttling")
    command.target.traffic.is_offline = conditions.offline
    command.target.emulate(is_online=not conditions.offline)


@method("Network.setBypassServiceWorker")
def set_bypass_service_worker(command: Command) -> None:
    """There are none."""
