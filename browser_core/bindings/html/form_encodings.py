"""Ops by which `URLSearchParams` and `FormData` are encoded as a form is."""

from browser_core import work
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.html.submission import encoding
from browser_core.html.submission.encoding import Field

_WORK_PER_FIELD = 10


@op
def url_encode(window: PageHost, pairs: list[tuple[str, str]]) -> str:
    work.charge(_WORK_PER_FIELD * len(pairs))
    return encoding.url_encode(pairs, "UTF-8")


@op
def multipart_around_files(window: PageHost, fields: list[Field]) -> tuple[list[str], str]:
    work.charge(_WORK_PER_FIELD * len(fields))
    pieces, content_type = encoding.multipart_around_files(fields, "UTF-8")
    return [piece.decode() for piece in pieces], content_type
