"""Every op, numbered. Run as a program, this prints the table's TypeScript declaration."""

import importlib
import pkgutil

from browser_core import bindings
from browser_core.bindings.declarations import declare
from browser_core.bindings.ops import op_table
from browser_core.page import ops

for _package in (bindings, ops):
    for _module in pkgutil.walk_packages(_package.__path__, f"{_package.__name__}."):
        importlib.import_module(_module.name)

OPS = op_table()

if __name__ == "__main__":
    print(declare(OPS))
