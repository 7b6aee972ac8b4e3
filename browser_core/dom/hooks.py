"""Hooks: the functions of the guest that Python calls. They are the way back from ops.

A hook is declared as a function with no body, whose first parameter is the window:

    @hook
    def port_message(window: HookCaller, token: str, message: str) -> None: ...

That calls the guest's `hooks.portMessage`, whose TypeScript type follows from the annotations.
Arguments cross as an op's results do. It gives None while no script has run in the window.
"""

import functools
from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast

Hook = Callable[..., Any]
F = TypeVar("F", bound=Hook)

HOOKS: dict[str, Hook] = {}
"""Those declared so far, by the guest's names for them."""


class HookCaller(Protocol):
    def call_hook(self, name: str, *arguments: object) -> Any: ...


def guest_name(function: Callable[..., object]) -> str:
    """`append_child` is `appendChild`."""
    first, *rest = function.__name__.lstrip("_").split("_")
    return first + "".join(word.capitalize() for word in rest)


def hook(declaration: F) -> F:
    name = guest_name(declaration)
    if name in HOOKS:
        raise ValueError(f"two hooks are named {name}")

    @functools.wraps(declaration)
    def call(window: HookCaller, *arguments: object) -> Any:
        return window.call_hook(name, *arguments)

    HOOKS[name] = call
    return cast(F, call)
