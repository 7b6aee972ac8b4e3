"""Tools for form controls."""

import base64
import binascii
import re
from typing import Annotated, Self

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from browser_core.agent import controls
from browser_core.agent.explanations import explain
from browser_core.agent.form_filling import set_field
from browser_core.agent.targets import resolve
from browser_core.agent.wording import clip, count, quote
from browser_core.bindings.host import PageHost
from browser_core.dom.nodes import Element
from browser_core.errors import BrowserError, LimitExceeded
from browser_core.limits import MAX_FILE_BYTES
from browser_core.net.encoding import encode
from browser_core.net.file_names import type_by_name
from browser_core.page.page import Page
from browser_core.tools.call import Call
from browser_core.tools.declaration import (
    Arguments,
    Name,
    NonEmpty,
    Record,
    Reply,
    TargetArguments,
    compact_json,
    tool,
)
from browser_core.tools.files import require_file
from browser_core.tools.reports import Report
from browser_core.tools.secrets import require_origin, require_secret


class FillArguments(TargetArguments):
    text: str


class SelectArguments(TargetArguments):
    values: list[str]


class FormField(Record):
    selector: NonEmpty
    value: str | bool | SkipJsonSchema[int] | float | list[str]
    """As a float, a long account number would lose its last digits."""


class FormArguments(Arguments):
    fields: Annotated[list[FormField], Field(min_length=1, max_length=100)]


class SecretArguments(TargetArguments):
    name: Name


class Upload(Record):
    name: Name | None = None
    mime_type: Annotated[str, Field(pattern="^[ -~]*$")] | None = None
    text: str | None = None
    base64: str | None = None
    source: Annotated[Name | None, Field(alias="from")] = None

    @model_validator(mode="after")
    def _has_one_content(self) -> Self:
        if sum(each is not None for each in (self.text, self.base64, self.source)) != 1:
            raise ValueError("give either text, base64 or from")
        if self.name is None and self.source is None:
            raise ValueError("name is missing")
        return self


class UploadArguments(Arguments):
    selector: NonEmpty | None = None
    files: list[Upload]


async def _begin(call: Call, selector: str) -> tuple[Page, Element, Report]:
    page = await call.page_to_act_on()
    control = controls.control_of(resolve(page, selector))
    return page, control, Report(call, page, control)


@tool("Fill a field")
async def fill(call: Call, arguments: FillArguments) -> Reply:
    """Replace the text of a field or a contenteditable. Dates are like 2031-05-17."""
    page, control, report = await _begin(call, arguments.selector)
    outcome = await controls.fill(page, control, arguments.text)
    await page.settle()
    return report.reply(outcome)


@tool("Check a box")
async def check(call: Call, arguments: TargetArguments) -> Reply:
    """Make a checkbox, radio or switch checked."""
    return await _set_checked(call, arguments.selector, wanted=True)


@tool("Uncheck a box")
async def uncheck(call: Call, arguments: TargetArguments) -> Reply:
    """Make a checkbox or switch unchecked."""
    return await _set_checked(call, arguments.selector, wanted=False)


async def _set_checked(call: Call, selector: str, *, wanted: bool) -> Reply:
    page, control, report = await _begin(call, selector)
    outcome = await controls.set_checked(page, control, wanted)
    await page.settle()
    return report.reply(outcome)


@tool("Choose options")
async def select(call: Call, arguments: SelectArguments) -> Reply:
    """Choose the options of a <select>, by value or label. For any other dropdown, click it and
    then its option.
    """
    page, control, report = await _begin(call, arguments.selector)
    chosen = controls.choose(page, control, arguments.values)
    await page.settle()
    return report.reply([f"Selected values: {compact_json(chosen)}"], values=chosen)


