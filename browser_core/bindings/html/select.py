"""Ops for `select`, `option`, and https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#htmloptionscollection"""

from browser_core import work
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.exceptions import DOMException
from browser_core.dom.mutation import insert, link, pre_insert, remove, replace
from browser_core.dom.nodes import DocumentFragment, Element
from browser_core.dom.traversal import is_inclusive_ancestor
from browser_core.html.forms import select as selects

_MOST_OPTIONS = 100_000


def _option_at(select: Element, index: int) -> Element | None:
    options = selects.options(select)
    return options[index] if 0 <= index < len(options) else None


@op
def option_text(window: PageHost, option: Element) -> str:
    return selects.option_text(option)


@op
def option_select(window: PageHost, option: Element) -> Element | None:
    return selects.select_around(option.parent)


@op
def option_index(window: PageHost, option: Element) -> int:
    select = selects.select_around(option.parent)
    return 0 if select is None else selects.options(select).index(option)


@op
def is_option_selected(window: PageHost, option: Element) -> bool:
    return selects.is_selected(option)


@op
def set_option_selected(window: PageHost, option: Element, selected: bool, dirty: bool) -> None:
    selects.set_selected(option, selected, dirty=dirty)


@op
def selected_index(window: PageHost, select: Element) -> int:
    chosen = selects.selected_options(select)
    return selects.options(select).index(chosen[0]) if chosen else -1


@op
def set_selected_index(window: PageHost, select: Element, index: int) -> None:
    option = _option_at(select, index)
    selects.select_only(select, [option] if option else [])


@op
def set_options_length(window: PageHost, select: Element, length: int) -> None:
    options = selects.options(select)
    for option in options[max(length, 0) :]:
        remove(option)
    if len(options) < length <= _MOST_OPTIONS:
        work.charge(5 * (length - len(options)))
        fragment = DocumentFragment(select.document)
        for _ in range(length - len(options)):
            link(Element(select.document, "option"), fragment)
        insert(fragment, select)


@op
def set_option_at(window: PageHost, select: Element, index: int, option: Element | None) -> None:
    old = _option_at(select, index)
    if option is None:
        if old is not None:
            remove(old)
    elif old is not None:
        replace(old, option, old.parent or select)
    elif index < _MOST_OPTIONS:
        set_options_length(window, select, index)
        pre_insert(option, select)


@op
def add_option(
    window: PageHost, select: Element, element: Element, before: Element | None, index: int
) -> None:
    """Inserts before `before`, or else before the option at `index`."""
    if is_inclusive_ancestor(element, select):
        raise DOMException("HierarchyRequestError", "The new element holds the select.")
    if before is not None and (before is select or not is_inclusive_ancestor(select, before)):
        raise DOMException("NotFoundError", "The reference element is not in the select.")
    reference = before or (_option_at(select, index) if index >= 0 else None)
    if reference is not element:
        pre_insert(element, (reference and reference.parent) or select, reference)
