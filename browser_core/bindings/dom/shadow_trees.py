"""https://dom.spec.whatwg.org/#interface-shadowroot"""

from typing import Literal

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op, reading
from browser_core.dom import custom, mutation, slots
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Element, Node, ShadowRoot


@op
def attach_shadow(
    window: PageHost,
    host: Element,
    mode: Literal["open", "closed"],
    clonable: bool,
    delegates_focus: bool,
    manual_slots: bool,
    serializable: bool,
) -> ShadowRoot:
    """https://dom.spec.whatwg.org/#concept-attach-a-shadow-root"""
    if (definition := custom.look_up(host)) is not None and definition.disables_shadow:
        raise DOMException("NotSupportedError", "This custom element has disabled shadow roots.")
    shadow = host.shadow_root
    if shadow is not None and shadow.declarative and shadow.mode == mode:
        for child in slots.flat_children(shadow):
            mutation.remove(child)
        shadow.declarative = False
        return shadow
    shadow = slots.attach_shadow(
        host,
        mode,
        clonable=clonable,
        delegates_focus=delegates_focus,
        manual_slots=manual_slots,
        serializable=serializable,
    )
    if (state := host.find_extra(custom.CustomState)) is not None:
        state.shadow_hidden_from_internals = False
    return shadow


@reading
def open_shadow_root(window: PageHost, host: Element) -> ShadowRoot | None:
    shadow = host.shadow_root
    return shadow if shadow is not None and shadow.mode == "open" else None


@reading
def open_assigned_slot(window: PageHost, node: Node) -> Element | None:
    parent = node.parent
    if isinstance(parent, Element) and open_shadow_root(window, parent) is not None:
        return slots.assigned_slot(node)
    return None


@op
def shadow_mode(window: PageHost, shadow: ShadowRoot) -> str:
    return shadow.mode


@op
def shadow_flag(
    window: PageHost,
    shadow: ShadowRoot,
    name: Literal["clonable", "delegates_focus", "manual_slots", "serializable"],
) -> bool:
    return bool(getattr(shadow, name))


@op
def shadow_host(window: PageHost, shadow: ShadowRoot) -> Element | None:
    return shadow.host
