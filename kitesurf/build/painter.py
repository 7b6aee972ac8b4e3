"""Prepares the painter from npm's packages: Skia, HarfBuzz, PDFium and the Latin fonts."""

import json
from pathlib import Path

from kitesurf.build import fuel, scripts, wasm
from kitesurf.build.cache import cached, read_tree
from kitesurf.build.programs import node_modules, npm_version
from kitesurf.build.wasm import Section, sized, unsigned
from kitesurf.errors import CommandError
from kitesurf.paths import SOURCES

_FAMILIES = {"sans": "arimo", "serif": "tinos", "monospace": "cousine"}
_STYLES = {
    "": "400Regular",
    "-bold": "700Bold",
    "-italic": "400Regular_Italic",
    "-bold-italic": "700Bold_Italic",
}
_PACKAGES = (
    "canvaskit-wasm",
    "harfbuzzjs",
    "@embedpdf/pdfium",
    *(f"@expo-google-fonts/{n}" for n in _FAMILIES.values()),
)

_SKIA_FIRST_PAGES = 64
"""As published, it starts with 128 MiB."""
# The glue can only fetch its module, and then only asynchronously.
_GLUE_EDITS = {
    "(await ib(a)).instance": "u.instantiate(a)",
    "await (async function(){": "(function(){",
    "async function(moduleArg": "function(moduleArg",
    'qa="object"==typeof process': 'qa=false&&"object"==typeof process',
    'pa="undefined"!=typeof WorkerGlobalScope': "pa=false",
}
_COORDINATES = {"move_to": 2, "line_to": 2, "quadratic_to": 4, "cubic_to": 6, "close_path": 0}
_I32, _F32, _FUNCTION = b"\x7f", b"\x7d", b"\x00"


def modules() -> dict[str, bytes]:
    """By their names in `durable_object`."""
    recipe = (Path(path).read_bytes() for path in (__file__, fuel.__file__, wasm.__file__))
    folder = cached(
        "painter", [*map(npm_version, _PACKAGES), *recipe], "Preparing the painter", _fill
    )
    script = scripts.bundle(
        SOURCES / "durable_object/painter/index.js",
        "--format=esm",
        f"--alias:canvaskit-glue={folder / 'canvaskit.cjs'}",
        *(f"--external:{name}" for name in ("*.wasm", "*.bin", "cloudflare:*", "fs", "path")),
    )
    return {"painter.js": script, **read_tree(folder / "modules")}


def _fill(folder: Path) -> None:
    skia, harfbuzz = node_modules() / "canvaskit-wasm/bin/full", node_modules() / "harfbuzzjs/dist"
    (folder / "canvaskit.cjs").write_text(_edited((skia / "canvaskit.js").read_text()))
    small = wasm.with_first_pages((skia / "canvaskit.wasm").read_bytes(), _SKIA_FIRST_PAGES)
    pdfium = node_modules() / "@embedpdf/pdfium/dist/pdfium.wasm"
    files = {
        "canvaskit.wasm": fuel.instrument(small),
        "harfbuzz.wasm": (harfbuzz / "harfbuzz.wasm").read_bytes(),
        "pdfium.wasm": fuel.instrument(pdfium.read_bytes()),
        "callbacks.wasm": _drawing_callbacks(),
        "latin-fonts.bin": _latin_fonts(),
    }
    (folder / "modules").mkdir()
    for name, data in files.items():
        (folder / "modules" / name).write_bytes(data)


def _edited(glue: str) -> str:
    for old, new in _GLUE_EDITS.items():
        if glue.count(old) != 1:
            raise CommandError(f"CanvasKit's glue has changed: it should hold {old!r} once.")
        glue = glue.replace(old, new)
    return glue


def _drawing_callbacks() -> bytes:
    """A module that exports what it imports, typed as HarfBuzz's drawing functions."""
    types, imports, exports = [], [], []
    for index, (name, count) in enumerate(_COORDINATES.items()):
        types.append(b"\x60" + sized(_I32 * 3 + _F32 * count + _I32) + sized(b""))
        exports.append(sized(name.encode()) + _FUNCTION + unsigned(index))
        imports.append(sized(b"pen") + exports[-1])
    sections = {Section.TYPE: types, Section.IMPORT: imports, Section.EXPORT: exports}
    return wasm.write_sections(
        [(kind, wasm.extend_vector(unsigned(0), *entries)) for kind, entries in sections.items()]
    )


def _latin_fonts() -> bytes:
    """A line of JSON that says where each face lies, and then the faces."""
    places, data = {}, b""
    for family, name in _FAMILIES.items():
        for suffix, style in _STYLES.items():
            (path,) = (node_modules() / "@expo-google-fonts" / name / style).glob("*.ttf")
            face = path.read_bytes()
            places[family + suffix] = len(data), len(data) + len(face)
            data += face
    return json.dumps(places).encode() + b"\n" + data
