"""The way in for DevTools clients. Their messages go straight to a browser object."""

from typing import Any

from browser_core.net.profile import CHROME_VERSION, USER_AGENT
from oauth import paths
from oauth.http import HttpRequest, Reply, json_reply, refusal


def version(request: HttpRequest) -> Reply:
    about = {
        "Browser": f"Chrome/{CHROME_VERSION}.0.0.0",
        "Protocol-Version": "1.3",
        "User-Agent": USER_AGENT,
        "webSocketDebuggerUrl": f"ws{request.origin.removeprefix('http')}{paths.CDP}",
    }
    return json_reply(200, about)


async def connect(request: HttpRequest, incoming: Any, browsers: Any) -> Any:
    """Each connection has an object of its own, which no other can name."""
    if request.method != "GET" or request.headers.get("upgrade", "").lower() != "websocket":
        raise refusal(426, "invalid_request", "This is a WebSocket.", {"upgrade": "websocket"})
    return await browsers.get(browsers.newUniqueId()).fetch(incoming)
