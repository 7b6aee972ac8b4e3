"""The files in which a site lists its pages for models: https://llmstxt.org/"""

import re
from dataclasses import dataclass
from itertools import islice

from browser_core.net.url import URL, parse_url

_MAX_DIRECTORIES = 8
_MAX_LINKS = 20_000
_LINK = re.compile(
    r"""(?<!!)\[((?:[^\[\]\n]|\[[^\[\]\n]{0,99}+\]){1,500}+)\]\(\s*+"""
    r"(?:<([^<>\n]{1,2000}+)>|((?:[^()\s]|\([^()\s]*+\)){1,2000}+))"
    r"""(?:\s++(?:"[^"\n]{0,500}+"|'[^'\n]{0,500}+'))?\s*+\)"""
)


@dataclass(frozen=True, slots=True)
class Link:
    title: str
    url: URL


def places(url: URL, name: str) -> list[str]:
    """Where the file may be, nearest first: from the URL's directory up to the root."""
    directories = url.path.split("/")[1:-1][:_MAX_DIRECTORIES]
    depths = range(len(directories), -1, -1)
    return ["/".join([url.origin, *directories[:depth], name]) for depth in depths]


def links(text: str, base: str) -> list[Link]:
    found = []
    for link in islice(_LINK.finditer(text), _MAX_LINKS):
        title, bracketed, bare = link.groups()
        if (url := parse_url(bracketed or bare, base)) is not None:
            found.append(Link(title.strip(), url))
    return found


def is_same_page(link: URL, page: URL) -> bool:
    def stem(url: URL) -> str:
        return url.path.rstrip("/").removesuffix(".md")

    return link.origin == page.origin and stem(link) == stem(page)
