"""OAuth clients, and the metadata by which they describe themselves."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from oauth import credentials, redirects
from oauth.discovery import GRANT_TYPES, SCOPE
from oauth.untrusted_json import parse_json

MAX_REDIRECT_URIS = 10
MAX_NAME_LENGTH = 80
UNNAMED = "Unnamed client"
CLIPPED = "…"


class InvalidMetadata(Exception):
    """The message is a clause that says what is wrong."""


@dataclass(frozen=True, slots=True)
class Client:
    """The methods are those that Authlib asks of a client."""

    id: str
    name: str
    redirect_uris: tuple[str, ...]
    secret_hash: str | None = None

    @property
    def publisher(self) -> str | None:
        """The host that vouches for the name, if the client has a metadata document."""
        return urlsplit(self.id).netloc if is_document_url(self.id) else None

    def get_client_id(self) -> str:
        return self.id

    def get_default_redirect_uri(self) -> str | None:
        return self.redirect_uris[0] if len(self.redirect_uris) == 1 else None

    def get_allowed_scope(self, scope: str | None) -> str:
        return SCOPE

    def check_redirect_uri(self, uri: str) -> bool:
        return any(redirects.is_same(uri, registered) for registered in self.redirect_uris)

    def check_client_secret(self, secret: str) -> bool:
        return self.secret_hash is not None and credentials.matches(secret, self.secret_hash)

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return (method == "none") == (self.secret_hash is None)

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type in GRANT_TYPES


def is_document_url(client_id: str) -> bool:
    if not (client_id.startswith("https://") and redirects.is_well_formed(client_id)):
        return False
    path = urlsplit(client_id).path
    return len(path) > 1 and not {".", ".."} & set(path.split("/"))


def parse_metadata(text: str) -> dict[str, Any]:
    try:
        metadata = parse_json(text)
    except ValueError as error:
        raise InvalidMetadata(f"it cannot be read as JSON: {error}") from None
    if not isinstance(metadata, dict):
        raise InvalidMetadata("it is not a JSON object")
    return metadata


def client_from_metadata(client_id: str, metadata: dict[str, Any]) -> Client:
    """https://www.rfc-editor.org/rfc/rfc7591#section-2. Grant types that we lack are ignored."""
    uris = _strings(metadata, "redirect_uris", [])
    if not 1 <= len(uris) <= MAX_REDIRECT_URIS:
        raise InvalidMetadata(f"redirect_uris must list 1 to {MAX_REDIRECT_URIS} URIs")
    for member, needed in (("grant_types", "authorization_code"), ("response_types", "code")):
        if needed not in _strings(metadata, member, [needed]):
            raise InvalidMetadata(f"{member} must include {needed}")
    name = metadata.get("client_name") or ""
    if not isinstance(name, str):
        raise InvalidMetadata("client_name must be a string")
    # Control and direction characters could disguise what the consent page says.
    shown = "".join(filter(str.isprintable, " ".join(name.split())))
    if len(shown) > MAX_NAME_LENGTH:
        shown = shown[: MAX_NAME_LENGTH - 1] + CLIPPED
    return Client(client_id, shown or UNNAMED, tuple(uris))


def client_from_document(url: str, text: str) -> Client:
    """https://datatracker.ietf.org/doc/draft-ietf-oauth-client-id-metadata-document/"""
    metadata = parse_metadata(text)
    if metadata.get("client_id") != url:
        raise InvalidMetadata("its client_id is not its own URL")
    # ChatGPT prefers private_key_jwt in the first member, and offers `none` in the second.
    methods = [
        metadata.get("token_endpoint_auth_method", "none"),
        *_strings(metadata, "token_endpoint_auth_methods_supported", []),
    ]
    if "none" not in methods:
        raise InvalidMetadata("it does not offer the token endpoint authentication method none")
    return client_from_metadata(url, metadata)


def _strings(metadata: dict[str, Any], member: str, default: list[str]) -> list[str]:
    values = metadata.get(member)
    if values is None:
        return default
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise InvalidMetadata(f"{member} must be a list of strings")
    return values
