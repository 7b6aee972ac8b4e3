"""Key presses: https://w3c.github.io/uievents/#events-keyboard-event-order"""

from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import document_element
from browser_core.html.documents import body
from browser_core.html.focus import FocusState
from browser_core.input import key_actions
from browser_core.input.frames import focus_of
from browser_core.input.keys import MODIFIERS, Chord, Key, key_for
from browser_core.page.page import Page

_FLAGS = {"Alt": "altKey", "Control": "ctrlKey", "Meta": "metaKey", "Shift": "shiftKey"}
_ENTER = 13


def press(page: Page, chord: Chord) -> None:
    """Each event goes to whatever has the focus by then."""
    key, held = chord.key, chord.modifiers
    pressed = None
    page.document.extra(FocusState).by_pointer = False
    with page.task():
        for count, name in enumerate(held, 1):
            _fire(page, "keydown", MODIFIERS[name], held[:count])
        alone = (key.key,) if key.key in MODIFIERS else ()
        if _fire(page, "keydown", key, held + alone):
            makes_character = chord.types and (key.text or key.key == "Enter")
            if not makes_character or _fire(page, "keypress", key, held):
                pressed = _target(page)
            if pressed is not None:
                key_actions.on_key_down(page, pressed, chord)
    with page.task():
        if _fire(page, "keyup", key, held) and pressed is not None and pressed is _target(page):
            key_actions.on_key_up(pressed, chord)
        for count in reversed(range(len(held))):
            _fire(page, "keyup", MODIFIERS[held[count]], held[:count])


def type_text(page: Page, text: str) -> None:
    document = page.document
    for character in text.replace("\r\n", "\n"):
        if page.document is not document:
            return
        press(page, Chord(key_for(character)))
        page.runner.catch_up()  # Boxes for one digit each pass the focus on in a task.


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
    flags = {flag: name in held for name, flag in _FLAGS.items()}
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
        location=int(key.key in MODIFIERS),
        keyCode=character or key.key_code,
        which=character or key.key_code,
        charCode=character,
        **flags,
    )
