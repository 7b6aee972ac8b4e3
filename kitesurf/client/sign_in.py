"""Signs in as any MCP client does, answering the consent form with the owner key."""

import base64
import hashlib
import json
import secrets
from html.parser import HTMLParser
from typing import Any
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from kitesurf.client.http import Reply, origin_of, request
from kitesurf.errors import CommandError

# Nothing listens there: the code is read from the redirect itself.
_REDIRECT_URI = "http://127.0.0.1/callback"
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def access_token(url: str, owner_key: str, client_name: str = "kitesurf command line") -> str:
    origin = origin_of(url)
    metadata = _json(request(f"{origin}/.well-known/oauth-authorization-server"))
    if metadata.get("issuer") != origin:
        raise CommandError(f"The server calls itself {metadata.get('issuer')}. Use that URL.")
    grant = {
        "client_id": _register(metadata["registration_endpoint"], client_name),
        "redirect_uri": _REDIRECT_URI,
        "resource": f"{origin}/mcp",
    }
    verifier = secrets.token_urlsafe(48)
    challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
    query = {
        **grant,
        "response_type": "code",
        "scope": "browser:use",
        "state": secrets.token_urlsafe(16),
        "code_challenge": challenge.decode().rstrip("="),
        "code_challenge_method": "S256",
    }
    page = request(f"{metadata['authorization_endpoint']}?{urlencode(query)}")
    code = _approve(page, origin, owner_key)
    form = {**grant, "grant_type": "authorization_code", "code": code, "code_verifier": verifier}
    tokens = _json(request(metadata["token_endpoint"], urlencode(form).encode(), _FORM))
    return str(tokens["access_token"])


def _json(reply: Reply) -> dict[str, Any]:
    if reply.status not in (200, 201) or not isinstance(document := reply.json(), dict):
        raise reply.unexpected()
    return document


def _register(endpoint: str, client_name: str) -> str:
    client = {
        "client_name": client_name,
        "redirect_uris": [_REDIRECT_URI],
        "token_endpoint_auth_method": "none",
        "grant_types": ["authorization_code", "refresh_token"],
        "response_types": ["code"],
    }
    reply = request(endpoint, json.dumps(client).encode(), {"Content-Type": "application/json"})
    return str(_json(reply)["client_id"])


def _approve(page: Reply, origin: str, owner_key: str) -> str:
    """Submits the consent form, and returns the authorization code."""
    if page.status != 200:
        raise page.unexpected()
    form = _ConsentForm(owner_key)
    form.feed(page.text)
    action = urljoin(page.url, form.action)
    if origin_of(action) != origin:
        raise CommandError(f"The consent form would send the owner key to {origin_of(action)}.")
    reply = request(action, urlencode(form.fields).encode(), {**_FORM, "Origin": origin})
    answer = dict(parse_qsl(urlsplit(reply.headers.get("Location", "")).query))
    if "code" in answer:
        return answer["code"]
    if reply.status in (401, 403):
        raise CommandError("The server refused the owner key. Check --owner-key-file.")
    if reply.status == 429:
        raise CommandError("The server has seen too many wrong keys. Wait, then try again.")
    if "error" in answer:
        raise CommandError(f"Sign-in failed: {answer.get('error_description', answer['error'])}")
    raise reply.unexpected()


class _ConsentForm(HTMLParser):
    """What a person would submit by typing the key and pressing the first button."""

    def __init__(self, owner_key: str) -> None:
        super().__init__()
        self.action = ""
        self.fields: list[tuple[str, str]] = []
        self._owner_key = owner_key
        self._has_pressed = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        name, kind = attributes.get("name"), attributes.get("type")
        is_first_button = tag == "button" and not self._has_pressed
        self._has_pressed |= is_first_button
        if tag == "form":
            self.action = attributes.get("action", "")
        elif name and kind == "password":
            self.fields.append((name, self._owner_key))
        elif name and (kind == "hidden" or is_first_button):
            self.fields.append((name, attributes.get("value", "")))
