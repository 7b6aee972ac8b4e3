"""HTTP requests and replies as plain data, so that the protocols need no Workers API."""

import json
from dataclasses import dataclass, field

JSON = "application/json"


@dataclass(frozen=True, slots=True)
class HttpRequest:
    method: str
    origin: str
    path: str
    query: str = ""
    headers: dict[str, str] = field(default_factory=dict)  # Names are in lower case.
    body: str = ""

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    body: str = ""
    headers: dict[str, str] = field(default_factory=dict)


class Refusal(Exception):
    """Ends the handling of a request with the given reply."""

    def __init__(self, reply: Reply) -> None:
        super().__init__(reply.body)
        self.reply = reply


def compact_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def json_reply(status: int, value: object, headers: dict[str, str] | None = None) -> Reply:
    return Reply(status, compact_json(value), {"content-type": JSON, **(headers or {})})


def refusal(
    status: int, error: str, description: str, headers: dict[str, str] | None = None
) -> Refusal:
    """A refusal in OAuth's error format, which every route but the pages shares."""
    return Refusal(json_reply(status, {"error": error, "error_description": description}, headers))
