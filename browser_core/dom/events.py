"""https://dom.spec.whatwg.org/#firing-events"""

from browser_core.dom.host import Event
from browser_core.dom.nodes import Node


def fire_event(target: Node, event_type: str, interface: str = "Event", **init: object) -> bool:
    """Runs the page's listeners at once, which may change anything. False if one cancelled it."""
    return target.document.host.dispatch_event(target, Event(event_type, interface, init))


def queue_event(target: Node, event_type: str, interface: str = "Event", **init: object) -> None:
    host = target.document.host
    host.queue_task(host.dispatch_event, target, Event(event_type, interface, init))
