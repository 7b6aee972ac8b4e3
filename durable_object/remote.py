"""Calls the coroutines of a Python object that lives in another Durable Object, with JSON."""

import json
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

from browser_core.agent.explanations import explain
from browser_core.errors import BrowserError
from browser_core.session.login_port import LoginRefused

T = TypeVar("T")


class _Proxy:
    def __init__(self, stub: Callable[[], Any]) -> None:
        self._stub = stub

    def __getattr__(self, method: str) -> Callable[..., Awaitable[Any]]:
        async def call(*arguments: object) -> Any:
            outcome = json.loads(await self._stub().ask(json.dumps([method, arguments])))
            if "refused" in outcome:
                raise LoginRefused(outcome["refused"])
            if "failed" in outcome:
                raise BrowserError(outcome["failed"])
            return outcome["result"]

        return call


def remote(kind: type[T], stub: Callable[[], Any]) -> T:
    """The other object's `ask` must pass its argument to `answer`. A stub is made for each call,
    since one that has failed stays broken.
    """
    return cast(T, _Proxy(stub))


async def answer(target: object, question: str) -> str:
    method, arguments = json.loads(question)
    try:
        return json.dumps({"result": await getattr(target, method)(*arguments)})
    except LoginRefused as refused:
        return json.dumps({"refused": refused.reason})
    except BrowserError as error:
        return json.dumps({"failed": explain(error)})
    except TimeoutError:
        return json.dumps({"failed": "It did not answer in time."})
