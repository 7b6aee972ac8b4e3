"""Tasks of reading, typing and choosing."""

import re
from datetime import date, datetime

from benchmarks.miniwob.hand import Hand, Line, groups, named, solves


def _place(hand: Hand, noun: str) -> int:
    """The index of "the 3rd noun", or of the last or the only one."""
    found = re.search(rf"(\d+)\w\w {noun}", hand.instruction)
    return int(found[1]) - 1 if found else -1 if f"last {noun}" in hand.instruction else 0


@solves("enter-text enter-text-dynamic enter-text-2")
def text(hand: Hand) -> None:
    (word,), asked = hand.asked('"(.*)"'), hand.instruction
    hand.answer(word.upper() if "upper" in asked else word.lower() if "lower" in asked else word)


@solves("enter-date")
def typed_date(hand: Hand) -> None:
    hand.answer(_date_asked(hand))


@solves("enter-time")
def typed_time(hand: Hand) -> None:
    hand.answer(hand.asked("Enter (.*) as")[0])


@solves("enter-password login-user login-user-popup")
def credentials(hand: Hand) -> None:
    words = re.findall('"(.*?)"', hand.instruction)
    for field, word in zip(hand.all("^textbox"), (words[0], words[-1]), strict=True):
        hand.click(field)
        if hand.all(named("Cancel")):
            hand.click(named("Cancel"))
        hand.fill(field, word)
    hand.submit()


@solves("choose-list click-scroll-list")
def options(hand: Hand) -> None:
    values = hand.asked("Select (.*) from")[0].split(", ")
    hand.do("select", selector=hand.one("^(combobox|listbox)").ref, values=values)
    hand.submit()


def _date_asked(hand: Hand) -> date:
    month, day, year = map(int, hand.asked(r"(\d+)/(\d+)/(\d+)"))
    return date(year, month, day)


def pick_date(hand: Hand, field: Line | str) -> None:
    wanted = _date_asked(hand)
    hand.click(field)
    hand.wait()
    while True:
        title = " ".join(groups(r"(\w+)\s(20\d\d)", hand.one(r'^text "\w+\s20\d\d"').name))
        shown = datetime.strptime(title, "%B %Y")
        if not (months := 12 * (wanted.year - shown.year) + wanted.month - shown.month):
            break
        hand.click(named("Next" if months > 0 else "Prev"))
    hand.click(named(str(wanted.day), "link"))
    hand.wait()


@solves("choose-date choose-date-easy choose-date-medium choose-date-nodelay")
def calendar(hand: Hand) -> None:
    pick_date(hand, "^textbox")
    hand.submit()


@solves("copy-paste copy-paste-2")
def copy(hand: Hand) -> None:
    hand.answer(hand.all("multiline")[_place(hand, "text area")].value)


@solves("find-word")
def word(hand: Hand) -> None:
    hand.answer(re.sub(r"\W", "", hand.texts()[1].split()[_place(hand, "word")]))


@solves("scroll-text")
def last_word(hand: Hand) -> None:
    whole = hand.do("get_text", selector=hand.one("multiline").ref)
    hand.answer(re.findall(r"\w+", whole)[-1])


@solves("scroll-text-2")
def scroll(hand: Hand) -> None:
    direction = "up" if "top" in hand.instruction else "down"
    hand.do("scroll", selector=hand.one("multiline").ref, direction=direction, amount=5000)
    hand.submit()


@solves("sign-agreement")
def agreement(hand: Hand) -> None:
    name, button = re.findall('"(.*?)"', hand.instruction) or ("", "Cancel")
    if name:
        hand.do("scroll", selector=hand.one("multiline").ref, amount=5000)
        hand.fill(named("Name"), name)
    hand.click(named(button))


@solves("highlight-text highlight-text-2")
def highlight(hand: Hand) -> None:
    hand.do("select_text", selector="body", text=hand.texts()[1 + _place(hand, "paragraph")])
    hand.submit()


@solves("text-transform")
def captcha(hand: Hand) -> None:
    hand.answer(hand.texts()[1].replace(" ", ""))


@solves("simple-algebra simple-arithmetic")
def sums(hand: Hand) -> None:
    left, sign, right, result = groups(r"(\w+) (.) (\w+) = ?(-?\d*)", hand.texts()[1])

    def value(x: int) -> int:
        a, b = (x if side == "x" else int(side) for side in (left, right))
        return {"+": a + b, "-": a - b}.get(sign, a * b)

    solutions = (x for x in range(-200, 200) if str(value(x)) == result)
    hand.answer(next(solutions) if result else value(0))


