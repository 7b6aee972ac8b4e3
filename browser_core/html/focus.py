"""https://html.spec.whatwg.org/multipage/interaction.html#focus"""

import math

from browser_core import work
from browser_core.dom import selection
from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Document, Element, Node, ShadowRoot
from browser_core.dom.slots import flat_children
from browser_core.dom.traversal import (
    descendant_elements,
    is_shadow_including_ancestor,
    root,
)
from browser_core.html.details import is_summary
from browser_core.html.editability import is_editable, is_editing_host
from browser_core.html.forms.checkedness import checked_radio, radio_group
from browser_core.html.forms.controls import input_type, is_disabled, is_text_control
from browser_core.html.forms.date_entry import DateEntry
from browser_core.html.forms.labeling import labeled_control
from browser_core.html.forms.values import commit_edit
from browser_core.html.links import link_href
from browser_core.html.microsyntaxes import name_set, parse_integer
from browser_core.html.top_layer import is_inert
from browser_core.html.user_action import flat_ancestry, matching, set_matching

_Position = tuple[tuple[float, int], ...]

_ALWAYS_FOCUSABLE = name_set("button frame iframe select textarea")


class FocusState:
    def __init__(self, document: Document) -> None:
        self.by_pointer = False
        """Whether the user's last input was the pointer's, which hides focus rings."""
        self.starting_point: Element | None = None
        """Where Tab goes on from while nothing has the focus."""
        self.autofocus_candidates: list[Element] = []
        self.autofocus_processed = False


def focused_element(document: Document) -> Element | None:
    """The innermost, inside shadow trees too."""
    focused = matching(document, "focus")
    return focused[0] if focused else None


def _is_focusable_by_default(element: Element) -> bool:
    tag = element.tag
    return (
        tag in _ALWAYS_FOCUSABLE
        or input_type(element) not in ("", "hidden")
        or link_href(element) is not None
        or (tag == "summary" and is_summary(element))
        or (tag in ("audio", "video") and "controls" in element.attributes)
        or is_editing_host(element)
    )


def explicit_tab_index(element: Element) -> int | None:
    index = parse_integer(element.attributes.get("tabindex"))
    return index if index is not None and -(2**31) <= index < 2**31 else None


def tab_index(element: Element) -> int:
    """https://html.spec.whatwg.org/multipage/interaction.html#dom-tabindex"""
    if (index := explicit_tab_index(element)) is not None:
        return index
    by_name = element.local_name in ("a", "area", "input", "object")
    return 0 if by_name or _is_focusable_by_default(element) else -1


def _delegates_focus(element: Element) -> bool:
    return element.shadow_root is not None and element.shadow_root.delegates_focus


def is_focusable(element: Element) -> bool:
    return (
        element.connected
        and (
            explicit_tab_index(element) is not None
            or element.tag == "dialog"
            or _is_focusable_by_default(element)
        )
        and not (is_disabled(element) or _delegates_focus(element) or is_inert(element))
        and element.document.host.shows(element.document)
        and (element.tag == "area" or element.document.host.is_visible(element))
    )


def focusable_area(element: Element) -> Element | None:
    """https://html.spec.whatwg.org/multipage/interaction.html#get-the-focusable-area"""
    if not _delegates_focus(element):
        return element if is_focusable(element) else None
    focused = focused_element(element.document)
    if focused is not None and is_shadow_including_ancestor(element, focused):
        return focused
    return focus_delegate(element)


def autofocus_delegate(scope: Node) -> Element | None:
    for element in descendant_elements(scope):
        if "autofocus" in element.attributes and (area := focusable_area(element)):
            return area
    return None


def focus_delegate(element: Element) -> Element | None:
    """https://html.spec.whatwg.org/multipage/interaction.html#focus-delegate"""
    scope = element.shadow_root or element
    if area := autofocus_delegate(scope):
        return area
    for descendant in descendant_elements(scope):
        area = focusable_area(descendant)
        if area and (element.tag != "dialog" or area is not descendant or tab_index(area) >= 0):
            return area
    return None


def focus(element: Element, *, visible: bool | None = None) -> None:
    """https://html.spec.whatwg.org/multipage/interaction.html#focusing-steps"""
    area = focusable_area(element)
    if area is None and element.tag == "label":
        control = labeled_control(element)
        area = control and focusable_area(control)
    if area is not None:
        if frame := area.document.host.frame_element():
            focus(frame)
        _move_focus(area.document, area, visible)


