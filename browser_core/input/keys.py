"""Keys of a US keyboard, by the names of https://w3c.github.io/uievents-key/ and their aliases."""

import re
import string
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Key:
    key: str
    code: str = ""
    key_code: int = 0
    shifted: bool = False
    """Whether it takes Shift to type."""

    @property
    def location(self) -> int:
        if self.key in MODIFIERS:
            return 2 if self.code.endswith("Right") else 1
        return 3 if self.code.startswith("Numpad") else 0

    @property
    def text(self) -> str:
        return self.key if len(self.key) == 1 else ""


@dataclass(frozen=True, slots=True)
class Chord:
    key: Key
    modifiers: tuple[str, ...] = ()

    @property
    def shift(self) -> bool:
        return "Shift" in self.modifiers

    @property
    def command(self) -> bool:
        """Agents name either key for shortcuts, whatever system they suppose."""
        return "Control" in self.modifiers or "Meta" in self.modifiers

    @property
    def types(self) -> bool:
        return not self.command and "Alt" not in self.modifiers


MODIFIERS = {
    name: Key(name, f"{name}Left", key_code)
    for name, key_code in (("Shift", 16), ("Control", 17), ("Alt", 18), ("Meta", 91))
}
_FLAGS = {"Alt": "altKey", "Control": "ctrlKey", "Meta": "metaKey", "Shift": "shiftKey"}
_KEY_CODES = {
    "Backspace": 8,
    "Tab": 9,
    "Enter": 13,
    "Pause": 19,
    "CapsLock": 20,
    "Escape": 27,
    "PageUp": 33,
    "PageDown": 34,
    "End": 35,
    "Home": 36,
    "ArrowLeft": 37,
    "ArrowUp": 38,
    "ArrowRight": 39,
    "ArrowDown": 40,
    "Insert": 45,
    "Delete": 46,
    "ContextMenu": 93,
} | {f"F{number}": 111 + number for number in range(1, 13)}
_PUNCTUATION = (
    (";:", "Semicolon", 186),
    ("=+", "Equal", 187),
    (",<", "Comma", 188),
    ("-_", "Minus", 189),
    (".>", "Period", 190),
    ("/?", "Slash", 191),
    ("`~", "Backquote", 192),
    ("[{", "BracketLeft", 219),
    ("\\|", "Backslash", 220),
    ("]}", "BracketRight", 221),
    ("'\"", "Quote", 222),
)
_PAIRS = (
    *_PUNCTUATION,
    *((each.lower() + each, f"Key{each}", ord(each)) for each in string.ascii_uppercase),
    *((f"{digit}{sign}", f"Digit{digit}", 48 + digit) for digit, sign in enumerate(")!@#$%^&*(")),
)
_SHIFTED = {pair[0]: pair[1] for pair, _, _ in _PAIRS}
_CHARACTERS = {" ": Key(" ", "Space", 32)} | {
    character: Key(character, code, key_code, shifted=character == pair[1])
    for pair, code, key_code in _PAIRS
    for character in pair
}
_NUMPAD = (
    *(Key(str(digit), f"Numpad{digit}", 96 + digit) for digit in range(10)),
    Key("*", "NumpadMultiply", 106),
    Key("+", "NumpadAdd", 107),
    Key("-", "NumpadSubtract", 109),
    Key(".", "NumpadDecimal", 110),
    Key("/", "NumpadDivide", 111),
    Key("Enter", "NumpadEnter", 13),
)
_RIGHT_MODIFIERS = tuple(replace(key, code=f"{name}Right") for name, key in MODIFIERS.items())
_NAMED = (
    {name.lower(): Key(name, name, key_code) for name, key_code in _KEY_CODES.items()}
    | {name.lower(): key for name, key in MODIFIERS.items()}
    | {key.code.lower(): key for key in _CHARACTERS.values() if not key.shifted}
    | {key.code.lower(): key for key in (*_NUMPAD, *MODIFIERS.values(), *_RIGHT_MODIFIERS)}
    | {"plus": _CHARACTERS["+"]}
)
_ALIASES = {
    "cmd": "meta",
    "command": "meta",
    "controlormeta": "control",
    "ctrl": "control",
    "del": "delete",
    "esc": "escape",
    "option": "alt",
    "pgdn": "pagedown",
    "pgup": "pageup",
    "return": "enter",
    "spacebar": "space",
    "super": "meta",
    "win": "meta",
} | {
    alias: f"arrow{way}"
    for way in ("down", "left", "right", "up")
    for alias in (way, f"{way}arrow")
}
_MODIFIER_PREFIX = re.compile(r"([A-Za-z]+) *[+-] *(?=.)")


def key_for(character: str) -> Key:
    """The key that types it. One that a US keyboard lacks has no code."""
    if character in "\r\n":
        return _NAMED["enter"]
    return _CHARACTERS.get(character) or Key(character)


def parse_chord(text: str) -> Chord | None:
    """`Enter`, `a`, `Control+Shift+z`, and the likes of `ctrl-a`, `esc` and `Page Down`."""
    rest = text.strip() or text
    modifiers: list[str] = []
    while (prefix := _MODIFIER_PREFIX.match(rest)) and (held := _named(prefix[1])):
        if held.key not in MODIFIERS:
            break
        modifiers.append(held.key)
        rest = rest[prefix.end() :]
    key = _NAMED["tab"] if rest == "\t" else key_for(rest) if len(rest) == 1 else _named(rest)
    if key is None:
        return None
    chord = Chord(key, tuple(dict.fromkeys(modifiers)))
    if chord.shift and key.key in _SHIFTED:
        return replace(chord, key=_CHARACTERS[_SHIFTED[key.key]])
    if not chord.shift and not chord.types and key.text.isupper():
        return replace(chord, key=key_for(key.text.lower()))  # "Control+A" means no Shift.
    return chord


def modifier_named(name: str) -> str | None:
    key = _named(name)
    return key.key if key is not None and key.key in MODIFIERS else None


def _named(name: str) -> Key | None:
    name = re.sub(r"[ _-]", "", name).lower()
    return _NAMED.get(_ALIASES.get(name, name))


def modifier_flags(held: tuple[str, ...]) -> dict[str, bool]:
    return {flag: name in held for name, flag in _FLAGS.items()}
