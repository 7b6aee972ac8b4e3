"""Prepares QuickJS's WebAssembly module for running scripts that are not trusted.

QuickJS polls for interrupts unevenly, and never inside many built-ins, and its memory limit does
not bound its linear memory. So the module gets two exported globals that the bridge controls:

- `fuel` goes down with every turn of every loop, and with every 256 bytes copied or filled. When
  it runs out, the module traps, wherever it is. (A call there would slow every loop down.)
- `page_limit` is the size, in pages, beyond which memory refuses to grow.
"""

from kitesurf.build import wasm
from kitesurf.build.wasm import Reader, Section, extend_vector, sized, unsigned

_LOOP, _IF, _ELSE, _END, _TRAP = b"\x03", b"\x04", b"\x05", b"\x0b", b"\x00"
_GLOBAL_GET, _GLOBAL_SET, _CONST = b"\x23", b"\x24", b"\x41"
_MEMORY_SIZE, _MEMORY_GROW = b"\x3f\x00", b"\x40\x00"
_MEMORY_COPY, _MEMORY_FILL = b"\xfc\x0a\x00\x00", b"\xfc\x0b\x00"
_LESS_SIGNED, _GREATER, _ADD, _SUBTRACT, _SHIFT_RIGHT = b"\x48", b"\x4b", b"\x6a", b"\x6b", b"\x76"
_I32, _VOID, _MINUS_ONE = b"\x7f", b"\x40", b"\x7f"
_GLOBAL_EXPORT = b"\x03"

# How a native function prints. Chrome's is shorter, and the rest of the C string is padding.
_NATIVE_BODY = b"() {\n    [native code]\n}"
_CHROME_NATIVE_BODY = b"() { [native code] }".ljust(len(_NATIVE_BODY), b"\0")


def instrument(module: bytes) -> bytes:
    original = wasm.read_sections(module)
    sections = dict(original)
    first_global = Reader(sections[Section.GLOBAL]).number()
    fuel, page_limit, scratch = (unsigned(first_global + index) for index in range(3))
    variable = _I32 + b"\x01" + _CONST + b"\x00" + _END
    changed: dict[int, bytes] = {
        Section.GLOBAL: extend_vector(sections[Section.GLOBAL], variable, variable, variable),
        Section.EXPORT: extend_vector(
            sections[Section.EXPORT],
            sized(b"fuel") + _GLOBAL_EXPORT + fuel,
            sized(b"page_limit") + _GLOBAL_EXPORT + page_limit,
        ),
        Section.DATA: sections[Section.DATA].replace(_NATIVE_BODY, _CHROME_NATIVE_BODY),
        Section.CODE: _rewrite(
            sections[Section.CODE],
            _burn_fuel(fuel),
            {
                _MEMORY_COPY: _burn_by_length(fuel, scratch) + _MEMORY_COPY,
                _MEMORY_FILL: _burn_by_length(fuel, scratch) + _MEMORY_FILL,
                _MEMORY_GROW: _grow_within(page_limit, scratch),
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


def _grow_within(page_limit: bytes, pages: bytes) -> bytes:
    too_large = (_GLOBAL_GET, pages, _MEMORY_SIZE, _ADD, _GLOBAL_GET, page_limit, _GREATER)
    # A refusal is recorded in the limit itself, which tells the bridge why an allocation failed.
    refuse = (_CONST, b"\x00", _GLOBAL_SET, page_limit, _CONST, _MINUS_ONE)
    grow = (_GLOBAL_GET, pages, _MEMORY_GROW)
    return b"".join((_GLOBAL_SET, pages, *too_large, _IF, _I32, *refuse, _ELSE, *grow, _END))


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
