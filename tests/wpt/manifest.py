"""Finds the testharness.js tests of a directory, and writes the pages of those that are scripts.

https://web-platform-tests.org/writing-tests/testharness.html
https://web-platform-tests.org/writing-tests/file-names.html
"""

import json
import re
from html import escape, unescape

_MARKUP = (".html", ".htm", ".xhtml", ".xht", ".svg")
_HARNESS = "/resources/testharness.js"
_NOT_RUN = re.compile(r"-manual\.|\.(tentative|optional|h2)\.")
"""Those that need a person or HTTP/2, or that no standard requires. Loopback stands in for TLS."""
_NEEDS_WEBDRIVER = "/resources/testdriver.js"

_PAGE = f"""<!doctype html><meta charset=utf-8>
<script src={_HARNESS}></script><script src=/resources/testharnessreport.js></script>
"""
_GLOBAL = (
    "self.GLOBAL = {{isWindow: () => {0}, isWorker: () => !{0}, isShadowRealm: () => false}};"
).format


def tests_in(checkout, directory):
    """Their URLs, relative to the directory."""
    for path in checkout.files_in(directory):
        name = path.rpartition("/")[2]
        if name.endswith((*_MARKUP, ".js")) and not _NOT_RUN.search(name):
            source = checkout.read(path).decode(errors="replace")
            if _NEEDS_WEBDRIVER not in source:
                variants = _variants(source) or [""]
                yield from (page + variant for page in _pages(name, source) for variant in variants)


def _pages(name, source):
    stem = name.removesuffix(".js")
    if name.endswith(".any.js"):
        scopes = set(re.split(r"[ ,]+", ",".join(_meta(source, "global")) or "window,worker"))
        if "window" in scopes:
            yield f"{stem}.html"
        if scopes & {"worker", "dedicatedworker"}:
            yield f"{stem}.worker.html"
    elif name.endswith((".window.js", ".worker.js")):
        yield f"{stem}.html"
    elif name.endswith(_MARKUP) and _HARNESS in source:
        yield name


def _variants(source):
    tags = re.findall(r"""<meta\s+name=["']?variant["']?\s+content=(["'])(.*?)\1""", source)
    return [unescape(content) for _, content in tags] + _meta(source, "variant")


def _meta(source, key):
    return re.findall(rf"^//\s*META:\s*{key}=(.*?)\s*$", source, re.MULTILINE)


def generated(checkout, path):
    """The wrapper that WPT's server would make up for this path, if any."""
    if path.endswith(".worker.html"):
        worker = json.dumps(f"/{path.removesuffix('.html')}.js")
        start = f"fetch_tests_from_worker(new Worker({worker} + location.search))"
        return f"{_PAGE}<div id=log></div><script>{start}</script>"
    match = re.fullmatch(r"(.*\.(?:any|window))\.(html|worker\.js)", path)
    if not match or (content := checkout.read(f"{match[1]}.js")) is None:
        return None
    source = content.decode(errors="replace")
    helpers, test = _meta(source, "script"), f"/{match[1]}.js"
    if match[2] == "worker.js":
        scripts = json.dumps([_HARNESS, *helpers, test])
        return f"{_GLOBAL('false')} importScripts(...{scripts}); done();"
    title = "".join(f"<title>{escape(text)}</title>" for text in _meta(source, "title"))
    tags = [f'<script src="{escape(url)}"></script>' for url in (*helpers, test)]
    tags.insert(-1, "<div id=log></div>")
    return f"{_PAGE}{title}<script>{_GLOBAL('true')}</script>{''.join(tags)}"
