"""The ports for pictures, fonts and PDF, on the JavaScript in `painter/`."""

import asyncio
import json
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any

import js

from browser_core import work
from browser_core.errors import LimitExceeded
from browser_core.layout.typesetter import FontChoice, FontFile
from browser_core.limits import Limit
from browser_core.net.buffers import Buffer
from browser_core.paint.display_list import Bitmap, Scene
from browser_core.paint.pdf_reader import PdfText
from browser_core.paint.rasteriser import ImageFormat, Rendered
from durable_object import garbage
from durable_object.buffers import HostBuffer, pieces_of

_MOST_WORK = 8_000 * work.UNITS_PER_MS
_MOST_PDF_CHARACTERS = 1_000_000
_WORK_PER_SHAPING = 60


@cache
def _painter() -> Any:
    """`require`, unlike `import`, can load a module in the middle of a page's script."""
    modules = js.process.getBuiltinModule("node:module")
    return modules.createRequire("/durable_object/painting.py")("./painter.js")


def _array(*items: Any) -> Any:
    return js.Array.of(*items)


def _sent(scene: Scene) -> Any:
    return _array(scene.json, _array(*map(pieces_of, scene.buffers)))


class Skia:
    """One for the isolate."""

    last_size = kept_bytes = 0

    def pixels(self, scene: Scene, memory_bytes: int) -> Rendered:
        return self._finish(_painter().pixels(_MOST_WORK, memory_bytes, _sent(scene)))

    def encode(
        self,
        strips: Sequence[Scene],
        memory_bytes: int,
        image_format: ImageFormat,
        quality: int = 80,
        scale: float = 1.0,
        *,
        is_screenshot: bool = False,
    ) -> Rendered:
        options = _array(*map(_sent, strips)), image_format, quality, scale, is_screenshot
        return self._finish(_painter().encode(_MOST_WORK, memory_bytes, *options))

    def pdf(self, pages: Iterable[Scene], memory_bytes: int, title: str) -> Rendered:
        scenes = _array(*map(_sent, pages))
        return self._finish(_painter().writePdf(_MOST_WORK, memory_bytes, scenes, title))

    def drop_kept(self) -> None:
        if self.kept_bytes:
            _painter().dropKept()
            garbage.note(self.kept_bytes)
            self.kept_bytes = 0

    def _finish(self, outcome: Any) -> Rendered:
        self.last_size, self.kept_bytes = outcome.size, outcome.kept
        garbage.note(outcome.dropped)
        work.charge(outcome.work)
        if outcome.exceeded:
            raise LimitExceeded(Limit.WORK if outcome.exceeded == "work" else Limit.MEMORY)
        return Rendered(HostBuffer.around(outcome.pieces, outcome.length), outcome.undrawn)


class Pdfium:
    def text(self, file: Buffer, memory_bytes: int) -> PdfText:
        outcome = self._ask("readPdf", file, memory_bytes, _MOST_PDF_CHARACTERS)
        if outcome.problem:
            return PdfText(problem=outcome.problem)
        return PdfText(*json.loads(outcome.answer))

    def page(self, file: Buffer, memory_bytes: int, index: int, side: int) -> Bitmap | None:
        drawn = self._ask("drawPdfPage", file, memory_bytes, index, side).answer
        if drawn is None:
            return None
        pixels = HostBuffer.around(drawn.pieces, 4 * drawn.width * drawn.height)
        return Bitmap(drawn.width, drawn.height, pixels, is_encoded=False)

    def _ask(self, question: str, file: Buffer, memory_bytes: int, *details: int) -> Any:
        outcome = getattr(_painter(), question)(_MOST_WORK, memory_bytes, pieces_of(file), *details)
        garbage.note(outcome.grown)
        work.owe(outcome.work)
        return outcome


def _described(font: FontChoice) -> tuple[str, Any]:
    files: list[Any] = []

    def numbered(buffer: Buffer) -> int:
        files.append(pieces_of(buffer))
        return len(files) - 1

    return json.dumps(vars(font), default=numbered), _array(*files)


def _font_file(found: Any) -> FontFile | None:
    if found is None:
        return None
    return FontFile(HostBuffer.around(found.pieces, found.length), found.isVariable, *found.metrics)


class HarfBuzz:
    def advances(self, font: FontChoice, text: str) -> Sequence[float]:
        work.charge(_WORK_PER_SHAPING + len(text))
        advances: list[float] = json.loads(_painter().advances(*_described(font), text))
        return advances

    async def unpack(self, data: Buffer) -> FontFile | None:
        work.charge(len(data) // 10)
        return _font_file(await _painter().unpack(pieces_of(data)))

    async def fallbacks(
        self, font: FontChoice, text: str, language: str, known: Collection[str]
    ) -> dict[str, FontFile]:
        options = text, language, " ".join(known)
        names = list(await _painter().findFallbacks(*_described(font), *options))
        files = await asyncio.gather(*[_painter().loadFallback(name) for name in names])
        loaded = zip(names, map(_font_file, files), strict=True)
        return {name: file for name, file in loaded if file is not None}
