"""MIME types. Each function takes the value of a Content-Type header, or None.

https://mimesniff.spec.whatwg.org/#understanding-mime-types
"""

import re
from dataclasses import dataclass

TOKEN = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
HTTP_WHITESPACE = "\t\n\r "
_PARAMETER = re.compile(r';[\t\n\r ]*([^;=]*)(?:=(?:"((?:[^"\\]|\\.?)*+)"?[^;]*|([^;]*)))?', re.S)
_QUOTABLE = re.compile(r"[\t\x20-\x7e\x80-\xff]*")
_LIST_MEMBER = re.compile(r'(?:[^",]|"(?:[^"\\]|\\.?)*+"?)++', re.S)
_JAVASCRIPT = re.compile(
    r"(?:application|text)/(?:x-)?(?:ecma|java)script|text/(?:javascript1\.[0-5]|jscript|livescript)"
)


@dataclass(slots=True)
class MimeType:
    essence: str
    parameters: dict[str, str]

    def __str__(self) -> str:
        return self.essence + "".join(
            f";{name}={_quoted(value)}" for name, value in self.parameters.items()
        )


def _quoted(value: str) -> str:
    return value if TOKEN.fullmatch(value) else '"' + re.sub(r'(["\\])', r"\\\1", value) + '"'


def parse(text: str) -> MimeType | None:
    """https://mimesniff.spec.whatwg.org/#parse-a-mime-type"""
    text = text.strip(HTTP_WHITESPACE)
    head = text.partition(";")[0]
    kind, _, subtype = head.rstrip(HTTP_WHITESPACE).partition("/")
    if not (TOKEN.fullmatch(kind) and TOKEN.fullmatch(subtype)):
        return None
    parameters: dict[str, str] = {}
    for match in _PARAMETER.finditer(text, len(head)):
        name, quoted, plain = match.groups()
        if quoted is not None:
            value = re.sub(r"\\(.)", r"\1", quoted, flags=re.S)
        elif not (value := (plain or "").rstrip(HTTP_WHITESPACE)):
            continue
        if TOKEN.fullmatch(name) and _QUOTABLE.fullmatch(value):
            parameters.setdefault(name.lower(), value)
    return MimeType(f"{kind}/{subtype}".lower(), parameters)


def extract(header: str | None) -> MimeType | None:
    """https://fetch.spec.whatwg.org/#concept-header-extract-mime-type"""
    found = None
    for member in _LIST_MEMBER.findall(header or ""):
        if (parsed := parse(member)) is None or parsed.essence == "*/*":
            continue
        if found and found.essence == parsed.essence and "charset" in found.parameters:
            parsed.parameters.setdefault("charset", found.parameters["charset"])
        found = parsed
    return found


def essence(header: str | None) -> str:
    """Such as "text/html"; empty if there is no valid type."""
    return found.essence if (found := extract(header)) else ""


def charset(header: str | None) -> str | None:
    return found.parameters.get("charset") if (found := extract(header)) else None


def is_javascript(header: str | None) -> bool:
    return _JAVASCRIPT.fullmatch(essence(header)) is not None


def is_json(header: str | None) -> bool:
    name = essence(header)
    return name in ("application/json", "text/json") or name.endswith("+json")


def is_xml(header: str | None) -> bool:
    name = essence(header)
    return name in ("application/xml", "text/xml") or name.endswith("+xml")
