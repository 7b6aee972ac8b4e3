"""The checks on a request that claims to be the owner's."""

from oauth import credentials, limits
from oauth.http import HttpRequest, Refusal
from oauth.pages import views
from oauth.pages.views import Problem
from oauth.settings import WorkerSettings
from oauth.store import Store

_WRONG_KEY = Problem(401, "That is not the owner key.")
_TOO_MANY_KEYS = Problem(429, "Too many wrong keys. Try again in a minute.", limits.RETRY_AFTER)
_FOREIGN = Problem(403, "This form was sent from another site, so it was ignored.")


def check_key(
    request: HttpRequest, key: str, store: Store, settings: WorkerSettings
) -> Problem | None:
    sender = limits.sender_of(request)
    is_right = credentials.matches(key.strip(), settings.owner_key_hash)
    if limits.WRONG_KEYS.is_reached(store, sender):
        # Without an address the owner shares the stranger's count, and must still get in.
        return None if is_right and sender == limits.UNKNOWN_SENDER else _TOO_MANY_KEYS
    if is_right:
        return None
    limits.WRONG_KEYS.count(store, sender)
    return _WRONG_KEY


def require_own_page(request: HttpRequest) -> None:
    """Browsers say where a post comes from. Programs do not, and the key is their proof."""
    if request.method == "POST" and (
        request.headers.get("origin", request.origin) != request.origin
        or request.headers.get("sec-fetch-site", "same-origin") != "same-origin"
    ):
        raise Refusal(views.failure(_FOREIGN))
