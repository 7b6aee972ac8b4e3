"""The tool for a session's downloads and PDFs."""

from typing import Any

from browser_core.agent.reading.formats import Format, interpret
from browser_core.agent.reading.long_texts import join_bounded, stretches_of
from browser_core.agent.wording import quote
from browser_core.errors import BrowserError
from browser_core.page.loading.pdf_documents import SIGNATURE, as_markdown, read_pdf
from browser_core.session.files import StoredFile
from browser_core.settings import MIB
from browser_core.tools.call import Call
from browser_core.tools.declaration import Image, Name, PagedArguments, Reply, tool

_MOST_BYTES_READ = 3 * MIB
"""In base64, this is also about the largest image that clients take."""
_IMAGE_TYPES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif", b"RIFF": "webp"}
_NAMED_IN_A_REFUSAL = 10


class FilesArguments(PagedArguments):
    name: Name | None = None


def described(call: Call, listed: list[StoredFile]) -> list[dict[str, Any]]:
    tokens = call.session.stored_files.tokens_for(listed, call.caller.grant)
    base = call.conversation.links.file
    return [
        {"name": file.name, "mimeType": file.mime_type, "size": file.size, "url": base + token}
        for file, token in zip(listed, tokens, strict=True)
    ]


def require_file(call: Call, name: str) -> StoredFile:
    store = call.session.stored_files
    if (file := store.named(name)) is None:
        known = ", ".join(quote(each.name, 200) for each in store.stored[-_NAMED_IN_A_REFUSAL:])
        advice = f"The latest are {known}." if known else "The session has none."
        raise BrowserError(f"There is no file {quote(name, 200)}. {advice}")
    return file


@tool("List or read files", read_only=True, open_world=False)
async def files(call: Call, arguments: FilesArguments) -> Reply:
    """List downloads and PDFs, each with an hour's link for the user; or read one, as text or an
    image.
    """
    if arguments.name is not None:
        return _read(call, require_file(call, arguments.name))
    listed = described(call, call.session.stored_files.stored)
    lines = [
        f"- {quote(each['name'], 200)} {each['mimeType']}, {each['size']:,} bytes: {each['url']}"
        for each in listed
    ]
    if any(page.requests.is_downloading() for page in call.session.awake_pages()):
        lines.append("A download is still arriving. Wait, and list the files again.")
    return Reply("\n".join(lines) or "The session has no files.", {"files": listed})


def _read(call: Call, file: StoredFile) -> Reply:
    if next(call.session.stored_files.parts_of(file), b"").startswith(SIGNATURE):
        whole = call.session.fetcher.new_buffer(call.session.stored_files.parts_of(file))
        return Reply.of(as_markdown(read_pdf(call.session, whole)))
    start = b""
    for part in call.session.stored_files.parts_of(file):
        if len(start := start + part) >= _MOST_BYTES_READ:
            break
    is_whole = len(start) == file.size
    summary = f"{quote(file.name, 200)} is {file.mime_type}, {file.size:,} bytes"
    kind = next((kind for sign, kind in _IMAGE_TYPES.items() if start.startswith(sign)), None)
    if kind and is_whole and (kind != "webp" or start[8:12] == b"WEBP"):
        image = Image(f"image/{kind}", call.session.fetcher.new_buffer([start]))
        return Reply(f"{summary}.", summary, images=(image,))
    lines = start if is_whole else start.rpartition(b"\n")[0] or start
    content = interpret(lines, file.content_type or file.mime_type)
    if content.format is Format.BINARY:
        return Reply.of(f"{summary}, which cannot be read here. Its link gives it to the user.")
    notes = [content.note] if content.note else []
    if not is_whole:
        notes.append(f"Note: {summary}, and only its start can be read.")
    return Reply.of("\n".join([*notes, join_bounded(stretches_of(content.source))]))
