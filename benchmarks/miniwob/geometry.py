"""Tasks of shapes, colours and dragging. A point is a complex number."""

import cmath
import re

from benchmarks.miniwob.hand import Hand, Line, groups, named, solves
from browser_core.css.values.color_names import HEX_BY_NAME

_KINDS = {"rect": "rectangle", "polygon": "triangle", "circle": "circle"}
_DIRECTIONS = {"left": -1, "right": 1, "up": -1j, "down": 1j}


def _rgb(color: str) -> bytes:
    return bytes.fromhex(HEX_BY_NAME.get(color, color.lstrip("#")))[:3]


def _color(shape: Line) -> bytes:
    return _rgb(groups(r"^ (?:fill=)?(#?\w+)", shape.rest)[0])


def _fits(shape: Line, description: str) -> bool:
    is_large = shape.box[3] > 15
    kind = _KINDS.get(shape.role) or ("digit" if shape.name.isdigit() else "letter")
    words = {kind, "item", "shape" if shape.role in _KINDS else shape.name}
    words.add("large" if is_large else "small")
    return all(
        word in words or (word in HEX_BY_NAME and _rgb(word) == _color(shape))
        for word in description.split()
    )


@solves("click-shape")
def shape(hand: Hand) -> None:
    (description,) = hand.asked("Click on an? (.*)")
    hand.click([each for each in hand.shapes("fill=") if _fits(each, description)][-1])


@solves("count-shape")
def count(hand: Hand) -> None:
    (description,) = hand.asked("How many (.*)s are")
    number = sum(_fits(each, description) for each in hand.shapes("fill="))
    hand.click(named(str(number), "button"))


@solves("identify-shape")
def identify(hand: Hand) -> None:
    figure = hand.shapes("fill=")[0]
    kind = _KINDS.get(figure.role) or ("number" if figure.name.isdigit() else "letter")
    hand.click(named(kind.capitalize()))


@solves("visual-addition")
def blocks(hand: Hand) -> None:
    hand.answer(len(hand.shapes("^swatch")))


def _color_asked(hand: Hand) -> bytes:
    """By name, or by a swatch in the instruction."""
    names = [word for word in hand.instruction.split() if word in HEX_BY_NAME]
    return _rgb(names[0]) if names else _color(hand.shapes("^swatch")[0])


@solves("click-color")
def color(hand: Hand) -> None:
    wanted = _color_asked(hand)
    hand.click([each for each in hand.shapes("^swatch") if _color(each) == wanted][-1])


@solves("click-shades")
def shades(hand: Hand) -> None:
    channel = ["red", "green", "blue"].index(hand.asked(r"shades of (\w+)")[0])
    swatches = hand.shapes("^swatch")
    hand.click(*[each for each in swatches if _color(each)[channel] == max(_color(each))])
    hand.submit()


@solves("use-colorwheel use-colorwheel-2")
def color_field(hand: Hand) -> None:
    hand.fill("^textbox", _color_asked(hand).hex())
    hand.click_at(hand.one("^text").centre)
    hand.submit()


@solves("grid-coordinate")
def grid(hand: Hand) -> None:
    x, y = map(int, hand.asked(r"\((-?\d),(-?\d)\)"))
    points = sorted(hand.shapes("^circle"), key=lambda each: each.box[:2])
    hand.click(points[5 * (x + 2) + 2 - y])


@solves("circle-center find-midpoint")
def middle(hand: Hand) -> None:
    centres = [each.centre for each in hand.shapes("^circle")]
    hand.click_at(sum(centres) / len(centres))
    hand.submit()


@solves("bisect-angle right-angle")
def angle(hand: Hand) -> None:
    vertex = hand.shapes("^circle.*fill=blue")[0].centre
    arms = [each.centre - vertex for each in hand.shapes("^circle.*fill=black")]
    way = sum(arm / abs(arm) for arm in arms) * (1 if len(arms) == 2 else 1j)
    left, top, width, height = hand.one("svg").box
    reaches = sorted(range(-150 * (len(arms) == 1), 150), key=abs, reverse=True)
    points = [vertex + reach * way / abs(way) for reach in reaches]
    inside = [
        at for at in points if 3 < at.real - left < width - 3 and 3 < at.imag - top < height - 9
    ]
    hand.click_at(min(inside[:5], key=lambda at: abs(at - complex(round(at.real), round(at.imag)))))
    hand.submit()


