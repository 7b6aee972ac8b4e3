"""Whether a person could act on an element, and where on the screen. Each refusal says why not."""

from collections.abc import Callable
from itertools import product

from browser_core.agent.lines import describe
from browser_core.agent.whereabouts import is_on_top
from browser_core.aria.states import disabled_ancestor, is_toggle
from browser_core.css.animations.timeline import Timeline
from browser_core.css.styles import computed_style, is_visible
from browser_core.dom import namespaces
from browser_core.dom.nodes import Element
from browser_core.errors import BrowserError
from browser_core.html import forms
from browser_core.html.top_layer import blocking_modal, is_inert
from browser_core.html.user_action import flat_lineage
from browser_core.input.frames import frames_around
from browser_core.input.spots import Spot, out_of_frame
from browser_core.layout.geometry import Rect, bounding_rect, client_rects
from browser_core.layout.hit_testing import element_at
from browser_core.layout.scrolling import scroll_into_view
from browser_core.page.loop.event_loop import FRAME_MS
from browser_core.page.page import Page

# As fractions of a box: its middle, and then the places that a partial cover may leave free.
_SPOTS = ((0.5, 0.5), (0.15, 0.5), (0.85, 0.5), (0.5, 0.15), (0.5, 0.85))
_GRID = tuple(product([(n + 0.5) / 7 for n in range(7)], (0.03, 0.25, 0.5, 0.75, 0.97)))
"""For a shape, which may miss all of those."""
_TRIED_BOXES = 4
_ANIMATION_PATIENCE_MS = 5000


def require_visible(page: Page, element: Element) -> None:
    for each in (element, *frames_around(page, element)):
        if not is_visible(each):
            raise BrowserError(
                f"{describe(page, element)} is hidden (not visible). Open the menu or tab that "
                "holds it first, or pick a visible element from a snapshot."
            )
        if is_inert(each):
            if (modal := blocking_modal(each.document)) is not None:
                raise _covered(page, element, modal)
            raise BrowserError(
                f"{describe(page, element)} is inert: the page has disabled that part of itself. "
                "Finish with what is open in front of it."
            )


def require_enabled(page: Page, element: Element) -> None:
    if (disabled := disabled_ancestor(element)) is not None:
        raise BrowserError(
            f"{describe(page, disabled)} is disabled. Do what enables it first, such as filling "
            "the fields that it needs."
        )


def visible_label(control: Element) -> Element | None:
    return next(filter(is_visible, forms.labels(control)), None) if control.tag == "input" else None


async def wait_out_animations(page: Page, element: Element) -> None:
    """Those that keep the element hidden or covered, if they end soon."""
    deadline = page.clock.now() + _ANIMATION_PATIENCE_MS
    while element.connected and (ends := _animation_ends(page, deadline)):
        concerned = _in_the_way(page, element)
        soonest = min((end for target, end in ends if concerned(target)), default=None)
        if soonest is None:
            return
        await page.pause(max(soonest - page.clock.now(), 0) + FRAME_MS)


def _animation_ends(page: Page, deadline: float) -> list[tuple[Element, float]]:
    ends = [
        (target, timeline.origin + timeline.time + animation.time_left())
        for document in page.documents()
        if (timeline := document.find_extra(Timeline))
        for animation in timeline.active
        if (target := animation.target)
    ]
    return [each for each in ends if page.clock.now() <= deadline >= each[1]]


def _in_the_way(page: Page, element: Element) -> Callable[[Element], bool]:
    """Tells the elements whose animations may be why the pointer cannot reach this one."""
    try:
        aim(page, element)
    except BrowserError:
        own = {
            each
            for inner in (element, *frames_around(page, element))
            for each in flat_lineage(inner)
        }
        hit = _search(page, element)
        if not isinstance(hit, Element):
            return own.__contains__
        cover = _whole_cover(hit, element)
        return lambda each: each in own or cover in flat_lineage(each) or each in flat_lineage(hit)
    return lambda _: False


def aim(page: Page, element: Element) -> Spot:
    """Scrolls to the element and finds a point where the pointer meets it, or meets its label."""
    try:
        require_visible(page, element)
        return _aim(page, element)
    except BrowserError:
        label = visible_label(element)
        if label is None or is_inert(label):
            raise
        try:
            return _aim(page, label)
        except BrowserError:
            pass
        raise


