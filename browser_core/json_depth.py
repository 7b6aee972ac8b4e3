"""`json.loads` recurses natively, which in Pyodide is fatal rather than an exception."""

import re
from itertools import accumulate
from operator import itemgetter

MAX_DEPTH = 200

_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?'
_NEXT_BRACKET = re.compile(rf'(?:{_STRING}|[^\[\]{{}}"]++)*+(.?)', re.DOTALL)
_STEPS = {"": 0, "[": 1, "{": 1, "]": -1, "}": -1}


def is_too_deep(text: str) -> bool:
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return False
    brackets = map(itemgetter(1), _NEXT_BRACKET.finditer(text))
    return max(accumulate(map(_STEPS.__getitem__, brackets)), default=0) > MAX_DEPTH
