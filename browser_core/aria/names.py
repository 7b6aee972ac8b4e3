"""Accessible names: https://w3c.github.io/accname/#computation-steps"""

from browser_core import work
from browser_core.aria import roles
from browser_core.aria.states import is_concealed, value_of
from browser_core.css.shown_text import NEVER_SHOWN, closing, collapse, look_of, opening, struck
from browser_core.css.styles import computed_style, is_visible
from browser_core.dom.custom import form_associated
from browser_core.dom.nodes import Element, Text
from browser_core.dom.slots import flat_children
from browser_core.dom.traversal import child_elements, text_content
from browser_core.html import forms
from browser_core.html.references import referenced_elements

LONGEST_NAME = 200
_DEEPEST = 64
_MOST_ELEMENTS = 400

_LABELABLE = {"button", "input", "meter", "output", "progress", "select", "textarea"}
_CAPTIONS = {"fieldset": "legend", "figure": "figcaption", "table": "caption"}
_BUTTON_LABELS = {"button": "", "image": "Submit", "reset": "Reset", "submit": "Submit"}


def name_of(element: Element, role: str | None = None) -> str:
    """On one line. It stops soon after `LONGEST_NAME` characters."""
    naming = _Naming(element, LONGEST_NAME)
    from_content = (role or roles.role_of(element)) in roles.NAMED_FROM_CONTENT
    return collapse(naming.alternative(element, 0, from_content))


def text_within(
    element: Element, limit: int, *, without: Element | None = None, controls: bool = True
) -> str:
    """What the element's content says, up to about `limit` characters.

    `controls` is whether buttons and fields count. Links always do.
    """
    naming = _Naming(without or element, limit)
    naming.skips_controls = not controls
    return collapse(naming.content(element, 0))


class _Naming:
    __slots__ = ("in_reference", "room", "seen", "shows_hidden", "skips_controls")

    def __init__(self, subject: Element, limit: int) -> None:
        self.room = limit
        self.seen = {subject}
        self.in_reference = self.shows_hidden = self.skips_controls = False

    def alternative(self, element: Element, depth: int, from_content: bool) -> str:
        name = self._given(element, depth)
        if name is None:
            name = self.content(element, depth) if from_content else ""
            if not name.strip():
                name = _hint(element) or name
        return name

    def content(self, element: Element, depth: int) -> str:
        work.charge(10)
        if depth > _DEEPEST:
            return ""
        shown = self.shows_hidden or computed_style(element)["visibility"] == "visible"
        look = look_of(element) if shown else None
        write = struck if look and look.is_struck else str
        text = write(opening(element, look)) if look and look.has_affixes else ""
        for child in flat_children(element):
            if self.room < 0:
                break
            if isinstance(child, Text):
                if shown:
                    text += write(child.data)
                    self.room -= len(collapse(child.data))
            elif isinstance(child, Element) and child not in self.seen:
                text += self._descendant(child, depth + 1)
        return text + write(closing(element, look)) if look and look.has_affixes else text

    def _descendant(self, element: Element, depth: int) -> str:
        self.seen.add(element)
        if len(self.seen) > _MOST_ELEMENTS or element.local_name in NEVER_SHOWN:
            return ""
        style = computed_style(element)
        display = style["display"]
        if not self.shows_hidden:
            if display == "none" or element.attributes.get("aria-hidden") == "true":
                return ""
            if style["visibility"] != "visible":
                return self.content(element, depth)
        role = roles.role_of(element)
        if self.skips_controls and role in roles.WIDGETS and role != "link":
            return " "
        if element.tag == "br" or role in ("menu", "tree") or _is_subtree(element, role):
            return " "
        if role in roles.TEXT_FIELDS or role in roles.RANGES or role == "listbox":
            return " " if is_concealed(element) else f" {value_of(element, role)} "
        if (given := self._given(element, depth)) is not None:
            return f" {given} "
        text = self.content(element, depth)
        if not text.strip() and role != roles.GENERIC and (hint := _hint(element)):
            return f" {hint} "
        return text if display in ("inline", "contents") else f" {text} "

    def _given(self, element: Element, depth: int) -> str | None:
        """The name that the author gave by an attribute or by another element."""
        attributes = roles.aria_attributes(element)
        if "aria-labelledby" in attributes and not self.in_reference:
            sources = referenced_elements(element, "aria-labelledby")
            if text := self._referenced(sources, depth):
                return text
        if label := attributes.get("aria-label", "").strip():
            return label
        tag = element.tag
        labelable = depth == 0 and (tag in _LABELABLE or form_associated(element))
        if labelable and (text := self._referenced(forms.labels(element), depth)):
            return text
        if tag == "input":
            return _button_label(element)
        if tag in ("img", "area"):
            return attributes.get("alt") or None
        if tag in ("optgroup", "option"):
            return attributes.get("label") or None
        if caption_tag := _CAPTIONS.get(tag) if tag else "title":
            for child in child_elements(element):
                if child.local_name == caption_tag:
                    text = self.content(child, depth + 1) if tag else text_content(child)
                    return text.strip() or None
        return None

    def _referenced(self, sources: list[Element], depth: int) -> str:
        outer = self.in_reference, self.shows_hidden
        self.in_reference = True
        texts = []
        for source in sources:
            self.shows_hidden = not is_visible(source)
            role = roles.role_of(source)
            if source not in self.seen and role in roles.TEXT_FIELDS:
                texts.append("" if is_concealed(source) else value_of(source, role))
            else:
                texts.append(self.alternative(source, depth + 1, from_content=True))
        self.in_reference, self.shows_hidden = outer
        return " ".join(texts).strip()


def _is_subtree(element: Element, role: str) -> bool:
    parent = element.parent
    return (
        role == "group"
        and isinstance(parent, Element)
        and parent.attributes.get("role") == "treeitem"
    )


def _button_label(control: Element) -> str | None:
    kind = forms.input_type(control)
    attributes = control.attributes
    if kind == "file":
        return attributes.get("title") or "Choose File"
    if kind == "image":
        return next(filter(None, map(attributes.get, ("alt", "value", "title"))), "Submit")
    if kind in _BUTTON_LABELS:
        return attributes.get("value", _BUTTON_LABELS[kind]) or None
    return None


def _hint(element: Element) -> str:
    attributes = element.attributes
    if title := attributes.get("title", "").strip():
        return title
    if element.tag in ("input", "textarea") and (placeholder := attributes.get("placeholder")):
        return placeholder
    return attributes.get("aria-placeholder", "")
