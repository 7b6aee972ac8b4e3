"""The two ways in which a client becomes known: it registers, or its id is a document's URL."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace

from oauth import clients, discovery, limits, redirects
from oauth.clients import Client, InvalidMetadata
from oauth.credentials import digest, new_secret
from oauth.http import HttpRequest, Reply, json_reply, refusal
from oauth.settings import WorkerSettings
from oauth.store import Store

DOCUMENT_FRESH_SECONDS = 60 * 60
_TOO_MANY = "Too many new clients have come from this address. Try again in a minute."


class DocumentUnavailable(Exception):
    """The message is a clause that says why."""


class UnknownClient(Exception):
    """The message is written for the owner."""


FetchDocument = Callable[[str], Awaitable[str]]


def not_allowed(uri: str) -> str:
    """Why a redirect URI is refused."""
    if redirects.is_well_formed(uri):
        return (
            f"The redirect URI {uri} is not allowed. The owner can add it to ALLOWED_REDIRECT_URIS."
        )
    return "A redirect URI must be HTTPS, loopback or an application's own, with no fragment."


def register(request: HttpRequest, store: Store, settings: WorkerSettings) -> Reply:
    """https://www.rfc-editor.org/rfc/rfc7591#section-3"""
    sender = limits.sender_of(request)
    if limits.NEW_CLIENTS.is_reached(store, sender):
        raise refusal(429, "temporarily_unavailable", _TOO_MANY, limits.RETRY_AFTER)
    try:
        metadata = clients.parse_metadata(request.body)
        client = clients.client_from_metadata(secrets.token_hex(16), metadata)
    except InvalidMetadata as error:
        raise refusal(400, "invalid_client_metadata", f"The metadata is bad: {error}.") from None
    for uri in client.redirect_uris:
        if not redirects.is_allowed(uri, settings.allowed_redirect_uris):
            raise refusal(400, "invalid_redirect_uri", not_allowed(uri))

    method = metadata.get("token_endpoint_auth_method")
    registered = {
        "client_id": client.id,
        "client_id_issued_at": store.now,
        "client_name": client.name,
        "redirect_uris": client.redirect_uris,
        "token_endpoint_auth_method": "none",
        "grant_types": discovery.GRANT_TYPES,
        "response_types": ["code"],
        "scope": discovery.SCOPE,
    }
    if method != "none" and method in discovery.CLIENT_AUTH_METHODS:
        secret = new_secret()
        client = replace(client, secret_hash=digest(secret))
        registered.update(
            token_endpoint_auth_method=method, client_secret=secret, client_secret_expires_at=0
        )
    limits.NEW_CLIENTS.count(store, sender)
    store.save_client(client, sender)
    return json_reply(201, registered)


async def find_client(client_id: str, sender: str, store: Store, fetch: FetchDocument) -> Client:
    """A metadata document is fetched again when stale; if that fails, the last good copy serves."""
    known = store.client(client_id)
    if not clients.is_document_url(client_id):
        if known is None:
            raise UnknownClient("This client is not registered. Remove it and connect it again.")
        return known
    if known and (store.client_age(client_id) or 0) < DOCUMENT_FRESH_SECONDS:
        return known
    if limits.NEW_CLIENTS.is_reached(store, sender):
        problem = _TOO_MANY
    else:
        limits.NEW_CLIENTS.count(store, sender)
        try:
            client = clients.client_from_document(client_id, await fetch(client_id))
        except (DocumentUnavailable, InvalidMetadata) as error:
            problem = f"The client's metadata document, {client_id}, cannot be used: {error}."
        else:
            store.save_client(client, sender)
            return client
    if known is None:
        raise UnknownClient(problem)
    return known
