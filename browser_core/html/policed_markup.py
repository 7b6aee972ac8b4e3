"""The markup that a Content Security Policy judges as it arrives: `style` attributes, `base`
elements, and the nonces to hide. A document without a policy pays for none of it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.mutation import set_attribute
from browser_core.dom.nodes import Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.traversal import root, shadow_including_elements
from browser_core.html.content_policy import Nonce, allows, allows_text, nonce_of, set_nonce
from browser_core.html.urls import DocumentInfo, fallback_base_url
from browser_core.net.url import parse_url


@hook
def _apply_eval_policy(window: HookCaller) -> None: ...


@dataclass(slots=True)
class _Style:
    """On an element whose `style` attribute has been judged, or needs no judging."""

    in_effect: str = ""
    is_being_declared: bool = False


def inline_style(element: Element) -> str:
    """The `style` attribute, unless that was refused."""
    style = element.find_extra(_Style)
    return element.attributes.get("style", "") if style is None else style.in_effect


def declare_inline_style(element: Element, text: str) -> None:
    """Sets the attribute for the CSSOM, which no policy restricts."""
    if element.document.host.policies.csp or element.find_extra(_Style) is not None:
        style = element.extra(_Style)
        style.in_effect, style.is_being_declared = text, True
    set_attribute(element, "style", text)


def style_attribute_changed(element: Element, text: str | None) -> None:
    if not element.document.host.policies.csp and element.find_extra(_Style) is None:
        return
    style = element.extra(_Style)
    if style.is_being_declared:
        style.is_being_declared = False
    elif not text or allows_text(element, "style-src-attr", text):
        style.in_effect = text or ""


def copy_verdicts(original: Element, copy: Element) -> None:
    if original.find_extra(Nonce):
        set_nonce(copy, nonce_of(original))
    if copy.document.host.policies.csp:
        _exempt(copy)  # As in Chromium, on which libraries that clone templates rely.


def _exempt(element: Element) -> None:
    if (text := element.attributes.get("style")) and element.find_extra(_Style) is None:
        element.extra(_Style).in_effect = text


def is_policy_pragma(element: Element) -> bool:
    pragma = element.attributes.get("http-equiv", "") if element.tag == "meta" else ""
    return pragma.lower() == "content-security-policy"


def read_policy_pragma(meta: Element, arriving: Sequence[Element]) -> None:
    """https://html.spec.whatwg.org/multipage/semantics.html#attr-meta-http-equiv-content-security-policy"""
    document, head = meta.document, meta.parent
    if not is_policy_pragma(meta) or not document.host.shows(document):
        return
    if not (isinstance(head, Element) and head.tag == "head" and root(head) is document):
        return
    host = document.host
    host.policies = host.policies.adding_meta(meta.attributes.get("content", ""))
    host.after_op(_apply_eval_policy, host)
    if document.find_extra(PolicedMarkup) is None:
        for element in set(shadow_including_elements(document)).difference(arriving):
            _exempt(element)
        document.extra(PolicedMarkup).inserted(meta, arriving)


class PolicedMarkup(DocumentObserver):
    observes_first = True

    def __init__(self, document: Document) -> None:
        self._document = document

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        for element in elements if node.connected else ():
            attributes = element.attributes
            if "style" in attributes and element.find_extra(_Style) is None:
                style_attribute_changed(element, attributes["style"])
            if attributes.get("nonce"):
                self._hide_nonce(element)
            if element.tag == "base":
                self._judge_base(element)

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if key == "href" and element.tag == "base" and element.connected:
            self._judge_base(element)

    def adopted(self, node: Node, old_document: Document, elements: Sequence[Element]) -> None:
        if old_document.host is not self._document.host:
            for element in elements:
                _exempt(element)

    def _hide_nonce(self, element: Element) -> None:
        """https://html.spec.whatwg.org/multipage/urls-and-fetching.html#nonce-attributes"""
        if not all(policy.is_from_meta for policy in self._document.host.policies.csp):
            nonce, element.attributes["nonce"] = nonce_of(element), ""
            set_nonce(element, nonce)

    def _judge_base(self, base: Element) -> None:
        """https://w3c.github.io/webappsec-csp/#allow-base-for-document"""
        document, href = self._document, base.attributes.get("href")
        url = href is not None and parse_url(href, fallback_base_url(document), document.encoding)
        if url and not allows(document.host, "base-uri", url.href):
            document.extra(DocumentInfo).refused_bases.add(base.attributes["href"])
