"""A client's name, as the owner is shown it."""

import unicodedata

from oauth.clients import CLIPPED, MAX_NAME_LENGTH, UNNAMED

_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def shown_name(name: str) -> str:
    if not any(unicodedata.category(s)[0] not in "CMZ" and s not in _BLANK_LETTERS for s in name):
        return f"{UNNAMED} (its name is invisible)"
    is_clipped = len(name) == MAX_NAME_LENGTH and name.endswith(CLIPPED)
    return f"{name} (cut short)" if is_clipped else name
