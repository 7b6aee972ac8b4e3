"""Builds the script engine: QuickJS-NG, with the patches and the C in `kitesurf/engine`."""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

import patch_ng

from kitesurf.build import fuel, wasm
from kitesurf.build.cache import cached, read_tree
from kitesurf.build.programs import download_source, run, zig
from kitesurf.errors import CommandError
from kitesurf.paths import PACKAGE, PROJECT

ENGINE = PACKAGE / "engine"
UPSTREAM_FILES = ("quickjs.c", "libregexp.c", "libunicode.c", "dtoa.c")

_LOCK = PROJECT / "requirements" / "quickjs.txt"
_MODULE = "quickjs.wasm"
_STACK_BYTES = 512 * 1024
"""Memory starts with the C stack: `STACK_TOP` in the bridge."""
_FLAGS = ("-target", "wasm32-wasi", "-O2", "-g0", "-DNDEBUG", f"-DSTACK_BYTES={_STACK_BYTES}")
_WARNINGS = ("-Wall", "-Wextra", "-Werror", "-Wno-unused-parameter")
_UPSTREAM_WARNINGS = ("-Wno-sign-compare", "-Wno-unused-but-set-variable")

# What the bridge calls, besides the functions that our C marks with EXPORT.
_EXPORTS = """
    __stack_pointer strlen JS_AddIntrinsicDOMException JS_DupValue JS_Eval JS_EvalFunction
    JS_FreeCString JS_FreeContext JS_FreeValue JS_GetArrayBuffer
    JS_GetException JS_GetGlobalObject JS_GetImportMeta JS_GetLength JS_GetModuleRequests
    JS_GetPropertyStr JS_GetPropertyUint32
    JS_GetTypedArrayBuffer JS_HasException JS_IsArray
    JS_IsArrayBuffer JS_IsJobPending JS_NewArrayBufferCopy JS_NewContext JS_NewNumber JS_NewObject
    JS_NewStringLen JS_ParseJSON JS_ReadObject JS_RunGC JS_SetPropertyStr JS_SetUncatchableError
    JS_Throw JS_ToCStringLen2 JS_ToFloat64 JS_ToString JS_WriteObject
""".split()  # noqa: SIM905


def module() -> bytes:
    own = read_tree(ENGINE)
    recipe = (Path(path).read_bytes() for path in (__file__, fuel.__file__, wasm.__file__))
    inputs: list[bytes | str] = [_upstream_objects().name, *own, *own.values(), *recipe]
    return (cached("engine", inputs, "Linking the script engine", _link) / _MODULE).read_bytes()


def upstream_source() -> Path:
    def fill(folder: Path) -> None:
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            for path in (download_source(_LOCK, Path(scratch)) / "upstream-quickjs").iterdir():
                path.rename(folder / path.name)

    return cached("quickjs-source", [_LOCK.read_bytes()], "Downloading QuickJS-NG", fill)


def write_patched_source(folder: Path) -> None:
    for name, data in read_tree(upstream_source()).items():
        (folder / name).write_bytes(data)
    for path in sorted(ENGINE.glob("patches/*.patch")):
        patch = patch_ng.fromfile(path)
        if not (patch and patch.apply(root=folder)):
            raise CommandError(f"{path.name} does not apply to QuickJS-NG.")


def _upstream_objects() -> Path:
    """Cached on their own, since they take most of the time and seldom change."""

    upstream = upstream_source()

    def fill(folder: Path) -> None:
        write_patched_source(folder)
        sources = [folder / name for name in UPSTREAM_FILES]
        _compile(sources, folder, *_UPSTREAM_WARNINGS, f"-I{ENGINE / 'patches'}")

    inputs: list[bytes | str] = [upstream.name, version("ziglang"), *_FLAGS, *_WARNINGS]
    inputs += read_tree(ENGINE / "patches").values()
    return cached("quickjs", inputs, "Compiling QuickJS-NG for WebAssembly", fill)


def _compile(sources: list[Path], folder: Path, *options: str) -> None:
    def compile_file(path: Path) -> None:
        output = folder / f"{path.parent.name}-{path.stem}.o"
        run(zig(), "cc", *_FLAGS, *_WARNINGS, *options, "-c", path, "-o", output)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_file, sources))


def _link(folder: Path) -> None:
    upstream, output = _upstream_objects(), folder / _MODULE
    _compile(sorted(ENGINE.rglob("*.c")), folder, "-std=gnu23", f"-I{upstream}", f"-I{ENGINE}")
    objects = [*sorted(folder.glob("*.o")), *sorted(upstream.glob("*.o"))]
    options = ["-mexec-model=reactor", "-s", f"-Wl,-z,stack-size={_STACK_BYTES}"]
    options += [f"-Wl,--export={name}" for name in _EXPORTS]
    run(zig(), "cc", *_FLAGS, *options, *objects, "-o", output)
    output.write_bytes(fuel.instrument(output.read_bytes()))
