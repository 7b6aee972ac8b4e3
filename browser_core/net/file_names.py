"""The name under which a response is saved. It comes from the site, and stays plain text."""

import re
import unicodedata
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from browser_core.net import mime
from browser_core.net.messages import Response, get_header

UNKNOWN_TYPE = "application/octet-stream"
_PATH = re.compile(r"[/\\]|\.\.?[/\\]|[A-Za-z]:[/\\]|.*[/\\]\.\.[/\\]", re.DOTALL)

_LONGEST_NAME = 120
_LONGEST_EXTENSION = 12


def is_attachment(response: Response) -> bool:
    disposition = get_header(response.headers, "content-disposition") or ""
    return disposition.lstrip().lower().startswith("attachment")


def file_name_of(response: Response, suggested: str = "") -> str:
    """https://html.spec.whatwg.org/multipage/links.html#as-a-download"""
    is_http = response.url.startswith("http")
    from_url = unquote(urlsplit(response.url).path.rpartition("/")[2]) if is_http else ""
    name = safe_file_name(_stated_name(response) or suggested or from_url)
    essence = mime.essence(get_header(response.headers, "content-type"))
    if "." in name or essence == UNKNOWN_TYPE:
        return name
    import mimetypes

    return name + (mimetypes.guess_extension(essence) or "")


def type_by_name(name: str) -> str:
    """As a system tells it, from the extension. Empty if that says nothing."""
    import mimetypes

    _, dot, extension = name.lower().rpartition(".")
    return mimetypes.types_map.get(dot + extension, "")


def safe_file_name(text: str) -> str:
    """With no folder, and no character that is invisible, or that reorders or breaks a line."""
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", text))
    last = parts[-1] if _PATH.match(text) else "_".join(parts)  # A date may have slashes.
    shown = (sign for sign in " ".join(last.split()) if unicodedata.category(sign)[0] != "C")
    name = "".join(shown)
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - _LONGEST_EXTENSION] + name[-_LONGEST_EXTENSION:]
    return name.strip(". ") or "download"


def _stated_name(response: Response) -> str:
    """https://www.rfc-editor.org/rfc/rfc6266#section-4.3"""
    if (disposition := get_header(response.headers, "content-disposition")) is None:
        return ""
    # Most conversations download nothing, and need not hold this package.
    from email.errors import HeaderParseError
    from email.header import decode_header, make_header
    from email.message import Message
    from email.utils import collapse_rfc2231_value

    message = Message()
    message["content-disposition"] = disposition
    parameters = message.get_params(header="content-disposition") or []
    names = [value for key, value in parameters if key == "filename"]
    # `filename*`, which names its charset, comes last.
    name = collapse_rfc2231_value(names[-1]) if names else ""
    if names and isinstance(names[-1], str) and name.isascii():
        # Servers also escape a plain `filename`, as a URL or as mail does, and browsers undo both.
        with suppress(HeaderParseError, LookupError, UnicodeError):
            return unquote(str(make_header(decode_header(name))), errors="strict")
    return name
