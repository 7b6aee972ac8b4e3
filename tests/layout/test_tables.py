from tests.layout.pages import assert_boxes


def test_columns_follow_their_content():
    assert_boxes("""
        <table box="0 0 190 94"><caption box="0 0 190 20">title</caption>
          <tfoot box="2 70 186 22"><tr><td box="2 70 122 22" colspan="2">aaaaaaaaaa<td
            box="126 70 62 22">b</tfoot>
          <tr box="2 22 186 22"><td box="2 22 42 46" rowspan="2"><div
            box="3 35 40 20">c</div><td box="46 22 78 22">dd<td box="126 22 62 22"
              style="width: 60px">e e e
          <tr box="2 46 186 22"><td box="46 46 78 22">f
        </table>
    """)


def test_percentages_and_fixed_layout():
    assert_boxes("""
        <table style="width: 400px"><tr><td box="2 2 98 22" width="25%">a<td
          box="102 2 79 22">b<td box="183 2 215 22">ccc</table>
        <table style="width: 400px; table-layout: fixed"><col style="width: 50px">
          <tr><td box="2 28 50 22">aaaaaaaaaa<td box="54 28 171 22">b<td
            box="227 28 171 22">ccc</table>
    """)


def test_collapsed_borders_are_shared():
    assert_boxes("""
        <style>td { border: 2px solid }</style>
        <table box="0 0 42 58" style="border-collapse: collapse; border: 6px solid">
          <tr><td box="3 3 18 26">a<td box="21 3 18 26">b<tr><td box="3 29 18 26">c<td
            box="21 29 18 26">d</table>
    """)


def test_stray_cells_get_an_anonymous_table():
    assert_boxes("""
        <div box="0 0 1280 40"><i box="0 0 12 40" style="display: table-cell">a<br>b</i>
          <i style="display: table-cell; vertical-align: bottom"><b
            box="12 18 12 23">c</b></i></div>
    """)


def test_cells_share_a_baseline():
    assert_boxes("""
        <style>td { vertical-align: baseline }</style>
        <table box="0 0 34 75"><tr><td style="padding-top: 30px">a<td><div
          box="19 32 12 40">b<br>c</div></table>
    """)


def test_a_full_width_column_widens_a_table_inside_a_flex_item():
    assert_boxes("""
        <div style="display: flex"><div style="width: 500px">
          <table box="0 0 500 26"><tr><td box="2 2 480 22" style="width: 100%">a<td
            box="484 2 14 22">b</table></div></div>
    """)
