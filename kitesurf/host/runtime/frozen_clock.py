"""The main module under `--freeze-clock`: the Worker, whose clocks catch up as each event comes."""

import functools
import inspect
from collections.abc import Callable

from workers import import_from_javascript

from entry import Browser, Default, Grants, Logins

__all__ = ["Browser", "Default", "Grants", "Logins"]


def _advancing(handler: Callable[..., object]) -> Callable[..., object]:
    @functools.wraps(handler)
    def advance_and_handle(*arguments: object) -> object:
        import_from_javascript("frozen-clock.js").advanceClock()
        return handler(*arguments)

    return advance_and_handle


for _class in (Browser, Default, Grants, Logins):
    for _name, _member in list(vars(_class).items()):
        if inspect.isfunction(_member) and not _name.startswith("_"):
            setattr(_class, _name, _advancing(_member))
