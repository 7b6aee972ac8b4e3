"""A PDF as a document of its text, page by page, which every tool can then read."""

import re
from collections.abc import Iterator
from html import escape

from browser_core.dom.nodes import Document
from browser_core.net import mime
from browser_core.net.buffers import Buffer
from browser_core.net.messages import Response, get_header
from browser_core.page.memory import PICTURE_BYTES
from browser_core.page.services import Services
from browser_core.paint.pdf_reader import PdfText

PDF = "application/pdf"
SIGNATURE = b"%PDF-"

_PROBLEMS = {
    "encrypted": "This PDF is encrypted, and cannot be read without its password.",
    "damaged": "This PDF is damaged, or is no PDF, and cannot be read.",
    "too large": "This PDF is too large or too complex to be read here.",
}
_NO_TEXT = "This page has no text. If it is scanned, a screenshot of the open PDF shows it."
_JOINED_AT_A_HYPHEN = re.compile("[\x02\ufffe]")
"""PDFium's mark for a word that was broken across lines."""


class ShownPdf:
    def __init__(self, document: Document) -> None:
        self.file = Buffer()


def is_pdf(response: Response) -> bool:
    return mime.essence(get_header(response.headers, "content-type")) == PDF


def starts_as_pdf(file: Buffer) -> bool:
    return file.start(len(SIGNATURE)) == SIGNATURE


def read_pdf(services: Services, file: Buffer) -> PdfText:
    services.make_room(PICTURE_BYTES + len(file))
    return services.pdf_reader.text(file, PICTURE_BYTES + len(file))


def _notes(text: PdfText) -> list[str]:
    if text.problem:
        return [_PROBLEMS[text.problem]]
    is_cut = len(text.pages) < text.page_count
    return [f"Only {len(text.pages)} of the {text.page_count} pages are read."] if is_cut else []


def _pages(text: PdfText) -> Iterator[tuple[str, list[str]]]:
    for number, page in enumerate(text.pages, 1):
        lines = _JOINED_AT_A_HYPHEN.sub("", page).strip().splitlines()
        yield f"Page {number} of {text.page_count}", lines or [_NO_TEXT]


def as_markdown(text: PdfText) -> str:
    pages = (f"## {heading}\n\n" + "\n".join(lines) for heading, lines in _pages(text))
    return "\n\n".join([*_notes(text), *pages])


def as_markup(text: PdfText) -> str:
    notes = "".join(f"<p>{note}</p>" for note in _notes(text))
    sections = "".join(
        f'<section id="page-{number}"><h2>{heading}</h2>'
        f"<p>{'<br>'.join(map(escape, lines))}</section>"
        for number, (heading, lines) in enumerate(_pages(text), 1)
    )
    return f"<!doctype html><title>{escape(text.title)}</title><main>{notes}{sections}</main>"
