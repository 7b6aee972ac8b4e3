"""Fetched images as sources to draw."""

from browser_core.html.images.formats import ImageFile
from browser_core.paint.context import Context
from browser_core.paint.display_list import Bitmap, Drawing, Source
from browser_core.paint.svg.documents import root_of
from browser_core.paint.svg.painter import paint_svg


def source_of(context: Context, image: ImageFile, width: float, height: float) -> Source | None:
    """An SVG image is laid out at the size that it will be shown at."""
    if image.size is not None and image.data is not None:
        return Bitmap(*image.size, image.data)
    if (root := root_of(context, image)) is None:
        return None
    inner = context.with_new_list()
    paint_svg(inner, root, (0.0, 0.0, width, height), is_image=True)
    return Drawing(width, height, inner.out.operations)
