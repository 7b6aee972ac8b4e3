"""The expected values are Chromium's."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_core.layout.svg_paths import flatten, walk
from tests.layout.pages import assert_boxes

PAGE = """<!doctype html><body style="margin: 10px">
<svg id="root" width="200" height="100" viewBox="0 0 100 50">
  <g id="group" transform="translate(10, 5) scale(2)">
    <circle id="dot" r="10"/><text id="label" font-family="Arial" font-size="10">Some  text</text>
  </g>
</svg>"""
PATHS = [
    ("M0 0h3v4z", 12, (3, 3)),
    ("m1 1 3 4M10 10 10 15", 10, (4, 5)),
    ("M0 0C0 50 50 50 50 0S100-50 100 0", 200, (50, 0)),
    ("M0 0q20 40 40 0t40 0", 118.3, (40, 0)),
    ("M0 0a10 10 0 0120 0", 31.4, (10, -10)),
    ("M0 0A20 10 30 1 0 10 10", 82.6, (-18.8, 11)),
]


@pytest.mark.parametrize(("data", "length", "middle"), PATHS)
def test_the_length_and_the_middle_of_a_path(data, length, middle):
    _, total = walk(flatten(data))
    assert total == pytest.approx(length, rel=0.005)
    assert walk(flatten(data), total / 2)[0] == pytest.approx(middle, abs=0.1)


@given(st.lists(st.sampled_from([*"MmLhVcSqTAaz01-., ", "1e999", "1e-320", "0 0 0"]), max_size=40))
def test_any_path_data_has_a_length(pieces):
    assert walk(flatten("M" + "".join(pieces)))[1] >= 0


def test_a_point_on_the_screen_in_user_space(browser):
    browser.show(PAGE)
    assert browser.eval("""(() => {
        const point = Object.assign(root.createSVGPoint(), {x: 70, y: 40});
        const {x, y} = point.matrixTransform(dot.getScreenCTM().inverse());
        return [x, y, dot.getTotalLength(), label.getComputedTextLength()];
    })()""") == pytest.approx([10, 5, 62.4, 45], abs=0.5)


def test_a_transform_list_and_its_attribute_follow_each_other(browser):
    browser.show(PAGE)
    assert browser.eval("""(() => {
        const list = group.transform.baseVal, seen = [list.length, list[1].type];
        list.getItem(0).setTranslate(1, 2);
        list.consolidate();
        seen.push(group.getAttribute("transform"));
        group.setAttribute("transform", "rotate(90)");
        return [...seen, list[0].angle, list[0].matrix.b];
    })()""") == [2, 3, "matrix(2 0 0 2 1 2)", 90, 1]


def test_html_in_a_drawing_is_laid_out_and_can_be_clicked(browser):
    browser.show(PAGE)
    place = "(({x, y, width, height}) => [x, y, width, height])(go.getBoundingClientRect())"
    browser.eval("""root.getBoundingClientRect(); group.insertAdjacentHTML("beforeend", `
        <foreignObject id=holder x=5 width=20 height=10>
          <p id=go style="margin: 0; height: 5px" onclick="this.title = 'Hit'"></p>
        </foreignObject>`)""")
    assert browser.eval(place) == [50, 20, 80, 20]
    browser.click("#go")
    browser.eval("group.setAttribute('transform', ''); holder.setAttribute('width', 30)")
    assert browser.eval(f"[go.title, ...{place}]") == ["Hit", 20, 10, 60, 10]
    browser.eval("group.style.display = 'none'")
    assert browser.eval(place) == [0, 0, 0, 0]
    browser.eval("group.style.display = ''; root.getBoundingClientRect(); holder.remove()")
    assert browser.eval("document.elementFromPoint(70, 15).id") == "root"


def test_shapes_are_where_styles_percentages_and_inner_viewports_put_them():
    assert_boxes("""
        <svg width=400 height=200 viewBox="0 0 200 50" preserveAspectRatio=xMinYMin>
          <g style="transform: translate(20px, 10px)" transform="scale(5)">
            <rect box="50 20 40 20" width=10% height=10 style="translate: 5px" /></g>
          <rect box="110 -10 20 40" x=50 width=20 height=10
            style="transform-box: fill-box; transform-origin: center; rotate: 90deg" />
          <svg x=100 width=50 height=50 viewBox="0 0 10 10">
            <circle box="230 30 40 40" cx=5 cy=5 style="r: 2px" /></svg>
          <rect box="0 0 20 20" width=10 height=10 transform="translate(9) scale(NaN)" />
        </svg>
    """)


def test_a_coordinate_may_have_a_long_exponent():
    assert_boxes("<svg><path box='0 0 50 20' d='M6.12e-15,1e-100L5e+01,2E1' /></svg>")


def test_a_bounding_box_in_percentages_follows_the_size_of_its_drawing(browser):
    browser.show("<svg style='width: 200px; height: 80px'><rect id=r width=50% height=25% /></svg>")
    assert browser.eval("[r.getBBox().width, r.getBBox().height]") == [100, 20]


def test_groups_that_turn_about_their_own_boxes_may_nest_deeply():
    group = "<g style='transform-box: fill-box; transform-origin: center; rotate: 180deg'>"
    assert_boxes(f"<svg>{group * 40}<rect box='0 0 5 5' width=5 height=5 /></svg>")
