"""What a script has to work with: the tools, and the lines of their snapshots."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from kitesurf.client.mcp import Conversation

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_LINE = re.compile(rf"( *)- (\S+)(?: ({_QUOTED}))?(.*)")
_SCOREBOARD = re.compile(r'- generic \S+ \S+\n.*\n +- text "Last reward:"(?:.*\n  )*.*')
_BOX = re.compile(r"\[box=(-?\d+),(-?\d+) (\d+)x(\d+)\]")


@dataclass(frozen=True)
class Line:
    role: str
    name: str
    rest: str
    is_shape: bool

    def __str__(self) -> str:
        return f'{self.role} "{self.name}"{self.rest}'

    @property
    def ref(self) -> str:
        return groups(r"\[ref=(e\d+)\]", self.rest)[0]

    @property
    def value(self) -> str:
        return str(json.loads(groups(f"value=({_QUOTED})", self.rest)[0]))

    @property
    def box(self) -> list[int]:
        """Its left, top, width and height."""
        return [int(each) for each in groups(_BOX.pattern, self.rest)]

    @property
    def centre(self) -> complex:
        left, top, width, height = self.box
        return complex(left + width / 2, top + height / 2)


def groups(pattern: str, text: str) -> tuple[str, ...]:
    if (found := re.search(pattern, text)) is None:
        raise LookupError(f"{pattern!r} is not in {text!r}")
    return found.groups()


def named(name: str, role: str = r"\S+") -> str:
    """A pattern for the lines that have the name and a ref."""
    return rf'^{role} "{re.escape(name)}" \[ref='


class Hand:
    def __init__(self, conversation: Conversation, package: Path) -> None:
        self.package = package
        self.conversation = conversation
        self.transcript: list[str] = []
        self._lines: list[Line] | None = None
        self._instruction = ""

    def do(self, tool: str, **arguments: object) -> str:
        self._lines = None
        self.transcript.append(f"> {tool} {arguments}\n")
        text = self.conversation.do(tool, **arguments).text
        self.transcript[-1] += f"{text}\n"
        return text

    @property
    def lines(self) -> list[Line]:
        """Those of the page as it is, but for the benchmark's own scoreboard."""
        if self._lines is None:
            text = self.do("snapshot", interactive=False, visual=True, maxChars=50_000)
            text = _SCOREBOARD.sub("", text)
            parts = zip(text.split("\nShapes:", 1), (False, True), strict=False)
            self._lines = [
                Line(role, json.loads(name or '""'), rest, is_shape)
                for part, is_shape in parts
                for _, role, name, rest in _LINE.findall(part)
            ]
            self._instruction = self._instruction or self.texts()[0]
        return self._lines

    def asked(self, pattern: str) -> tuple[str, ...]:
        return groups(pattern, self.instruction)

    @property
    def instruction(self) -> str:
        return self._instruction or self.texts()[0]

    def texts(self) -> list[str]:
        return [line.name for line in self.all("^text")]

    def all(self, pattern: str) -> list[Line]:
        return [each for each in self.lines if not each.is_shape and re.search(pattern, str(each))]

    def shapes(self, pattern: str = "") -> list[Line]:
        return [each for each in self.lines if each.is_shape and re.search(pattern, str(each))]

    def one(self, target: Line | str) -> Line:
        if isinstance(target, Line):
            return target
        if not (found := self.all(target)):
            raise LookupError(f"No line is like {target!r}.")
        return found[0]

    def after(self, line: Line, pattern: str) -> Line:
        """The next line that matches."""
        later = self.lines[self.lines.index(line) + 1 :]
        return [each for each in later if re.search(pattern, str(each))][0]  # noqa: RUF015

    def click(self, *targets: Line | str) -> None:
        for line in [self.one(target) for target in targets]:
            self.do("click", selector=line.ref)

    def click_at(self, point: complex) -> None:
        self.do("click", x=point.real, y=point.imag)

    def fill(self, target: Line | str, text: object) -> None:
        self.do("fill", selector=self.one(target).ref, text=str(text))

    def drag(self, line: Line, by: complex) -> None:
        self.do("drag", selector=line.ref, dx=by.real, dy=by.imag)

    def press(self, key: str, repeat: int = 1) -> None:
        for done in range(0, repeat, 100):
            self.do("press", key=key, repeat=min(100, repeat - done))

    def wait(self, ms: int = 500) -> None:
        self.do("wait_ms", ms=ms)

    def wait_for(self, pattern: str) -> Line:
        for _ in range(10):
            if self.all(pattern):
                break
            self.wait()
        return self.one(pattern)

    def submit(self) -> None:
        self.click('^button "(Submit|Login|OK|Search|Go!)"')

    def answer(self, text: object) -> None:
        """In the last field of one line."""
        field, button = (
            self.all("^(textbox|spinbutton)(?!.*multiline)")[-1],
            self.one('^button "Submit"'),
        )
        self.fill(field, text)
        self.click(button)


Script = Callable[[Hand], None]
SCRIPTS: dict[str, Script] = {}


def solves(tasks: str) -> Callable[[Script], Script]:
    def register(script: Script) -> Script:
        SCRIPTS.update(dict.fromkeys(tasks.split(), script))
        return script

    return register
