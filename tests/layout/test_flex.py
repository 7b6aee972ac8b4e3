from tests.layout.pages import assert_boxes


def test_items_grow_and_shrink_within_their_limits():
    assert_boxes("""
        <div style="display: flex; width: 300px; gap: 10px">
          <div box="123 0 40 20" style="flex: 1; max-width: 40px"></div><div
            box="173 0 127 20" style="flex: 2">a</div>
          <div box="0 0 113 20" style="flex: 1 50px; order: -1"></div>
        </div>
        <div style="display: flex; width: 100px">
          <div box="0 20 72 20">aaaaaa</div><div box="72 20 28 20" style="min-width: 0">bbbbbb</div>
        </div>
    """)


def test_wrapping_and_alignment():
    assert_boxes("""
        <div style="display: flex; flex-wrap: wrap; width: 100px; height: 150px;
            justify-content: space-between; align-content: end; align-items: baseline">
          <div box="0 81 36 29" style="padding-top: 9px">aaa</div><div box="64 90 36 20">bbb</div>
          <div box="20 120 48 20" style="margin: auto">cccc</div><div box="88 110 12 40"
            style="height: 40px">d</div>
        </div>
    """)


def test_a_column_fills_its_minimum_height():
    assert_boxes("""
        <div box="0 0 1280 720" style="display: flex; flex-direction: column; min-height: 100vh">
          <header box="0 0 1280 20">a</header><main box="0 20 1280 680" style="flex: 1"></main>
          <footer box="634 700 12 20" style="align-self: center">b</footer>
        </div>
    """)


def test_a_stretched_item_is_definite_for_percentages():
    assert_boxes("""
        <div box="0 0 24 80" style="display: inline-flex; flex-direction: row-reverse" dir="rtl">
          <div style="height: 80px">a</div><div><div box="12 0 12 40"
            style="height: 50%">b</div></div>
          <div box="0 30 12 20" style="position: absolute; align-self: center">c</div>
        </div>
    """)


def test_an_inflexible_basis_counts_towards_the_container_width():
    assert_boxes("""
        <div box="0 0 212 20" style="display: inline-flex"><i style="flex: 0 0 200px">a</i><i
          box="200 0 12 20">b</i></div>
    """)


def test_baselines_align_in_vertical_text():
    assert_boxes("""
        <div style="display: flex; writing-mode: vertical-rl; align-items: last baseline">
          <div box="10 0 40 12">a<br>b</div><div box="0 12 40 24"
            style="font: 40px/40px monospace">c</div>
        </div>
    """)
