"""Fetches the best text that a site has for a URL: Markdown if it offers any."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from browser_core.agent.reading import formats, llms
from browser_core.agent.reading.formats import Content, Format
from browser_core.errors import BrowserError
from browser_core.net import mime
from browser_core.net.bodies import read_into
from browser_core.net.buffers import Buffer
from browser_core.net.fetcher import Fetcher
from browser_core.net.messages import NetworkError, Request, Response, get_header
from browser_core.net.policy import quote_url, require_url
from browser_core.net.url import URL
from browser_core.page.loading.pdf_documents import is_pdf, starts_as_pdf

_ACCEPT = "text/markdown, text/plain;q=0.9, text/html;q=0.8"
_LARGEST_INSPECTED_BINARY = 256 * 1024


@dataclass(frozen=True, slots=True)
class Fetched:
    response: Response
    content: Content

    @property
    def media_type(self) -> str:
        return mime.essence(get_header(self.response.headers, "content-type"))

    @property
    def is_markdown(self) -> bool:
        return self.response.ok and self.content.format is Format.MARKDOWN


class Negotiator:
    def __init__(self, fetcher: Fetcher, read_pdf: Callable[[Buffer], str]) -> None:
        self._fetcher = fetcher
        self._read_pdf = read_pdf

    async def document(self, address: str, *, raw: bool, require_markdown: bool) -> Fetched:
        url = require_url(address)
        first = await self._get(url.href, _ACCEPT)
        if first.response.status == 406:  # An API that speaks only its own format.
            first = await self._get(url.href, "*/*")
        is_final = first.content.format is not Format.HTML and not require_markdown
        if first.is_markdown or (first.response.ok and (raw or is_final)):
            return first
        if not raw and (markdown := await self._markdown_for(url)):
            return markdown
        if not first.response.ok:
            raise BrowserError(
                f"{quote_url(url)} answered with HTTP status {first.response.status}. "
                "Check the URL, or use browser_open, which runs scripts and has your logins."
            )
        if require_markdown:
            raise BrowserError(
                f"{quote_url(url)} has no Markdown version: it is "
                f"{first.media_type or 'of no stated type'}. Read it without requireMd."
            )
        return first

    async def nearest(self, address: str, name: str) -> Fetched:
        """The `llms.txt` or `llms-full.txt` that covers an address."""
        url = require_url(address)
        if found := await self._nearest(url, name):
            return found
        raise BrowserError(
            f"There is no {name} at or above {quote_url(url)}. Read the page without llms."
        )

    async def _nearest(self, url: URL, name: str) -> Fetched | None:
        for place in llms.places(url, name):
            found = await self._get(place, _ACCEPT, is_probe=True)
            if found.response.ok and found.media_type != "text/html":
                return found
        return None

    async def _markdown_for(self, url: URL) -> Fetched | None:
        path = url.path.rstrip("/") or "/index"
        if not path.endswith(".md"):
            query = "" if url.query is None else f"?{url.query}"
            if beside := await self._markdown_at(f"{url.origin}{path}.md{query}"):
                return beside
        with suppress(NetworkError):
            if index := await self._nearest(url, "llms.txt"):
                for link in llms.links(index.content.text, index.response.url):
                    if llms.is_same_page(link.url, url):
                        return await self._markdown_at(link.url.href)
        return None

    async def _markdown_at(self, address: str) -> Fetched | None:
        with suppress(NetworkError):
            found = await self._get(address, _ACCEPT, is_probe=True)
            return found if found.is_markdown else None
        return None

    async def _get(self, address: str, accept: str, *, is_probe: bool = False) -> Fetched:
        """A probe has no use for HTML, which many sites send for any path."""
        request = Request(
            address,
            headers=[("accept", accept)],
            destination="document",
            mode="navigate",
            credentials="omit",
            cache="no-store",
        )
        response, body = await self._fetcher.fetch(request)
        content_type = get_header(response.headers, "content-type")
        length = get_header(response.headers, "content-length") or ""
        try:
            if not response.ok or (is_probe and mime.essence(content_type) == "text/html"):
                content = Content(Format.HTML, "")
            elif (
                formats.is_binary_type(content_type) and _is_large(length) and not is_pdf(response)
            ):
                content = formats.describe_binary(mime.essence(content_type), int(length))
            else:
                data = await read_into(self._fetcher.new_buffer(), body)
                if starts_as_pdf(data):
                    content = Content(Format.TEXT, self._read_pdf(data))
                else:
                    content = formats.interpret(bytes(data), content_type)
        finally:
            body.close()
        return Fetched(response, content)


def _is_large(length: str) -> bool:
    return length.isdecimal() and len(length) < 20 and int(length) > _LARGEST_INSPECTED_BINARY
