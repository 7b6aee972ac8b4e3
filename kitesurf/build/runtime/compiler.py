"""Runs in Pyodide, and prints a line of Base64 for the `.pyc` of each source in its job."""

import ast
import base64
import importlib.util
import json
import marshal
from pathlib import Path

# https://peps.python.org/pep-0552/: a file counts only while its source has this hash.
_CHECKED_HASH = (0b11).to_bytes(4, "little")
_PLAIN_DECORATORS = {"abstractmethod", "classmethod", "property", "staticmethod"}


def _strip_functions(tree: ast.Module) -> ast.Module:
    """Only decorators, such as `op` and `tool`, read a function's annotations or docstring."""
    for node in ast.walk(tree):
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            continue
        if all(ast.unparse(each) in _PLAIN_DECORATORS for each in node.decorator_list):
            node.returns = None
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            if ast.get_docstring(node) is not None:
                node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
    return tree


_folder = Path(__file__).parent
_job = json.loads((_folder / "job.json").read_bytes())
for _name in _job["names"]:
    _source = (_folder / "sources" / f"{_name}.txt").read_bytes()
    _tree = ast.parse(_source, _name)
    _tree = _strip_functions(_tree) if _job["isOurs"] else _tree
    _code = compile(_tree, _name, "exec", dont_inherit=True, optimize=0 if _job["isOurs"] else 2)
    _header = importlib.util.MAGIC_NUMBER + _CHECKED_HASH + importlib.util.source_hash(_source)
    print(base64.b64encode(_header + marshal.dumps(_code)).decode())
