"""One line for a run of controls that a reader can count through: days, or a site's usual links."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from browser_core.agent.wording import count

_PLAIN_CONTROL = re.compile(r'- (\w+) (".*") \[ref=e(\d+)\]')
_SHORTEST_COUNT = 5
_SHORTEST_REPEAT = 3


class _Control(NamedTuple):
    role: str
    name: str
    ref: int


def with_numbers_joined(lines: Sequence[str]) -> list[str]:
    def follows(last: _Control, this: _Control) -> bool:
        number = last.name[1:-1]
        is_next = number.isdecimal() and len(number) < 6 and this.name == f'"{int(number) + 1}"'
        return is_next and last.role == this.role

    return list(_joined(lines, follows, _SHORTEST_COUNT, lambda run: run[0].role))


class Surroundings:
    """The controls that a tab's last page had around its content. A page's extra."""

    def __init__(self) -> None:
        self._neighbours: set[tuple[str, ...]] = set()

    def without_repeats(self, lines: Sequence[str]) -> list[str]:
        controls = list(filter(None, map(_parse, lines)))
        known = self._neighbours
        self._neighbours = {(*last[:2], *this[:2]) for last, this in pairwise(controls)}

        def follows(last: _Control, this: _Control) -> bool:
            return (*last[:2], *this[:2]) in known

        def title(run: list[_Control]) -> str:
            return f"{count(len(run), 'control')} as on the last page,"

        return list(_joined(lines, follows, _SHORTEST_REPEAT, title))


def _parse(line: str) -> _Control | None:
    match = _PLAIN_CONTROL.fullmatch(line)
    return _Control(match[1], match[2], int(match[3])) if match else None


def _joined(
    lines: Sequence[str],
    follows: Callable[[_Control, _Control], bool],
    shortest: int,
    title: Callable[[list[_Control]], str],
) -> Iterator[str]:
    at = 0
    while at < len(lines):
        run: list[_Control] = []
        for control in map(_parse, lines[at:]):
            if control is None or (
                run and (control.ref != run[-1].ref + 1 or not follows(run[-1], control))
            ):
                break
            run.append(control)
        if len(run) < shortest:
            yield lines[at]
            at += 1
        else:
            first, last = run[0], run[-1]
            yield f"- {title(run)} {first.name} to {last.name} [ref=e{first.ref} to e{last.ref}]"
            at += len(run)
