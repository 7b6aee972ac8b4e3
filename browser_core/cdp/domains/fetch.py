"""https://chromedevtools.github.io/devtools-protocol/tot/Fetch/"""

import re
from typing import Annotated

from pydantic import Base64Bytes, Field

from browser_core.cdp.errors import unsupported
from browser_core.cdp.exchange import Changes
from browser_core.cdp.methods import Command, Parameters, method
from browser_core.cdp.traffic import Failure, checked_headers
from browser_core.net.messages import HeaderList, Response


class RequestPattern(Parameters):
    url_pattern: str = "*"
    resource_type: str | None = None
    request_stage: str = "Request"


class HeaderEntry(Parameters):
    name: str
    value: str


class AuthChallengeResponse(Parameters):
    response: str
    username: str = ""
    password: str = ""


def _headers(entries: list[HeaderEntry]) -> HeaderList:
    return checked_headers([(each.name, each.value) for each in entries])


@method("Fetch.enable")
def enable(
    command: Command,
    patterns: list[RequestPattern] | None = None,
    handle_auth_requests: bool = False,
) -> None:
    traffic, wanted = command.target.traffic, patterns or [RequestPattern()]
    if any(each.request_stage != "Request" for each in wanted):
        raise unsupported("intercepting responses")
    command.attachment.enabled.add("Fetch")
    traffic.patterns = [(each.url_pattern, each.resource_type) for each in wanted]
    traffic.asks_for_credentials = handle_auth_requests


@method("Fetch.disable")
def disable(command: Command) -> None:
    command.attachment.enabled.discard("Fetch")
    if not command.target.listeners("Fetch"):
        command.target.traffic.stop_intercepting()


@method("Fetch.continueRequest", access="urgent")
def continue_request(
    command: Command,
    request_id: str,
    url: str | None = None,
    method_: Annotated[str, Field(pattern=r"^[A-Za-z]+$")] | None = None,
    post_data: Base64Bytes | None = None,
    headers: list[HeaderEntry] | None = None,
) -> None:
    changes = Changes(url, method_, None if headers is None else _headers(headers), post_data)
    command.target.traffic.resume(request_id, changes)


@method("Fetch.fulfillRequest", access="urgent")
def fulfill_request(
    command: Command,
    request_id: str,
    response_code: Annotated[int, Field(ge=200, le=999)],
    response_headers: list[HeaderEntry] | None = None,
    body: Base64Bytes = b"",
    response_phrase: str = "",
) -> None:
    headers = _headers(response_headers or [])
    response = Response("", response_code, response_phrase, headers, content=body)
    command.target.traffic.resume(request_id, response)


@method("Fetch.failRequest", access="urgent")
def fail_request(command: Command, request_id: str, error_reason: str) -> None:
    code = "_".join(re.findall(r"[A-Z][a-z]*", error_reason[:50])).upper()
    command.target.traffic.resume(request_id, Failure(f"net::ERR_{code}"))


@method("Fetch.continueWithAuth", access="urgent")
def continue_with_auth(
    command: Command, request_id: str, auth_challenge_response: AuthChallengeResponse
) -> None:
    answer = auth_challenge_response
    is_given = answer.response == "ProvideCredentials"
    credentials = (answer.username, answer.password) if is_given else None
    command.target.traffic.resume(request_id, credentials)
