"""Compiles Lexbor and our binding of it. Run as a program, it installs them for this Python.

For Pyodide, Zig's clang and WASI headers stand in for Emscripten: both are musl on wasm32. The
module keeps to Python's limited API, so the headers of any Python from 3.11 describe Pyodide's.
"""

import os
import re
import shutil
import sys
import sysconfig
import tempfile
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from kitesurf.build.cache import cached, read_tree, write_atomically
from kitesurf.build.programs import download_source, node_modules, run, zig
from kitesurf.errors import CommandError
from kitesurf.paths import PROJECT

_LOCK = PROJECT / "requirements" / "lexbor.txt"
_BINDING = PROJECT / "lexbor"
_PARTS = ("core", "dom", "html", "ns", "ports/posix", "tag")

_FLAGS = ("-fPIC", "-O2", "-g0", "-fvisibility=hidden", "-DNDEBUG", "-DLEXBOR_STATIC")
_BINDING_FLAGS = ("-Wall", "-Wextra", "-Werror", "-Wno-missing-field-initializers")
_PYTHON_FLAGS = ("-DPy_LIMITED_API=0x030B0000", "-DPY_SSIZE_T_CLEAN")
_WASM_FLAGS = ("-target", "wasm32-emscripten", "-nostdinc", "-D__wasi__", "-U__EMSCRIPTEN__")
_ZIG_INCLUDES = ("include", "libc/include/wasm-wasi-musl", "libc/include/generic-musl")

# Tree construction calls lexbor/sink.c in place of Lexbor's DOM.
_DOM_CALLS = (
    "insert_before_wo_events",
    "insert_child",
    "insert_child_wo_events",
    "remove",
    "remove_wo_events",
)
_SINK_FLAGS = tuple(f"-Dlxb_dom_node_{name}=sink_{name}" for name in _DOM_CALLS)

_Command = list[str | Path]


def for_pyodide() -> Path:
    """A folder that holds the module and its licences."""
    compiler: _Command = [zig(), "clang", *_WASM_FLAGS]
    compiler += [f"-isystem{zig().parent / 'lib' / include}" for include in _ZIG_INCLUDES]
    side_module = ("-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic")
    linker: _Command = [zig(), "wasm-ld", *side_module, "--export=PyInit_lexbor"]
    return _module("WebAssembly", compiler, linker, _pyodide_headers)


def install_for_this_python() -> None:
    compiler: _Command = [zig(), "cc"]
    # Python has the C library loaded, and Zig would spend a minute building stubs for it.
    linker: _Command = [*compiler, "-shared", "-nostdlib"]
    if sys.platform == "darwin":
        linker += ["-undefined", "dynamic_lookup"]
    folder = _module(sysconfig.get_platform(), compiler, linker, _headers)
    module = Path(sysconfig.get_path("platlib"), "lexbor.so")
    write_atomically(module, (folder / module.name).read_bytes())


def _module(
    target: str, compiler: _Command, linker: _Command, headers: Callable[[Path], Path]
) -> Path:
    compiler = [*compiler, *_FLAGS]
    lexbor = _source()
    inputs: list[bytes | str] = [_LOCK.read_bytes(), target, *_FLAGS, *_SINK_FLAGS, *_WASM_FLAGS]

    def build_library(folder: Path) -> None:
        source = lexbor / "source"
        for_sink = source / "lexbor" / "html" / "tree"

        def command(path: Path) -> _Command:
            is_construction = path.with_suffix("").is_relative_to(for_sink)
            return [*compiler, "-w", f"-I{source}", *(_SINK_FLAGS if is_construction else ()), path]

        files = [path for part in _PARTS for path in (source / "lexbor" / part).rglob("*.c")]
        _compile([command(path) for path in sorted(files)], folder)

    def build_module(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            includes = (f"-isystem{headers(scratch / 'python')}", f"-isystem{lexbor / 'source'}")
            flags = (*_BINDING_FLAGS, *_PYTHON_FLAGS, *includes)
            _compile([[*compiler, *flags, path] for path in sorted(_BINDING.glob("*.c"))], scratch)
            objects = [*sorted(scratch.glob("*.o")), *sorted(library.glob("*.o"))]
            run(*linker, *objects, "-o", folder / "lexbor.so")
        for notice in ("LICENSE", "NOTICE"):
            shutil.copy(lexbor / notice, folder / f"lexbor.{notice}")

    library = cached("lexbor-objects", inputs, f"Compiling Lexbor for {target}", build_library)
    inputs += [*_BINDING_FLAGS, *_PYTHON_FLAGS, *read_tree(_BINDING).values()]
    return cached("lexbor", inputs, f"Compiling Lexbor's binding for {target}", build_module)


def _compile(commands: list[_Command], folder: Path) -> None:
    def compile_one(number: int) -> None:
        run(*commands[number], "-c", "-o", folder / f"{number}.o")

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_one, range(len(commands))))


def _source() -> Path:
    def download(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as name:
            unpacked = download_source(_LOCK, Path(name))
            shutil.copytree(unpacked / "lexbor", folder, dirs_exist_ok=True)

    return cached("lexbor-source", [_LOCK.read_bytes()], "Downloading Lexbor", download)


def _headers(folder: Path) -> Path:
    own = Path(sysconfig.get_path("include"))
    if not (own / "Python.h").exists():
        raise CommandError(
            f"Python's headers are missing from {own}. Install them: the package is "
            "python3-dev on Debian and Ubuntu, and python3-devel on Fedora."
        )
    shutil.copytree(own, folder, copy_function=shutil.copyfile)
    return folder


def _pyodide_headers(folder: Path) -> Path:
    (_headers(folder) / "pyconfig.h").write_text(_pyodide_configuration())
    return folder


def _pyodide_configuration() -> str:
    """Rebuilds Pyodide's `pyconfig.h` from the record of it in the standard library."""
    with zipfile.ZipFile(node_modules() / "pyodide" / "python_stdlib.zip") as library:
        (name,) = (name for name in library.namelist() if name.startswith("_sysconfigdata"))
        record = library.read(name).decode()
    defined = re.findall(r"'((?:HAVE|SIZEOF|ALIGNOF)_\w+)': ([1-9]\d*)", record)
    return "".join(f"#define {name} {value}\n" for name, value in defined)


if __name__ == "__main__":
    install_for_this_python()
