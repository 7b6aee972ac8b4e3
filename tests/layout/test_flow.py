"""Blocks, lines, floats and positioning, against Chromium's boxes."""

import pytest

from tests.layout.pages import Page, assert_boxes


def test_margins_collapse_between_siblings_and_through_parents():
    assert_boxes("""
        <div box="10 30 1260 10" style="margin: 10px"><p box="10 30 1260 10"
          style="margin: 30px 0; height: 10px"></p></div>
        <div style="margin: 40px 0 -5px"></div>
        <div box="0 75 1280 30" style="margin-top: 20px; overflow: hidden"><p
          box="5 80 1270 20" style="margin: 5px">x</p></div>
    """)


def test_widths_limits_and_automatic_margins():
    assert_boxes("""
        <div box="376 0 528 268" style="width: 50%; max-width: 400px; margin: auto; padding: 5%">
          <div box="740 64 100 50" style="width: 100px; margin-left: auto; aspect-ratio: 2"></div>
          <div box="440 114 48 60" style="width: min-content">aa bbbb c</div>
          <div box="440 174 108 30" style="width: fit-content; min-height: 30px">aa bbbb c</div>
        </div>
    """)


def test_lines_break_at_spaces_and_hyphens_and_collapse_white_space():
    assert_boxes("""
        <div box="0 0 100 80" style="width: 100px">aaa   <b box="0 -2 84 43">bbb ccc</b>
          dd-eeeee <i box="0 58 108 23" style="white-space: nowrap">f f f f f</i></div>
        <div box="0 80 100 60"
          style="width: 100px; overflow-wrap: break-word">aaaaaaaaaaaaaaaaaaaa</div>
        <pre box="0 140 1280 60" style="margin: 0; font: inherit">a\t<b
          box="96 138 12 23">b</b>\n\n c\n</pre>
        <div box="0 200 100 60" style="width: 100px; text-align: right">a<br><br><b
          box="88 238 12 23">b </b></div>
    """)


def test_the_first_line_is_indented_even_after_boxes_that_are_out_of_flow():
    assert_boxes("""
        <div style="text-indent: 30px"><p style="float: right; margin: 0">a</p>
          <p style="position: absolute">a</p><b box="30 -2 12 23">b</b></div>
    """)


def test_a_line_clamp_counts_the_lines_of_blocks_inside():
    assert_boxes("""
        <style>div { -webkit-box-orient: vertical; -webkit-line-clamp: 3 }</style>
        <div box="0 0 1280 80" style="display: -webkit-box; padding: 5px">a
          <p style="margin: 10px">b<br>c<br>d</p>e</div>
        <div box="0 80 1280 80">a<br>b<br>c<br>d</div>
    """)


def test_a_box_sticks_inside_a_fixed_one_and_through_an_automatic_margin():
    assert_boxes("""
        <div style="position: fixed; height: 100px; top: 650px"><div style="height: 80px"></div>
          <div box="0 700 12 20" style="position: sticky; bottom: 0">a</div></div>
        <div style="width: 100px; overflow: hidden"><div style="width: 500px"><div box="50 0 50 20"
          style="position: sticky; right: 0; width: 50px; margin-left: auto">a</div></div></div>
    """)


def test_a_frameset_shares_out_the_viewport():
    inner = "<frameset cols='25%, *, 2*'><frame id=a><frame><frame id=b>"
    page = Page(f"<frameset rows=100,*><frame>{inner}", prelude="")
    assert page.rect("frame") == (0, 0, 1280, 100)
    assert page.rect("#a") == pytest.approx((0, 106, 317, 614), abs=3)
    assert page.rect("#b") == pytest.approx((646, 106, 634, 614), abs=3)


def test_scripts_without_spaces_wrap_and_brackets_stay_with_their_text():
    assert_boxes("""
        <div style="width: 60px">日本<b box="0 18 40 23">「語</b>」</div>
        <div box="0 40 60 40" style="width: 60px">ภาษาไทย</div>
    """)


def test_an_empty_list_item_has_a_line_for_its_marker():
    assert_boxes("""
        <li box="0 0 1280 20"></li><li box="0 20 1280 0" style="list-style: none"></li>
    """)


def test_a_drawing_with_only_a_ratio_asks_for_no_width():
    assert_boxes("""
        <div box="0 0 36 43" style="float: left"><svg box="0 0 36 18"
          viewBox="0 0 2 1"></svg><br>abc</div>
    """)


def test_proportional_text_is_measured():
    assert_boxes("""
        <p style="font: 16px Arial"><span box="0 16 45 17">million</span> <b
          box="50 16 55 17">wombs</b></p>
        <p style="font: italic 30px serif; letter-spacing: 2px"><span
          box="0 64 80 33">Émile</span></p>
    """)


def test_inline_boxes_align_on_a_line():
    assert_boxes("""
        <div box="0 0 1280 65">a<span box="19 14 30 51"
          style="font-size: 40px; padding: 3px; margin: 7px">b</span>
          <span box="68 0 9 50" style="display: inline-block; height: 50px; width: 9px"></span>
          <span box="89 25 12 40"
            style="display: inline-block; vertical-align: middle">c<br>d</span>
          <span box="113 0 12 20" style="display: inline-block; vertical-align: top">e</span>
          <sup box="137 28 10 19">f</sup></div>
    """)


