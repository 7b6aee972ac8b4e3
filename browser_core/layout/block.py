"""Block layout. https://www.w3.org/TR/CSS2/visuren.html#block-formatting"""

from math import inf

from browser_core.html.editability import is_editing_host
from browser_core.layout import alignment, engine, line_clamp
from browser_core.layout.boxes import Box, Frame, Mode, Result, Widths
from browser_core.layout.floats import EPSILON, Floats, mirrored, moved
from browser_core.layout.flow import INLINE_REVERSED
from browser_core.layout.inline import INLINE
from browser_core.layout.sizing import Item, has_width_of_its_own, item_for

_LEGACY_ALIGNMENTS = {"-webkit-center": 0.5, "-webkit-right": 1.0}
_CELL_ALIGNMENTS = {"middle": "safe center", "bottom": "safe end"}
_UNJUSTIFIED = ("normal", "legacy", "stretch")
_NO_MARGINS = (0.0, 0.0, 0.0, 0.0)


class _Stack:
    """The children placed so far. https://www.w3.org/TR/CSS2/box.html#collapsing-margins"""

    __slots__ = (
        "baseline",
        "box",
        "escaped",
        "floats",
        "frame",
        "last_baseline",
        "negative",
        "positive",
        "spills",
        "y",
    )

    def __init__(self, box: Box, frame: Frame) -> None:
        self.box = box
        self.frame = frame
        self.y = frame.top
        self.positive = self.negative = 0.0  # The margins that wait below `y`.
        # The margins that left through the top edge; None while more may join them.
        self.escaped = (0.0, 0.0) if box.independent or frame.top else None
        self.floats: Floats | None = None
        if frame.space[6] and not box.independent:
            self.float_context()
        self.baseline: float | None = None
        self.last_baseline: float | None = None
        self.spills = False

    def float_context(self) -> Floats:
        if self.floats is None:
            frame = self.frame
            self.floats = Floats(
                () if self.box.independent else frame.space[6], frame.left, frame.left + frame.width
            )
        return self.floats

    def top_after(self, margin: float, inner: tuple[float, float, float, float] | None) -> float:
        """Where a child would start, given its own top margin and those that it passes out."""
        if self.escaped is None:
            return self.y
        positive, negative, _, _ = inner or _NO_MARGINS
        return self.y + max(self.positive, margin, positive) + min(self.negative, margin, negative)

    def advance(self, result: Result, top: float, bottom: float) -> float:
        """Passes a child with these margins, and gives its y."""
        positive, negative = self.positive, self.negative
        if top > positive:
            positive = top
        elif top < negative:
            negative = top
        after_positive, after_negative = (bottom, 0.0) if bottom > 0 else (0.0, bottom)
        if (inner := result.margins) is not None:
            positive = inner[0] if inner[0] > positive else positive
            negative = inner[1] if inner[1] < negative else negative
            after_positive = inner[2] if inner[2] > after_positive else after_positive
            after_negative = inner[3] if inner[3] < after_negative else after_negative
        y = self.y if self.escaped is None else self.y + positive + negative
        if result.collapses_through:
            self.positive = max(positive, after_positive)
            self.negative = min(negative, after_negative)
            self.spills |= y != self.y
            return y
        if self.escaped is None:
            self.escaped = positive, negative
        self.y, self.positive, self.negative = y + result.height, after_positive, after_negative
        if result.baseline is not None and self.baseline is None:
            self.baseline = y + result.baseline
        if result.last_baseline is not None:
            self.last_baseline = y + result.last_baseline
        return y

    def advance_from(self, y: float, result: Result, bottom: float) -> None:
        """Passes a child that floats pushed down to `y`, which no margin crosses."""
        if self.escaped is None:
            self.escaped = self.positive, self.negative
        inner = result.margins or _NO_MARGINS
        self.y, self.positive, self.negative = y - inner[0] - inner[1], 0.0, 0.0
        self.advance(result, 0.0, bottom)
        if result.collapses_through:
            self.y = y


