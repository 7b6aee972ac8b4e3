"""What animations do to a style: https://drafts.csswg.org/web-animations-1/#combining-effects"""

from collections.abc import Iterable

from browser_core.css.animations.effects import Effect, Resolver
from browser_core.css.animations.playback import Animation
from browser_core.css.cascade.engine import StyleEngine
from browser_core.css.cascade.precedence import Declarations
from browser_core.css.cascade.style import Style
from browser_core.css.computed_text import computed_text
from browser_core.dom.nodes import Element

_UNSEEN = {"opacity": "0", "visibility": "hidden"}


def composite_order(animation: Animation) -> tuple[int, int]:
    return animation.rank, animation.number


def _base(element: Element, pseudo: str) -> tuple[Style, Resolver]:
    """The element has been styled. Its style without animations, and how keyframes compute."""
    engine, styled = element.document.extra(StyleEngine), element.style
    style = engine.pseudo_style(styled, pseudo) if pseudo else styled.style
    parent = styled.style if pseudo else styled.parent and styled.parent.style.style
    base = style.unanimated or style

    def resolve(declarations: Declarations, name: str) -> str:
        return animatable_text(engine.pool.animate(base, parent, [declarations]), name)

    return base, resolve


def animatable_text(style: Style, name: str) -> str:
    return computed_text(style, name).replace("currentcolor", style["color"])


def animated_values(
    element: Element, pseudo: str, animations: Iterable[Animation], *, includes_end: bool = False
) -> dict[str, str]:
    base, resolve = _base(element, pseudo)
    values: dict[str, str] = {}
    for animation in sorted(animations, key=composite_order):
        effect, progress = animation.effect, animation.progress(includes_end=includes_end)
        if effect is not None and progress is not None:
            for name in effect.properties():
                underlying = values.get(name) or animatable_text(base, name)
                values[name] = effect.value(name, progress[0], underlying, resolve)
    return values


def is_entrance(effect: Effect) -> bool:
    """Whether it brings its target from unseen into sight."""
    if effect.target is None or effect.target.style is None:
        return False
    base, resolve = _base(effect.target, effect.pseudo)

    def hides(name: str, progress: float) -> bool:
        return effect.value(name, progress, animatable_text(base, name), resolve) == _UNSEEN[name]

    names = [name for name in effect.properties() if name in _UNSEEN]
    return any(hides(name, 0) for name in names) and not any(hides(name, 1) for name in names)
