"""Runs in Pyodide, and prints a line of Base64 for the `.pyc` of each source in its job."""

import base64
import importlib.util
import json
import marshal
from pathlib import Path

# https://peps.python.org/pep-0552/: a file counts only while its source has this hash.
_CHECKED_HASH = (0b11).to_bytes(4, "little")

_folder = Path(__file__).parent
_job = json.loads((_folder / "job.json").read_bytes())
for _name in _job["names"]:
    _source = (_folder / "sources" / f"{_name}.txt").read_bytes()
    _code = compile(_source, _name, "exec", dont_inherit=True, optimize=_job["optimize"])
    _header = importlib.util.MAGIC_NUMBER + _CHECKED_HASH + importlib.util.source_hash(_source)
    print(base64.b64encode(_header + marshal.dumps(_code)).decode())
