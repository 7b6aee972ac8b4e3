"""The part of https://html.spec.whatwg.org/#update-the-rendering that concerns styles."""

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.css.animations import Animations, Found, rendered_elements
from browser_core.css.cascade.engine import StyleEngine
from browser_core.css.cascade.keyframes import ScriptAnimated
from browser_core.css.styles import settle_containers
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.host import Event
from browser_core.dom.nodes import Document, Element

LONGEST_SKIPPED_SECONDS = 2.5
"""A longer animation is a timer in disguise, such as the one that dismisses a notice."""
_LONGEST_TIMER_SECONDS = 86_400


@hook
def _evaluate_media_queries(window: HookCaller) -> None: ...


@hook
def _finish_animations(window: HookCaller) -> None: ...


@hook
def _types_listened_to(window: HookCaller, event_types: list[str]) -> list[str] | None: ...


@hook
def _defer_animation_event(window: HookCaller, number: int, ms: float) -> None: ...


class Watched:
    """What the page's scripts are waiting to hear of."""

    def __init__(self, document: Document) -> None:
        self.media: object = None
        """As last told to the page's media query lists."""
        self.has_script_animations = False
        self.has_rendered = False
        self.deferred: dict[int, tuple[Element, Event]] = {}


def update(window: PageHost) -> None:
    document = window.document
    watched, engine = document.extra(Watched), document.extra(StyleEngine)
    if watched.media is not None and watched.media != (window.viewport(), window.profile()):
        watch_viewport(window)
        _evaluate_media_queries(window)
    engine.check_viewport()
    if watched.has_script_animations:
        watched.has_script_animations = False
        _finish_animations(window)
    _end_animations(window, engine)
    if not watched.has_rendered and engine.has_container_rules():
        rendered_elements(engine, [document])
    watched.has_rendered = True
    if engine.containers.are_queried:
        settle_containers(document)


def _end_animations(window: PageHost, engine: StyleEngine) -> None:
    document = window.document
    animations = document.find_extra(Animations)
    if animations is None:
        heard = _types_listened_to(window, ["animationstart", "animationend"])
        if heard is None:
            engine.before.clear()
            return
        animations = document.extra(Animations)
        if heard:  # Or else the page as it loaded need not be styled yet.
            animations.unseen[document] = None
    if found := animations.take_milestones():
        _announce(window, found)


def _announce(window: PageHost, found: Found) -> None:
    heard = _types_listened_to(window, sorted({each.event.type for _, each in found}))
    deferred = window.extra(Watched).deferred
    for element, milestone in found:
        event = milestone.event
        if milestone.due > LONGEST_SKIPPED_SECONDS:
            number = next(reversed(deferred), 0) + 1
            deferred[number] = element, event
            delay = min(milestone.due, _LONGEST_TIMER_SECONDS) * 1000
            _defer_animation_event(window, number, delay)
        elif event.type in (heard or ()) or f"on{event.type}" in element.attributes:
            window.dispatch_event(element, event)


@op
def fire_deferred_animation_event(window: PageHost, number: int) -> None:
    due = window.extra(Watched).deferred.pop(number, None)
    if due and window.extra(Animations).still_applies(*due):
        window.queue_task(window.dispatch_event, *due)


@op
def watch_viewport(window: PageHost) -> None:
    window.extra(Watched).media = window.viewport(), window.profile()


@op
def request_animation_finish(window: PageHost, milliseconds: float) -> bool:
    """False for an animation that is too long to be skipped."""
    if milliseconds > LONGEST_SKIPPED_SECONDS * 1000:
        return False
    window.extra(Watched).has_script_animations = True
    window.request_rendering()
    return True


@op
def set_animated_style(window: PageHost, element: Element, text: str) -> None:
    element.extra(ScriptAnimated).text = text
    if engine := element.document.find_extra(StyleEngine):
        engine.invalidate(element)
