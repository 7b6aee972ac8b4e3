"""Choosing among the options of a `select`, by key and by pointer."""

from dataclasses import dataclass

from browser_core.dom.nodes import Element
from browser_core.html import forms
from browser_core.html.user_action import flat_lineage
from browser_core.input.keys import Chord

_STEPS = {"ArrowDown": 1, "ArrowRight": 1, "ArrowUp": -1, "ArrowLeft": -1}
_PAGE = 3
_FAR = 10**9
_JUMPS = {"PageDown": _PAGE, "PageUp": -_PAGE, "End": _FAR, "Home": -_FAR}
_TYPING_PAUSE_MS = 1000


@dataclass(slots=True)
class _Choosing:
    """A select's extra."""

    anchor: int = 0
    """The index of the option from which Shift extends the selection."""
    typed: str = ""
    typed_at: float = 0


def list_box_of(element: Element) -> Element | None:
    """The select that shows this option without being opened."""
    lineage = flat_lineage(element) if element.tag == "option" else []
    select = next((each for each in lineage if each.tag == "select"), None)
    if select is None:
        return None
    size = select.attributes.get("size", "").strip().lstrip("0")
    return select if "multiple" in select.attributes or (size.isdigit() and size != "1") else None


def pick(select: Element, option: Element, *, extends: bool, toggles: bool = False) -> None:
    options, state = forms.options(select), select.extra(_Choosing)
    if option not in options:
        return
    at, old = options.index(option), set(forms.selected_options(select))
    is_multiple = "multiple" in select.attributes
    if extends and is_multiple and old:
        first, last = sorted((_anchor(select), at))
        chosen = [each for each in options[first : last + 1] if not forms.is_disabled(each)]
    else:
        state.anchor = at
        chosen = list(old ^ {option}) if toggles and is_multiple else [option]
    forms.pick_options(select, chosen)


def _anchor(select: Element) -> int:
    """Or else the first that is selected, if a script has chosen since."""
    chosen, anchor = set(forms.selected_options(select)), select.extra(_Choosing).anchor
    indexes = [at for at, each in enumerate(forms.options(select)) if each in chosen]
    return anchor if anchor in indexes else indexes[0]


def select_all(select: Element) -> None:
    if "multiple" in select.attributes:
        options = forms.options(select)
        forms.pick_options(select, [each for each in options if not forms.is_disabled(each)])


def press(select: Element, chord: Chord) -> None:
    chosen, every = forms.selected_options(select), forms.options(select)
    options = [each for each in every if each in chosen or not forms.is_disabled(each)]
    if not options:
        return
    # The end of a range that moves is the one away from its anchor.
    at = options.index(chosen[-(every[_anchor(select)] is chosen[0])]) if chosen else -1
    if step := (_STEPS | _JUMPS).get(chord.key.key):
        pick(select, options[min(max(0, at + step), len(options) - 1)], extends=chord.shift)
    elif chord.types and chord.key.text and (found := _typed(select, chord.key.text, options, at)):
        pick(select, found, extends=False)


def _typed(select: Element, character: str, options: list[Element], at: int) -> Element | None:
    """Keys in quick succession spell the start of a label. One key repeated goes round its own."""
    state, now = select.extra(_Choosing), select.document.host.now()
    earlier = state.typed if now - state.typed_at < _TYPING_PAUSE_MS else ""
    state.typed, state.typed_at = (earlier + character.casefold()).lstrip(), now
    if not state.typed:
        return None
    is_repeated = len(set(state.typed)) == 1
    start, first = (state.typed[0], at + 1) if is_repeated else (state.typed, max(at, 0))
    ordered = options[first:] + options[:first]
    return next((e for e in ordered if forms.option_label(e).casefold().startswith(start)), None)
