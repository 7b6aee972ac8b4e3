"""What a guest says, as a result for the client. The guest is not trusted."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from browser_core.cdp.attachments import Json
from browser_core.cdp.errors import ProtocolError
from browser_core.json_depth import is_too_deep
from browser_core.page.ops.inspection import Answer


class Verbatim(NamedTuple):
    """A long result. Parsed, it would take ten times the memory."""

    json: str


Result = Json | Verbatim


def from_guest(text: str, make_object: Callable[[Any], Json] | None = None) -> Json:
    value = None if is_too_deep(text) else json.loads(text, object_pairs_hook=make_object)
    if not isinstance(value, dict):
        raise ProtocolError("Object reference chain is too long")
    return value


def result_of(answer: Answer) -> Result:
    if answer.refusal is not None:
        raise ProtocolError(answer.refusal)
    is_long, text = len(answer.pieces) > 1, "".join(answer.pieces)
    answer.pieces.clear()
    if not is_long:
        return from_guest(text or "{}")
    from_guest(text, lambda members: {})  # Only to check it.
    return Verbatim(text)


def parsed(result: Result) -> Json:
    return from_guest(result.json) if isinstance(result, Verbatim) else result