@solves("guess-number")
def guess(hand: Hand) -> None:
    for number in range(10):
        hand.answer(number)
        if not hand.all("(?i)higher"):
            break


@solves("read-table read-table-2")
def table(hand: Hand) -> None:
    cells, button = [cell.name for cell in hand.all("^cell")], hand.one(named("Submit"))
    values, asked = dict(zip(cells[::2], cells[1::2], strict=True)), hand.instruction
    for field in hand.all("^textbox"):
        hand.fill(
            field, values[groups(r"(?:value of |\()([\w ]+?)(?: into|:\))", asked + field.rest)[0]]
        )
    hand.click(button)


@solves("multi-layouts multi-orderings")
def movie_search(hand: Hand) -> None:
    genre, director, year = hand.asked(r"for (.*) movies directed by (.*) from year (\d+)")
    fields = [hand.one(f"(?i)^textbox.*({label})") for label in ("genre", "director", "year|date")]
    for field, value in zip(fields, (genre, director, year), strict=True):
        hand.fill(field, value)
    hand.click(r'"(Submit|Search|Go!)" \[ref')


@solves("use-autocomplete use-autocomplete-nodelay")
def autocomplete(hand: Hand) -> None:
    start, end = [*re.findall('"(.*?)"', hand.instruction), ""][:2]
    hand.do("type", selector=hand.one("^textbox").ref, text=start)
    hand.click(hand.wait_for(rf'^(?!textbox)\S+ "(?={start})[^"]*{end}" \[ref'))
    hand.submit()


@solves("use-spinner")
def spinner(hand: Hand) -> None:
    hand.answer(hand.asked(r"(-?\d+)")[0])


def _slide(hand: Hand, index: int, wanted: str) -> None:
    hand.click(hand.all(r'^generic "" \[ref')[index])
    steps = int(wanted) - int(hand.all(r'^text "-?\d+"')[index].name)
    hand.press("ArrowRight" if steps > 0 else "ArrowLeft", abs(steps))


@solves("use-slider use-slider-2")
def sliders(hand: Hand) -> None:
    for index, wanted in enumerate(re.findall(r"-?\d+", hand.instruction)):
        _slide(hand, index, wanted)
    hand.submit()


@solves("form-sequence")
def slider_and_checkbox(hand: Hand) -> None:
    _slide(hand, 0, hand.asked(r"(-?\d+)")[0])
    hand.click(hand.all("^checkbox")[_place(hand, "checkbox")], named("Submit"))


@solves("form-sequence-2")
def radio_and_field(hand: Hand) -> None:
    hand.click(hand.all("^radio")[_place(hand, "radio")])
    hand.fill(hand.all("^textbox")[_place(hand, "textbox")], hand.asked('"(.*)"')[0])
    hand.submit()


@solves("form-sequence-3")
def dropdown_and_button(hand: Hand) -> None:
    option, button = hand.asked('Choose (.*) from .* "(.*)"')
    hand.click(named("▾"))
    hand.click(named(option, "(listitem|generic)"))
    hand.click(named(button))


@solves("text-editor")
def editor(hand: Hand) -> None:
    field = hand.one("ql-editor|^textbox")
    part = re.search(r"the text (\S+) the", hand.instruction)
    hand.do("select_text", selector=field.ref, text=part and part[1])
    hand.wait(100)  # The result tells of a timer, at which the editor notes the selection.
    if color := re.search(r"the color (\w+)", hand.instruction):
        hand.click("ql-picker-label")
        hand.click(hand.shapes(f"^swatch.* {color[1]} ")[0])
    else:
        hand.click(f"ql-{hand.asked('(bold|italic|underline)')[0]}")
    hand.submit()


@solves("terminal")
def terminal(hand: Hand) -> None:
    screen = hand.one('^generic "terminal')
    hand.click(screen)
    hand.do("type", text="ls", submit=True)
    files = groups(r"ls\s+(.*)", hand.do("get_text", selector=screen.ref))[0].split()
    extension = re.search(r"extension (\.\w+)", hand.instruction)
    wanted = [
        each for each in files if (each.endswith(extension[1]) if extension else "." not in each)
    ]
    hand.do("type", text=f"rm {wanted[0]}", submit=True)
