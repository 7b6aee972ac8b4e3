"""https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign

selectolax does not say which namespace Lexbor chose, so the same rules are applied to its tree.
"""

from browser_core.dom.namespaces import HTML, MATHML, SVG, XLINK, XML, XMLNS
from browser_core.dom.nodes import Element
from browser_core.html.microsyntaxes import name_set

_ROOTS = {"svg": SVG, "math": MATHML}
_MATHML_TEXT = frozenset({"mi", "mo", "mn", "ms", "mtext"})
_BREAKING_OUT = name_set("""
    b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img
    li listing menu meta nobr ol p pre ruby s small span strong strike sub sup table tt u ul var
""")
_XLINK_NAMES = ("actuate", "arcrole", "href", "role", "show", "title", "type")
_ATTRIBUTE_NAMESPACES = {f"xlink:{name}": XLINK for name in _XLINK_NAMES} | {
    "xml:lang": XML,
    "xml:space": XML,
    "xmlns": XMLNS,
    "xmlns:xlink": XMLNS,
}


def is_html_integration_point(element: Element) -> bool:
    if element.namespace == SVG:
        return element.local_name in ("foreignObject", "desc", "title")
    encoding = element.attributes.get("encoding", "").lower()
    return (
        element.namespace == MATHML
        and element.local_name == "annotation-xml"
        and encoding in ("text/html", "application/xhtml+xml")
    )


def namespace_of(name: str, attributes: dict[str, str], foreign_parent: Element | None) -> str:
    if foreign_parent is None or _holds_as_html(foreign_parent, name):
        return _ROOTS.get(name, HTML)
    if name in _BREAKING_OUT or (name == "font" and attributes.keys() & {"color", "face", "size"}):
        return HTML
    return foreign_parent.namespace or HTML


def _holds_as_html(parent: Element, name: str) -> bool:
    if parent.namespace == MATHML:
        if parent.local_name in _MATHML_TEXT:
            return name not in ("mglyph", "malignmark")
        if parent.local_name == "annotation-xml" and name == "svg":
            return True
    return is_html_integration_point(parent)


def adjust_attributes(attributes: dict[str, str]) -> dict[str, str]:
    if _ATTRIBUTE_NAMESPACES.keys().isdisjoint(attributes):
        return attributes
    return {
        f"{name} {_ATTRIBUTE_NAMESPACES[name]}" if name in _ATTRIBUTE_NAMESPACES else name: value
        for name, value in attributes.items()
    }