def arrange(box: Box, frame: Frame) -> Result:
    stack = _Stack(box, frame)
    flow, narrowest, snug = box.style.flow, 0.0, 0.0
    is_plain = frame.percent_height is None and box.style.source["justify-items"] in _UNJUSTIFIED
    for child in box.children:
        style = child.style
        margin = style.plain_margin
        if (
            margin is None
            or (child.independent and has_width_of_its_own(child))
            or style.flow != flow
            or not is_plain
            or (stack.floats is not None and stack.floats.active)
        ):
            _add_child(stack, child)
            stack.spills, narrowest = True, narrowest if style.out_of_flow else inf
            continue
        # Most blocks have automatic sizes and no float nearby, and need none of the general rules.
        left, right, top, bottom = margin
        width = frame.width - left - right
        if (edges := style.edges) and width < edges[0] + edges[1]:
            stack.spills, width = True, edges[0] + edges[1]
        result = engine.lay_out(child, (width, None, 0.0, inf, None, 0.0, ()))
        child.x, child.y = frame.left + left, stack.advance(result, top, bottom)
        child.width, child.height, child.result, child.margin = width, result.height, result, None
        if result.floats:
            stack.float_context().add(moved(result.floats, child.x, child.y))
        if result.spills or style.leaves_its_place:
            stack.spills = True
        if left + result.narrowest + right > narrowest:
            narrowest = left + result.narrowest + right
        if left + result.snug + right > snug:
            snug = left + result.snug + right
    result = _finish(stack)
    result.narrowest = frame.left + narrowest + frame.right
    result.snug = frame.left + snug + frame.right
    return result


def _add_child(stack: _Stack, child: Box) -> None:
    frame = stack.frame
    if child.style.out_of_flow:
        area = frame.left, stack.top_after(0.0, None), frame.width, 0.0
        child.static = alignment.static_position(child.style, stack.box.style, area, own_only=True)
        return
    item = item_for(child, stack.box.style.flow, frame.width, frame.percent_height)
    if item.style.floated:
        stack.float_context().place(item, stack.top_after(0.0, None))
    elif stack.floats is None or not stack.floats.active:
        result = item.measure(_width(stack, item, frame.width))
        x = frame.left + _align(stack, item, frame.width, result.width)
        _place(stack, item, result, x, stack.advance(result, item.top, item.bottom))
    else:
        if child.independent:
            _add_beside_floats(stack, stack.floats, item)
        else:
            _add_under_floats(stack, stack.floats, item)
        stack.floats.forget_above(stack.y + stack.negative)


def _justification(stack: _Stack, item: Item) -> str | None:
    """https://drafts.csswg.org/css-align/#justify-block"""
    if item.box.mode is INLINE:
        return None
    value = alignment.self_alignment(item.style, stack.box.style, "justify")
    return None if value in _UNJUSTIFIED else value


def _width(stack: _Stack, item: Item, available: float) -> float:
    return item.fit_width(available) if _justification(stack, item) else item.block_width(available)


def _align(stack: _Stack, item: Item, available: float, width: float) -> float:
    """Resolves the side margins, and gives the left one."""
    free = available - item.left - width - item.right
    if free <= 0 or item.share_auto_margins(free, vertical=False):
        return item.left
    style = stack.box.style
    if value := _justification(stack, item):
        value = "start" if value.endswith("baseline") else value
        return item.left + free * alignment.factor(value, style.flow, False, item.style.flow)
    share = _LEGACY_ALIGNMENTS.get(style.source["text-align"])
    if share is None:
        return item.left
    return item.left + free * (1 - share if style.flow & INLINE_REVERSED else share)


def _place(stack: _Stack, item: Item, result: Result, x: float, y: float) -> None:
    item.place(result, x, y)
    if floats := result.floats:
        if item.style.flow != item.style.view:
            floats = mirrored(floats, result.width)
        stack.float_context().add(moved(floats, x, y))


def _add_under_floats(stack: _Stack, floats: Floats, item: Item) -> None:
    """A block whose lines, and not itself, make room for the floats."""
    frame = stack.frame
    width = _width(stack, item, frame.width)
    x = frame.left + _align(stack, item, frame.width, width)
    cleared = floats.clearance(item.style.clear) if item.style.clear else -inf

    def measure_at(y: float) -> Result:
        around = floats.seen_from(x, y)
        if item.style.flow != item.style.view:
            around = mirrored(around, width)
        return item.measure(width, None, True, tuple(around))

    # The margins inside the child decide where it starts, but are known only after its layout.
    guess = max(stack.top_after(item.top, None), cleared)
    result = measure_at(guess)
    unpushed = stack.top_after(item.top, result.margins)
    if (y := max(unpushed, cleared)) != guess:
        result = measure_at(y)
    if y > unpushed:
        stack.advance_from(y, result, item.bottom)
    else:
        y = stack.advance(result, item.top, item.bottom)
    _place(stack, item, result, x, y)


