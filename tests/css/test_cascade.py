"""Each expected value is Chromium's."""

import pytest

from browser_core.css.generated import generated_text
from browser_core.css.styles import is_rendered, is_visible
from browser_core.dom import mutation
from tests.css.pages import Page

WINS = "order: 1"
LOSES = "order: 2"


@pytest.mark.parametrize(
    "css",
    [
        f"#a {{ {WINS} }} .b {{ {LOSES} }}",
        f"p {{ {WINS} !important }} #a {{ {LOSES} }}",
        f"p {{ {WINS} }} :where(#a) {{ {LOSES} }}",
        f"p {{ {WINS} }} @layer x {{ #a {{ {LOSES} }} }}",
        f"@layer x, y; @layer y {{ p {{ {WINS} }} }} @layer x {{ #a {{ {LOSES} }} }}",
        f"@layer x {{ p {{ {WINS} !important }} }} #a {{ {LOSES} !important }}",
        f"@layer x {{ p {{ {WINS} }} }} #a {{ {LOSES}; order: revert-layer }}",
        f"p {{ {WINS}; order: 2px; nonsense: 3; order: }}",
        f"p {{ {WINS} }} p, :nonsense {{ {LOSES} }} @nonsense {{ p {{ {LOSES} }} }}",
        f"p {{ a: url(}}'); b: '}}'; /* }} */ {WINS} }}",
        f"@media (width >= 80em) and (hover) {{ p {{ {WINS} }} }}"
        f"@media print {{ p {{ {LOSES} }} }}",
        f"p {{ {WINS} }} @media not all and (min-width: 1px), (nonsense) {{ p {{ {LOSES} }} }}",
        f"@supports (display: grid) and (not (a: b)) and selector(:has(a)) {{ p {{ {WINS} }} }}",
        f"div {{ > p {{ @media screen {{ {WINS} }} }} }} p {{ {LOSES} }}",
        f".b {{ div & {{ {WINS} }} & p {{ {LOSES} }} }}",
        f"p {{ {LOSES}; & b {{ {LOSES} }} {WINS} }}",
        f"@scope (div) {{ p {{ {WINS} }} }} @scope (body) to (div) {{ p {{ {LOSES} }} }}",
        "div { --a: 1 } p { --b: var(--a); order: var(--b, 2) }",
        "p { --a: var(--b); --b: var(--a); order: var(--a, 1) }",
        "@property --a { syntax: '<integer>'; inherits: false; initial-value: 1 }"
        "div { --a: 2 } p { order: var(--a) }",
        "div { order: 1 } p { order: inherit }",
        "@keyframes k { to { order: 1 } } p { order: 2; animation: k 1s forwards }",
        "div { --theme: dark } @container style(--theme: dark) { p { order: 1 } }",
        "div { container: box / inline-size; width: 300px } p { order: 2 }"
        "@container box (width < 400px) { p { order: 1 } }",
    ],
)
def test_the_right_declaration_wins(css):
    page = Page(f"<style>{css}</style><div><p id=a class=b></p></div>")
    assert page.value("p", "order") == "1"


@pytest.mark.parametrize(
    ("css", "name", "expected"),
    [
        ("font-size: 1.5em; margin: 1em 2rem", "margin", "30px 32px"),
        ("font: italic bold 50%/2 'A B', serif", "line-height", "20px"),
        ("font: 12px 'A B', serif", "font-family", '"A B", serif'),
        ("font-weight: bolder", "font-weight", "700"),
        ("max-width: calc(50% + 2 * (1in - 1em))", "max-width", "calc(50% + 152px)"),
        ("max-height: clamp(1rem, 10vh, 50px)", "max-height", "50px"),
        ("max-width: min(100%, 10em)", "max-width", "min(100%, 200px)"),
        ("direction: rtl; margin-inline-start: 3px", "margin-right", "3px"),
        ("margin-left: 1px; margin-inline: 2px; margin-right: 3px", "margin", "20px 3px 20px 2px"),
        ("--gap: 4px; padding: var(--gap) calc(var(--gap) * 2)", "padding", "4px 8px"),
        ("margin-top: 5px; margin-top: var(--missing)", "margin-top", "0px"),
        ("border: thin hsl(0 100% 50% / 50%)", "border-top", "0px none rgba(255, 0, 0, 0.5)"),
        ("color: #08f; border: 2.5px solid", "border", "2px solid rgb(0, 136, 255)"),
        ("color: color-mix(in srgb, red 25%, blue)", "color", "color(srgb 0.25 0 0.75)"),
        ("box-shadow: inset 0 1em red", "box-shadow", "rgb(255, 0, 0) 0px 20px 0px 0px inset"),
        ("display: inline flex; float: left", "display", "flex"),
        ("display: inline; display: revert", "display", "block"),
        ("all: unset", "display", "inline"),
        ("overflow-x: hidden", "overflow", "hidden auto"),
        ("flex: 2", "flex", "2 1 0%"),
        ("grid-area: a / 2 / span 3", "grid-row", "a / span 3"),
        ("transition: opacity 150ms, color 1s 2s", "transition-duration", "0.15s, 1s"),
        ("white-space: pre", "text-wrap-mode", "nowrap"),
        ("-webkit-user-select: none", "user-select", "none"),
        ("transform: translate(1em) scale(2)", "transform", "matrix(2, 0, 0, 2, 20, 0)"),
    ],
)
def test_computes(css, name, expected):
    page = Page(f"<style>p {{ {css} }}</style><div style='font-size: 20px'><p></p></div>")
    assert page.value("p", name) == expected


