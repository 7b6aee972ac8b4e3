"""What is said about a picture, and which refs are drawn on it."""

from browser_core.agent.live_outline import current_outline
from browser_core.agent.refs import ref_for
from browser_core.dom import namespaces
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import is_shadow_including_ancestor
from browser_core.layout.boxes import Bounds, Box, Inline
from browser_core.layout.geometry import client_rects
from browser_core.layout.hit_testing import element_at
from browser_core.layout.matrices import intersected
from browser_core.layout.tree import current_tree
from browser_core.page.page import Page
from browser_core.page.pictures.screenshot import Screenshot, bounds_in_tab
from browser_core.page.pictures.sitting import Shortfall


def refs_within(page: Page, area: Bounds) -> list[tuple[str, Bounds]]:
    """Those of the controls that can be seen there."""
    elements = (entry.element for entry in current_outline(page).entries if entry.usable)
    placed = ((each, bounds_in_tab(page, each)) for each in elements if _is_laid_out(each))
    return [
        (ref_for(page, element), bounds)
        for element, bounds in placed
        if intersected(bounds, area) and not _is_covered(element)
    ]


def _is_laid_out(element: Element) -> bool:
    """Asking for the others would lay out all of a very large document."""
    current_tree(element.document)
    return isinstance(element.box, (Box, Inline)) or element.namespace == namespaces.SVG


def _is_covered(element: Element) -> bool:
    if not (rects := client_rects(element)):
        return True
    x, y, width, height = rects[0]
    found = element_at(element.document, x + width / 2, y + height / 2)
    if found is None or found is element or found.tag == "label":
        return False
    return not is_shadow_including_ancestor(element, found) and found.parent is not element.parent


def caption(subject: str, shot: Screenshot) -> str:
    (width, height), (wanted_width, wanted_height) = shot.size, shot.wanted_size
    sentences = [f"Screenshot of {subject}, {width:.0f}x{height:.0f}."]
    if shot.size != shot.wanted_size:
        sentences.append(
            f"That is the top left of {wanted_width:.0f}x{wanted_height:.0f}, and the rest is left "
            "out: scroll there and take the viewport."
        )
    if shot.scale < 1:
        sentences.append(f"It is scaled to {shot.scale:.0%} to fit: its pixels are not the page's.")
    return " ".join([*sentences, *shortfalls(shot.shortfall)])


def shortfalls(shortfall: Shortfall) -> list[str]:
    broken, unfetched, fonts, is_partly_blank = shortfall
    sentences = {
        f"{_counted(broken, 'image')} not shown: failed, too large or undecodable.": broken,
        f"{_counted(unfetched, 'image')} not shown yet: repeat the call to load more.": unfetched,
        f"{_counted(fonts, 'web font')} not loaded.": fonts,
        "The page is too large to lay out at once, so parts are blank.": is_partly_blank,
    }
    return [sentence for sentence, applies in sentences.items() if applies]


def _counted(count: int, noun: str) -> str:
    return f"1 {noun} is" if count == 1 else f"{count} {noun}s are"
