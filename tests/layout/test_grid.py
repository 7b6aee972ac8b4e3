from browser_core.layout.geometry import used_value
from tests.layout.pages import Page, assert_boxes


def test_tracks_of_each_kind():
    assert_boxes("""
        <div box="0 0 500 145" style="display: grid; width: 500px; gap: 5px;
            grid-template-columns: 50px auto 1fr minmax(20%, 2fr) fit-content(40px)">
          <p box="0 20 50 40"></p><p box="55 20 89 40">aaa</p><p box="149 20 100 40">b</p><p
            box="254 20 201 40">c</p><p box="460 20 40 40">d d d</p>
          <p box="0 105 144 20" style="grid-column: 1 / 3">eeeeeeeeeeee</p>
        </div>
    """)


def test_areas_names_and_dense_placement():
    assert_boxes("""
        <div style="display: grid; grid: 'a a b' 30px '. . b' 40px / 50px [x] 60px 70px;
            grid-auto-flow: dense; position: relative">
          <i box="110 0 70 70" style="grid-area: b"></i><i box="50 70 130 0"
            style="grid-column: x / -1"></i>
          <i box="0 0 110 30" style="grid-column: span 2"></i><i box="19 50 12 20"
            style="place-self: end center">a</i>
          <i box="50 30 1230 40" style="position: absolute; grid-area: 2 / 2; inset: 0"></i>
        </div>
    """)


def test_auto_fit_collapses_empty_tracks():
    html = """
        <div style="display: grid; width: 450px; gap: 10px;
            grid-template-columns: [start] repeat(auto-fit, minmax(100px, 1fr))">
          <i box="0 0 220 20">a</i><i box="230 0 220 20">b</i>
        </div>
    """
    assert_boxes(html)
    tracks = used_value(Page(html)["div"], "grid-template-columns")
    assert tracks == "[start] 220px 220px 0px 0px"


def test_the_items_of_subgrids_size_the_shared_tracks():
    assert_boxes("""
        <style>p { display: grid; grid: subgrid / subgrid; grid-column: span 2; margin: 0 }</style>
        <div style="display: inline-grid; grid-template-columns: auto auto; gap: 4px">
          <p box="0 0 81 30" style="padding: 5px"><i box="5 5 48 20">aaaa</i><i
            box="57 5 19 20">b</i></p>
          <p box="0 34 81 40"><i box="0 34 53 40">c</i><i box="57 34 24 40">dd<br>d</i></p>
        </div>
    """)
