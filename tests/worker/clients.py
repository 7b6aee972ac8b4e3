"""OAuth and MCP clients that take one step at a time, and show each raw reply."""

import base64
import hashlib
import itertools
import json
import secrets
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx2

CALLBACK = "http://127.0.0.1:4000/callback"
STATELESS = "2026-07-28"
STATELESS_META = {
    "io.modelcontextprotocol/protocolVersion": STATELESS,
    "io.modelcontextprotocol/clientCapabilities": {},
}

_addresses = (f"2001:db8:{number:x}::1" for number in itertools.count(1))
_request_ids = itertools.count(1)


def redirect_parameters(reply):
    assert reply.status_code == 302, reply.text
    return dict(parse_qsl(urlsplit(reply.headers["location"]).query))


def _present(values):
    return {name: value for name, value in values.items() if value is not None}


class OAuthClient:
    """Each has an address of its own, as Cloudflare would report it. A None drops a parameter."""

    def __init__(self, server, transport=None):
        self.server = server
        self.http = httpx2.Client(
            base_url=server.origin,
            headers={"cf-connecting-ip": next(_addresses)},
            timeout=120,
            transport=transport or httpx2.HTTPTransport(verify=False),
        )
        self.verifier = secrets.token_urlsafe(48)
        self.id = None
        self.redirect_uri = CALLBACK

    def register(self, **metadata):
        metadata = {"client_name": "Test client", "redirect_uris": [CALLBACK], **metadata}
        reply = self.http.post("/oauth/register", json=metadata)
        if reply.status_code == 201:
            self.id, self.redirect_uri = reply.json()["client_id"], metadata["redirect_uris"][0]
        return reply

    def query(self, **changes):
        if self.id is None:
            self.register().raise_for_status()
        challenge = base64.urlsafe_b64encode(hashlib.sha256(self.verifier.encode()).digest())
        parameters = {
            "response_type": "code",
            "client_id": self.id,
            "redirect_uri": self.redirect_uri,
            "scope": "browser:use",
            "state": "the state",
            "resource": self.server.url,
            "code_challenge": challenge.decode().rstrip("="),
            "code_challenge_method": "S256",
        }
        return urlencode(_present(parameters | changes))

    def consent_page(self, **changes):
        return self.http.get(f"/authorize?{self.query(**changes)}")

    def decide(self, key=None, decision="approve", headers=None, **changes):
        key = self.server.owner_key if key is None else key
        form = {"request": self.query(**changes), "key": key, "decision": decision}
        return self.http.post("/authorize", data=form, headers=headers)

    def code(self, **changes):
        return redirect_parameters(self.decide(**changes))["code"]

    def redeem(self, code, **changes):
        form = {"code": code, "code_verifier": self.verifier, "redirect_uri": self.redirect_uri}
        return self._token({"grant_type": "authorization_code", **form, **changes})

    def sign_in(self):
        return self.redeem(self.code()).raise_for_status().json()

    def refresh(self, tokens, **changes):
        form = {"grant_type": "refresh_token", "refresh_token": tokens["refresh_token"]}
        return self._token(form | changes)

    def revoke(self, token):
        return self.http.post("/oauth/revoke", data={"client_id": self.id, "token": token})

    def is_admitted(self, tokens):
        return Mcp(self.http, tokens["access_token"]).send("ping").status_code == 200

    def _token(self, form):
        form = {"client_id": self.id, "resource": self.server.url, **form}
        return self.http.post("/oauth/token", data=_present(form))


def message(method, **params):
    return {"jsonrpc": "2.0", "id": next(_request_ids), "method": method, "params": params}


class Mcp:
    def __init__(self, http, token):
        self.http = http
        self.headers = {
            "authorization": f"Bearer {token}",
            "content-type": "application/json",
            "accept": "application/json, text/event-stream",
        }

    def post(self, body, headers=None):
        content = json.dumps(body) if isinstance(body, dict | list) else body
        headers = _present(self.headers | (headers or {}))
        return self.http.post("/mcp", content=content, headers=headers)

    def send(self, method, headers=None, **params):
        return self.post(message(method, **params), headers)

    def send_stateless(self, method, headers=None, **params):
        body, required = stateless(method, **params)
        return self.post(body, required | (headers or {}))


def stateless(method, meta=None, **params):
    """A request of the stateless revision, and the headers that must go with it."""
    headers = {"mcp-protocol-version": STATELESS, "mcp-method": method}
    if "name" in params:
        headers["mcp-name"] = params["name"]
    return message(method, _meta=_present(STATELESS_META | (meta or {})), **params), headers