def _aim(page: Page, element: Element) -> Spot:
    if computed_style(element)["pointer-events"] == "none" and not is_on_top(element):
        raise BrowserError(
            f"{describe(page, element)} is disabled for the pointer (pointer-events: none). "
            "Close any open menu or dialog, or do what enables it."
        )
    if isinstance(found := _search(page, element), Spot):
        return found
    # Sticky bars cover an edge of the viewport, so try the middle first.
    for block in ("center", "end", "start"):
        for each in (element, *frames_around(page, element)):
            scroll_into_view(each, block, "nearest")
        if isinstance(again := _search(page, element), Spot):
            return again
        if block == "center":
            found = again
            if (spot := _spot_without_hit(element, found)) is not None:
                return spot
    if found is not None:
        raise _covered(page, element, _whole_cover(found, element))
    raise BrowserError(
        f"{describe(page, element)} is hidden: it lies outside the viewport, and no scrolling "
        "reaches it. Open the panel or menu that holds it first."
    )


def _search(page: Page, element: Element) -> Spot | Element | None:
    """A spot on the element, or else what the pointer meets at its middle."""
    in_the_way = None
    is_shape = element.namespace == namespaces.SVG or computed_style(element)["clip-path"] != "none"
    for box in client_rects(element)[:_TRIED_BOXES] or [bounding_rect(element)]:
        for across, down in _SPOTS + _GRID * is_shape:
            x, y = box.x + box.width * across, box.y + box.height * down
            hit = element_at(element.document, x, y)
            if hit is not None and _belongs_to(hit, element):
                hit_outside = _cover_of_frames(page, element, x, y)
                if hit_outside is True:
                    return Spot(hit, x, y)
                hit = hit_outside or None
            in_the_way = in_the_way or hit
    return in_the_way


def _belongs_to(hit: Element, element: Element) -> bool:
    # Styled boxes are drawn by a sibling, over a transparent input.
    is_drawn_by_hit = hit.parent is element.parent and hit.tag in ("label", "span")
    if is_drawn_by_hit and is_toggle(element) and computed_style(element)["opacity"] == 0:
        return True
    for each in flat_lineage(hit):
        if each is element or (each.tag == "label" and forms.labeled_control(each) is element):
            return True
        # The middle of a card may hold a link or a button that does something else.
        if each.tag in ("button", "input", "select") or (
            each.tag == "a" and "href" in each.attributes
        ):
            return _is_whole_of(each, element)
    return False


def _is_whole_of(control: Element, element: Element) -> bool:
    if element not in flat_lineage(control):
        return False
    inner, outer = bounding_rect(control), bounding_rect(element)
    return element.tag == "label" or _area(inner) * 2 >= _area(outer)


def _cover_of_frames(page: Page, element: Element, x: float, y: float) -> Element | bool:
    """True if the point shows through all the frames around it, and False if it is off screen."""
    for frame in frames_around(page, element):
        x, y = out_of_frame(frame, x, y)
        if (hit := element_at(frame.document, x, y)) is not frame:
            return hit or False
    return True


def _spot_without_hit(element: Element, in_the_way: Element | None) -> Spot | None:
    """Images and fonts are seldom fetched, so an icon's link may have no area here."""
    box = bounding_rect(element)
    width, height = element.document.host.viewport()
    if not (-box.width <= box.x < width and -box.height <= box.y < height):
        return None
    spot = Spot(element, box.x + box.width / 2, box.y + box.height / 2)
    if in_the_way is None or in_the_way in flat_lineage(element):
        return spot
    if element in flat_lineage(in_the_way):
        return Spot(in_the_way, spot.x, spot.y)
    overlaid = computed_style(_whole_cover(in_the_way, element))["position"] in (
        "absolute",
        "fixed",
    )
    return spot if _area(box) == 0 and not overlaid else None


def _whole_cover(hit: Element, element: Element) -> Element:
    """The banner or overlay that the covering element is part of."""
    shared = set(flat_lineage(element))
    positioned = [
        each
        for each in flat_lineage(hit)
        if each not in shared
        and computed_style(each)["position"] in ("absolute", "fixed", "sticky")
    ]
    return positioned[-1] if positioned else hit


def _covered(page: Page, element: Element, cover: Element) -> BrowserError:
    return BrowserError(
        f"{describe(page, element)} is covered by {describe(page, cover)}. Close or dismiss that "
        "first; a snapshot shows its controls."
    )


def _area(box: Rect) -> float:
    return box.width * box.height
