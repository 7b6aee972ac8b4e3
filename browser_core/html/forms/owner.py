"""https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#association-of-controls-and-forms

Owners are worked out on demand, so no mutation has to reset them.
"""

from browser_core import work
from browser_core.dom import custom
from browser_core.dom.nodes import Element, Node
from browser_core.dom.traversal import descendant_elements, element_by_id, root
from browser_core.html.forms.controls import is_submit_button
from browser_core.html.forms.index import ControlIndex

LISTED = frozenset({"button", "fieldset", "input", "object", "output", "select", "textarea"})


class _ParserAssociation:
    """On a control that the parser gave to a form that does not hold it, and on that form."""

    form: Element | None = None


def is_listed(element: Element) -> bool:
    return element.tag in LISTED or custom.form_associated(element) is not None


def nearest(node: Node, tag: str) -> Element | None:
    """The closest ancestor that is the HTML element `tag`."""
    ancestor = node.parent
    while isinstance(ancestor, Element):
        if ancestor.tag == tag:
            return ancestor
        ancestor = ancestor.parent
    return None


def form_owner(control: Element) -> Element | None:
    form_id = control.attributes.get("form")
    if form_id is not None and control.connected and control.tag != "img":
        form = element_by_id(root(control), form_id) if form_id else None
        return form if form is not None and form.tag == "form" else None
    association = control.find_extra(_ParserAssociation)
    if association and association.form and root(association.form) is root(control):
        return association.form
    return nearest(control, "form")


def listed_elements(form: Element) -> list[Element]:
    """The listed elements that `form` owns, in tree order."""
    remote = form.connected and form.document.extra(ControlIndex).with_form_attribute
    scope = root(form) if remote or form.find_extra(_ParserAssociation) is not None else form
    elements = list(descendant_elements(scope))
    work.charge(len(elements) // 2)
    return [element for element in elements if is_listed(element) and form_owner(element) is form]


def default_button(form: Element) -> Element | None:
    return next(filter(is_submit_button, listed_elements(form)), None)


def associate(control: Element, form: Element) -> None:
    form.extra(_ParserAssociation)
    control.extra(_ParserAssociation).form = form


def control_removed(control: Element) -> None:
    association = control.find_extra(_ParserAssociation)
    if association and association.form and root(association.form) is not root(control):
        association.form = None
