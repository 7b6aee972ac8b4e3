"""Tells HTML elements of the changes that they react to."""

from collections.abc import Sequence

from browser_core.dom.mutation import change_state
from browser_core.dom.nodes import CharacterData, Document, Element, Node
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.traversal import shadow_including_elements
from browser_core.html import canvas, details, policed_markup, popovers, resource_hints
from browser_core.html.direction import announce_text_change, read_language_pragma
from browser_core.html.focus import FocusState
from browser_core.html.forms import select
from browser_core.html.forms.changes import (
    control_attribute_changed,
    copy_state,
    default_text_changed,
)
from browser_core.html.forms.checkedness import keep_group_exclusive
from browser_core.html.forms.owner import LISTED, control_removed
from browser_core.html.forms.state import announce_group_validity
from browser_core.html.images import loading as images
from browser_core.html.images.selection import is_image
from browser_core.html.media import loading as media
from browser_core.html.microsyntaxes import name_set
from browser_core.html.page_tools import PageTools
from browser_core.html.references import ExplicitReferences
from browser_core.html.scripts import ScriptState
from browser_core.html.top_layer import is_popover_open, remove_from_top_layer, top_layer
from browser_core.html.urls import DocumentInfo
from browser_core.html.user_action import forget_removed

_CONTROLS = name_set("button fieldset input optgroup option progress select textarea")
_FIELDS = name_set("input select textarea")
_EMBEDDING = name_set("audio image img source video")
_REACTING_TO_CONNECTION = _FIELDS | _EMBEDDING | {"base", "details", "form", "link", "meta"}
_OPTION_PARENTS = name_set("select optgroup")
_OWN_STATES = {"href": ("link", "any-link", "-webkit-any-link"), "open": ("open",)}
_INHERITED_STATES = {
    "contenteditable": ("read-only", "read-write"),
    "dir": ("dir",),
    "lang": ("lang",),
}


class ElementBehaviour(DocumentObserver):
    is_in_every_document = follows_nodes = True

    def __init__(self, document: Document) -> None:
        self.document = document

    def inserted(self, node: Node, elements: Sequence[Element]) -> None:
        if not node.connected:
            return
        reacting = [
            element
            for element in elements
            if element.local_name in _REACTING_TO_CONNECTION or "autofocus" in element.attributes
        ]
        for element in reacting:
            if element.local_name in _EMBEDDING or is_image(element):
                _embedding_connected(element)
            elif element.tag == "base":
                self.document.extra(DocumentInfo).base_elements.append(element)
            elif element.tag == "details":
                details.details_connected(element)
            elif element.tag == "form" and "toolname" in element.attributes:
                self.document.extra(PageTools).announce()
            elif element.tag == "link":
                resource_hints.link_connected(element)
            elif element.tag == "meta":
                read_language_pragma(element)
                policed_markup.read_policy_pragma(element, elements)
            if "autofocus" in element.attributes:
                self.document.extra(FocusState).autofocus_candidates.append(element)
        for element in reversed(reacting):  # A group keeps its last checked radio button.
            if element.tag == "input":
                keep_group_exclusive(element)
        if reacting and node.parent is not None:
            _announce_groups_around(node.parent)

    def removed(self, node: Node, old_parent: Node, elements: Sequence[Element]) -> None:
        if not old_parent.connected or not elements:
            return
        document = self.document
        info = document.extra(DocumentInfo)
        if info.base_elements:
            info.base_elements = [base for base in info.base_elements if base.connected]
        forget_removed(document)
        for element in top_layer(document):
            if not element.connected:
                remove_from_top_layer(element)
        state = document.extra(FocusState)
        if state.starting_point is not None and not state.starting_point.connected:
            state.starting_point = old_parent if isinstance(old_parent, Element) else None
        if controls := [element for element in elements if element.tag in LISTED]:
            for control in controls:
                control_removed(control)
            _announce_groups_around(old_parent)

    def children_changed(
        self,
        parent: Node,
        added: Sequence[Node],
        removed: Sequence[Node],
        previous: Node | None,
        following: Node | None,
    ) -> None:
        if not isinstance(parent, Element):
            return
        announce_text_change(parent)
        if parent.tag == "textarea":
            default_text_changed(parent, replaced=bool(added and removed))
            return
        first = (added or removed)[0]
        tag = first.tag if isinstance(first, Element) else ""
        may_hold_options = parent.tag in _OPTION_PARENTS and (tag or len(added) + len(removed) > 1)
        if (tag == "option" or may_hold_options) and (owner := select.select_around(parent)):
            select.options_changed(owner, added, appended=following is None)

    def data_changed(
        self, node: CharacterData, old: str, offset: int, count: int, new_count: int
    ) -> None:
        if isinstance(parent := node.parent, Element):
            announce_text_change(parent)
            if parent.tag == "textarea":
                default_text_changed(parent, replaced=False)

    def attribute_changed(
        self, element: Element, key: str, old: str | None, new: str | None
    ) -> None:
        if key == "style":
            policed_markup.style_attribute_changed(element, new)
        if key in ("class", "style"):
            return
        tag = element.tag
        if references := element.find_extra(ExplicitReferences):
            references.pop(key, None)
        if tag in _CONTROLS or (key == "disabled" and "-" in tag):
            control_attribute_changed(element, key, old, new)
            if key in ("src", "type") and is_image(element):
                images.source_changed(element)
        elif tag in ("img", "") and images.changes_source(element, key, is_same=old == new):
            images.source_changed(element)
        elif tag in media.MEDIA_TAGS and key == "src" and new is not None:
            media.reload(element)
        elif tag == "canvas" and key in ("width", "height"):
            canvas.size_attribute_set(element)
        elif tag == "script" and key == "async" and new is not None:
            element.extra(ScriptState).force_async = False
        elif tag == "link":
            resource_hints.link_attribute_changed(element, key, old, new)
        elif tag == "details":
            details.details_attribute_changed(element, key, old, new)
        if not element.connected:
            return
        if key == "popover" and is_popover_open(element):
            if popovers.kind_for(old) != popovers.kind_for(new):
                self.document.host.after_op(popovers.hide_popover, element)
        elif key in _OWN_STATES:
            for pseudo_class in _OWN_STATES[key]:
                change_state(element, pseudo_class)
        elif key in _INHERITED_STATES and old != new:
            for each in shadow_including_elements(element):
                for pseudo_class in _INHERITED_STATES[key]:
                    change_state(each, pseudo_class)

    def cloned(self, original: Element, copy: Element) -> None:
        if original.extras is not None:
            if state := original.find_extra(ScriptState):
                copy.extra(ScriptState).already_started = state.already_started
            copy_state(original, copy)
        if original.extras is not None or self.document.host.policies.csp:
            policed_markup.copy_verdicts(original, copy)


def _embedding_connected(element: Element) -> None:
    holder = element.parent if element.tag == "source" else element
    if is_image(element):
        images.image_connected(element)
    elif isinstance(holder, Element) and holder.tag in media.MEDIA_TAGS:
        media.fetch_if_heard(holder)


def _announce_groups_around(parent: Node) -> None:
    """Forms and fieldsets are as valid as the controls that they hold."""
    node: Node | None = parent
    while isinstance(node, Element):
        if node.tag in ("form", "fieldset"):
            announce_group_validity(node)
        node = node.parent
