"""Colours made of other colours, each compared with Chromium's."""

import re

import pytest

from browser_core.css.syntax.tokens import tokenize
from browser_core.css.values.colors import computed_color

COLORS = [
    "rgba(from #1976d2 r g b / 0.5)",
    "rgb(from rgb(10 20 30 / 40%) b calc((g + 5) * 2) r)",
    "hsl(from tomato calc(h + 180) s calc(l - 10))",
    "hwb(from olive h 20 b)",
    "oklch(from #336699 calc(l * 0.8) c h)",
    "lab(from teal l b a)",
    "color(from red display-p3 r g b / calc(alpha / 2))",
    "color(from lch(50 40 200) xyz-d50 x y z)",
    "color-mix(in srgb, oklch(0.7 0.1 250) 30%, black)",
    "color-mix(in oklch, red, blue)",
    "color-mix(in oklch longer hue, red 25%, blue)",
    "color-mix(in hsl, white, blue 40%)",
    "color-mix(in oklab, lab(40 30 -50) 20%, transparent)",
    "color-mix(in srgb-linear, yellow 10%, navy 30%)",
]
NUMBER = re.compile(r"(?<=[ (])-?[\d.]+(?:e-?\d+)?")


def test_relative_colours_and_mixes_compute_as_in_chromium(chromium):
    page = chromium.new_page()
    compute = "text => (document.body.style.color = text, getComputedStyle(document.body).color)"
    for text in COLORS:
        ours, theirs = computed_color(tokenize(text)[0], False), page.evaluate(compute, text)
        assert NUMBER.sub("", ours) == NUMBER.sub("", theirs), text
        found, expected = ([*map(float, NUMBER.findall(each))] for each in (ours, theirs))
        assert found == pytest.approx(expected, rel=0.002, abs=0.002), text
