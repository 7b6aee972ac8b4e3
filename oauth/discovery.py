"""How a client finds its way from a 401 to the consent page."""

from urllib.parse import urlsplit

from oauth import paths
from oauth.http import Refusal, refusal

SCOPE = "browser:use"
GRANT_TYPES = ("authorization_code", "refresh_token")
CLIENT_AUTH_METHODS = ("none", "client_secret_post", "client_secret_basic")


def resource(origin: str) -> str:
    return origin + paths.MCP


def names_resource(indicator: str, origin: str) -> bool:
    """Whether a `resource` parameter means this server: https://www.rfc-editor.org/rfc/rfc8707"""
    url = urlsplit(indicator)
    return (
        f"{url.scheme}://{url.netloc.lower()}" == origin
        and url.path.removesuffix("/") in ("", paths.MCP)
        and not (url.query or url.fragment)
    )


def challenge(origin: str, *, token_was_sent: bool) -> Refusal:
    """https://www.rfc-editor.org/rfc/rfc9728#section-5.1"""
    metadata = origin + paths.RESOURCE_METADATA + paths.MCP
    header = f'Bearer resource_metadata="{metadata}", scope="{SCOPE}"'
    problem = "Sign in through OAuth, and send the access token as a bearer token."
    if token_was_sent:
        header += ', error="invalid_token"'
        problem = "The access token is unknown, expired, revoked or meant for another server."
    return refusal(401, "invalid_token", problem, {"www-authenticate": header})


def _resource_metadata(origin: str) -> dict[str, object]:
    """https://www.rfc-editor.org/rfc/rfc9728#section-2"""
    return {
        "resource": resource(origin),
        "resource_name": "Kitesurf",
        "authorization_servers": [origin],
        "scopes_supported": [SCOPE],
        "bearer_methods_supported": ["header"],
    }


def _server_metadata(origin: str) -> dict[str, object]:
    """https://www.rfc-editor.org/rfc/rfc8414#section-2"""
    return {
        "issuer": origin,
        "authorization_endpoint": origin + paths.AUTHORIZE,
        "token_endpoint": origin + paths.TOKEN,
        "registration_endpoint": origin + paths.REGISTER,
        "revocation_endpoint": origin + paths.REVOKE,
        "scopes_supported": [SCOPE],
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": GRANT_TYPES,
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": CLIENT_AUTH_METHODS,
        "revocation_endpoint_auth_methods_supported": CLIENT_AUTH_METHODS,
        "authorization_response_iss_parameter_supported": True,
        "client_id_metadata_document_supported": True,
    }


DOCUMENTS = {
    paths.SERVER_METADATA: _server_metadata,
    paths.RESOURCE_METADATA: _resource_metadata,
    paths.RESOURCE_METADATA + paths.MCP: _resource_metadata,
}
