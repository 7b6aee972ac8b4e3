"""Reads `wrangler.jsonc`, which describes the Worker to wrangler and to the local host."""

import json
import re
from pathlib import Path
from typing import Any

from kitesurf.errors import CommandError
from kitesurf.paths import PROJECT

_STRING = r'("(?:\\.|[^"\\])*")'
_COMMENT = re.compile(_STRING + r"|//[^\n]*|/\*.*?\*/", re.DOTALL)
_TRAILING_COMMA = re.compile(_STRING + r"|,(?=\s*[]}])")


def read(path: Path = PROJECT / "wrangler.jsonc") -> dict[str, Any]:
    text = path.read_text(encoding="utf-8-sig")
    text = _COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)
    text = _TRAILING_COMMA.sub(lambda match: match[1] or "", text)
    try:
        config = json.loads(text)
    except ValueError as error:
        raise CommandError(f"{path} is not valid JSON: {error}.") from None
    if not isinstance(config, dict):
        raise CommandError(f"{path} must hold a JSON object.")
    return config
