"""Runs inside Pyodide, in the place of Cloudflare's loader for Python Workers."""

import base64
import importlib
import importlib.util
import inspect
import json
import marshal
import random
import sys
import traceback
from functools import cache
from pathlib import Path
from typing import Any

_WORKER_FOLDER = "/session/metadata"

# The runtime's events, whose handlers may leave out trailing parameters. Other methods are RPC.
_EVENTS = {"alarm", "fetch", "scheduled"}

# https://peps.python.org/pep-0552/: the host's cache has already matched the source.
_UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def prepare() -> None:
    """Does what needs entropy: pydantic-core seeds its hash tables."""
    sys.path.insert(0, _WORKER_FOLDER)
    sys.dont_write_bytecode = False
    importlib.import_module("pydantic_core").SchemaValidator({"type": "any"})


def import_worker() -> bool:
    try:
        importlib.import_module("entry")
    except Exception:
        traceback.print_exc()
        return False
    return True


def public_methods(class_name: str) -> str:
    methods = inspect.getmembers(getattr(sys.modules["entry"], class_name), inspect.isfunction)
    return json.dumps([name for name, _ in methods if not name.startswith("_")])


@cache
def _reseed() -> None:
    random.seed()


def construct(class_name: str, context: object, environment: object) -> object:
    _reseed()
    return getattr(sys.modules["entry"], class_name)(context, environment)


async def call(instance: object, name: str, *values: Any) -> object:
    from workers import python_from_rpc, python_to_rpc

    method = getattr(instance, name)
    if name in _EVENTS:
        code = method.__code__
        values = values if code.co_flags & inspect.CO_VARARGS else values[: code.co_argcount - 1]
    try:
        result = method(*map(python_from_rpc, values))
        return python_to_rpc(await result if inspect.isawaitable(result) else result)
    except Exception:
        # The caller of an RPC may catch the error, and then nobody would see where it came from.
        traceback.print_exc()
        raise


def new_bytecode() -> str:
    """The bytecode of each module that had to be compiled, by source path, for the next start."""
    compiled = {}
    for module in list(sys.modules.values()):
        spec = module.__dict__.get("__spec__") if inspect.ismodule(module) else None
        if spec is None or not str(spec.origin).endswith(".py") or _came_compiled(spec.cached):
            continue
        bytecode = _UNCHECKED_HEADER + marshal.dumps(spec.loader.get_code(spec.name))
        compiled[spec.origin] = base64.b64encode(bytecode).decode()
    return json.dumps(compiled)


def _came_compiled(cached: str) -> bool:
    if not Path(cached).is_file():
        return False
    with open(cached, "rb") as file:
        return file.read(len(_UNCHECKED_HEADER)) == _UNCHECKED_HEADER
