"""The part of https://html.spec.whatwg.org/#update-the-rendering that concerns styles."""

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.css.animations import Animations
from browser_core.css.engine import StyleEngine
from browser_core.css.keyframes import ScriptAnimated
from browser_core.css.styles import settle_containers
from browser_core.dom.nodes import Document, Element


class Watched:
    """What the page's scripts are waiting to hear of."""

    def __init__(self, document: Document) -> None:
        self.viewport: tuple[float, float] | None = None
        """As last told to the page's media query lists."""
        self.has_script_animations = False


def update(window: PageHost) -> None:
    document = window.document
    watched = document.extra(Watched)
    if watched.viewport is not None and watched.viewport != window.viewport():
        watched.viewport = window.viewport()
        window.call_hook("evaluateMediaQueries")
    if engine := document.find_extra(StyleEngine):
        engine.check_viewport()
    if watched.has_script_animations:
        watched.has_script_animations = False
        window.call_hook("finishAnimations")
    _end_animations(window)
    settle_containers(document)


def _end_animations(window: PageHost) -> None:
    document = window.document
    animations = document.find_extra(Animations)
    if animations is None:
        listens = window.call_hook("listensToAnimations")
        if listens is None:
            if engine := document.find_extra(StyleEngine):
                engine.before.clear()
            return
        animations = document.extra(Animations)
        if listens:  # Or else the page as it loaded need not be styled yet.
            animations.unseen[document] = None
    for element, event in animations.take_events():
        window.dispatch_event(element, event)


@op
def watch_viewport(window: PageHost) -> None:
    window.extra(Watched).viewport = window.viewport()


@op
def request_animation_finish(window: PageHost) -> None:
    window.extra(Watched).has_script_animations = True
    window.request_rendering()


@op
def set_animated_style(window: PageHost, element: Element, text: str) -> None:
    element.extra(ScriptAnimated).text = text
    if engine := element.document.find_extra(StyleEngine):
        engine.invalidate(element)
