"""Carries out the owner's commands in a page."""

import dataclasses
from dataclasses import dataclass

from browser_core.dom.nodes import Element
from browser_core.html import forms
from browser_core.html.forms.state import HoldsSecret
from browser_core.input import keyboard, pointer, scrolling
from browser_core.input.frames import focus_of
from browser_core.input.keys import parse_chord
from browser_core.input.spots import spot_at
from browser_core.live.commands import COMMANDS, Answer, Click, Command, Keys, Move
from browser_core.page.page import Page

_DRAG_STEPS = 8
_SHORTEST_MASKED = 4
_MOST_MASKED = 40


@dataclass(slots=True)
class _Hand:
    """A page's extra."""

    asking: str = ""
    """The command that raised the last dialog, as JSON."""
    run: str = ""
    """What has been typed since anything else was done. A code may go into a box for each digit."""
    typed_in: dict[Element, None] = dataclasses.field(default_factory=dict)


async def carry_out(page: Page, command: Command, typed: list[str]) -> None:
    """Adds to `typed` what must be kept from the agent."""
    hand = page.extra(_Hand)
    if isinstance(command, Answer):
        # A dialog never blocks, so it has been dismissed. To accept it is to raise it again.
        asking, hand.asking = hand.asking, ""
        if command.accept and asking:
            page.dialog_answer = True, command.text
            _remember(typed, command.text or "")
            await carry_out(page, COMMANDS.validate_json(f"[{asking}]")[0], typed)
            page.dialog_answer = None
        return
    dialogs = page.journal.count_dismissed_dialogs()
    if isinstance(command, Keys) and command.kind != "press":
        hand.run += command.text
        _remember(typed, hand.run, instead_of=hand.run.removesuffix(command.text))
    else:
        hand.run = ""
    if isinstance(command, Keys):
        _use_keys(page, command, typed)
    elif isinstance(command, Click):
        if spot := spot_at(page, command.x, command.y):
            pointer.click(page, spot)
    elif isinstance(command, Move):
        await _move(page, command)
    elif command.kind == "back":
        await page.traverse(-1)
    elif command.kind == "reload":
        await page.reload()
    await page.settle()
    if page.journal.count_dismissed_dialogs() > dialogs:
        hand.asking = command.model_dump_json()


def _use_keys(page: Page, command: Keys, typed: list[str]) -> None:
    field = focus_of(page)
    is_field = field is not None and forms.is_text_control(field)
    before = forms.value(field) if field and is_field else ""
    if command.kind == "press":
        if chord := parse_chord(command.text):
            keyboard.press(page, chord)
    elif command.kind == "paste":
        keyboard.paste_text(page, command.text)
    else:
        keyboard.type_text(page, command.text)
    if field is not None and is_field and forms.value(field) != before:
        typed_in = page.extra(_Hand).typed_in
        typed_in[field] = None
        # Boxes for one digit each spell a code, however the owner gets from one to the next.
        code = "".join(value for value in map(forms.value, typed_in) if len(value) == 1)
        _remember(typed, code, instead_of=code[:-1])
        _remember(typed, forms.value(field), instead_of=before)


def leave_no_trace(page: Page) -> None:
    """Before the agent has the page again."""
    hand = page.extra(_Hand)
    for field in hand.typed_in:
        field.extra(HoldsSecret).does = True
    hand.asking, hand.run, hand.typed_in = "", "", {}
    page.journal.console.clear()
    page.journal.network.entries.clear()
    page.take_events()


def _remember(typed: list[str], text: str, *, instead_of: str = "") -> None:
    """A text stands for the start of itself, from which it grew."""
    if len(text := text.strip()) >= _SHORTEST_MASKED and text not in typed:
        grown_from = instead_of.strip() if text.startswith(instead_of.strip()) else ""
        typed[:] = [*(each for each in typed[1 - _MOST_MASKED :] if each != grown_from), text]


async def _move(page: Page, command: Move) -> None:
    if (spot := spot_at(page, command.x, command.y)) is None:
        return
    if command.kind == "scroll":
        scrolling.turn_wheel(page, spot, command.dx, command.dy)
        return
    pointer.move_to(page, spot)
    pointer.press(page, spot)
    try:
        for share in (step / _DRAG_STEPS for step in range(1, _DRAG_STEPS + 1)):
            x, y = command.x + command.dx * share, command.y + command.dy * share
            pointer.move_to(page, spot := spot_at(page, x, y) or spot)
            await page.settle()
    finally:
        pointer.release(page, spot)
