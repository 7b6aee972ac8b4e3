"""One exported cookie, in whichever program's spelling, as a cookie of our jar."""

import math
import re
from datetime import UTC, datetime
from typing import Any

from browser_core.net.set_cookie import Cookie
from browser_core.net.sites import public_suffix
from browser_core.net.url import parse_url

_LARGEST_PAIR = 4096
_LARGEST_SECONDS = 10**11
"""A later time is in a smaller unit."""
_SECONDS_FROM_1601 = 11_644_473_600
_FORBIDDEN = re.compile(r"[\0-\x08\n-\x1f\x7f;]")
_SAME_SITE = {"strict": "strict", "lax": "lax", "none": "none", "no_restriction": "none"}
_TRUTHS = {"true": True, "1": True, "false": False, "0": False, "": False, "none": False}


class Malformed(Exception):
    """The message is a clause that says what is wrong."""


def cookie_from(record: dict[str, Any], now: float) -> Cookie:
    name, value, written = (_text(record, member) for member in ("name", "value", "domain"))
    if _FORBIDDEN.search(name + value) or "=" in name or not name + value:
        raise Malformed("its name or value cannot be sent in a header")
    if len(name + value) > _LARGEST_PAIR:
        raise Malformed(f"it is longer than {_LARGEST_PAIR:,} characters")
    written = written.strip()
    url = parse_url(written if "://" in written else f"http://{written.lstrip('.')}")
    if url is None or not url.host:
        raise Malformed("its domain is not a host name")
    is_stated = record.get("hostOnly") is not None
    host_only = truth(record["hostOnly"]) if is_stated else not written.startswith(".")
    is_suffix = public_suffix(url.host) == url.host
    if is_suffix and not host_only and "." in url.host and not url.host[-1].isdigit():
        raise Malformed("its domain is a public suffix")
    path = str(record.get("path") or "/").strip()
    return Cookie(
        name,
        value,
        domain=url.host,
        host_only=host_only or is_suffix,
        path=path if path.startswith("/") else "/",
        created=now,
        expires=_expiry(record),
        secure=truth(record.get("secure")),
        http_only=truth(record.get("httpOnly")),
        same_site=_SAME_SITE.get(str(record.get("sameSite") or "").lower(), ""),
    )


def truth(value: object) -> bool:
    if (found := _TRUTHS.get(str(value).strip().lower())) is None:
        raise Malformed("it has a flag that is neither true nor false")
    return found


def _text(record: dict[str, Any], member: str) -> str:
    value = record.get(member)
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise Malformed(f"it has no {member}")
    return str(value)


def _expiry(record: dict[str, Any]) -> float | None:
    """None for a session cookie, which programs write as nothing, 0 or -1."""
    members = (record.get(name) for name in ("expirationDate", "expires", "expiry"))
    written = str(next((each for each in members if each is not None), "")).strip()
    if not written or truth(record.get("session")):
        return None
    try:
        seconds = float(written) if not re.match(r"\d{4}-", written) else _seconds_at(written)
    except ValueError:
        seconds = math.nan
    if not math.isfinite(seconds):
        raise Malformed("its expiry is not a time")
    if seconds > _LARGEST_SECONDS * 10**5:  # Chromium's own, as yt-dlp has passed it on.
        return seconds / 10**6 - _SECONDS_FROM_1601
    while seconds > _LARGEST_SECONDS * 10:
        seconds /= 1000
    return seconds if seconds > 0 else None


def _seconds_at(written: str) -> float:
    moment = datetime.fromisoformat(written)
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