def test_a_block_inside_an_inline_splits_it():
    assert_boxes("""
        <div box="0 10 1280 20"><my-card box="0 10 1280 20"><p box="10 10 1260 20"
          style="margin: 10px">a</p></my-card></div>
        <a box="0 38 1280 63">b<div box="0 60 1280 20">c</div>d</a>
    """)


def test_generated_content_takes_up_room():
    assert_boxes("""
        <style>b::before { content: attr(title) ": " } p::after { content: ""; display: block;
          height: 7px }</style>
        <p box="0 20 1280 27"><b box="0 18 72 23" title="abc">d</b></p>
    """)


def test_lines_and_formatting_contexts_avoid_floats():
    assert_boxes("""
        <div box="0 0 200 110" style="width: 200px">
          <div box="0 0 100 50" style="float: left; width: 100px; height: 50px"></div>
          <div box="176 0 24 20" style="float: right">aa</div>
          <p box="0 0 200 40" style="margin: 0"><b box="100 -2 36 43">bbb ccc</b></p>
          <div box="100 40 100 20" style="overflow: hidden">d</div>
          <div box="0 60 150 30" style="float: left; width: 150px; height: 30px"></div>
          <div box="0 90 200 20" style="clear: both">e</div>
        </div>
    """)


def test_positioned_boxes():
    assert_boxes("""
        <div box="20 0 1280 110"
          style="position: relative; left: 20px; height: 100px; border: 5px solid">a
          <b box="37 5 12 20" style="position: absolute">b</b>
          <p box="25 25 12 20" style="position: absolute; margin: 0">c</p>
          <p box="45 15 1230 80" style="position: absolute; inset: 10% 20px; margin: 0"></p>
          <p box="656 51 9 9"
            style="position: absolute; inset: 0; margin: auto; width: 9px; height: 9px"></p>
          <p box="1268 700 12 20" style="position: fixed; right: 0; bottom: 0; margin: 0">d</p>
        </div>
        x <span style="position: relative">y<b box="36 110 12 20"
          style="position: absolute; left: 100%">z</b>
    """)


def test_transforms_move_rectangles_and_contain_fixed_boxes():
    assert_boxes("""
        <div box="80 70 40 100"
          style="width: 100px; height: 40px; transform: translate(50%, 100px) rotate(90deg)">
          <div box="90 155 40 20"
            style="position: fixed; right: 0; width: 10px; height: 20px; scale: 2"></div>
        </div>
    """)


def test_direction_and_writing_modes():
    assert_boxes("""
        <div dir="rtl" style="width: 200px"><p box="150 20 50 20" style="width: 50px">a</p>b <b
          box="188 58 12 23">c</b></div>
        <div box="0 80 50 36" style="writing-mode: vertical-rl">
          <div box="30 80 20 36">aaa</div><div box="0 85 30 31"
            style="width: 30px; margin-top: 5px"></div>
        </div>
    """)


def test_replaced_elements_keep_their_ratio():
    assert_boxes("""
        <style>img, canvas, svg, iframe { display: block }</style>
        <canvas box="0 0 50 25" width="200" height="100" style="max-width: 50px"></canvas>
        <div style="width: 90px"><svg box="0 25 90 30" viewBox="0 0 3 1"><rect
          box="0 25 30 30" width="1" height="1"/></svg>
        </div>
        <img
          box="0 55 30 30"
          src="data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
          style="height: 30px">
        <iframe box="0 85 304 154"></iframe>
    """)


def test_form_controls():
    assert_boxes("""
        <div><input box="0 1 177 21"> <input box="193 3 13 13" type="checkbox"> <button
          box="221 1 34 21">Go</button></div>
        <div><select box="0 44 57 19"><option>One<option>Three</select> <textarea
          box="69 22 181 36"></textarea></div>
        <fieldset box="2 63 1276 62"><legend box="19 63 16 20">a</legend><div
          box="19 90 1242 20">b</div></fieldset>
        <details box="0 125 1280 20"><summary box="0 125 1280 20">c</summary><p
          box="0 0 0 0">d</p></details>
    """)


def test_columns_are_balanced():
    assert_boxes("""
        <div box="0 0 220 40" style="columns: 2; width: 220px"><div>a</div><div
          box="0 20 100 20">b</div><div box="120 0 100 20">c</div></div>
    """)


def test_justified_lines_stretch_their_spaces():
    assert_boxes("""
        <div style="width: 100px; text-align: justify">a <b box="44 -2 12 23">b</b> c dddddd <b
          box="84 18 12 23">e</b></div>
    """)


def test_in_quirks_mode_only_text_makes_a_line_taller():
    page = Page("<div><canvas height=5></canvas></div><p><small>a</small></p>", prelude="")
    assert (page.rect("div")[3], page.rect("p")[3]) == (5, 16)


def test_an_image_of_unknown_size_is_an_icon_unless_styled_as_a_picture():
    page = Page("<img id=icon src=a.png><img id=photo src=b.jpg style='max-width: 25%'>")
    assert (page.rect("#icon")[2:], page.rect("#photo")[2:]) == ((16, 16), (320, 180))
