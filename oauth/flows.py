"""Authlib's code, refresh and revocation flows, bound to our store and narrowed to OAuth 2.1."""

# Authlib has no type annotations.
# mypy: allow-subclassing-any

from typing import Any
from urllib.parse import parse_qs

from authlib.common.urls import add_params_to_uri
from authlib.oauth2 import rfc6749, rfc7009, rfc7636
from authlib.oauth2.rfc6749.requests import BasicOAuth2Payload

from oauth import discovery
from oauth.clients import Client
from oauth.credentials import new_secret
from oauth.http import HttpRequest, Reply, json_reply
from oauth.store import ACCESS_TOKEN_SECONDS, Code, Grant, Store

OWNER = "owner"


class InvalidTargetError(rfc6749.OAuth2Error):
    """https://www.rfc-editor.org/rfc/rfc8707#section-2"""

    error = "invalid_target"
    description = "The resource must be this server's /mcp endpoint."


def parse_parameters(text: str) -> dict[str, str]:
    """A query or form, in which an empty parameter is absent and none may repeat."""
    parameters = parse_qs(text)
    if any(len(values) > 1 for values in parameters.values()):
        raise ValueError("a parameter is repeated")
    return {name: values[0] for name, values in parameters.items()}


class FlowRequest(rfc6749.OAuth2Request):
    def __init__(self, request: HttpRequest, parameters: dict[str, str]) -> None:
        headers = {"Authorization": request.headers.get("authorization")}
        super().__init__(request.method, request.origin + request.path, headers=headers)
        # Some clients ask for this out of habit; every grant has a refresh token anyway.
        scopes = [name for name in parameters.get("scope", "").split() if name != "offline_access"]
        self.payload = BasicOAuth2Payload(parameters | {"scope": " ".join(scopes)})
        self.origin = request.origin
        self.resource = discovery.resource(request.origin)

    @property
    def form(self) -> Any:
        return self.payload.data

    args = form

    def check_resource(self) -> None:
        if not discovery.names_resource(self.form.get("resource", self.resource), self.origin):
            raise InvalidTargetError


class _RequiredS256(rfc7636.CodeChallenge):
    """Even with `required`, Authlib issues codes for a plain challenge, or for none."""

    def validate_code_challenge(self, grant: Any, redirect_uri: str) -> None:
        if grant.request.form.get("code_challenge_method") != "S256":
            raise rfc6749.InvalidRequestError("PKCE with code_challenge_method=S256 is required.")
        super().validate_code_challenge(grant, redirect_uri)


class _CodeFlow(rfc6749.AuthorizationCodeGrant):
    TOKEN_ENDPOINT_AUTH_METHODS = discovery.CLIENT_AUTH_METHODS
    server: "Flows"

    def validate_requested_scope(self) -> None:
        super().validate_requested_scope()
        self.request.check_resource()

    def generate_authorization_code(self) -> str:
        return new_secret()

    def save_authorization_code(self, code: str, request: FlowRequest) -> None:
        sent_uri, challenge = request.payload.redirect_uri, request.form["code_challenge"]
        self.server.store.save_code(code, request.client, sent_uri, challenge, request.resource)

    def query_authorization_code(self, code: str, client: Client) -> Code | None:
        self.request.check_resource()
        found = self.server.store.code(code, client)
        return found if found and found.resource == self.request.resource else None

    def authenticate_user(self, code: Code) -> str:
        if code.grant_id:  # Two parties hold the code and its verifier, and either may be a thief.
            self.server.store.revoke(code.grant_id)
            raise rfc6749.InvalidGrantError("The code was used before; its tokens are revoked.")
        return OWNER

    def save_token(self, token: dict[str, Any]) -> None:
        store = self.server.store
        grant_id = store.redeem(self.request.authorization_code, self.client)
        store.save_tokens(grant_id, token["access_token"], token["refresh_token"], None)

    def delete_authorization_code(self, code: Code) -> None:
        """A redeemed code stays until it expires, so that a second use is recognised."""


class _RefreshFlow(rfc6749.RefreshTokenGrant):
    TOKEN_ENDPOINT_AUTH_METHODS = discovery.CLIENT_AUTH_METHODS
    server: "Flows"

    def authenticate_refresh_token(self, token: str) -> Grant:
        self.request.check_resource()
        grant = self.server.store.grant_by_refresh_token(token)
        if grant is None or grant.resource != self.request.resource:
            raise rfc6749.InvalidGrantError("The refresh token is unknown, replaced or expired.")
        return grant

    def authenticate_user(self, grant: Grant) -> str:
        return OWNER

    def save_token(self, token: dict[str, Any]) -> None:
        grant, traded = self.request.refresh_token, self.request.form["refresh_token"]
        self.server.store.save_tokens(
            grant.id, token["access_token"], token["refresh_token"], traded
        )

    def revoke_old_credential(self, grant: Grant) -> None:
        """`save_token` has retired the token before the traded one."""


class _Revocation(rfc7009.RevocationEndpoint):
    """Either kind of token ends its whole grant."""

    CLIENT_AUTH_METHODS = discovery.CLIENT_AUTH_METHODS
    server: "Flows"

    def query_token(self, token: str, hint: str | None) -> Grant | None:
        store = self.server.store
        return store.grant_by_refresh_token(token) or store.grant_by_access_token(token)

    def revoke_token(self, grant: Grant, request: FlowRequest) -> None:
        self.server.store.revoke(grant.id)


class Flows(rfc6749.AuthorizationServer):
    """Serves one request. Its `create_*_response` methods return a `Reply`."""

    def __init__(self, store: Store, issuer: str) -> None:
        super().__init__(scopes_supported=[discovery.SCOPE])
        self.store = store
        self._issuer = issuer
        self.register_grant(_CodeFlow, [_RequiredS256()])
        self.register_grant(_RefreshFlow)
        self.register_endpoint(_Revocation)

    def query_client(self, client_id: str) -> Client | None:
        return self.store.client(client_id)

    def generate_token(self, **_: object) -> dict[str, object]:
        return {
            "token_type": "Bearer",
            "access_token": new_secret(),
            "refresh_token": new_secret(),
            "expires_in": ACCESS_TOKEN_SECONDS,
            "scope": discovery.SCOPE,
        }

    def create_oauth2_request(self, request: FlowRequest) -> FlowRequest:
        return request

    def send_signal(self, name: str, *args: object, **kwargs: object) -> None:
        """Nothing listens."""

    def handle_response(self, status: int, body: object, headers: list[tuple[str, str]]) -> Reply:
        named = {name.lower(): value for name, value in headers}
        if "location" not in named:
            return json_reply(status, body, named)
        # On errors too: https://www.rfc-editor.org/rfc/rfc9207#section-2
        location = add_params_to_uri(named["location"], [("iss", self._issuer)])
        return Reply(status, headers={"location": location})
