"""The part of https://html.spec.whatwg.org/#update-the-rendering that concerns styles."""

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.css.animations import Animations
from browser_core.css.engine import StyleEngine
from browser_core.css.styles import settle_containers
from browser_core.dom.nodes import Document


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
    if window.call_hook("hasScripts"):
        for element, event in document.extra(Animations).take_events():
            window.dispatch_event(element, event)
    settle_containers(document)


@op
def watch_viewport(window: PageHost) -> None:
    window.extra(Watched).viewport = window.viewport()


@op
def request_animation_finish(window: PageHost) -> None:
    window.extra(Watched).has_script_animations = True
    window.request_rendering()
