"""The name under which a response is saved. It comes from the site, and stays plain text."""

import re
import unicodedata
from urllib.parse import unquote, urlsplit

from browser_core.net import mime
from browser_core.net.messages import Response, get_header

TYPES_BY_EXTENSION = {
    "csv": "text/csv",
    "gif": "image/gif",
    "html": "text/html",
    "jpeg": "image/jpeg",
    "jpg": "image/jpeg",
    "json": "application/json",
    "md": "text/markdown",
    "pdf": "application/pdf",
    "png": "image/png",
    "svg": "image/svg+xml",
    "txt": "text/plain",
    "webp": "image/webp",
    "xml": "text/xml",
    "zip": "application/zip",
}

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
    extensions = [key for key, value in TYPES_BY_EXTENSION.items() if value == essence]
    return f"{name}.{extensions[-1]}" if extensions and "." not in name else name


def safe_file_name(text: str) -> str:
    """With no folder, and no character that is invisible, or that reorders or breaks a line."""
    last = re.split(r"[/\\]", text)[-1]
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
    from email.message import Message
    from email.utils import collapse_rfc2231_value

    message = Message()
    message["content-disposition"] = disposition
    parameters = message.get_params(header="content-disposition") or []
    names = [value for key, value in parameters if key == "filename"]
    # `filename*`, which names its charset, comes last.
    return collapse_rfc2231_value(names[-1]) if names else ""
