"""Roles, after https://w3c.github.io/html-aam/#html-element-role-mappings.

Roles that only style a phrase, such as `emphasis` and `code`, count as `generic`: an agent reads
their text as part of the sentence around it.
"""

from collections.abc import Callable, Mapping

from browser_core import work
from browser_core.dom.custom import CustomState
from browser_core.dom.nodes import Element
from browser_core.dom.slots import flat_parent
from browser_core.dom.traversal import child_elements
from browser_core.html import forms
from browser_core.html.details import is_summary
from browser_core.html.editability import is_editing_host
from browser_core.html.links import link_href

GENERIC = "generic"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TEXT_FIELDS = _words("combobox searchbox spinbutton textbox")
RANGES = _words("meter progressbar scrollbar slider spinbutton")
CHECKABLE = _words("checkbox menuitemcheckbox menuitemradio radio switch")
CELLS = _words("cell columnheader gridcell rowheader")
DIALOGS = _words("alertdialog dialog")
LABELLED_WIDGETS = CHECKABLE | _words("button link menuitem option tab treeitem")
"""Widgets that hold their own label."""
WIDGETS = LABELLED_WIDGETS | TEXT_FIELDS | _words("listbox slider")
NAMED_FROM_CONTENT = LABELLED_WIDGETS | CELLS | _words("heading tooltip")
CONTAINERS = DIALOGS | _words(
    "application banner complementary contentinfo document feed form grid group list main menu "
    "menubar navigation radiogroup region rowgroup search table tablist tabpanel toolbar tree "
    "treegrid"
)
_OTHERS = _words(
    "alert article blockquote caption definition figure img listitem log marquee math note "
    "paragraph row separator status term timer"
)
_PHRASES = _words("code deletion emphasis generic insertion mark strong subscript superscript time")

_EXPLICIT = (
    {role: role for role in WIDGETS | RANGES | NAMED_FROM_CONTENT | CONTAINERS | _OTHERS}
    | dict.fromkeys(_PHRASES, GENERIC)
    | dict.fromkeys(("doc-backlink", "doc-biblioref", "doc-glossref", "doc-noteref"), "link")
    | {"directory": "list", "image": "img", "none": "", "presentation": ""}
)

_BY_TAG = {
    "address": "group",
    "article": "article",
    "aside": "complementary",
    "blockquote": "blockquote",
    "button": "button",
    "caption": "caption",
    "dd": "definition",
    "details": "group",
    "dialog": "dialog",
    "dt": "term",
    "fieldset": "group",
    "figure": "figure",
    "form": "form",
    "hgroup": "group",
    "hr": "separator",
    "iframe": "iframe",
    "frame": "iframe",
    "li": "listitem",
    "main": "main",
    "menu": "list",
    "meter": "meter",
    "nav": "navigation",
    "ol": "list",
    "optgroup": "group",
    "option": "option",
    "output": "status",
    "p": "paragraph",
    "progress": "progressbar",
    "search": "search",
    "table": "table",
    "textarea": "textbox",
    "tr": "row",
    "ul": "list",
} | {f"h{level}": "heading" for level in range(1, 7)}

_BY_INPUT_TYPE = dict.fromkeys(("button", "file", "image", "reset", "submit"), "button") | {
    "checkbox": "checkbox",
    "hidden": GENERIC,
    "number": "spinbutton",
    "radio": "radio",
    "range": "slider",
    "search": "searchbox",
}
_SECTIONING = _words("article aside main nav section")


def aria_attributes(element: Element) -> Mapping[str, str]:
    """The element's attributes, over the defaults that its `ElementInternals` gave it."""
    if element.extras and (custom := element.find_extra(CustomState)) and custom.default_aria:
        return custom.default_aria | element.attributes
    return element.attributes


def role_of(element: Element) -> str:
    attributes = aria_attributes(element) if element.extras else element.attributes
    if "role" in attributes:
        for token in attributes["role"].lower().split():
            if role := _EXPLICIT.get(token):
                return role
            if role is not None:
                # https://w3c.github.io/aria/#conflict_resolution_presentation_none
                native = _native_role(element)
                return native if native in WIDGETS or "tabindex" in attributes else GENERIC
    return _native_role(element)


def _native_role(element: Element) -> str:
    tag = element.tag
    if "contenteditable" in element.attributes and is_editing_host(element) and tag != "input":
        return "textbox"
    if role := _BY_TAG.get(tag):
        return role
    rule = _RULES.get(tag)
    return GENERIC if rule is None else rule(element)


def _anchor(element: Element) -> str:
    return "link" if "href" in element.attributes else GENERIC


def _foreign(element: Element) -> str:
    if link_href(element) is not None:
        return "link"
    if element.local_name == "svg":
        titled = any(child.local_name == "title" for child in child_elements(element))
        return "img" if titled or _has_author_name(element) else GENERIC
    return GENERIC


def _input(element: Element) -> str:
    kind = forms.input_type(element)
    if kind in ("email", "search", "tel", "text", "url") and forms.suggestions_source(element):
        return "combobox"
    return _BY_INPUT_TYPE.get(kind, "textbox")


def _select(element: Element) -> str:
    return "combobox" if forms.is_drop_down(element) else "listbox"


def _image(element: Element) -> str:
    decorative = element.attributes.get("alt") == "" and not _has_author_name(element)
    return GENERIC if decorative else "img"


def _summary(element: Element) -> str:
    return "button" if is_summary(element) else GENERIC


def _section(element: Element) -> str:
    return "region" if _has_author_name(element) else GENERIC


def _header_or_footer(element: Element) -> str:
    ancestor = flat_parent(element)
    while isinstance(ancestor, Element):
        work.charge(1)
        if ancestor.tag in _SECTIONING or ancestor.attributes.get("role") in ("article", "main"):
            return GENERIC
        ancestor = flat_parent(ancestor)
    return "banner" if element.tag == "header" else "contentinfo"


def _header_cell(element: Element) -> str:
    scope = element.attributes.get("scope", "").lower()
    if scope in ("row", "rowgroup"):
        return "rowheader"
    if scope in ("col", "colgroup") or element.parent is None:
        return "columnheader"
    beside_data = any(cell.tag == "td" for cell in child_elements(element.parent))
    return "rowheader" if beside_data else "columnheader"


def _data_cell(element: Element) -> str:
    table = element.parent
    while isinstance(table, Element) and table.tag in ("tr", "tbody", "thead", "tfoot"):
        table = table.parent
    in_grid = isinstance(table, Element) and table.attributes.get("role") in ("grid", "treegrid")
    return "gridcell" if in_grid else "cell"


def _has_author_name(element: Element) -> bool:
    attributes = element.attributes
    return any(
        attributes.get(key, "").strip() for key in ("aria-label", "aria-labelledby", "title")
    )


_RULES: dict[str, Callable[[Element], str]] = {
    "": _foreign,
    "a": _anchor,
    "area": _anchor,
    "footer": _header_or_footer,
    "header": _header_or_footer,
    "img": _image,
    "input": _input,
    "section": _section,
    "select": _select,
    "summary": _summary,
    "td": _data_cell,
    "th": _header_cell,
}
TAGS_WITH_ROLES = frozenset(_BY_TAG) | frozenset(_RULES)
