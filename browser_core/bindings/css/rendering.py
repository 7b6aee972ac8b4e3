"""The part of https://html.spec.whatwg.org/#update-the-rendering that concerns styles."""

import math

from browser_core.bindings.dom.events import has_handler_attribute
from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.css.animations.animator import Animator
from browser_core.css.animations.playback import Animation
from browser_core.css.animations.stack import is_entrance
from browser_core.css.animations.timeline import Timeline
from browser_core.css.cascade.engine import StyleEngine
from browser_core.css.styles import rendered_elements, settle_containers
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.nodes import Document

_SHORT_MS = 1000
"""An action lasts until so short an animation is over. A longer one may be there to be read."""
_ENTRANCE_MS = 2500


@hook
def _evaluate_media_queries(window: HookCaller) -> None: ...


@hook
def _follow_animations(window: HookCaller) -> None: ...


@hook
def _types_listened_to(window: HookCaller, event_types: list[str]) -> list[str] | None: ...


class Watched:
    """What the page's scripts are waiting to hear of."""

    def __init__(self, document: Document) -> None:
        self.media: object = None
        """As last told to the page's media query lists."""
        self.has_rendered = False


def animator_of(window: PageHost) -> Animator:
    if (animator := window.document.find_extra(Animator)) is None:
        animator = window.extra(Animator)
        animator.timeline.origin = window.time_origin
        animator.timeline.advance()
    return animator


def advance_animations(window: PageHost) -> None:
    """Before the frame's callbacks run."""
    if (animator := window.document.find_extra(Animator)) is not None:
        window.extra(StyleEngine).check_viewport()
        animator.timeline.advance()
        if animator.timeline.active:
            animator.apply()
            _send_animation_events(window, animator.timeline)


def update(window: PageHost) -> None:
    document = window.document
    watched, engine = document.extra(Watched), document.extra(StyleEngine)
    if watched.media is not None and watched.media != (window.viewport(), window.profile()):
        watch_viewport(window)
        _evaluate_media_queries(window)
    engine.check_viewport()
    _start_animations(window)
    if not watched.has_rendered and engine.has_container_rules():
        rendered_elements(engine, [document])
    watched.has_rendered = True
    if engine.containers.are_queried:
        settle_containers(document)


def _start_animations(window: PageHost) -> None:
    animator = animator_of(window)
    animator.flush()
    timeline = animator.timeline
    now = timeline.origin + timeline.time
    if changed := list(timeline.changed):
        for animation in changed:
            animation.run_pending_task()
        timeline.changed.clear()
        for left in {math.ceil(each.time_left()) for each in changed if _is_awaited(each)}:
            window.request_rendering_at(now + left + 1, is_awaited=True)
        _send_animation_events(window, timeline)
        animator.apply()
    window.request_rendering_at(now + timeline.next_frame() + 1)


def _is_awaited(animation: Animation) -> bool:
    left, effect = animation.time_left(), animation.effect
    return left <= _SHORT_MS or (
        left <= _ENTRANCE_MS and effect is not None and is_entrance(effect)
    )


def _send_animation_events(window: PageHost, timeline: Timeline) -> None:
    events = timeline.take_events()
    if timeline.signals:
        _follow_animations(window)
    if events:
        heard = _types_listened_to(window, sorted({event.type for _, event in events})) or ()
        for element, event in events:
            if element.connected and (
                event.type in heard or has_handler_attribute(element, window.document, event.type)
            ):
                window.dispatch_event(element, event)


@op
def watch_viewport(window: PageHost) -> None:
    window.extra(Watched).media = window.viewport(), window.profile()
