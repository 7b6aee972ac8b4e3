"""Finding one of the owner's secrets, or refusing with the reason."""

from browser_core.agent.wording import quote
from browser_core.errors import BrowserError
from browser_core.net.origins import origins_of
from browser_core.settings import Secret
from browser_core.tools.call import Call


def require_secret(call: Call, name: str) -> Secret:
    secrets = call.conversation.settings.browser_secrets
    if (secret := secrets.get(name)) is None:
        known = f"Use one of: {', '.join(secrets)}." if secrets else "Ask the owner to add it."
        raise BrowserError(f"BROWSER_SECRETS has no secret {quote(name, 60)}. {known}")
    return secret


def require_origin(name: str, secret: Secret, origin: str) -> None:
    if origin not in origins_of(secret):
        raise BrowserError(
            f"The secret {quote(name, 60)} is not allowed on the origin {origin}. "
            f"Use it only on: {', '.join(secret.origins) or 'no origin is listed'}."
        )
