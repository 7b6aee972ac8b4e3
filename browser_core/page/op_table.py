"""Every op, numbered. Run as a program, this prints the TypeScript types of ops and hooks."""

import importlib
import pkgutil
from types import ModuleType

import browser_core
from browser_core import bindings
from browser_core.bindings.declarations import declare_hooks, declare_ops
from browser_core.bindings.ops import op_table
from browser_core.dom.hooks import HOOKS
from browser_core.page import ops


def _import_all(package: ModuleType) -> None:
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)


_import_all(bindings)
_import_all(ops)
OPS = op_table()

if __name__ == "__main__":
    _import_all(browser_core)
    print(declare_ops(OPS), declare_hooks(HOOKS), sep="\n")
