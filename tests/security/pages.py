"""Pages that say what ran in them. `/note.js?x` notes x, and `/to?url=` redirects."""

import base64
import hashlib
import os
import shutil
from contextlib import contextmanager

import pytest

CSP = "Content-Security-Policy"
ANYONE = {"Access-Control-Allow-Origin": "*"}
NOTES = """
const notes = [];
const note = self.note = (text) => top.postMessage(String(text), '*');
const attempt = async (name, action) => {
  try { await action(); note(name); } catch (error) { note(`${name}: ${error.name}`); }
};
addEventListener('message', (event) => notes.push(event.data));
addEventListener('securitypolicyviolation', (event) => {
  const resource = event.blockedURI.replace(/^http:..[^/]*/, '');
  note(`${event.disposition} ${event.effectiveDirective} ${resource}`);
});
"""
PRELUDE = "<!doctype html><script nonce=n src=/notes.js></script>"

not_in_chromium = pytest.mark.skipif(
    bool(os.environ.get("KITESURF_TEST_CHROMIUM")), reason="it uses our tools"
)


def foreign(url):
    """The same server, as another site."""
    return url.replace("127.0.0.1", "localhost")


def digest(text):
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def serve(site, path, html, policy=None, header=CSP):
    return site.page(path, PRELUDE + html, headers={header: policy} if policy else {})


def notes(browser):
    return set(browser.eval("notes"))


def show(browser, site, html, policy=None, header=CSP):
    browser.open(serve(site, "/", html, policy, header))
    return notes(browser)


class Chromium:
    """As much of our tools as these tests use. Playwright's own `evaluate` and default flags would
    give every frame a user's activation, and turn off partitioning.
    """

    @staticmethod
    @contextmanager
    def launch():
        from playwright.sync_api import sync_playwright

        with sync_playwright() as playwright:
            yield playwright.chromium.launch(
                executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
                args=["--disable-features=Translate"],  # In place of Playwright's longer list.
                ignore_default_args=["--disable-popup-blocking"],
            )

    def __init__(self, context):
        self._page = context.new_page()
        self._devtools = context.new_cdp_session(self._page)

    def open(self, url):
        self._page.goto(url, wait_until="commit")
        self._page.wait_for_timeout(2000)

    def click(self, selector):
        self._page.click(selector, no_wait_after=True)
        self._page.wait_for_timeout(2000)

    def eval(self, script):
        arguments = {"expression": script, "returnByValue": True, "awaitPromise": True}
        result = self._devtools.send("Runtime.evaluate", arguments)
        assert "exceptionDetails" not in result, result
        return result["result"].get("value")
