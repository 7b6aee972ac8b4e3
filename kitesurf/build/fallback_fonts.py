"""Gathers Noto's fonts for other scripts and for emoji, which are served as static assets.

npm has each in slices, so a picture loads only those that hold its characters.
"""

import json
import re
import shutil
from pathlib import Path

from kitesurf.build.cache import cached
from kitesurf.build.programs import node_modules, npm_version

_SCRIPTS = "arabic bengali devanagari gujarati gurmukhi kannada malayalam oriya sinhala tamil"
_SCRIPTS += " telugu thai"
# In order of preference, each with the language that prefers it to all others.
_PACKAGES = {
    **{f"@fontsource-variable/noto-sans-{script}": "" for script in _SCRIPTS.split()},
    "@fontsource-variable/noto-emoji": "",
    "@fontsource-variable/noto-sans-sc": "zh",
    "@fontsource-variable/noto-sans-jp": "ja",
    "@fontsource-variable/noto-sans-kr": "ko",
    "@fontsource/noto-sans-symbols-2": "",
    "@fontsource-variable/noto-sans-symbols": "",
    "@fontsource/noto-sans-math": "",
}
_FACE = re.compile(r"url\(\./files/([\w.-]+\.woff2)\)[^}]*?(?:unicode-range:([^;]*);\s*)?\}")
_RANGE = re.compile(r"U\+(\w+)(?:-(\w+))?")
_MATHEMATICS = "U+2190-2BFF,U+1D400-1D7FF"
"""For the one font that comes whole."""
_HANGUL = range(0xAC00, 0xD7B0)
_BUNDLED_SCRIPTS = re.compile(r"-(latin|cyrillic|greek|vietnamese)-")
_SLICES_OF_OTHERS = re.compile(r"sans-(?!math|symbols)\w+-(math|symbols)-")


def assets() -> Path:
    """The folder behind the ASSETS binding."""
    inputs = [*map(npm_version, _PACKAGES), Path(__file__).read_text()]
    return cached("assets", inputs, "Gathering fonts", _fill)


def _fill(folder: Path) -> None:
    (fonts := folder / "fonts").mkdir()
    index = []
    for name, language in _PACKAGES.items():
        package = node_modules() / name
        shutil.copyfile(package / "LICENSE", fonts / f"{package.name}-LICENSE.txt")
        for file, listed in _FACE.findall((package / "index.css").read_text()):
            is_other = _BUNDLED_SCRIPTS.search(file) or _SLICES_OF_OTHERS.search(file)
            if listed and is_other:
                continue
            shutil.copyfile(package / "files" / file, fonts / file)
            found = _RANGE.findall(listed or _MATHEMATICS)
            ranges = [(int(first, 16), int(last or first, 16)) for first, last in found]
            if language != "ko":  # The others list Hangul, and lack it.
                ranges = [each for each in ranges if each[0] not in _HANGUL]
            index.append({"name": file, "language": language, "ranges": ranges})
    (fonts / "index.json").write_text(json.dumps(index, separators=(",", ":")))
