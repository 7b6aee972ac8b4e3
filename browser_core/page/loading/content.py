"""Which responses become a document, and how. https://html.spec.whatwg.org/multipage/document-lifecycle.html"""

import re

from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import replace_all
from browser_core.dom.nodes import Document
from browser_core.dom.xml_parser import parse_xml_document
from browser_core.html.scripts import leave_scripts_to_parser
from browser_core.html.sniffing import sniff_encoding
from browser_core.net import mime
from browser_core.net.encoding import decode, lookup, sniff_bom, to_utf8
from browser_core.net.file_names import is_attachment
from browser_core.net.messages import Response, get_header

_PLAIN_TEXT = (
    b'<!doctype html><pre style="overflow-wrap: break-word; white-space: pre-wrap">\n%s</pre>'
)
_SAVED_TEXT = re.compile(
    r"text/(?:x-)?(?:v?calendar|[ct]sv|(?:comma|tab)-separated-values|ldif|ofx|qif|rtf|vcard|vcf)"
)
_LOOKS_LIKE_HTML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[!a-zA-Z]")


def may_be_shown(response: Response, *, is_opened_by_agent: bool = False) -> bool:
    """Tables, calendars and contacts are files to a browser, but an agent opens one to read it."""
    header = get_header(response.headers, "content-type")
    essence = mime.essence(header)
    if is_attachment(response) or (_SAVED_TEXT.fullmatch(essence) and not is_opened_by_agent):
        return False
    return (
        not essence
        or essence.startswith("text/")
        or any(test(header) for test in (mime.is_xml, mime.is_json, mime.is_javascript))
    )


def is_data_for_a_file(url: str) -> bool:
    """Whether a `data:` URL would be saved rather than shown."""
    stated = re.split("[;,]", url.removeprefix("data:"), maxsplit=1)[0]
    response = Response(url, 200, "OK", [("content-type", stated)])
    return not (may_be_shown(response) or is_embedded_media(response))


def is_embedded_media(response: Response) -> bool:
    """Whether a browser that plays and draws would show it in a frame, rather than save it."""
    essence = mime.essence(get_header(response.headers, "content-type"))
    is_media = essence.startswith(("audio/", "image/", "video/")) or essence == "application/pdf"
    return is_media and not is_attachment(response)


def markup_for(document: Document, response: Response) -> bytes | None:
    """Sets the document's type and encoding. None if it has been given its nodes too."""
    header = get_header(response.headers, "content-type")
    sniffed = "text/html" if _LOOKS_LIKE_HTML.match(response.content) else "text/plain"
    document.content_type = mime.essence(header) or sniffed
    body = response.content
    name = document.encoding = sniff_encoding(body, header)
    if document.content_type == "text/html":
        return to_utf8(body, name)
    if mime.is_json(header):
        name = sniff_bom(body) or lookup(mime.charset(header)) or "UTF-8"
    elif mime.is_xml(header):
        document.is_html = False
        try:
            parse_xml_document(document, decode(body, name), leave_scripts_to_parser)
        except DOMException:
            replace_all(None, document)
            document.is_html = True
        else:
            return None
    return _PLAIN_TEXT % to_utf8(body, name).replace(b"&", b"&amp;").replace(b"<", b"&lt;")