def blur(document: Document) -> None:
    _move_focus(document, None, None)


def _move_focus(document: Document, new: Element | None, visible: bool | None) -> None:
    """Fires the events in Chromium's order. A listener that moves the focus has the last word."""
    old = focused_element(document)
    if old is new:
        return
    if old is not None:
        document.extra(FocusState).starting_point = old
        _set_focused(document, None, False)
        if (entry := old.find_extra(DateEntry)) is not None:
            entry.move_to(0)
        commit_edit(old)
        _fire_focus_events(old, "blur", "focusout", new)
    if new is None or focused_element(document) is not None or not new.connected:
        return
    if visible is None:
        takes_keys = is_text_control(new) or is_editable(new)
        visible = takes_keys or not document.extra(FocusState).by_pointer
    _set_focused(document, new, visible)
    if is_editing_host(new):
        caret = selection.anchor_and_focus(document)
        if caret is None or not is_shadow_including_ancestor(new, caret[0][0]):
            selection.select(document, (new, 0), (new, 0))
    _fire_focus_events(new, "focus", "focusin", old)


def _fire_focus_events(target: Element, direct: str, bubbling: str, other: Element | None) -> None:
    fire_event(target, direct, "FocusEvent", composed=True, relatedTarget=other)
    if (focused_element(target.document) is target) == (direct == "focus"):
        fire_event(target, bubbling, "FocusEvent", bubbles=True, composed=True, relatedTarget=other)


def _set_focused(document: Document, element: Element | None, visible: bool) -> None:
    with_hosts = []
    current = element
    while current is not None:
        with_hosts.append(current)
        tree = root(current)
        current = tree.host if isinstance(tree, ShadowRoot) else None
    set_matching(document, "focus", with_hosts)
    set_matching(document, "focus-visible", with_hosts[:1] if visible else [])
    set_matching(document, "focus-within", flat_ancestry(element))


def fix_up_focus(document: Document) -> None:
    """https://html.spec.whatwg.org/multipage/webappapis.html#focus-fixup-rule"""
    focused = focused_element(document)
    if focused is not None and not is_focusable(focused):
        blur(document)


def run_autofocus(document: Document) -> None:
    """https://html.spec.whatwg.org/multipage/interaction.html#flush-autofocus-candidates"""
    state = document.extra(FocusState)
    candidates, state.autofocus_candidates = state.autofocus_candidates, []
    if state.autofocus_processed or not candidates or not document.host.policies.allows("scripts"):
        return
    if focused_element(document) or matching(document, "target"):
        state.autofocus_processed = True
    elif element := next(filter(focusable_area, candidates), None):
        state.autofocus_processed = True
        focus(element)


def next_focusable(document: Document, backwards: bool = False) -> Element | None:
    """Where Tab goes, or None past the document's last element.

    https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation
    """
    start = focused_element(document) or document.extra(FocusState).starting_point
    order = _tab_order(document, start)
    if backwards:
        order.reverse()
    remaining = order[order.index(start) + 1 :] if start is not None and start in order else order
    return next((each for each in remaining if _is_tab_stop(each, start)), None)


def _is_tab_stop(element: Element, start: Element | None) -> bool:
    if input_type(element) == "radio":
        group = radio_group(element)
        if start in group or checked_radio(element) not in (None, element):
            return False
    return tab_index(element) >= 0 and is_focusable(element)


def _tab_order(document: Document, start: Element | None) -> list[Element]:
    """`start` and the possible stops. Shadow hosts and slots order their own contents."""
    positions: dict[Element, _Position] = {}
    pending: list[tuple[Node, _Position]] = [(document, ())]
    way_to_start = set(flat_ancestry(start))
    count = 0
    while pending:
        node, scope = pending.pop()
        count += 1
        if isinstance(node, Element):
            index = explicit_tab_index(node)
            position = (*scope, (index if index and index > 0 else math.inf, count))
            if node is start or index is not None or _is_focusable_by_default(node):
                positions[node] = position
            if node.shadow_root is not None or node.tag == "slot":
                if index is not None and index < 0 and node not in way_to_start:
                    continue
                scope = position
                work.charge(len(scope))
        pending += [(child, scope) for child in reversed(flat_children(node))]
    work.charge(3 * count)
    return sorted(positions, key=positions.__getitem__)
