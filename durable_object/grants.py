"""The grants object: one for the deployment, so a code is spent and a token revoked at once."""

import asyncio
import json
import time
from contextlib import closing
from dataclasses import asdict
from typing import Any

from workers import DurableObject

from browser_core.net.messages import NetworkError, Transport
from browser_core.net.policy import NetworkPolicy, require_url
from browser_core.settings import SettingError, Settings
from durable_object.database import Database
from durable_object.logins import store_in
from durable_object.remote import remote
from durable_object.variables import read_variables
from durable_object.wiring import this_isolate
from oauth import paths
from oauth.http import JSON, HttpRequest, Reply
from oauth.registration import DocumentUnavailable
from oauth.settings import WorkerSettings
from oauth.store import MIGRATIONS, Store

MAX_DOCUMENT_BYTES = 16 * 1024
DOCUMENT_TIMEOUT_SECONDS = 5


class Grants(DurableObject):  # type: ignore[no-untyped-call]
    def __init__(self, ctx: Any, env: Any) -> None:
        super().__init__(ctx, env)
        database = Database(self.ctx.storage)
        database.migrate(MIGRATIONS)
        self._store = Store(database, time.time)
        # New variables restart the object, so no request is served under the old key.
        self._settings = WorkerSettings.read(read_variables())
        self._store.adopt_owner_key(self._settings.owner_key_hash)

    async def admit(self, token_hash: str, resource: str) -> str:
        """The ids of its grant and its client, or nothing if it is not good for the resource."""
        return " ".join(self._store.admit(token_hash, resource) or ())

    async def is_live(self, grant_id: str) -> bool:
        return self._store.is_live(grant_id)

    async def handle(self, request: str) -> str:
        """Answers an `HttpRequest` with a `Reply`, both as JSON."""
        parsed = HttpRequest(**json.loads(request))
        serve = self._serve_owner if paths.is_the_owners(parsed.path) else self._serve_oauth
        return json.dumps(asdict(await serve(parsed)))

    # Most isolates never serve a person, and a page can use the memory that these imports take.

    async def _serve_oauth(self, request: HttpRequest) -> Reply:
        from oauth.service import AuthorizationService

        service = AuthorizationService(self._store, self._settings, self._fetch_document)
        return await service.handle(request)

    async def _serve_owner(self, request: HttpRequest) -> Reply:
        from browser_core.live.view import LiveView
        from owner.pages.visit import Deployment
        from owner.service import OwnerService

        this_isolate()  # It has the URL parser.
        browsers = self.env.BROWSER

        def conversation(name: str) -> LiveView | None:
            try:
                object_id = browsers.idFromString(name)
            except Exception:  # Only the ids that this deployment has made are valid.
                return None
            return remote(LiveView, lambda: browsers.get(object_id))

        sign_in = str(browsers.idFromName("sign-in").toString())
        deployment = Deployment(self._store, store_in(self.env), conversation, sign_in)
        return await OwnerService(deployment, self._settings).handle(request)

    async def _fetch_document(self, address: str) -> str:
        """A stranger chooses this URL, so it is held to the browser's own network policy."""
        transport = this_isolate().transport
        try:
            url = require_url(address)
            NetworkPolicy(Settings.read(read_variables())).check(url)
            async with asyncio.timeout(DOCUMENT_TIMEOUT_SECONDS):
                return await _download(transport, url.href)
        except (NetworkError, SettingError) as error:
            raise DocumentUnavailable(str(error).removesuffix(".")) from None
        except TimeoutError:
            raise DocumentUnavailable("its server did not answer in time") from None


async def _download(transport: Transport, url: str) -> str:
    headers = [("accept", JSON), ("user-agent", "Kitesurf")]
    response, body = await transport.send(url, "GET", headers, None)
    content = b""
    with closing(body):
        if response.status != 200:
            raise DocumentUnavailable(f"its server answered with status {response.status}")
        while chunk := await body.read():
            content += chunk
            if len(content) > MAX_DOCUMENT_BYTES:
                raise DocumentUnavailable(f"it is larger than {MAX_DOCUMENT_BYTES:,} bytes")
    return content.decode("utf-8-sig", errors="replace")
