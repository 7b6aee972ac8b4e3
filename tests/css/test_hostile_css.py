"""Malformed, huge and deep CSS is dropped or ends with the work budget, and raises nothing else."""

import random
from itertools import pairwise

import pytest
import tinycss2

from browser_core import work
from browser_core.css.cssom import declaration_blocks
from browser_core.css.cssom.object_model import PlacedRule, checked_rules
from browser_core.css.generated import generated_text
from browser_core.css.styles import computed_style, is_rendered
from browser_core.css.syntax.scanner import MAX_ITEMS, scan, scan_pieces
from browser_core.css.values.properties import GRAMMAR, LONGHANDS
from browser_core.css.values.shorthands import SHORTHANDS
from browser_core.css.values.specified import MASKS, expand, longhands_of
from browser_core.dom import mutation
from browser_core.dom.nodes import Element
from browser_core.errors import LimitExceeded
from tests.css.pages import Page

PUNCTUATION = (*"{}{}()[];;::,,/*'\"\\!&>+~.#@|= \n", "/*", "*/", "url(", "\0", "é")
WORDS = (
    "p", "a", "--a", "var(--a)", "var(--a,", "calc(", "1", "-1.5e3", "2em", "50%", "color:", "not",
    "and", "!important", ":is(", ":has(", ":nth-child(", "::before", "::part(", ":host", "width:",
    "@media ", "@supports ", "@layer ", "@container ", "@scope ", "@import ", "@namespace ", "to",
    "@keyframes ", "@property ", "@page ", "@font-face", "(width", "style(", "p{", "a:b;", "(a:b)",
)  # fmt: skip
VALUES = (
    "0", "1", "2", "-1", "1e99", "3px", "-2em", "50%", "1fr", "2s", "45deg", "5vw", "1lh", "2rlh",
    "1cqi", "2ch", ",", "/", "a", "'a'", '"a b"', "''", "[a]", "red", "#123", "currentcolor",
    "url(a)", "calc(1px + 5%)", "calc(1 / 0)", "calc(nan * 1px)", "min(1em, 5%)", "round(1, 0)",
    "calc(1s * 2)", "calc(-1)", "sign(1em)", "rgb(1e99 0 0)", "hwb(0 100% 100%)", "attr(a)",
    "color-mix(in oklab, red 0%, blue 0%)", "linear-gradient(1zz, rgb(), calc(a))", "rotate(0)",
    "repeat(2, 1fr [a])", "repeat(auto-fit, minmax(1px, 1fr))", "fit-content(5%)", "skewY(90deg)",
    "translate3d(1px, 5%, 0)", "rect(0, auto, 1px, 2px)", "steps(2)", "auto", "none", "center",
    "left", "top", "span", "auto-flow", "inherit", "var(--a)",
)  # fmt: skip


def noise(chance, length):
    return "".join(chance.choice(chance.choice([PUNCTUATION, WORDS])) for _ in range(length))


@pytest.mark.parametrize("seed", range(10))
def test_any_sheet_can_be_applied_and_serialized(seed):
    chance = random.Random(seed)
    page = Page("<style></style><p style=''><a></a>")
    for _ in range(150):
        text = "\n".join(f"{noise(chance, 3)}{{{noise(chance, 6)}}}" for _ in range(3))
        mutation.set_text_content(page["style"], text)
        mutation.set_attribute(page["p"], "style", noise(chance, 8))
        assert page.value("a", "color").startswith("rgb"), text
        sheet = page["p"].style.tree.sheets.owned[0]
        for rule in checked_rules(sheet):
            assert PlacedRule(rule, sheet, None).css_text(), text


@pytest.mark.parametrize("seed", range(5))
def test_the_scanner_finds_the_rules_that_tinycss2_finds(seed):
    chance = random.Random(seed)
    for _ in range(400):
        text = noise(chance, 14).replace("@", "") + "{}p{}"
        rules = tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True)
        expected = sum(rule.type == "qualified-rule" for rule in rules)
        assert sum(block is not None for _, block in scan(text, in_block=False)) == expected, text


