import pytest

from tests.agent.reading import ref, refusal

RECORD = """<script>
    const log = [];
    const types = "over enter move down up out leave".split(" ")
      .flatMap(t => [`pointer${t}`, `mouse${t}`]);
    for (const type of [...types, "focus", "blur", "click"])
      for (const each of document.querySelectorAll("[id]"))
        each.addEventListener(type, e => e.isTrusted && log.push(`${type} ${each.id}`));
</script>"""


def test_a_click_sends_the_whole_sequence(browser):
    browser.show(f"<button id=a>A</button><button id=b>B</button>{RECORD}")
    browser.click("#a")
    assert browser.eval("log.splice(0).join(' ').replaceAll(' a', '')") == (
        "pointerover pointerenter mouseover mouseenter pointermove mousemove "
        "pointerdown mousedown focus pointerup mouseup click"
    )
    browser.hover("#b")
    assert browser.eval("log.slice(0, 8)") == [
        *("pointerout a", "pointerleave a", "pointerover b", "pointerenter b"),
        *("mouseout a", "mouseleave a", "mouseover b", "mouseenter b"),
    ]


def test_cancelling_mousedown_keeps_the_focus_where_it_is(browser):
    browser.show("<input autofocus><button onmousedown='return false'>B</button>")
    browser.click("button")
    assert browser.eval("document.activeElement.localName") == "input"


def test_a_click_scrolls_clear_of_a_sticky_bar(browser):
    browser.show("""
        <div style="position: fixed; bottom: 0; width: 100%; height: 200px"></div>
        <button style="margin: 600px 0 2000px" onclick="document.title = 'Hit'">Go</button>
    """)
    assert browser.click("button").result["title"] == "Hit"


def test_a_click_on_a_card_avoids_the_button_in_its_middle(browser):
    browser.show("""
        <div onclick="document.title = event.target.localName" style="text-align: center">
        <button>Delete</button></div>
    """)
    assert browser.click("div").result["title"] == "div"


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        ("", "missing"),
        ("<button>One</button><button>Two</button>", '- button "Two" [ref='),
        ("<p hidden><button>Go</button>", "is hidden"),
        ("<button style='position: fixed; left: -500px'>Go</button>", "outside the viewport"),
        ("<fieldset disabled><button>Go</button></fieldset>", "is disabled"),
        ("<button aria-disabled=true>Go</button>", "is disabled"),
        ("<button style='pointer-events: none'>Go</button>", "pointer-events"),
        ("<p inert><button>Go</button>", "is inert"),
        (
            "<button>Go</button><div id=wall style='position: fixed; inset: 0'><p>Cookies?</div>",
            'covered by div#wall "Cookies?"',
        ),
    ],
)
def test_a_refusal_says_why(browser, markup, cause):
    browser.show(f"<body onclick='document.title = 1'>{markup}")
    assert cause in refusal(browser, "click", selector="button")
    assert browser.get_title().result == ""


@pytest.mark.parametrize(
    "style",
    ["display: none", "position: absolute; left: -999px", "opacity: 0; pointer-events: none"],
)
def test_a_styled_box_is_checked_through_its_label(browser, style):
    page = browser.show(f"<input type=checkbox id=box style='{style}'><label for=box>Gift</label>")
    assert "[checked]" in browser.check(ref(page, "Gift")).text


def test_a_transparent_box_is_clicked_through_the_sibling_that_draws_it(browser):
    browser.show("""<div onclick="firstChild.checked = true"><input type=checkbox
        style="opacity: 0; position: absolute; z-index: -1"><label>Agree to it</label></div>""")
    assert "[checked]" in browser.check("input").text


def test_the_areas_of_an_image_map_are_links(browser):
    page = browser.show("""<img usemap=#map width=90 height=90 alt=Coast>
        <map name=map><area href=#north alt=North coords=0,0,40,40></map>""")
    assert browser.click(ref(page, 'link "North"')).result["url"].endswith("#north")


def test_scrolling_finds_the_pane(browser):
    browser.show("""
        <body style="margin: 0"><div id=pane style="height: 100vh; overflow: auto">
        <p style="height: 1000px; margin: 0">Row</p></div>
    """)
    assert browser.scroll("p", amount=100).result["y"] == 100
    assert browser.scroll().result["y"] == 280
    assert "did not move" in browser.scroll().text
    assert browser.eval("[pane.scrollTop, scrollY]") == [280, 0]
