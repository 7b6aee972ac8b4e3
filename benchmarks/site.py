"""The pages that the benchmarks open, on a loopback server."""

import json
import mimetypes
import os
import re
import sys
from pathlib import Path

from kitesurf.build import scripts
from kitesurf.build.programs import npm_install
from tests.support.site import Site

_HERE = Path(__file__).parent
_MANUAL = Path(os.environ.get("PYTHON_MANUAL", "/usr/share/doc/python3.11/html"))
_CACHEABLE = {"Cache-Control": "max-age=3600"}

BERTHS = 30
MANUAL_PAGE = "/library/stdtypes.html"
MANUAL_PAGE_LAST_WORDS = "Recommended configuration"


def node_modules() -> Path:
    return npm_install(_HERE, "Installing the benchmarks' packages")


def serve_applications(site: Site) -> None:
    """Serves /small, /react and /swagger."""
    for name in ("small", "react", "swagger"):
        site.page(f"/{name}", (_HERE / "pages" / f"{name}.html").read_text())
    packages = node_modules()
    options = ("--format=esm", "--minify", '--define:process.env.NODE_ENV="production"')
    react = scripts.bundle(_HERE / "pages" / "react.js", *options, packages=packages)
    site.file("/react.js", react, "text/javascript", headers=_CACHEABLE)
    berths = [{"number": n, "name": f"Berth {n}"} for n in range(1, BERTHS + 1)]
    site.file("/berths.json", json.dumps(berths), "application/json")
    for name in ("swagger-ui.css", "swagger-ui-bundle.js"):
        _serve_file(site, f"/{name}", packages / "swagger-ui-dist" / name)
    site.file("/openapi.json", json.dumps(_openapi()), "application/json")


def serve_manual(site: Site) -> str:
    """Serves the longest page of Python's manual with all that it loads, and returns its markup."""
    page = _MANUAL / MANUAL_PAGE.lstrip("/")
    if not page.exists():
        sys.exit(f"{page} is missing. Install Debian's python3.11-doc, or set PYTHON_MANUAL.")
    for path in (_MANUAL / "_static").iterdir():
        if path.is_file():
            _serve_file(site, f"/_static/{path.name}", path)
    site.page(MANUAL_PAGE, page.read_text())
    return page.read_text()


def first_tenth(markup: str) -> str:
    """The start of a page, up to a tenth of its elements."""
    tags = list(re.finditer("<[a-zA-Z]", markup))
    return markup[: tags[len(tags) // 10].start()]


def without_scripts(markup: str) -> str:
    return re.sub(r"<script\b.*?</script>", "", markup, flags=re.DOTALL)


def _serve_file(site: Site, url_path: str, path: Path) -> None:
    site.file(url_path, path.read_bytes(), mimetypes.guess_type(path)[0], headers=_CACHEABLE)


def _openapi() -> dict[str, object]:
    parameter = {"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}}
    paths = {
        f"/{thing}s/{{id}}": {
            method: {
                "tags": [f"{thing}s"],
                "summary": f"{verb} a {thing}",
                "parameters": [parameter],
                "responses": {"200": {"description": "Done"}},
            }
            for method, verb in (("get", "Show"), ("put", "Change"), ("delete", "Remove"))
        }
        for thing in ("berth", "vessel")
    }
    return {"openapi": "3.0.3", "info": {"title": "Harbour API", "version": "1"}, "paths": paths}