def _add_beside_floats(stack: _Stack, floats: Floats, item: Item) -> None:
    """A box with a formatting context of its own may not overlap a float."""
    unpushed = stack.top_after(item.top, None)
    y = max(unpushed, floats.clearance(item.style.clear)) if item.style.clear else unpushed
    height = 0.0
    while True:
        left, right, widens = band = floats.band(y, height)
        # A margin may lie under a float.
        left = max(left - item.left, floats.left) if left > floats.left else left
        right = min(right + item.right, floats.right) if right < floats.right else right
        result = item.measure(_width(stack, item, right - left))
        if result.height > height and floats.band(y, result.height) != band:
            height = result.height
        elif widens == inf or item.left + result.width <= right - left + EPSILON:
            break
        else:
            y, height = widens, 0.0
    if y > unpushed:
        stack.advance_from(y, result, item.bottom)
    else:
        stack.advance(result, item.top, item.bottom)
    item.place(result, left + _align(stack, item, right - left, result.width), y)


def _finish(stack: _Stack) -> Result:
    box, frame = stack.box, stack.frame
    floats = stack.floats.added if stack.floats else ()
    content = filled = stack.y - frame.top
    if not box.children and _has_an_empty_line(box):
        content = box.style.text.above + box.style.text.below
    open_below = not (box.independent or frame.bottom) and frame.height is None
    if not open_below and stack.escaped is not None:
        content += stack.positive + stack.negative
    if box.independent and floats:
        content = max(content, max([exclusion.bottom for exclusion in floats]) - frame.top)
    if box.style.line_clamp:
        last = box.detail = line_clamp.last_line(box)
        content = content if last is None else last.bottom - frame.top
    height = frame.height_for(content)
    result = frame.result(height)
    result.baseline, result.last_baseline = stack.baseline, stack.last_baseline
    result.spills = stack.spills or filled > height
    if box.independent:
        if height != content:
            given = frame.space[6]
            distance = given[0] if given else _content_offset(box, height - content)
            result.spills |= filled + distance > height
            _lower(box, result, distance)
        return result
    waiting = stack.positive, stack.negative
    below = waiting if open_below and height == (content if content > 0 else 0.0) else (0.0, 0.0)
    margins = (*waiting, 0.0, 0.0) if stack.escaped is None else (*stack.escaped, *below)
    result.margins = None if margins == _NO_MARGINS else margins
    result.collapses_through = stack.escaped is None and not result.height
    result.floats = floats
    return result


def _has_an_empty_line(box: Box) -> bool:
    """For the caret, or for a list item's marker."""
    if box.element is None:
        return False
    is_marked = box.style.display == "list-item" and box.style.source["list-style-type"] != "none"
    return is_marked or is_editing_host(box.element)


def _content_offset(box: Box, free: float) -> float:
    style = box.style
    value: str = style.source["align-content"]
    if value != "normal":
        value = value if "safe" in value or "space" in value else f"safe {value}"
    elif style.display == "table-cell" and isinstance(style.vertical_align, str):
        value = _CELL_ALIGNMENTS.get(style.vertical_align, value)
    elif box.element is not None and box.element.tag == "button":
        value = "safe center"
    return alignment.distribute(value, free, 1, style.flow, down=True)[0]


def _lower(box: Box, result: Result, distance: float) -> None:
    if distance:
        engine.shift_children(box, distance)
        if result.baseline is not None:
            result.baseline += distance
        if result.last_baseline is not None:
            result.last_baseline += distance


def content_widths(box: Box, height: float | None) -> Widths:
    """Floats add up with each other, and with a formatting context that stands beside them."""
    flow = box.style.flow
    low = high = beside = 0.0
    for child in box.children:
        style = child.style
        if style.out_of_flow:
            continue
        margin, edges = style.plain_margin, style.edges
        if margin and edges and height is None and not child.independent and style.flow == flow:
            narrowest, widest = engine.content_widths(child, None)
            around = margin[0] + margin[1] + edges[0] + edges[1]
            narrowest, widest = narrowest + around, widest + around
        else:
            narrowest, widest = item_for(child, flow, None, height).contributions()
        if style.clear or not (child.independent or child.mode is not BLOCK):
            beside = 0.0
        low, high = max(low, narrowest), max(high, beside + widest)
        beside = beside + max(widest, 0.0) if style.floated else 0.0
    return low, max(low, high)


BLOCK = Mode(arrange, content_widths)
