import pytest

from browser_core.css.font_faces import font_face, matching_faces
from kitesurf.build.programs import node_modules
from tests.paint.shots import PRELUDE, Shot

WIDTHS = "[...document.querySelectorAll('b')].map((b) => b.getBoundingClientRect().width)"


def test_web_fonts_are_fetched_for_a_picture_and_layout_takes_their_widths(browser, site):
    fixed = node_modules() / "@expo-google-fonts/cousine/400Regular/Cousine_400Regular.ttf"
    variable = node_modules() / "@fontsource-variable/noto-sans-thai/files"
    site.file("/fixed.ttf", fixed.read_bytes(), "font/ttf")
    site.file("/v.woff2", (variable / "noto-sans-thai-latin-wght-normal.woff2").read_bytes(), None)
    site.file("/damaged.woff2", b"wOF2" + bytes(99), None)
    browser.show(f"""{PRELUDE}<style>b {{ font: 100px Fixed }}
        @font-face {{ font-family: Fixed; src: url(/old.eot), url(/absent.woff), url(/fixed.ttf) }}
        @font-face {{ font-family: Fixed; src: url(/greek.ttf); unicode-range: U+370-3FF }}
        @font-face {{ font-family: Variable; src: url(/v.woff2); font-weight: 100 900 }}
        @font-face {{ font-family: Damaged; src: url(/damaged.woff2) }}</style>
        <b>iii</b> <b style="font: 100 99px Variable">ab</b>
        <b style="font: 900 99px Variable">ab</b> <b style="font-family: Damaged">iii</b>""")
    before = browser.eval(WIDTHS)
    assert not site.requests_to("/fixed.ttf")
    assert "1 web font is not loaded" in Shot(browser).text
    fixed, thin, black, fallen_back = browser.eval(WIDTHS)
    assert (fixed, fallen_back) == pytest.approx((180, before[3]), abs=0.1)
    assert thin < black * 0.9
    assert not site.requests_to("/old.eot") + site.requests_to("/greek.ttf")


def test_a_font_is_found_beside_the_sheet_that_names_it(browser, site):
    fixed = node_modules() / "@expo-google-fonts/cousine/400Regular/Cousine_400Regular.ttf"
    site.file("/icons/fonts/a.ttf", fixed.read_bytes(), "font/ttf")
    site.file("/all.css", "@import 'icons/css/a.css';", "text/css")
    face = "@media screen { @font-face { font-family: A; src: url('../fonts/a.ttf?v=1') } }"
    site.file("/icons/css/a.css", face, "text/css")
    browser.show("<link rel=stylesheet href=/all.css><b style='font: 100px A'>iii</b>")
    Shot(browser)
    assert browser.eval(WIDTHS) == pytest.approx([180], abs=0.1)
    assert browser.eval("document.fonts.load('9px A').then(([face]) => face.status)") == "loaded"


def test_other_scripts_are_drawn_from_fallback_fonts_and_shaped(browser):
    words = ["中", "文", "한", "글", "あ", "い", "क", "ख", "😀", "🚀", "ب", "ج", "\U000f0000"]
    shaped = ["ببب", "ب\u200cب\u200cب", "👨\u200d👩\u200d👧", "👨"]
    browser.show(
        f"{PRELUDE}<style>i {{ display: inline-block; width: 40px; height: 40px }}</style>"
        + "".join(f"<i>{word}</i>" for word in words)
        + "".join(f"<b>{word}</b> " for word in shaped)
    )
    drawn = {Shot(browser, selector=f"i:nth-of-type({n + 1})").file for n in range(len(words))}
    assert len(drawn) == len(words)
    Shot(browser)
    joined, apart, family, man = browser.eval(WIDTHS)
    assert joined < apart * 0.8
    assert family == man


def test_hebrew_runs_from_right_to_left(browser):
    browser.show(f"""{PRELUDE}<style>p {{ font: 30px Arial; width: 200px }}</style>
        <p id=logical>אב 12 גד</p><p id=visual>\u202dדג 12 בא\u202c</p>""")
    assert Shot(browser, selector="#logical").file == Shot(browser, selector="#visual").file


def test_hebrew_is_ordered_across_elements(browser):
    browser.show(f"""{PRELUDE}<style>p {{ font: 30px Courier; width: 200px }}</style>
        <p id=logical><span>אב</span> <span>גד</span> a</p><p id=visual><bdo>דג בא a</bdo></p>""")
    assert Shot(browser, selector="#logical").file == Shot(browser, selector="#visual").file


@pytest.mark.parametrize(("wanted", "chosen"), [(400, 500), (350, 300), (600, 800), (900, 800)])
def test_the_nearest_weight_is_chosen_as_css_says(wanted, chosen):
    faces = [font_face({"font-weight": str(weight)}) for weight in (300, 500, 800)]
    assert [face.lightest for face in matching_faces(faces, wanted, False)] == [chosen]
