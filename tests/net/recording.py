"""A fetcher whose transport only records what it is asked to send. No socket is opened."""

import asyncio
from dataclasses import dataclass

from browser_core.net.allowance import Allowance
from browser_core.net.bodies import PiecesBody, read_into
from browser_core.net.buffers import Buffer
from browser_core.net.cache import HttpCache
from browser_core.net.cookies import CookieJar
from browser_core.net.fetcher import Fetcher
from browser_core.net.log import NetworkLog
from browser_core.net.messages import Client, Request, Response
from browser_core.net.policy import NetworkPolicy
from browser_core.net.url import parse_url
from browser_core.settings import Settings


@dataclass
class Sent:
    url: str
    method: str
    headers: dict
    body: bytes | None


def client(url, top=None):
    return Client(url, parse_url(url).origin, parse_url(top or url).origin)


class Network:
    def __init__(self, **settings):
        self.settings = Settings(**settings)
        self.time = 1_800_000_000
        self.sent = []
        self.answers = {}
        self.policy = NetworkPolicy(self.settings)
        self.jar = CookieJar(lambda: self.time)
        self.cache = HttpCache(lambda: self.time)
        self.allowance = Allowance(self.settings.max_subrequests)
        self.log = NetworkLog()
        self.cleared = []
        self.fetcher = Fetcher(
            self,
            self.policy,
            self.jar,
            self.cache,
            self.settings,
            self.allowance,
            self.cleared.append,
        )

    @property
    def urls(self):
        return [sent.url for sent in self.sent]

    def answer(self, url, body=b"", status=200, **headers):
        """A header's name has `_` for `-`. A list of values repeats it."""
        pairs = [
            (name.replace("_", "-"), value)
            for name, values in headers.items()
            for value in ([values] if isinstance(values, str) else values)
        ]
        self.answers[url] = (status, pairs, body)
        return url

    def redirect(self, url, to, status=302, **headers):
        return self.answer(url, status=status, location=to, **headers)

    async def send(self, url, method, headers, body):
        self.sent.append(Sent(url, method, dict(headers), body))
        status, pairs, content = self.answers.get(url, (200, [], b""))
        stream = PiecesBody([content]) if isinstance(content, bytes) else content
        return Response(url, status, headers=list(pairs)), stream

    def fetch(self, url, **fields):
        async def run():
            response, body = await self.fetcher.fetch(Request(url, **fields), self.log)
            response.content = bytes(await read_into(Buffer(), body))
            return response

        return asyncio.run(run())

    def navigate(self, url, **fields):
        return self.fetch(url, destination="document", mode="navigate", **fields)
