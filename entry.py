"""The Worker's main module: the runtime finds the entrypoint and the object classes here."""

from importlib import import_module
from importlib.util import find_spec


def _class(module: str, name: str) -> object:
    return getattr(import_module(module), name) if find_spec(module) else type(name, (), {})


Browser = _class("durable_object.browser", "Browser")
Grants = _class("durable_object.grants", "Grants")
Default = _class("worker.entrypoint", "Default")
