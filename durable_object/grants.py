"""The grants object: one for the deployment, so a code is spent and a token revoked at once."""

import json
import time
from dataclasses import asdict
from typing import Any

import js
from pyodide.ffi import JsException
from workers import DurableObject, fetch

from durable_object.database import Database
from worker.http import JSON, HttpRequest
from worker.oauth.registration import DocumentUnavailable
from worker.oauth.service import AuthorizationService
from worker.oauth.store import MIGRATIONS, Store
from worker.settings import WorkerSettings
from worker.streams import BodyTooLarge, read_body

MAX_DOCUMENT_BYTES = 16 * 1024
DOCUMENT_TIMEOUT_MS = 5000


class Grants(DurableObject):
    def __init__(self, ctx: Any, env: Any) -> None:
        super().__init__(ctx, env)
        database = Database(self.ctx.storage)
        database.migrate(MIGRATIONS)
        self._store = Store(database, time.time)

    async def admit(self, token_hash: str, resource: str) -> str:
        """The id of the token's grant, or nothing if the token is not good for the resource."""
        return self._store.admit(token_hash, resource) or ""

    async def handle(self, request: str) -> str:
        """Answers an `HttpRequest` with a `Reply`, both as JSON."""
        settings = WorkerSettings.read(self._variable)
        service = AuthorizationService(self._store, settings, self._fetch_document)
        return json.dumps(asdict(await service.handle(HttpRequest(**json.loads(request)))))

    def _variable(self, name: str) -> str | None:
        value = getattr(self.env, name, None)
        return None if value is None else str(value)

    async def _fetch_document(self, address: str) -> str:
        """A stranger chooses this URL, so it is held to the browser's own network policy."""
        from browser_core.net.errors import NetworkError

        from browser_core.net.policy import NetworkPolicy
        from browser_core.net.url import parse_url
        from browser_core.settings import Settings
        from durable_object import host

        host.connect()
        url = parse_url(address)
        if url is None:
            raise DocumentUnavailable("its URL is not valid")
        try:
            NetworkPolicy(Settings.read(self._variable)).check(url)
            response = await fetch(
                url.href,
                headers={"accept": JSON, "user-agent": "Kitesurf"},
                redirect="manual",
                signal=js.AbortSignal.timeout(DOCUMENT_TIMEOUT_MS),
            )
            body = await read_body(response.js_object, MAX_DOCUMENT_BYTES)
        except NetworkError as error:
            raise DocumentUnavailable(str(error).removesuffix(".")) from None
        except BodyTooLarge:
            raise DocumentUnavailable(f"it is larger than {MAX_DOCUMENT_BYTES:,} bytes") from None
        except (OSError, JsException):
            raise DocumentUnavailable("its server could not be reached in time") from None
        if response.status != 200:
            raise DocumentUnavailable(f"its server answered with status {response.status}")
        return body.decode("utf-8-sig", errors="replace")
