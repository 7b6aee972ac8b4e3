"""Tools that read: a page as Markdown, the places where a text occurs, and records."""

import asyncio
from dataclasses import asdict
from typing import Annotated, Literal

from pydantic import Field

from browser_core import work
from browser_core.agent.addresses import parse_address
from browser_core.agent.omissions import omissions
from browser_core.agent.reading import reader
from browser_core.agent.reading.folding import as_shown
from browser_core.agent.reading.negotiation import Fetched, Negotiator
from browser_core.agent.reading.records import field_value
from browser_core.agent.reading.search import find_text
from browser_core.agent.targets import resolve_all
from browser_core.agent.wording import quote
from browser_core.dom.exceptions import DOMException
from browser_core.errors import BrowserError
from browser_core.page.loading.pdf_documents import as_markdown, read_pdf
from browser_core.tools.call import Call
from browser_core.tools.declaration import (
    LONGEST_WAIT_MS,
    NonEmpty,
    PagedArguments,
    Record,
    Reply,
    compact_json,
    tool,
)


class ReadArguments(PagedArguments):
    url: NonEmpty | None = None
    filter: str | None = None
    outline: bool = False
    raw: bool = False
    all: bool = False
    require_md: bool = False
    llms: Literal["index", "full"] | None = None
    read_timeout_ms: Annotated[int, Field(ge=1, le=LONGEST_WAIT_MS)] = 30_000


@tool("Read a page", read_only=True, text_only=True)
async def read(call: Call, arguments: ReadArguments) -> Reply:
    """Read the tab's main content as Markdown. With `url`, fetch a page, PDF, JSON or other text
    instead, with no cookies or scripts, preferring the site's own Markdown (`requireMd` insists).
    `outline` gives headings only, `filter` the sections containing a text, `all` the whole page,
    `raw` the source, `llms` the site's llms.txt links or llms-full.txt.
    """
    wanted = reader.Wanted(arguments.raw, arguments.outline, arguments.filter, arguments.all)
    if not (arguments.url or arguments.llms or arguments.require_md):
        return Reply(reader.read_page(await call.page(), wanted))
    tab_url = call.session.selected.url if call.session.selected else None
    address = parse_address(arguments.url or tab_url or "about:blank", tab_url)
    if not address.startswith("http"):
        raise BrowserError("There is no page to fetch. Give an HTTP(S) url, or open one first.")
    fetched = await _fetch(call, address, arguments)
    if arguments.llms == "index":
        return Reply(reader.read_index(fetched, wanted))
    work.select(call.conversation.budget)  # Another conversation may have run during the fetch.
    max_nodes = call.conversation.settings.max_nodes
    return Reply(reader.read_fetched(fetched, address, wanted, max_nodes))


async def _fetch(call: Call, address: str, arguments: ReadArguments) -> Fetched:
    site = Negotiator(
        call.conversation.anonymous_fetcher(call.session),
        lambda file: as_markdown(read_pdf(call.session, file)),
    )
    try:
        async with asyncio.timeout(arguments.read_timeout_ms / 1000):
            if arguments.llms:
                name = "llms.txt" if arguments.llms == "index" else "llms-full.txt"
                return await site.nearest(address, name)
            return await site.document(
                address, raw=arguments.raw, require_markdown=arguments.require_md
            )
    except TimeoutError:
        raise BrowserError(
            f"Reading {quote(address, 200)} timed out after {arguments.read_timeout_ms} ms "
            "(readTimeoutMs). Try again with more time."
        ) from None


class FindArguments(PagedArguments):
    text: NonEmpty


@tool("Find text", read_only=True)
async def find(call: Call, arguments: FindArguments) -> Reply:
    """Find text in any letter case: each passage or control, with context and ref. The cheapest way
    into a long page.
    """
    if not as_shown(arguments.text).strip():
        raise BrowserError("The text to find is blank. Give a word or a phrase.")
    page = await call.page()
    found = find_text(page, arguments.text)
    places = [{name: value for name, value in asdict(p).items() if value} for p in found.places]
    notes = omissions(page)
    result = {"count": found.count, "matches": places} | ({"omissions": notes} if notes else {})
    return Reply("\n".join([found.report(arguments.text), *notes]), result)


class RecordField(Record):
    selector: NonEmpty | None = None
    attribute: NonEmpty | None = None


class ExtractArguments(PagedArguments):
    container: NonEmpty
    fields: Annotated[dict[str, RecordField], Field(min_length=1, max_length=100)]


@tool("Extract records", read_only=True)
async def extract(call: Call, arguments: ExtractArguments) -> Reply:
    """A JSON record per match of `container`. Each field is the text or `attribute` of its CSS
    `selector`'s first match inside, or of the container.
    """
    page = await call.page()
    containers = resolve_all(page, arguments.container)
    records: list[dict[str, str | None]] = [{} for _ in containers]
    for name, field in arguments.fields.items():
        try:
            for record, container in zip(records, containers, strict=True):
                record[name] = field_value(container, field.selector, field.attribute)
        except DOMException:
            raise BrowserError(
                f"The field {quote(name, 60)} has {quote(field.selector or '', 100)}, which is "
                "not a valid CSS selector. Correct it; `:scope` stands for the container."
            ) from None
    # A record to a line, so that a cut falls between two.
    lines = ",\n".join(map(compact_json, records))
    text = f'"records":[\n{lines}\n]' if lines else '"records":[]'
    if notes := omissions(page, containers[0] if containers else None):
        text += f',"omissions":{compact_json(notes)}'
    return Reply(f"{{{text}}}", {"records": records} | ({"omissions": notes} if notes else {}))