@solves("draw-circle draw-line")
def draw(hand: Hand) -> None:
    sheet = hand.one(r'^generic "" \[ref')
    dot = hand.shapes("^circle")[0].centre - complex(*sheet.box[:2])
    if "circle" in hand.instruction:
        radius = min(dot.real, dot.imag, sheet.box[2] - dot.real, sheet.box[3] - dot.imag, 40) - 3
        points = [dot + cmath.rect(radius, step * cmath.tau / 40) for step in range(41)]
    else:
        way = 1j if "vertical" in hand.instruction else 1
        points = [dot - 15 * way, dot + 15 * way]
    hand.do("drag", selector=sheet.ref, path=[[at.real, at.imag] for at in points])
    hand.submit()


@solves("hot-cold")
def hot_spot(hand: Hand) -> None:
    left, top, width, height = hand.one("touch-area").box
    warmth = ["ICE COLD", "COLD", "WARM", "HOT"]

    def feel(point: complex) -> int:
        report = hand.do("hover", x=point.real, y=point.imag)
        return warmth.index(hand.one('"(ICE COLD|COLD|WARM|HOT)"').name) if report else 0

    points = [
        complex(x, y)
        for x in range(left + 3, left + width, 5)
        for y in range(top + 3, top + height, 5)
    ]
    felt: list[tuple[complex, int]] = []
    while not felt or felt[-1][1] < 3:
        best = max((level for _, level in felt), default=0)

        def promise(point: complex, best: int = best) -> float:
            spacing = min((abs(point - at) for at, _ in felt), default=0)
            distance = max((abs(point - at) for at, level in felt if level == best > 0), default=0)
            return spacing - 0.6 * distance

        points.remove(point := max(points, key=promise))
        felt.append((point, feel(point)))
    hand.click_at(felt[-1][0])


@solves("drag-box")
def box(hand: Hand) -> None:
    hand.do("drag", selector=hand.one(named("s")).ref, to=hand.one(named("L")).ref)
    hand.submit()


@solves("drag-circle drag-single-shape")
def direction(hand: Hand) -> None:
    hand.drag(hand.shapes("fill=")[0], 20 * _DIRECTIONS[hand.asked("(left|right|up|down)")[0]])
    hand.submit()


@solves("drag-shapes drag-shapes-2")
def sort_shapes(hand: Hand) -> None:
    (description,) = hand.asked(r"Drag all (.*?)s into")
    boxes = hand.shapes('^rect "" stroke')
    for figure in hand.shapes("fill="):
        if _fits(figure, description):
            hand.drag(figure, boxes[0].centre - figure.centre)
        elif len(boxes) == 2:
            hand.drag(figure, boxes[1].centre - figure.centre)
    hand.submit()


def _move_item(hand: Hand, item: Line, target: Line) -> None:
    way = target.centre - item.centre
    hand.drag(item, way + 4 * way / abs(way))


@solves("drag-items drag-items-grid")
def reorder(hand: Hand) -> None:
    name, where = hand.asked(r"Drag (\S+) (.*)\.")
    items = hand.all("^listitem")
    columns = len({item.box[0] for item in items})
    row, column = divmod([item.name for item in items].index(name), columns)
    if place := re.search(r"\d", where):
        row = int(place[0]) - 1
    elif "by one" in where:
        step = _DIRECTIONS[where.split()[0]]
        row, column = row + int(step.imag), column + int(step.real)
    else:
        row = 0 if "top" in where else len(items) // columns - 1 if "bottom" in where else 1
        column = 0 if "left" in where else 2 if "right" in where else columns // 2
    _move_item(hand, hand.one(named(name)), items[row * columns + column])


@solves("drag-sort-numbers")
def sort_numbers(hand: Hand) -> None:
    for place in range(3):
        items = hand.all("^listitem")[place:]
        if (least := min(items, key=lambda item: int(item.name))) != items[0]:
            _move_item(hand, least, items[0])
    hand.submit()


@solves("resize-textarea")
def resize(hand: Hand) -> None:
    way = (1 if "width" in hand.instruction else 1j) * (1 if "larger" in hand.instruction else -1)
    hand.drag(hand.shapes("^icon")[0], 15 * way)
    hand.submit()
