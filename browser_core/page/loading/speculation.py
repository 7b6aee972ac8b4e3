"""https://html.spec.whatwg.org/multipage/parsing.html#speculative-html-parsing"""

from collections.abc import Iterator

import lexbor
from browser_core import work
from browser_core.dom.nodes import Document, Element, NodeTable
from browser_core.dom.strings import split_tokens
from browser_core.html.documents import base_url
from browser_core.html.parser import DocumentParser
from browser_core.html.policed_markup import is_policy_pragma
from browser_core.html.subresources import subresource_request
from browser_core.html.urls import source_attribute
from browser_core.net.messages import Request
from browser_core.net.security import csp
from browser_core.net.url import parse_url
from browser_core.page.scripting.scope import GlobalScope
from browser_core.page.scripting.scripts import script_type

_TAGS = frozenset({"base", "link", "meta", "script"})


def upcoming_requests(window: GlobalScope, parser: DocumentParser) -> Iterator[Request]:
    """For the scripts and style sheets that the parser has yet to reach, up to the next policy."""
    document = window.document
    base, has_base = base_url(document), False
    for element in _mock_elements(document, parser):
        if is_policy_pragma(element):
            return
        is_script = element.tag == "script"
        address = source_attribute(element) if is_script else element.attributes.get("href")
        if not address or not (url := parse_url(address, base, document.encoding)):
            continue
        if element.tag == "base" and not has_base:
            has_base = True
            if not csp.blocks(csp.check_url(window.policies.csp, "base-uri", url)):
                base = url.href
        elif is_script and window.runs_scripts and script_type(element) == "classic":
            yield subresource_request(element, url.href, "script")
        elif element.tag == "link" and _is_style_sheet(element):
            yield subresource_request(element, url.href, "style")


def _mock_elements(document: Document, parser: DocumentParser) -> Iterator[Element]:
    scratch = Document(NodeTable(), document.host, document.url)
    for markup, start in parser.unread():
        work.owe((len(markup) - start) // 100)
        for name, attributes in lexbor.start_tags(markup, start, _TAGS, False):
            yield Element(scratch, name, attributes=attributes)


def _is_style_sheet(link: Element) -> bool:
    attributes = link.attributes
    relations = split_tokens(attributes.get("rel", "").lower())
    return (
        "stylesheet" in relations and "alternate" not in relations and "disabled" not in attributes
    )
