"""Documents whose boxes would not fit in memory."""

from tests.agent.reading import news

ROW = "<tr><td>Order {}<td><span>Open</span><td><button>Pay</button>"
PAYING = """<script>
    onclick = ({ target }) => (target.closest("tr").querySelector("span").textContent = "Paid")
</script>"""


def test_everything_works_at_the_node_limit(start_server):
    browser = start_server().browser()  # Python never gives back the memory that this takes.
    rows = "".join(map(ROW.format, range(11_000)))
    browser.show(f"""<!doctype html>{PAYING}<table>{rows}</table>
        <div id=cover style="position: fixed; inset: 0">Wait</div>""")
    button = "tr:nth-child(9000) button"
    assert "is covered by" in browser.call("click", selector=button).text
    browser.eval("cover.remove()")
    assert '- text "Paid"' in news(browser.click(button))
    for _ in range(2):
        assert '- button "Pay"' in browser.snapshot().text
