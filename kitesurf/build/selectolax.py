"""Cross-compiles selectolax for Pyodide, for which nobody publishes a wheel.

Zig's clang and WASI headers stand in for Emscripten: both are musl on wasm32. The module keeps to
Python's limited API, so the headers of any Python from 3.11 describe Pyodide's.
"""

import os
import re
import shutil
import sysconfig
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from kitesurf.build.cache import cached
from kitesurf.build.programs import download_source, node_modules, run, zig
from kitesurf.errors import CommandError
from kitesurf.paths import PROJECT

_LOCK = PROJECT / "requirements" / "selectolax.txt"

_FLAGS = """
    -target wasm32-emscripten -fPIC -O2 -fvisibility=hidden -nostdinc -w
    -D__wasi__ -D_WASI_EMULATED_SIGNAL -U__EMSCRIPTEN__ -DNDEBUG -DLEXBOR_STATIC
""".split()  # noqa: SIM905

_ZIG_INCLUDES = ("include", "libc/include/wasm-wasi-musl", "libc/include/generic-musl")

# selectolax uses a few names from outside the limited API; each has a stable equivalent.
_LIMITED_API = """
#define Py_LIMITED_API 0x030B0000
#define CYTHON_LIMITED_API 1
#define PyBytes_AS_STRING PyBytes_AsString
#define PyByteArray_AS_STRING PyByteArray_AsString
#define PyByteArray_GET_SIZE PyByteArray_Size
#define PyList_GET_SIZE PyList_Size
void *PyMem_RawMalloc(__SIZE_TYPE__);
void *PyMem_RawCalloc(__SIZE_TYPE__, __SIZE_TYPE__);
void *PyMem_RawRealloc(void *, __SIZE_TYPE__);
void PyMem_RawFree(void *);
"""


def compiled_package() -> Path:
    """A folder that holds the `selectolax` package for Pyodide."""
    inputs: list[bytes | str] = [_LOCK.read_bytes(), *_FLAGS, _LIMITED_API]
    return cached("selectolax", inputs, "Compiling selectolax for WebAssembly", _build)


def _build(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        headers = _python_headers(scratch / "headers")
        source = download_source(_LOCK, scratch)
        package = folder / "selectolax"
        package.mkdir()
        for path in (source / "selectolax" / "__init__.py", source / "LICENSE"):
            shutil.copy(path, package)
        _compile(source, headers, package / "lexbor.so")


def _python_headers(folder: Path) -> Path:
    own = Path(sysconfig.get_path("include"))
    if not (own / "Python.h").exists():
        raise CommandError(
            f"Python's headers are missing from {own}. Install them: the package is "
            "python3-dev on Debian and Ubuntu, and python3-devel on Fedora."
        )
    shutil.copytree(own, folder, copy_function=shutil.copyfile)
    (folder / "pyconfig.h").write_text(_pyodide_configuration())
    (folder / "limited_api.h").write_text(_LIMITED_API)
    return folder


def _pyodide_configuration() -> str:
    """Rebuilds Pyodide's `pyconfig.h` from the record of it in the standard library."""
    with zipfile.ZipFile(node_modules() / "pyodide" / "python_stdlib.zip") as library:
        (name,) = (name for name in library.namelist() if name.startswith("_sysconfigdata"))
        record = library.read(name).decode()
    defined = re.findall(r"'((?:HAVE|SIZEOF|ALIGNOF)_\w+)': ([1-9]\d*)", record)
    return "".join(f"#define {name} {value}\n" for name, value in defined)


def _compile(source: Path, headers: Path, output: Path) -> None:
    lexbor = source / "lexbor" / "source"
    clang = [str(zig()), "clang", *_FLAGS, f"-I{lexbor}", f"-I{headers}"]
    clang += [f"-isystem{zig().parent / 'lib' / include}" for include in _ZIG_INCLUDES]

    def compile_file(path: Path) -> Path:
        prelude = [] if path.is_relative_to(lexbor) else ["-include", "limited_api.h"]
        run(*clang, *prelude, "-c", path, "-o", path.with_suffix(".o"))
        return path.with_suffix(".o")

    files = [source / "selectolax" / "lexbor.c"]
    files += sorted(path for path in lexbor.rglob("*.c") if "windows_nt" not in path.parts)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(compile_file, files))
    side_module = ("-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic")
    run(zig(), "wasm-ld", *side_module, "--export=PyInit_lexbor", *objects, "-o", output)
