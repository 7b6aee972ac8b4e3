"""How a method is declared. Its parameters are the protocol's, in snake case, and are checked."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel

from browser_core.cdp.answers import Result
from browser_core.cdp.attachments import Attachment, Json
from browser_core.cdp.browser import Browser
from browser_core.cdp.contexts import Context
from browser_core.cdp.errors import INVALID_PARAMS, ProtocolError
from browser_core.cdp.page_target import PageTarget, WorkerTarget
from browser_core.page.page import Page

Outcome = Result | asyncio.Future[Result] | Awaitable[Result | None] | None
"""Other commands, and the pages, go on while a future is awaited. A coroutine holds them up."""
Access = Literal["anyone", "connection", "urgent"]
"""Only methods for anyone are open to the `cdp` tool. An urgent one answers something that a page
is waiting for, so it does not queue, and may not run a page."""
F = TypeVar("F", bound=Callable[..., Outcome])


class Parameters(BaseModel):
    """An object of the protocol's. Under a name that is not given, it takes all the parameters."""

    model_config = ConfigDict(alias_generator=to_camel, defer_build=True, allow_inf_nan=False)


@dataclass(frozen=True, slots=True)
class Command:
    attachment: Attachment
    connected: Browser | None = None

    @property
    def browser(self) -> Browser:
        assert self.connected is not None
        return self.connected

    @property
    def target(self) -> PageTarget:
        target = self.attachment.target
        if isinstance(target, WorkerTarget):
            return target.owner
        if not isinstance(target, PageTarget):
            raise ProtocolError("Send this method to a page's session.")
        return target

    @property
    def page(self) -> Page:
        return self.target.page

    def context(self, context_id: int | None) -> Context:
        if context_id is not None:
            return self.target.contexts.by_id(context_id)
        own = self.attachment.target
        return Context(own.scope if isinstance(own, WorkerTarget) else self.page.main_frame.window)


def _is_model(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Parameters)


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    config = None if _is_model(annotation) else ConfigDict(allow_inf_nan=False)
    return TypeAdapter(annotation, config=config)


@dataclass(frozen=True, slots=True)
class Method:
    handler: Callable[..., Outcome]
    access: Access
    parameters: dict[str, inspect.Parameter]
    """By the protocol's names."""

    def run(self, command: Command, params: Json) -> Outcome:
        values = {}
        for name, parameter in self.parameters.items():
            given = (
                params
                if _is_model(parameter.annotation) and name not in params
                else params.get(name)
            )
            if given is None and parameter.default is not parameter.empty:
                continue
            try:
                is_text = parameter.annotation is str and isinstance(given, str)
                checked = (
                    given if is_text else _adapter(parameter.annotation).validate_python(given)
                )
            except ValidationError as error:
                problem = "It is missing" if given is None else error.errors()[0]["msg"]
                raise ProtocolError(
                    f"Invalid parameters: {name}: {problem}.", INVALID_PARAMS
                ) from None
            values[parameter.name] = checked
        return self.handler(command, **values)


METHODS: dict[str, Method] = {}


def method(*names: str, access: Access = "connection") -> Callable[[F], F]:
    def declare(handler: F) -> F:
        _, *own = inspect.signature(handler).parameters.values()
        parameters = {to_camel(each.name.rstrip("_")): each for each in own}
        METHODS.update(dict.fromkeys(names, Method(handler, access, parameters)))
        return handler

    return declare


def switchable(*domains: str) -> None:
    """Declares `enable` and `disable` for domains that need only have their events sent."""
    for domain in domains:
        on, off = _switch(domain, set.add), _switch(domain, set.discard)
        METHODS.update({f"{domain}.enable": on, f"{domain}.disable": off})


def _switch(domain: str, change: Callable[[set[str], str], None]) -> Method:
    return Method(lambda command: change(command.attachment.enabled, domain), "connection", {})
