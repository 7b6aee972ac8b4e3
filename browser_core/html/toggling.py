"""The `beforetoggle` and `toggle` events of details, dialogs and popovers."""

from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Element

_STATES = {True: "open", False: "closed"}


class _ToggleTracker:
    """https://html.spec.whatwg.org/multipage/interaction.html#toggle-task-tracker"""

    was_open: bool | None = None
    latest_task = 0


def fire_before_toggle(element: Element, opens: bool, source: Element | None) -> bool:
    states = {"oldState": _STATES[not opens], "newState": _STATES[opens]}
    return fire_event(
        element, "beforetoggle", "ToggleEvent", cancelable=opens, source=source, **states
    )


def queue_toggle(element: Element, opens: bool, source: Element | None = None) -> None:
    """Changes within one task make one event."""
    tracker = element.extra(_ToggleTracker)
    if tracker.was_open is None:
        tracker.was_open = not opens
    tracker.latest_task += 1
    element.document.host.queue_task(_fire_toggle, element, tracker.latest_task, opens, source)


def has_toggled(element: Element) -> bool:
    return element.find_extra(_ToggleTracker) is not None


def _fire_toggle(element: Element, task: int, is_open: bool, source: Element | None) -> None:
    tracker = element.extra(_ToggleTracker)
    if task == tracker.latest_task:
        states = {"oldState": _STATES[bool(tracker.was_open)], "newState": _STATES[is_open]}
        tracker.was_open = None
        fire_event(element, "toggle", "ToggleEvent", source=source, **states)
