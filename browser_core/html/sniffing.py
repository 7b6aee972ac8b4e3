"""https://html.spec.whatwg.org/multipage/parsing.html#determining-the-character-encoding"""

import re

import lexbor
from browser_core.net import encoding, mime
from browser_core.net.detection import guess_encoding

# The standard stops at 1,024 bytes, and has the parser start again if it meets a later declaration.
_PRESCAN_BYTES = 64 * 1024
_SPACE = r"\t\n\f\r "
_CONTENT_CHARSET = re.compile(
    rf"""charset[{_SPACE}]*+=[{_SPACE}]*+(?:"([^"]*+)"|'([^']*+)'|(?!["'])([^{_SPACE};]*+))?"""
)
_XML_DECLARATION = re.compile(r"""<\?xml[^>]*?encoding\s*+=\s*+["']([^"'>]*+)["']""")
_SUBSTITUTES = {"UTF-16BE": "UTF-8", "UTF-16LE": "UTF-8", "x-user-defined": "windows-1252"}


def sniff_encoding(body: bytes, content_type: str | None) -> str:
    return (
        encoding.sniff_bom(body)
        or encoding.lookup(mime.charset(content_type))
        or _declared_encoding(body[:_PRESCAN_BYTES].lower().decode("latin-1"))
        or _guess(body)
    )


def _declared_encoding(text: str) -> str | None:
    name = _prescan(text) if "charset" in text else None
    if name is None and (declaration := _XML_DECLARATION.match(text)):
        name = encoding.lookup(declaration[1])
    return name and _SUBSTITUTES.get(name, name)


def _prescan(text: str) -> str | None:
    """https://html.spec.whatwg.org/multipage/parsing.html#prescan-a-byte-stream-to-determine-its-encoding"""
    for _, attributes in lexbor.start_tags(text.encode(), 0, ["meta"], True):
        label = attributes.get("charset")
        if label is None and attributes.get("http-equiv") == "content-type":
            charset = _CONTENT_CHARSET.search(attributes.get("content", ""))
            label = "".join(charset.groups("")) if charset else None
        if found := encoding.lookup(label):
            return found
    return None


def _guess(body: bytes) -> str:
    """Text in another encoding is almost never valid UTF-8 by chance."""
    if body.isascii():
        return "windows-1252"
    return "UTF-8" if encoding.is_utf8(encoding.pieces_of(body)) else guess_encoding(body)
