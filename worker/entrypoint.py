"""The entry Worker. It has 10 ms of CPU on the Free plan, so it frames, checks and forwards."""

import json
import traceback
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any
from urllib.parse import urlsplit

import js
from pyodide.ffi import JsException
from workers import Request, WorkerEntrypoint, import_from_javascript

from durable_object.variables import read_variables
from oauth import discovery, paths
from oauth.credentials import bearer_token, digest
from oauth.http import JSON, HttpRequest, Refusal, Reply, compact_json, json_reply, refusal
from oauth.settings import SettingsError, WorkerSettings
from worker import devtools, routes
from worker.mcp import endpoint
from worker.mcp.framing import parse_exchange
from worker.streams import BodyTooLarge, blob_of, read_body, watched_json

MAX_FORM_BYTES = 64 * 1024
MAX_UPLOAD_BYTES = 1024 * 1024 + MAX_FORM_BYTES

_COMMON_HEADERS = {
    "cache-control": "no-store, no-transform",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    # Under `no-referrer`, browsers would post our own forms with `Origin: null`.
    "referrer-policy": "same-origin",
}


class Default(WorkerEntrypoint):
    """It uses JavaScript's own objects: the SDK's wrappers would add conversions to every call."""

    async def fetch(self, request: Request) -> Any:
        incoming = request.js_object
        url = urlsplit(incoming.url)
        head = HttpRequest(
            incoming.method,
            f"{url.scheme}://{url.netloc}",
            url.path,
            url.query,
            js.Object.fromEntries(incoming.headers).to_py(),
        )
        try:
            return await self._route(head, incoming)
        except Refusal as refused:
            reply = routes.as_a_person_reads_it(head, refused.reply)
        except SettingsError as error:
            reply = refusal(503, "not_configured", str(error)).reply
        except Exception:
            traceback.print_exc()
            reply = refusal(500, "server_error", "The server failed; its log says why.").reply
        return _response(head, reply)

    async def _route(self, head: HttpRequest, incoming: Any) -> Any:
        env = import_from_javascript("cloudflare:workers").env
        settings = WorkerSettings.read(read_variables())
        routes.check(head, settings)
        if head.path.startswith(paths.FILES):
            return await _serve_file(head, env)
        if head.path not in routes.PROTECTED:
            return _response(head, await _serve_others(head, incoming, env))

        endpoint.check_origin(head)
        token = bearer_token(head)
        ids = token and await _grants(env).admit(digest(token), discovery.resource(head.origin))
        if not ids:
            raise discovery.challenge(head.origin, token_was_sent=bool(token))
        if head.path == paths.CDP:
            return await devtools.connect(head, incoming, env.BROWSER)
        if head.path != paths.MCP:
            return _response(head, devtools.version(head))
        endpoint.check_transport(head)
        request = await _with_body(head, incoming, settings.max_request_bytes, "MAX_REQUEST_BYTES")
        exchange = parse_exchange(request, *ids.split(" ", 1))
        browsers = endpoint.Browsers(env.BROWSER)
        call = exchange.call_tied_to_connection
        if call is None:
            reply, parts = await endpoint.answer(exchange, browsers)
            return _response(head, reply, blob_of(parts) if parts else None)
        stream, work = watched_json(browsers.call(call), lambda: browsers.cancel(call.cancellation))
        self.ctx.waitUntil(work)
        return _response(head, Reply(200, headers={"content-type": JSON}), stream)


async def _serve_others(head: HttpRequest, incoming: Any, env: Any) -> Reply:
    if head.method == "OPTIONS":
        return Reply(204)
    if head.path == routes.HEALTH:
        return json_reply(200, {"status": "ok", "authentication": "oauth2"})
    if document := discovery.DOCUMENTS.get(head.path):
        return json_reply(200, document(head.origin))
    if head.path in (paths.IMPORT, paths.LOGINS_API):
        request = await _with_body(head, incoming, MAX_UPLOAD_BYTES, "a file's limit", "latin-1")
    else:
        request = await _with_body(head, incoming, MAX_FORM_BYTES, "the limit outside /mcp")
    return Reply(**json.loads(await _grants(env).handle(json.dumps(asdict(request)))))


async def _serve_file(head: HttpRequest, env: Any) -> Any:
    if (link := routes.FILE_LINK.fullmatch(head.path)) and not head.query:
        with suppress(JsException):  # Only the ids that this deployment has made are valid.
            browser = env.BROWSER.get(env.BROWSER.idFromString(link["browser"]))
            if (response := await browser.fetch(head.origin + head.path)).status == 200:
                return response
    raise refusal(404, "not_found", "No file is here. A link lasts an hour: ask for a new one.")


def _grants(env: Any) -> Any:
    return env.GRANTS.getByName("grants")


def _response(head: HttpRequest, reply: Reply, body: Any = None) -> Any:
    headers = _COMMON_HEADERS | routes.cors_headers(head.path) | reply.headers
    options = js.JSON.parse(compact_json({"status": reply.status, "headers": headers}))
    return js.Response.new(reply.body or body, options)


async def _with_body(
    head: HttpRequest, incoming: Any, limit: int, limit_name: str, charset: str = "utf-8-sig"
) -> HttpRequest:
    try:
        body = await read_body(incoming, head.headers.get("content-length", ""), limit)
        return replace(head, body=body.decode(charset))
    except BodyTooLarge:
        problem = f"The request is larger than {limit:,} bytes ({limit_name})."
        raise refusal(413, "invalid_request", problem) from None
    except UnicodeDecodeError:
        raise refusal(400, "invalid_request", "The request body is not UTF-8.") from None
