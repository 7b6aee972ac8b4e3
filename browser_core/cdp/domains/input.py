"""https://chromedevtools.github.io/devtools-protocol/tot/Input/"""

from typing import Literal

from browser_core.cdp.errors import ProtocolError
from browser_core.cdp.methods import Command, method
from browser_core.html import editing
from browser_core.html.focus import FocusState
from browser_core.input import keyboard, pointer, scrolling
from browser_core.input.frames import focus_of
from browser_core.input.keys import Chord, Key
from browser_core.input.mouse import Mouse
from browser_core.input.spots import spot_at

_MODIFIER_BITS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}


def _held(modifiers: int) -> tuple[str, ...]:
    return tuple(name for name, bit in _MODIFIER_BITS.items() if modifiers & bit)


@method("Input.dispatchMouseEvent", access="anyone")
def dispatch_mouse_event(
    command: Command,
    type_: Literal["mousePressed", "mouseReleased", "mouseMoved", "mouseWheel"],
    x: float,
    y: float,
    modifiers: int = 0,
    button: Literal["none", "left", "middle", "right"] = "none",
    click_count: int = 0,
    delta_x: float = 0,
    delta_y: float = 0,
) -> None:
    page, mouse = command.page, command.page.extra(Mouse)
    if (spot := spot_at(page, x, y)) is None:
        return
    mouse.modifiers = _held(modifiers)
    try:
        if type_ == "mouseMoved":
            was_dragging = pointer.is_dragging(page)
            pointer.move_to(page, spot)
            if command.target.intercepts_drags and pointer.is_dragging(page) and not was_dragging:
                # The drag keeps its data here, and goes on by `dispatchDragEvent`.
                data = {"items": [], "dragOperationsMask": -1}
                command.attachment.emit("Input.dragIntercepted", data=data)
        elif type_ == "mouseWheel":
            scrolling.turn_wheel(page, spot, delta_x, delta_y)
        elif button != "none":
            act = pointer.press if type_ == "mousePressed" else pointer.release
            act(page, spot, button, click_count)
    finally:
        mouse.modifiers = ()


@method("Input.setInterceptDrags")
def set_intercept_drags(command: Command, enabled: bool) -> None:
    command.target.intercepts_drags = enabled


@method("Input.dispatchDragEvent")
def dispatch_drag_event(
    command: Command, type_: Literal["dragEnter", "dragOver", "drop"], x: float, y: float
) -> None:
    if not pointer.is_dragging(page := command.page):
        raise ProtocolError("Only a drag that began in the page can be continued.")
    if spot := spot_at(page, x, y):
        (pointer.release if type_ == "drop" else pointer.move_to)(page, spot)


@method("Input.dispatchKeyEvent", access="anyone")
def dispatch_key_event(
    command: Command,
    type_: Literal["keyDown", "keyUp", "rawKeyDown", "char"],
    modifiers: int = 0,
    text: str = "",
    key: str = "",
    code: str = "",
    windows_virtual_key_code: int = 0,
) -> None:
    target = command.target
    chord = Chord(Key(key or text, code, windows_virtual_key_code), _held(modifiers))
    if type_ == "char":
        if text != target.typed:
            insert_text(command, text)
        target.typed = ""
    elif type_ == "keyUp":
        pressed, target.pressed, target.typed = target.pressed, None, ""
        keyboard.key_up(target.page, chord, pressed)
    else:
        target.page.document.extra(FocusState).by_pointer = False
        target.pressed = keyboard.key_down(target.page, chord)
        # Our key press types its own character, which some clients then send again.
        target.typed = "\r" if key == "Enter" else chord.key.text


@method("Input.insertText", access="anyone")
def insert_text(command: Command, text: str) -> None:
    if (field := focus_of(command.page)) is not None and editing.is_editable(field):
        with command.page.task():
            field.document.host.notify_activation()
            editing.editor_for(field).insert(text, "insertText")
