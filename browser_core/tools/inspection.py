"""Tools that look at a page."""

import re
from typing import Annotated

from pydantic import Field

from browser_core.agent import snapshot as snapshots
from browser_core.agent.lines import describe
from browser_core.agent.omissions import omissions
from browser_core.agent.reading.fields import shown_value
from browser_core.agent.shapes import shape_lines
from browser_core.agent.targets import resolve
from browser_core.css.inner_text import inner_text
from browser_core.css.styles import is_rendered
from browser_core.errors import BrowserError
from browser_core.page import evaluation
from browser_core.tools.call import Call
from browser_core.tools.declaration import Arguments, NonEmpty, PagedArguments, Reply, tool

# Other browser tools take a function to call, and agents bring that habit.
_BARE_FUNCTION = re.compile(
    r"\s*(?:async\s*)?(?:\(\s*\)\s*=>|function\s*\(\s*\)\s*\{.*\}[\s;]*\Z)", re.S
)


class SnapshotArguments(PagedArguments):
    interactive: Annotated[bool, Field(description="false adds text and structure")] = True
    compact: Annotated[bool, Field(description="Drop generic containers")] = False
    depth: Annotated[int, Field(ge=0, description="DOM levels")] | None = None
    selector: Annotated[NonEmpty, Field(description="Only within it")] | None = None
    include_urls: bool = False
    visual: Annotated[bool, Field(description="Add boxes, shapes and colours")] = False
    diff: Annotated[bool, Field(description="Changes since the last")] = False


class TextArguments(PagedArguments):
    selector: NonEmpty


class EvalArguments(PagedArguments):
    script: NonEmpty


@tool("Take a snapshot", read_only=True, text_only=True)
async def snapshot(call: Call, arguments: SnapshotArguments) -> Reply:
    """List the controls of the page and its frames, or of an open modal, with refs. On a long page,
    prefer browser_find.
    """
    page = await call.page()
    root = resolve(page, arguments.selector) if arguments.selector else None
    if root is not None and not is_rendered(root):
        raise BrowserError(
            f"{describe(page, root)} is hidden. Reveal it first, or leave the selector out."
        )
    view = snapshots.View(
        arguments.interactive,
        arguments.compact,
        arguments.depth,
        arguments.include_urls,
        arguments.visual,
    )
    lines = snapshots.snapshot(page, view, root)
    if view.visual:
        lines += shape_lines(page, root)
    last = page.document.extra(snapshots.History).exchange(f"{view} {arguments.selector}", lines)
    if arguments.diff and last is not None:
        lines = snapshots.difference(last, lines) or ["Nothing changed since the last snapshot."]
    elif not lines:
        lines = ["No controls: see the text with browser_read." if view.interactive else "Empty."]
    elif arguments.diff:
        lines = ["This page has no earlier snapshot with these arguments. The whole:", *lines]
    return Reply("\n".join([*lines, *omissions(page, root)]))


@tool("Get an element's text", read_only=True)
async def get_text(call: Call, arguments: TextArguments) -> Reply:
    """The visible text (innerText) of one element, or the value of a text field."""
    element = resolve(await call.page(), arguments.selector)
    is_field = element.tag in ("input", "textarea")
    return Reply.of(shown_value(element) if is_field else inner_text(element))


@tool("Get the URL", read_only=True)
async def get_url(call: Call, arguments: Arguments) -> Reply:
    """The current tab's URL."""
    return Reply.of((await call.page()).url)


@tool("Get the title", read_only=True)
async def get_title(call: Call, arguments: Arguments) -> Reply:
    """The current tab's title."""
    return Reply.of((await call.page()).title)


@tool("Run JavaScript", name="eval")
async def evaluate(call: Call, arguments: EvalArguments) -> Reply:
    """Run JavaScript and return its last expression as JSON, awaiting a promise. For what other
    tools cannot do.
    """
    page = await call.page()
    script = arguments.script
    if _BARE_FUNCTION.match(script):
        script = f"({script.strip().rstrip(';')}\n)()"
    return Reply.of(await evaluation.evaluate(page, script))
