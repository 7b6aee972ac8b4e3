"""https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface

Each op works on the `style` attribute of `element`, or if that is None, on the rule at `handle`.
"""

from browser_core.bindings.css.handles import held_rule
from browser_core.bindings.css.sheets import note_edit
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op, reading
from browser_core.css.cascade import conditions
from browser_core.css.cascade.rule_index import make_registration
from browser_core.css.cascade.sheets import sheets_of_document
from browser_core.css.cssom import declaration_blocks as blocks
from browser_core.css.cssom.declaration_blocks import Dialect
from browser_core.css.syntax.tokens import serialize_identifier
from browser_core.css.values.properties import ALIASES
from browser_core.css.values.specified import MASKS
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Element
from browser_core.html.policed_markup import declare_inline_style, inline_style


def _read(window: PageHost, element: Element | None, handle: int) -> tuple[str, Dialect]:
    if element is not None:
        quirks = element.document.mode == "quirks"
        return inline_style(element), "quirks" if quirks else "style"
    placed = held_rule(window, handle)
    return placed.rule.body, placed.dialect


def _write(window: PageHost, element: Element | None, handle: int, text: str) -> None:
    if element is not None:
        declare_inline_style(element, text)
    else:
        placed = held_rule(window, handle)
        placed.rule.body, placed.rule.block = text, None
        note_edit(window, placed.sheet)


@reading
def declared_value(window: PageHost, element: Element | None, handle: int, name: str) -> str:
    text, dialect = _read(window, element, handle)
    return blocks.get_value(text, name, dialect) if text else ""


@op
def is_declared_important(
    window: PageHost, element: Element | None, handle: int, name: str
) -> bool:
    text, dialect = _read(window, element, handle)
    return blocks.is_important(text, name, dialect)


@op
def declare(
    window: PageHost, element: Element | None, handle: int, name: str, value: str, important: bool
) -> None:
    text, dialect = _read(window, element, handle)
    changed = blocks.set_value(text, name, value, important, dialect)
    if changed is not None:
        _write(window, element, handle, changed)


def declare_inline(window: PageHost, element: Element, values: dict[str, str]) -> None:
    """As one change to its attribute."""
    old, dialect = _read(window, element, 0)
    text = old
    for name, value in values.items():
        text = blocks.set_value(text, name, value, False, dialect) or text
    if text != old:
        _write(window, element, 0, text)


@op
def declared_names(window: PageHost, element: Element | None, handle: int) -> list[str]:
    return list(blocks.parse(*_read(window, element, handle)))


@op
def declarations_text(window: PageHost, element: Element | None, handle: int) -> str:
    return blocks.serialize(blocks.parse(*_read(window, element, handle)))


@op
def set_declarations_text(
    window: PageHost, element: Element | None, handle: int, text: str
) -> None:
    block = blocks.parse(text, _read(window, element, handle)[1])
    _write(window, element, handle, blocks.serialize(block, lossless=True))


@op
def css_property_names(window: PageHost) -> list[str]:
    return sorted([*MASKS, *ALIASES])


@op
def supports_declaration(window: PageHost, name: str, value: str) -> bool:
    return conditions.supports_declaration(name, value)


@op
def supports_condition(window: PageHost, text: str) -> bool:
    return bool(conditions.supports(text) or conditions.supports(f"({text})"))


@op
def escape_identifier(window: PageHost, text: str) -> str:
    return serialize_identifier(text)


@op
def register_property(
    window: PageHost, name: str, syntax: str, inherits: bool, initial: str | None
) -> None:
    """https://drafts.css-houdini.org/css-properties-values-api/#the-registerproperty-function"""
    sheets = sheets_of_document(window.document)
    if name in sheets.registered:
        raise DOMException("InvalidModificationError", f"{name} is already registered.")
    registration = make_registration(syntax, inherits, initial)
    if not name.startswith("--") or registration is None:
        raise DOMException("SyntaxError", "The name, syntax or initial value is invalid.")
    sheets.registered[name] = registration
    if sheets.listener:
        sheets.listener.environment_changed()