def test_plain_monospace_is_smaller_unless_a_size_is_fixed():
    page = Page("<code id=a></code><p style='font-size: 16px'><code id=b></code>")
    assert [page.value(each, "font-size") for each in ("#a", "#b")] == ["13px", "16px"]


def test_presentational_attributes_yield_to_any_rule():
    page = Page(
        """<style>* { text-align: right }</style>
        <table cellpadding=5 bgcolor=ff0000><tr><td align=center nowrap></table>"""
    )
    assert page.value("td", "padding") == "5px"
    assert page.value("td", "white-space") == "nowrap"
    assert page.value("td", "text-align") == "right"
    assert page.value("table", "background-color") == "rgb(255, 0, 0)"


def test_quirks_mode_takes_lengths_without_units():
    html = "<p style='margin: 0 7'>"
    assert Page(html, doctype="").value("p", "margin-left") == "7px"
    assert Page(html).value("p", "margin-left") == "0px"


def test_rules_cross_a_shadow_boundary_only_by_host_slotted_and_part():
    page = Page(
        """<style>b { order: 9 } div::part(p) { z-index: 1 } div { orphans: 3 }</style>
        <div class=on><template shadowrootmode=open>
          <style>
            :host(.on) { order: 1; orphans: 9 } ::slotted(i) { order: 2 }
            b { z-index: 9 } i { z-index: 9 }
          </style>
          <b part=p></b><slot></slot>
        </template><i></i><u slot=none></u></div>"""
    )
    values = [
        [page.value(each, name) for name in ("order", "z-index", "orphans")]
        for each in ("div", "div >>> b", "i")
    ]
    assert values == [["1", "auto", "3"], ["0", "1", "3"], ["2", "auto", "3"]]
    assert not is_rendered(page["u"])


def test_what_is_hidden():
    page = Page(
        """<style>.shown { display: block }</style>
        <p hidden><b id=a></b></p><p id=b hidden class=shown></p>
        <p style="visibility: hidden"><b id=c></b><b id=d style="visibility: visible"></b></p>
        <details><summary id=e></summary><b id=f></b></details><dialog id=g></dialog>"""
    )
    assert [name for name in "abcdefg" if is_visible(page[f"#{name}"])] == ["b", "d", "e"]
    mutation.set_attribute(page["details"], "open", "")
    assert is_visible(page["#f"])


def test_generated_text():
    page = Page(
        """<style>p::before { content: "\\2605 " attr(title) } p::after { color: red }</style>
        <p title=new></p>"""
    )
    assert (generated_text(page["p"], "before"), generated_text(page["p"], "after")) == ("★new", "")


def test_imports_load_in_order_with_their_conditions_and_stop_at_a_cycle():
    files = {
        "css/a.css": "@import 'b.css' layer(x); @import 'c.css' print; p { order: 1 }",
        "css/b.css": "@import 'a.css'; p#p { order: 2; z-index: 2 }",
        "css/c.css": "p { z-index: 3 }",
    }
    page = Page("<link rel=stylesheet href=css/a.css><link rel=stylesheet href=no><p id=p>", files)
    assert (page.value("p", "order"), page.value("p", "z-index")) == ("1", "2")
    assert sorted(event for _, event in page.window.events) == ["error", "load"]


def test_a_sheet_applies_once_its_media_or_the_viewport_lets_it():
    page = Page(
        "<link rel=stylesheet href=a.css media=print><p>",
        {"a.css": "p { order: 1 } @media (max-width: 500px) { p { order: 2 } }"},
    )
    assert page.value("p", "order") == "0"
    mutation.set_attribute(page["link"], "media", "all")
    assert page.value("p", "order") == "1"
    page.window.size = 400, 300
    assert page.value("p", "order") == "2"
