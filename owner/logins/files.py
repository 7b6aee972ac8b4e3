"""Reads a login from Netscape's cookies.txt, an extension's JSON, or Playwright's storage state."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from browser_core.json_depth import is_too_deep
from browser_core.net.url import parse_url
from browser_core.session import login_port
from browser_core.session.login_port import Entries
from owner.logins.cookie_records import Malformed, cookie_from, truth

MAX_FILE_BYTES = 1024 * 1024

_HTTP_ONLY = "#HttpOnly_"
_COLUMNS = ("domain", "subdomains", "path", "secure", "expires", "name", "value")
_LONGEST_NAME = 60
_FORMATS = "cookies.txt, a cookie extension's JSON, or Playwright's storage state"

Record = tuple[str, Any]
"""Where it stands in the file, and what it says."""


class BadFile(Exception):
    """The message is a sentence for the owner. Like every report, it holds no value."""


@dataclass(slots=True)
class Imported:
    entries: Entries = field(default_factory=dict)
    expired: list[str] = field(default_factory=list)
    malformed: list[str] = field(default_factory=list)


def read_login(data: bytes, now: float) -> Imported:
    text = _decoded(data).strip(" \r\n")
    cookies, origins = (
        _json_records(text) if text.lstrip()[:1] in ("[", "{") else (_lines(text), [])
    )
    imported = Imported()
    for place, record in cookies:
        _add_cookie(imported, place, record, now)
    for place, record in origins:
        _add_origin(imported, place, record)
    if not imported.entries:
        raise BadFile(_why_nothing(imported))
    return imported


def _decoded(data: bytes) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise BadFile(f"The file is larger than {MAX_FILE_BYTES:,} bytes. Export fewer sites.")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise BadFile(f"The file is not Unicode text. Save {_FORMATS} as UTF-8.") from None


def _why_nothing(imported: Imported) -> str:
    if imported.expired:
        return (
            f"All of the file's cookies have expired ({len(imported.expired)}). Export them anew."
        )
    if imported.malformed:
        return f"The file is not {_FORMATS}: {imported.malformed[0]}."
    return "The file holds no cookie and no storage."


def _lines(text: str) -> Iterator[Record]:
    for number, written in enumerate(re.split(r"\r+\n|\r|\n", text), 1):
        line = written.strip(" \ufeff")
        is_http_only = line.lower().startswith(_HTTP_ONLY.lower())
        if not line.strip() or (line.startswith("#") and not is_http_only):
            continue
        line = line[len(_HTTP_ONLY) :] if is_http_only else line
        # Editors and terminals turn tabs into spaces. A cookie without a value has six columns.
        cells = line.split("\t") if "\t" in line.strip() else line.split(None, len(_COLUMNS) - 1)
        cells = [*(cell.strip(" ") for cell in cells), ""]
        is_whole = len(cells) >= len(_COLUMNS) and not any(cells[len(_COLUMNS) :])
        record = dict(zip(_COLUMNS, cells, strict=False)) | {"httpOnly": is_http_only}
        yield f"line {number}", record if is_whole else None


def _json_records(text: str) -> tuple[Iterator[Record], Iterator[Record]]:
    try:
        whole = None if is_too_deep(text) else json.loads(text)
    except json.JSONDecodeError as error:
        problem = f"{error.msg.lower()} at line {error.lineno}, column {error.colno}"
        raise BadFile(f"The file is not valid JSON: {problem}.") from None
    if isinstance(whole, list) or (isinstance(whole, dict) and "domain" in whole):
        whole = {"cookies": whole if isinstance(whole, list) else [whole]}
    parts = [whole.get(name) or [] for name in ("cookies", "origins")] if whole else [[], []]
    if not any(parts) or not all(isinstance(part, list) for part in parts):
        raise BadFile("The file holds no list of cookies. An encrypted export cannot be read.")
    return _numbered("cookie", parts[0]), _numbered("origin", parts[1])


def _numbered(kind: str, records: list[Any]) -> Iterator[Record]:
    return ((f"{kind} {number}", record) for number, record in enumerate(records, 1))


def _add_cookie(imported: Imported, place: str, record: Any, now: float) -> None:
    try:
        if not isinstance(record, dict):
            raise Malformed("it does not have the fields of a cookie")
        if "subdomains" in record:
            is_wide = truth(record["subdomains"]) or record["domain"].startswith(".")
            record["hostOnly"] = not is_wide
        cookie = cookie_from(record, now)
    except Malformed as problem:
        imported.malformed.append(f"{place}: {problem}")
        return
    if cookie.has_expired(now):
        imported.expired.append(f"{cookie.name[:_LONGEST_NAME]} of {cookie.domain}")
    else:
        key, value = login_port.cookie_entry(cookie)
        imported.entries[key] = value


def _add_origin(imported: Imported, place: str, record: Any) -> None:
    url = parse_url(str(record.get("origin"))) if isinstance(record, dict) else None
    items = record.get("localStorage") or [] if url else None
    if url is None or not url.is_http or not isinstance(items, list):
        imported.malformed.append(f"{place}: it is not an origin with its storage")
        return
    for item_place, item in _numbered("item", items):
        pair = (item.get("name"), item.get("value")) if isinstance(item, dict) else (None, None)
        if isinstance(pair[0], str) and isinstance(pair[1], str):
            key = login_port.storage_key(url.host, url.origin, pair[0])
            imported.entries[key] = json.dumps(pair[1])
        else:
            imported.malformed.append(f"{place}, {item_place}: it has no name and value")
    if record.get("indexedDB"):
        imported.malformed.append(f"{place}: its IndexedDB cannot be imported")
