"""https://drafts.csswg.org/css-values-4/#relative-urls"""

import re

from browser_core.css.syntax.tokens import STRING, URL, serialize_string, tokenize
from browser_core.net.url import parse_url

_URLS = re.compile(rf"{STRING}|({URL}|[uU][rR][lL]\(\s*(?:{STRING})\s*\))")
has_relative_url = re.compile(r"""url\(\s*+["']?+(?!data:|https?:|#)""", re.IGNORECASE).search


def with_absolute_urls(text: str, base: str) -> str:
    def resolved(match: re.Match[str]) -> str:
        if not match[1] or not has_relative_url(match[1]):
            return match[0]
        token = tokenize(match[1])[0]
        href = (token.items[0] if token.items else token).value
        url = parse_url(href, base) if href else None
        return f"url({serialize_string(url.href)})" if url else match[0]

    return _URLS.sub(resolved, text)
