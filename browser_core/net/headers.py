"""Which headers a script may set and see. https://fetch.spec.whatwg.org/#terminology-headers"""

import re

from browser_core.net import mime
from browser_core.net.messages import HeaderList, Response, get_header

FORBIDDEN_METHODS = ("CONNECT", "TRACE", "TRACK")
SAFELISTED_METHODS = ("GET", "HEAD", "POST")

_FORBIDDEN_NAMES = frozenset(
    {"accept-charset", "accept-encoding", "access-control-request-headers", "connection"}
    | {"access-control-request-method", "content-length", "cookie", "cookie2", "date", "dnt"}
    | {"expect", "host", "keep-alive", "origin", "referer", "set-cookie", "te", "trailer"}
    | {"transfer-encoding", "upgrade", "user-agent", "via"}
)
_METHOD_OVERRIDES = ("x-http-method", "x-http-method-override", "x-method-override")
_SAFELISTED_RESPONSE_NAMES = frozenset(
    {"cache-control", "content-language", "content-length", "content-type", "expires"}
    | {"last-modified", "pragma"}
)
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data", "text/plain")
_VALUE = re.compile(r"[\x01-\t\v\f\x0e-\xff]*")
_CORS_UNSAFE = re.compile(r'[\0-\x08\n-\x1f"():<>?@\[\\\]{}\x7f]')
_LANGUAGES = re.compile(r"[0-9A-Za-z *,.;=-]*")
_SIMPLE_RANGE = re.compile(r"bytes=[0-9]+-[0-9]*")
_LONGEST_SAFELISTED = 128


def header_values(headers: HeaderList, name: str) -> list[str]:
    """The members of a header that is a list."""
    members = (member.strip(" \t") for member in (get_header(headers, name) or "").split(","))
    return [member for member in members if member]


def is_valid(name: str, value: str) -> bool:
    return bool(mime.TOKEN.fullmatch(name) and _VALUE.fullmatch(value))


def is_forbidden(name: str, value: str) -> bool:
    """https://fetch.spec.whatwg.org/#forbidden-request-header"""
    if name in _METHOD_OVERRIDES:
        return any(method.strip().upper() in FORBIDDEN_METHODS for method in value.split(","))
    return name in _FORBIDDEN_NAMES or name.startswith(("proxy-", "sec-"))


def is_safelisted(name: str, value: str) -> bool:
    """https://fetch.spec.whatwg.org/#cors-safelisted-request-header"""
    if len(value) > _LONGEST_SAFELISTED or _CORS_UNSAFE.search(value):
        return False
    match name:
        case "accept-language" | "content-language":
            return _LANGUAGES.fullmatch(value) is not None
        case "content-type":
            return (parsed := mime.parse(value)) is not None and parsed.essence in _FORM_TYPES
        case "range":
            return _SIMPLE_RANGE.fullmatch(value) is not None
    return name == "accept"


def settable_headers(headers: HeaderList, mode: str) -> HeaderList:
    """Those of a script's headers that go out, each name once."""
    values: dict[str, list[str]] = {}
    for name, value in headers:
        values.setdefault(name.lower(), []).append(value)
    combined = ((name, ", ".join(parts)) for name, parts in values.items())
    return [
        (name, value)
        for name, value in combined
        if is_valid(name, value)
        and not is_forbidden(name, value)
        and (mode != "no-cors" or is_safelisted(name, value))
    ]


def visible_headers(response: Response, *, credentialed: bool) -> HeaderList:
    """https://fetch.spec.whatwg.org/#concept-filtered-response"""
    headers = [each for each in response.headers if each[0] not in ("set-cookie", "set-cookie2")]
    if response.type != "cors":
        return headers if response.type == "basic" else []
    exposed = {name.lower() for name in header_values(headers, "access-control-expose-headers")}
    if "*" in exposed and not credentialed:
        return headers
    return [each for each in headers if each[0] in exposed or each[0] in _SAFELISTED_RESPONSE_NAMES]
