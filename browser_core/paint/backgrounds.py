"""https://drafts.csswg.org/css-backgrounds/#backgrounds, and masks, whose layers are alike."""

from collections.abc import Sequence

from browser_core.css.styles import Style
from browser_core.css.syntax.tokens import Token
from browser_core.css.token_values import number_of, position_of, url_of
from browser_core.css.values import calc
from browser_core.layout.boxes import Bounds
from browser_core.layout.matrices import IDENTITY, translated
from browser_core.layout.replaced import Natural, natural_of
from browser_core.layout.shapes import Edges, Point, Shape, plain, size_of, snap
from browser_core.paint.colors import color_of
from browser_core.paint.context import Context
from browser_core.paint.display_list import Drawing, Layer, Pattern
from browser_core.paint.gradients import gradient_of
from browser_core.paint.images import source_of
from browser_core.paint.values import layers_of

_REPEATS = {"repeat-x": ("repeat", "no-repeat"), "repeat-y": ("no-repeat", "repeat")}
_PLAIN_BLENDS = ("normal", "add", "source-over")
_MASK_OPERATORS = {"subtract": "source-out", "intersect": "source-in", "exclude": "xor"}


def has_background(style: Style) -> bool:
    return bool(color_of(style, "background-color") >> 24 or style["background-image"] != "none")


def paint_background(
    context: Context, style: Style, edges: Edges, canvas: Bounds | None = None
) -> None:
    """The root's is placed by its box, but covers the `canvas`."""
    if context.omits_backgrounds and style["print-color-adjust"] != "exact":
        return
    if style["background-blend-mode"] == "normal":
        _paint_color_and_layers(context, style, edges, canvas)
        return
    with context.out.group(Layer(bounds=canvas or edges.outer.bounds)):
        _paint_color_and_layers(context, style, edges, canvas)


def _paint_color_and_layers(
    context: Context, style: Style, edges: Edges, canvas: Bounds | None
) -> None:
    clip = style["background-clip"].rpartition(" ")[2]
    if (color := color_of(style, "background-color")) >> 24 and clip != "text":
        context.out.fill(canvas or plain(edges.named(clip)), color)
    if style["background-image"] != "none" and clip != "text":
        paint_layers(context, style, "background", edges, canvas)


def paint_layers(
    context: Context, style: Style, family: str, edges: Edges, canvas: Bounds | None = None
) -> None:
    """Those of `background` or of `mask`."""
    images = layers_of(style, f"{family}-image")
    for index, tokens in reversed(list(enumerate(images))):
        if tokens and tokens[0].kind != "ident":
            layer = _Layer(style, family, index)
            clip = edges.named(layer["clip"][0].keyword)
            area = edges.named(layer["origin"][0].keyword).bounds
            if family == "background" and layer["attachment"][0].keyword == "fixed":
                area = (0.0, 0.0, *context.document.host.viewport())
            shape, covered = canvas or plain(clip), canvas or clip.bounds
            blend = layer["composite" if family == "mask" else "blend-mode"][0].keyword
            if blend in _PLAIN_BLENDS or (family == "mask" and index == len(images) - 1):
                layer.paint(context, _chosen(tokens[0]), area, shape, covered)
                continue
            bounds = canvas or edges.outer.bounds
            with context.out.group(Layer(blend=_MASK_OPERATORS.get(blend, blend), bounds=bounds)):
                layer.paint(context, _chosen(tokens[0]), area, shape, covered)


def _chosen(image: Token) -> Token:
    return image.items[0] if image.lower.endswith("image-set") and image.items else image


class _Layer:
    def __init__(self, style: Style, family: str, index: int) -> None:
        self._style = style
        self._family = family
        self._index = index

    def __getitem__(self, name: str) -> list[Token]:
        layers = layers_of(self._style, f"{self._family}-{name}")
        return layers[self._index % len(layers)]

    def paint(
        self, context: Context, token: Token, area: Bounds, clip: Shape, covered: Bounds
    ) -> None:
        url = token.value if token.kind == "string" else url_of(token)
        image = None if url is None else context.image(url)
        if image is None and token.kind != "function":
            return
        repeats = [each.keyword for each in self["repeat"]]
        across, down = _REPEATS.get(repeats[0], (repeats[0], repeats[-1]))
        width, height = self._size(
            natural_of(image) if image else None, *size_of(area), across, down
        )
        if width < 0.5 or height < 0.5:
            return
        x, y = self._position(area, width, height)
        repeats_x = across != "no-repeat" and (x > covered[0] or x + width < covered[2])
        repeats_y = down != "no-repeat" and (y > covered[1] or y + height < covered[3])
        out, tile = context.out, (0.0, 0.0, width, height)
        paint = None if image else gradient_of(self._style, token, width, height)
        source = source_of(context, image, width, height) if image else None
        with out.group():
            out.clip(clip)
            if repeats_x or repeats_y:
                source = Drawing(width, height, [("fill", tile, paint, 0)]) if paint else source
                if source:
                    matrix = width / source.width, 0.0, 0.0, height / source.height, x, y
                    out.fill(covered, Pattern(source, matrix, repeats_x, repeats_y))
                return
            out.transform(translated(IDENTITY, x, y))
            if source:
                out.image(source, tile)
            elif paint:
                out.fill(tile, paint)

    def _size(
        self, natural: Natural | None, width: float, height: float, *repeats: str
    ) -> tuple[float, float]:
        """https://drafts.csswg.org/css-backgrounds/#background-size"""
        tokens, ratio = self["size"], natural and natural.ratio
        across, down = _lengths(self._style, tokens, width, height)
        is_auto = across is None and down is None
        if ratio and is_auto and (tokens[0].keyword != "auto" or (natural and natural.fills)):
            across = (max if tokens[0].keyword == "cover" else min)(width, height * ratio)
        elif natural and ratio and is_auto:
            across = natural.width
        if across is None:
            across = down * ratio if ratio and down is not None else width
        if down is None:
            down = across / ratio if ratio else height
        if repeats[0] == "round" and across:
            across = width / max(round(width / across), 1)
        if repeats[1] == "round" and down:
            down = height / max(round(height / down), 1)
        return across, down

    def _position(self, area: Bounds, width: float, height: float) -> Point:
        room = size_of(area)[0] - width, size_of(area)[1] - height
        if self._family == "mask":
            tokens = self["position"]
        else:
            tokens = self["position-x"] + self["position-y"]
        x, y = position_of(self._style, tokens, *room)
        return snap(area[0] + x), snap(area[1] + y)


def _lengths(style: Style, tokens: Sequence[Token], *bases: float) -> list[float | None]:
    found = [
        number_of(style, token, basis) if calc.is_numeric(token) else None
        for token, basis in zip(tokens, bases, strict=False)
    ]
    return [*found, None][:2]