@tool("Fill a form")
async def fill_form(call: Call, arguments: FormArguments) -> Reply:
    """Set controls in order: text for a field, a boolean for a checkbox or radio, options for a
    select. It does not submit.
    """
    page = await call.page_to_act_on()
    report = Report(call, page)
    document = page.document
    outcomes: list[dict[str, str | bool]] = []
    lines = []
    for field in arguments.fields:
        name = clip(field.selector, 60)
        try:
            if page.document is not document:
                raise BrowserError("An earlier field loaded another page. Set this one there.")
            control = controls.control_of(resolve(page, field.selector))
            remarks = await set_field(page, control, field.value)
            await page.settle()
        except LimitExceeded:
            raise
        except BrowserError as error:
            outcomes.append({"selector": field.selector, "ok": False, "error": explain(error)})
            lines.append(f"{name} failed: {clip(explain(error), 300)}")
        else:
            outcomes.append({"selector": field.selector, "ok": True})
            lines += [f"{name}: {remark}" for remark in remarks]
    done = [clip(str(each["selector"]), 60) for each in outcomes if each["ok"]]
    if not done:
        raise BrowserError("\n".join(["No field was set. Correct these and try again.", *lines]))
    summary = f"Set {len(done)} of {count(len(outcomes), 'field')}: {clip(', '.join(done), 300)}."
    return report.reply([summary, *lines], fields=outcomes)


@tool("Fill a secret")
async def fill_secret(call: Call, arguments: SecretArguments) -> Reply:
    """Fill a field, unseen, with the secret that the owner stored under this name for this site."""
    secret = require_secret(call, arguments.name)
    page, control, report = await _begin(call, arguments.selector)
    host = control.document.host
    origin = host.origin if isinstance(host, PageHost) else "null"
    require_origin(arguments.name, secret, origin)
    outcome = await controls.fill(page, control, secret.value, secret=True)
    await page.settle()
    return report.reply([f"Filled with the secret {quote(arguments.name, 60)}.", *outcome])


@tool("Attach files")
async def upload(call: Call, arguments: UploadArguments) -> Reply:
    """Set a file input's files, or without selector answer the open chooser. Each has a name and
    text or base64, or is `from` one of browser_files.
    """
    stored = [require_file(call, each.source) for each in arguments.files if each.source]
    if sum(each.size for each in stored) > MAX_FILE_BYTES:
        raise BrowserError(f"One upload may have {MAX_FILE_BYTES:,} bytes, the limit. Give fewer.")
    files = [_file(call, each) for each in arguments.files]
    page = await call.page_to_act_on()
    if arguments.selector:
        control = controls.control_of(resolve(page, arguments.selector))
    else:
        control = controls.asking_file_input(page)
    report = Report(call, page, control)
    controls.attach(page, control, files)
    await page.settle()
    listed = [f"{quote(name, 80)} ({count(len(content), 'byte')})" for name, _, content in files]
    return report.reply(
        [f"Attached {', '.join(listed) or 'no file'}."], files=[name for name, _, _ in files]
    )


def _file(call: Call, upload: Upload) -> tuple[str, str, bytes]:
    given = upload.name or upload.source or ""
    name = re.split(r"[/\\]", given)[-1] or given
    guess = type_by_name(name)
    if upload.source is not None:
        stored = require_file(call, upload.source)
        content = b"".join(call.session.stored_files.parts_of(stored))
        return name, upload.mime_type or guess or stored.mime_type, content
    if upload.text is not None:
        return name, upload.mime_type or guess or "text/plain", encode(upload.text)
    # Also as a data URL, wrapped in lines, in the URL alphabet, or without its padding.
    digits = re.sub(r"^data:[^,]*;base64,|\s|=", "", upload.base64 or "")
    try:
        content = base64.b64decode(digits + "=" * (-len(digits) % 4), b"-_", validate=True)
    except (binascii.Error, ValueError):
        raise BrowserError(
            f"The base64 of {quote(name, 60)} is not valid. Correct it, or give the file as text."
        ) from None
    return name, upload.mime_type or guess, content
