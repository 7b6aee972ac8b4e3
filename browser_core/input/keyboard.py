"""Key presses: https://w3c.github.io/uievents/#events-keyboard-event-order"""

from collections.abc import Iterator
from contextlib import contextmanager

from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import document_element
from browser_core.html.documents import body
from browser_core.html.editing import clipboard
from browser_core.html.focus import FocusState
from browser_core.input import key_actions
from browser_core.input.frames import focus_of
from browser_core.input.keys import MODIFIERS, Chord, Key, key_for, modifier_flags
from browser_core.input.mouse import Mouse
from browser_core.page.page import Page

_ENTER = 13


def press(page: Page, chord: Chord) -> None:
    """Each event goes to whatever has the focus by then."""
    page.document.extra(FocusState).by_pointer = False
    with holding(page, chord.modifiers):
        key_up(page, chord, key_down(page, chord))


@contextmanager
def holding(page: Page, modifiers: tuple[str, ...]) -> Iterator[None]:
    """Holds those keys down, for the mouse too."""
    for count, name in enumerate(modifiers, 1):
        with page.task():
            _fire(page, "keydown", MODIFIERS[name], modifiers[:count])
    mouse = page.extra(Mouse)
    mouse.modifiers = modifiers
    try:
        yield
    finally:
        mouse.modifiers = ()
    for count in reversed(range(len(modifiers))):
        with page.task():
            _fire(page, "keyup", MODIFIERS[modifiers[count]], modifiers[:count])


def key_down(page: Page, chord: Chord) -> Element | None:
    """Gives the element on which the key acted, unless the page cancelled that."""
    key, held = chord.key, chord.modifiers
    with page.task():
        if not _fire(page, "keydown", key, held + ((key.key,) if key.key in MODIFIERS else ())):
            return None
        makes_character = chord.types and (key.text or key.key == "Enter")
        if makes_character and not _fire(page, "keypress", key, held):
            return None
        if (pressed := _target(page)) is not None:
            key_actions.on_key_down(page, pressed, chord)
        return pressed


def key_up(page: Page, chord: Chord, pressed: Element | None) -> None:
    with page.task():
        goes_on = _fire(page, "keyup", chord.key, chord.modifiers)
        if goes_on and pressed is not None and pressed is _target(page):
            key_actions.on_key_up(pressed, chord)


def type_text(page: Page, text: str) -> None:
    document = page.document
    for character in text.replace("\r\n", "\n"):
        if page.document is not document:
            return
        press(page, Chord(key_for(character)))
        page.runner.catch_up()  # Boxes for one digit each pass the focus on in a task.


def paste_text(page: Page, text: str) -> None:
    """From outside, at the focus. It may be a password, so the clipboard never has it."""
    with page.task():
        if (target := _target(page)) is not None:
            target.document.host.notify_activation()
            clipboard.paste(target.document, {"text/plain": text})


def _target(page: Page) -> Element | None:
    focused = focus_of(page)
    document = page.document if focused is None else page.content_document(focused)
    return focused if document is None else body(document) or document_element(document)


def _fire(page: Page, event_type: str, key: Key, held: tuple[str, ...]) -> bool:
    if (target := _target(page)) is None:
        return False
    if event_type == "keydown" and key.key != "Escape" and key.key not in MODIFIERS:
        target.document.host.notify_activation()
    character = (ord(key.text) if key.text else _ENTER) if event_type == "keypress" else 0
    flags = modifier_flags(held)
    flags["shiftKey"] |= key.shifted
    return fire_event(
        target,
        event_type,
        "KeyboardEvent",
        bubbles=True,
        cancelable=True,
        composed=True,
        key=key.key,
        code=key.code,
        location=key.location,
        keyCode=character or key.key_code,
        which=character or key.key_code,
        charCode=character,
        **flags,
    )
