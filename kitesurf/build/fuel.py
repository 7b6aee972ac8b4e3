"""Makes a WebAssembly module count its work.

QuickJS polls for interrupts unevenly, and never inside many built-ins. So its module gets an
exported global, `fuel`, which goes down with every turn of every loop, and with every 256 bytes
copied or filled. When it runs out, the module traps, wherever it is. (A call there would slow every
loop down.)
"""

from kitesurf.build import wasm
from kitesurf.build.wasm import Reader, Section, extend_vector, sized, unsigned

_LOOP, _IF, _END, _TRAP = b"\x03", b"\x04", b"\x0b", b"\x00"
_GLOBAL_GET, _GLOBAL_SET, _CONST = b"\x23", b"\x24", b"\x41"
_MEMORY_COPY, _MEMORY_FILL = b"\xfc\x0a\x00\x00", b"\xfc\x0b\x00"
_LESS_SIGNED, _SUBTRACT, _SHIFT_RIGHT = b"\x48", b"\x6b", b"\x76"
_I32, _VOID = b"\x7f", b"\x40"
_GLOBAL_EXPORT = b"\x03"


def instrument(module: bytes) -> bytes:
    original = wasm.read_sections(module)
    sections = dict(original)
    first_global = Reader(sections[Section.GLOBAL]).number()
    fuel, scratch = (unsigned(first_global + index) for index in range(2))
    variable = _I32 + b"\x01" + _CONST + b"\x00" + _END
    changed: dict[int, bytes] = {
        Section.GLOBAL: extend_vector(sections[Section.GLOBAL], variable, variable),
        Section.EXPORT: extend_vector(
            sections[Section.EXPORT], sized(b"fuel") + _GLOBAL_EXPORT + fuel
        ),
        Section.CODE: _rewrite(
            sections[Section.CODE],
            _burn_fuel(fuel),
            {
                _MEMORY_COPY: _burn_by_length(fuel, scratch) + _MEMORY_COPY,
                _MEMORY_FILL: _burn_by_length(fuel, scratch) + _MEMORY_FILL,
            },
        ),
    }
    return wasm.write_sections([(kind, changed.get(kind, body)) for kind, body in original])


def _burn_fuel(fuel: bytes) -> bytes:
    decrement = (_GLOBAL_GET, fuel, _CONST, b"\x01", _SUBTRACT, _GLOBAL_SET, fuel)
    if_empty = (_GLOBAL_GET, fuel, _CONST, b"\x00", _LESS_SIGNED, _IF, _VOID)
    return b"".join((*decrement, *if_empty, _TRAP, _END))


def _burn_by_length(fuel: bytes, length: bytes) -> bytes:
    cost = (_GLOBAL_GET, length, _CONST, b"\x08", _SHIFT_RIGHT)
    burn = (_GLOBAL_GET, fuel, *cost, _SUBTRACT, _GLOBAL_SET, fuel)
    return b"".join((_GLOBAL_SET, length, *burn, _GLOBAL_GET, length))


def _rewrite(code: bytes, loop_prologue: bytes, replacements: dict[bytes, bytes]) -> bytes:
    reader = Reader(code)
    count = reader.number()
    rewritten = [unsigned(count)]
    for _ in range(count):
        declarations, *instructions = wasm.split_function(reader.sized())
        body = b"".join(
            each + loop_prologue if each.startswith(_LOOP) else replacements.get(each, each)
            for each in instructions
        )
        rewritten.append(sized(declarations + body))
    return b"".join(rewritten)
