"""Keys, codes and tokens. All are random, so a plain SHA-256 is enough to store them by."""

import hashlib
import hmac
import secrets

from oauth.http import HttpRequest


def new_secret() -> str:
    # Hexadecimal, so that none starts with a dash and is taken for a command-line option.
    return secrets.token_hex(32)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


def matches(secret: str, stored_digest: str) -> bool:
    return hmac.compare_digest(digest(secret), stored_digest)


def bearer_token(request: HttpRequest) -> str:
    """https://www.rfc-editor.org/rfc/rfc6750#section-2.1; empty if there is none."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
