"""Installs the Worker's locked Python dependencies for Pyodide."""

import shutil
from pathlib import Path

from kitesurf.build import bytecode, lexbor, loader
from kitesurf.build.cache import cached, read_tree, write_atomically
from kitesurf.build.programs import pip
from kitesurf.paths import PROJECT

_LOCK = PROJECT / "requirements" / "worker.txt"
_TARGET = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--abi=cp314")

# Parts that the Worker never imports. A smaller bundle starts sooner.
_UNUSED = (
    "bin",
    "authlib/integrations",
    "authlib/jose",
    "authlib/oauth1",
    "authlib/oidc",
    "charset_normalizer/*.so",  # Its pure Python can be imported late, when a page needs it.
    "publicsuffixlist/test*",
    "pydantic/v1",
    "*.dist-info/RECORD",
    "*.dist-info/sboms",
    "**/*.pyi",
)


def python_modules() -> Path:
    """The folder that Cloudflare calls `python_modules`."""
    compiled = lexbor.for_pyodide()

    def fill(folder: Path) -> None:
        options = ("--no-deps", "--no-compile", "--only-binary=:all:", *_TARGET)
        pip("install", *options, "--requirement", _LOCK, "--target", folder)
        shutil.copytree(compiled, folder, dirs_exist_ok=True)
        for path in [path for pattern in _UNUSED for path in folder.glob(pattern)]:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
        for name, data in bytecode.compile_all(read_tree(folder), folder, is_ours=False).items():
            write_atomically(folder / name, data)

    inputs: list[bytes | str] = [_LOCK.read_bytes(), compiled.name, *_TARGET, *_UNUSED]
    inputs.append(loader.identity())
    return cached("python_modules", inputs, "Installing the Worker's packages", fill)