@pytest.mark.parametrize("seed", range(3))
def test_any_accepted_value_computes_and_parses_back_to_itself(seed):
    chance = random.Random(seed)
    page = Page("<div style='--a: 1px'><p></p></div>")
    for name in [each for each in MASKS if each != "all"]:
        definitions = " ".join(GRAMMAR.definitions[f"<'{each}'>"] for each in longhands_of(name))
        keywords = [word for word in definitions.split() if word[0].isalpha() and "(" not in word]
        for _ in range(30 if name in SHORTHANDS else 10):
            parts = [chance.choice(chance.choice([VALUES, keywords or VALUES])) for _ in range(4)]
            value = " ".join(parts[: chance.randrange(1, 5)])
            text = declaration_blocks.set_value("", name, value, False, "style")
            if text is None:
                continue
            for longhand, canonical in (expand(name, value) or {}).items():
                assert expand(longhand, canonical) == {longhand: canonical}, (name, value)
            mutation.set_attribute(page["p"], "style", text)
            assert all(page.value("p", each) for each in longhands_of(name)), (name, value)


def test_every_initial_value_is_valid():
    assert [each.name for each in LONGHANDS.values() if not expand(each.name, each.initial)] == []


@pytest.mark.parametrize(
    "css",
    [
        "p { order: " + "calc(" * 5000 + "2" + ")" * 5000 + " }",
        ":is(" * 5000 + "p" + ")" * 5000 + " { order: 2 }",
        "@media all {" * 2000 + "p { order: 2 }" + "}" * 2000,
        "p {" + "& {" * 2000 + "order: 2" + "}" * 2001,
        "@media " + "(" * 5000 + "width" + ")" * 5000 + " { p { order: 2 } }",
        "p { --v0: x;"
        + "".join(f"--v{n + 1}: var(--v{n}) var(--v{n});" for n in range(60))
        + "order: var(--v60, 1) }",
        "p {" + "".join(f"--v{n}: var(--v{n + 1});" for n in range(3000)) + "order: var(--v0, 1) }",
        "p { grid-template-rows: repeat(2000000000, 1px 2px) }",
        "* " * 40 + "b p { order: 2 }",
    ],
    ids=range(9),
)
def test_what_is_too_deep_or_too_large_is_dropped_alone(css):
    page = Page(
        f"<style>p {{ order: 1 }} {css} p::after {{ content: 'x' }}</style>{'<div>' * 60}<p>"
    )
    assert computed_style(page["p"])["order"] == 1
    assert computed_style(page["p"])["grid-template-rows"]
    assert generated_text(page["p"], "after") == "x"


@pytest.mark.parametrize(
    "css",
    ["p, b {" + "&&&&, &&&& {" * 20 + "order: 2", "p { order: 2 }" * 100_000],
    ids=["exponential", "huge"],
)
def test_what_is_too_costly_ends_with_the_work_budget(css):
    page = Page(f"<style>{css}</style><p>")
    work.select(work.Meter(200_000))
    try:
        with pytest.raises(LimitExceeded):
            computed_style(page["p"])
    finally:
        work.select(work.Meter())


def test_inheritance_reaches_as_deep_as_markup_nests_and_nothing_renders_far_below():
    page = Page(
        "<style>* { box-sizing: inherit; color: inherit } html { box-sizing: border-box }</style>"
    )
    chain = [page["body"]]
    for _ in range(3000):
        mutation.insert(child := Element(page.document, "div"), chain[-1])
        chain.append(child)
    assert not is_rendered(chain[-1])
    assert computed_style(chain[512])["box-sizing"] == "border-box"
    assert computed_style(chain[512])["color"] == "rgb(0, 0, 0)"


def test_a_sheet_with_too_many_rules_is_cut_with_a_notice():
    page = Page("<style>p { order: 1 }" + "b{}" * 70_000 + "p { order: 2 }</style><p>")
    assert computed_style(page["p"])["order"] == 1
    assert len(page.window.notices) == 1


@pytest.mark.parametrize("seed", range(5))
def test_a_sheet_scans_alike_wherever_it_is_cut(seed):
    chance = random.Random(seed)
    for _ in range(400):
        text = "".join(f"{noise(chance, 3)}{{{noise(chance, 2)}}}" for _ in range(5))
        cuts = [0, *sorted(chance.choices(range(len(text)), k=6)), len(text)]
        pieces = [text[start:end] for start, end in pairwise(cuts)]
        assert list(scan_pieces(pieces)) == scan(text, in_block=False), pieces


def test_a_linked_sheet_ends_at_the_limit_and_says_so():
    text = f"p{{color:red}}{'i{top:0}' * MAX_ITEMS}p{{color:blue}}"
    page = Page("<link rel=stylesheet href=/a.css><p>", {"a.css": text})
    assert page.value("p", "color") == "rgb(255, 0, 0)"
    assert "rules" in " ".join(page.window.notices)
