"""The values of which `browser_extract` makes its records."""

from browser_core.agent.reading import fields
from browser_core.aria.states import is_concealed
from browser_core.css.inner_text import shown_lines
from browser_core.css.selectors.queries import select_first
from browser_core.dom.nodes import Element
from browser_core.dom.strings import ascii_lower
from browser_core.html import forms
from browser_core.html.documents import resolve_url

_URL_ATTRIBUTES = ("href", "src")


def field_value(container: Element, selector: str | None, attribute: str | None) -> str | None:
    """With no selector the field is the container; with no attribute, its text."""
    element = container if selector is None else select_first(container, selector)
    if element is None:
        return None
    is_field = element.tag in fields.FIELDS
    if attribute is None:
        return fields.shown_value(element) if is_field else shown_lines(element).strip()
    name = ascii_lower(attribute) if element.tag else attribute
    if is_field and name == "value":  # What it holds now, which the attribute does not follow.
        return None if is_concealed(element) else forms.value(element)
    value = element.attributes.get(name)
    if value is not None and name in _URL_ATTRIBUTES:
        return resolve_url(element.document, value) or value
    return value
