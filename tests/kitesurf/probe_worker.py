"""Stands in for `entry.py`, to show what the host does with no browser or policy in the way."""

import asyncio
import json
import os
import sys
import time
from urllib.parse import unquote, urlsplit

import js
from workers import DurableObject, Response, WorkerEntrypoint, fetch

try:
    os.urandom(1)
    ENTROPY_AT_IMPORT = "given"
except OSError:
    ENTROPY_AT_IMPORT = "refused"


class Default(WorkerEntrypoint):
    async def fetch(self, request):
        url = urlsplit(request.url)
        probe = getattr(self.env.BROWSER.getByName("probe"), url.path[1:])
        return Response(json.dumps(await probe(unquote(url.query))))


class Browser(DurableObject):
    def entropy(self, _):
        return {"import": ENTROPY_AT_IMPORT, "request": os.urandom(16).hex()}

    def compiled_on_import(self, name):
        files = []
        sys.addaudithook(lambda event, given: event == "compile" and files.append(str(given[1])))
        __import__(name)
        return [file for file in files if file.endswith(".py") and ".zip/" not in file]

    def variable(self, name):
        return getattr(self.env, name)

    async def get(self, url):
        try:
            response = await fetch(url)
        except Exception as error:
            return f"failed: {error}"
        return [response.status, await response.text()]

    async def clocks(self, _):
        def read():
            return [js.Date.now() / 1000, time.monotonic()]

        before = read()
        sum(range(2_000_000))
        after_work = read()
        await asyncio.sleep(0.05)
        return [before, after_work, read()]

    def spin(self, _):
        while True:
            pass

    def overflow(self, _):
        chain = []
        for _ in range(1_000_000):
            chain = [chain]
        repr(chain)

    def fail(self, _):
        raise ValueError("on purpose")

    def sleep(self):
        print("asked to sleep")


class Logins(DurableObject):
    pass


class Grants(DurableObject):
    pass
