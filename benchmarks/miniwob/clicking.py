"""Tasks of finding a control and clicking it."""

import re
from functools import cache

from benchmarks.miniwob.hand import Hand, Line, groups, named, solves


@solves("click-button unicode-test click-link click-dialog-2 click-dialog")
def quoted(hand: Hand) -> None:
    (name,) = hand.asked('"(.*)"')
    hand.click(named("Close" if name == "x" else name))


@solves("click-test click-test-2 click-test-transfer click-button-sequence")
def buttons(hand: Hand) -> None:
    for name in re.findall("ONE|TWO", hand.instruction) or ["Click Me!"]:
        line = hand.one(named(name))
        left, top, width, height = line.box
        others = [each.centre for each in hand.all("^button") if each != line]
        corners = [
            complex(x, y) for x in (left + 2, left + width - 2) for y in (top + 2, top + height - 2)
        ]
        hand.click_at(max(corners, key=lambda at: sum(abs(at - other) for other in others)))


@solves("click-checkboxes click-checkboxes-large click-checkboxes-transfer click-option")
def choices(hand: Hand) -> None:
    (names,) = hand.asked("Select (.*) and click")
    hand.click(*[named(name) for name in names.split(", ") if name != "nothing"], named("Submit"))


@solves("click-checkboxes-soft")
def similar_words(hand: Hand) -> None:
    words = set(hand.asked("similar to (.*) and click")[0].split(", "))
    # A script has no vocabulary, so it borrows the task's in place of a model's.
    source = (hand.package / "html/miniwob/click-checkboxes-soft.html").read_text()
    thesaurus = [set(re.findall(r"\w+", each)) for each in re.findall(r"\[('.*')\]", source)]
    alike = words.union(*[each for each in thesaurus if each & words])
    hand.click(*[box for box in hand.all("^checkbox") if box.name in alike], named("Submit"))


@solves("click-collapsible click-collapsible-nodelay")
def section(hand: Hand) -> None:
    hand.click('^tab "Section')
    hand.wait()
    hand.submit()


@solves("""click-collapsible-2 click-collapsible-2-nodelay click-tab-2 click-tab-2-easy
    click-tab-2-medium click-tab-2-hard""")
def link_in_a_tab(hand: Hand) -> None:
    link = named(hand.asked('"(.*)"')[0], "generic")
    for tab in hand.all("^tab "):
        if not hand.all(link):
            hand.click(tab)
            hand.wait()
    hand.click(link)


@solves("click-tab")
def tab(hand: Hand) -> None:
    hand.click(named(hand.asked(r"(Tab #\d)")[0], "link"))


@solves("click-menu")
def menu(hand: Hand) -> None:
    *parents, item = hand.asked("Select (.*)")[0].split(">")
    for name in parents:
        hand.do("hover", selector=hand.wait_for(f'^menuitem "{name}').ref)
    hand.click(hand.wait_for(f'^menuitem "{item}'))


@solves("click-menu-2")
def menu_with_icons(hand: Hand) -> None:
    label = re.search('labeled "(.*)"', hand.instruction)
    icon = None if label else hand.shapes("^icon")[0].rest.partition("[")[0]

    def matches() -> list[Line]:
        if label:
            return hand.all(named(label[1], "menuitem"))
        return [each for each in hand.shapes("^icon")[1:] if each.rest.partition("[")[0] == icon]

    hand.click(named("Menu"))
    if not matches():
        hand.do("hover", selector=hand.one('^menuitem "Playback').ref)
        hand.wait()
    hand.click(matches()[0])


@solves("click-pie click-pie-nodelay")
def pie(hand: Hand) -> None:
    item = named(hand.asked('"(.*)"')[0])
    hand.click(named("+"))
    hand.wait(2000)
    hand.click(item)


@solves("click-widget")
def widget(hand: Hand) -> None:
    (kind,) = hand.asked('"(.*)"')
    hand.click({"text": "^textbox(?!.*multiline)", "textarea": "multiline"}.get(kind, f"^{kind}"))


@solves("focus-text focus-text-2")
def focus(hand: Hand) -> None:
    place = re.search(r"\d", hand.instruction)
    hand.click(hand.all("^textbox")[int(place[0]) - 1 if place else 0])


@solves("navigate-tree")
def tree(hand: Hand) -> None:
    wanted, opened = named(hand.asked('"(.*)"')[0]), set()
    while not hand.all(wanted):
        folder = [each for each in hand.all(r'^generic "" \[ref') if each.ref not in opened][0]  # noqa: RUF015
        opened.add(folder.ref)
        hand.click(folder)
    hand.click(wanted)


@solves("ascending-numbers")
def ascending(hand: Hand) -> None:
    for number in sorted(hand.shapes("^text"), key=lambda each: int(each.name)):
        hand.click_at(number.centre)


@solves("find-greatest")
def greatest(hand: Hand) -> None:
    hand.click(max(hand.all(r'^generic "\d+"'), key=lambda card: int(card.name)), named("Submit"))


@solves("odd-or-even")
def parity(hand: Hand) -> None:
    def is_right(name: str, context: str) -> bool:
        return int(groups(r"\((-?\d+)\)", context)[0]) % 2 == (name == "Odd")

    buttons = hand.all('^button "(Odd|Even)')
    hand.click(*[each for each in buttons if is_right(each.name, each.rest)], named("Submit"))


@solves("generate-number")
def generate(hand: Hand) -> None:
    asked, button = hand.instruction, hand.one(named("Generate"))
    limit = re.search(r"\d+", asked)
    for _ in range(100):
        hand.click(button)
        number = int(hand.texts()[1])
        if limit:
            fits = number < int(limit[0]) if "less" in asked else number > int(limit[0])
        else:
            fits = number % 2 == ("odd" in asked)
        if fits:
            break
    hand.submit()


@solves("tic-tac-toe")
def tic_tac_toe(hand: Hand) -> None:
    cells = hand.all(r"span#ttt-\d")
    for _ in range(5):
        marks = {each.ref: each.name[0] for each in hand.shapes("^icon")}
        board = "".join(marks.get(cell.ref, " ") for cell in cells)
        if hand.all(named("START")):
            break
        hand.click(cells[max(_moves(board, "x"), key=lambda move: _chance(move[1], "o"))[0]])


def _moves(board: str, mark: str) -> list[tuple[int, str]]:
    return [(at, board[:at] + mark + board[at + 1 :]) for at in range(9) if board[at] == " "]


@cache
def _chance(board: str, turn: str) -> float:
    """That x wins, against an o that takes a win, and otherwise plays at random."""
    for row in ("012", "345", "678", "036", "147", "258", "048", "246"):
        if (marks := {board[int(at)] for at in row}) in ({"x"}, {"o"}):
            return 1 if marks == {"x"} else -1
    chances = [_chance(after, "o" if turn == "x" else "x") for _, after in _moves(board, turn)] or [
        0
    ]
    return max(chances) if turn == "x" else sum(chances) / len(chances) if min(chances) >= 0 else 0
