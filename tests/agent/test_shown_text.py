"""Every tool reads the same text, and says what it leaves out."""

import pytest

from tests.agent.reading import news, plain, ref

STYLE = """<style>
    .minus::before { content: "-" } .unit::after { content: " " attr(data-unit) }
    .old { text-decoration: line-through } .cents { font-size: 50%; vertical-align: top }
    body { counter-reset: step 4 } .step::before {
      counter-increment: step 2; content: "Step " counter(step, upper-roman) ": " }
    .tip::after { content: "Tip"; opacity: 0 } .icon::before { content: "\\e901" }
</style>"""
TEXTS = {
    "$19<sup>99</sup>": "$19^99",
    "$19<span class=cents>99</span>": "$19^99",
    "2<sup>n</sup> 1<sup>st</sup> 10<sup>3</sup>5": "2^n 1st 10^3 5",
    "Title<sup> 1 </sup>": "Title 1",
    "<math><mn>3</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>": "3 1/2",
    "<math><msup><mn>2</mn><msqrt><mn>9</mn></msqrt></msup></math>": "2^(√(9))",
    "101<sub>2</sub> H<sub>2</sub>O": "101_2 H2O",
    "<span class=minus>500</span> <span class=unit data-unit=kg>3</span>": "-500 3 kg",
    "<span class=step>Mix</span> <span class=step>Bake</span>": "Step VI: Mix Step VIII: Bake",
    "<q>He said <q>no</q></q>": "“He said ‘no’”",
    "<del>$30</del> <span class=old>or <i>$25</i></span>, now $20": "~~$30 or $25~~, now $20",
    "<span class='tip icon'>Plain</span>": "Plain",
}


@pytest.mark.parametrize(("html", "text"), TEXTS.items())
def test_every_tool_reads_the_same_text(browser, html, text):
    opened = browser.show(f"{STYLE}<p>{html}</p>")
    assert news(opened)[-1] == f'- text "{text}"'
    assert plain(browser.snapshot(interactive=False)) == [f'- text "{text}"']
    assert browser.read().text.replace("~~ ~~", " ") == text
    assert browser.find(text).result["matches"][0]["text"] == text
    assert browser.do("extract", container="p", fields={"t": {}}).result == {
        "records": [{"t": text}]
    }
    assert "The wait is over" in browser.wait_for_text(text).text
    browser.show(f"{STYLE}<button>{html}</button>")
    assert plain(browser.snapshot()) == [f'- button "{text}"']


def test_a_search_passes_marks_but_does_not_join_numbers(browser):
    browser.show("<p>Was <s>$30</s> for 5 m<sup>2</sup>, now $19<sup>99</sup>")
    counts = [browser.find(text).result["count"] for text in ("was $30 for", "5 m2", "1999")]
    assert counts == [1, 1, 0]


LISTS = {
    "<ol reversed><li>x<li>y<li>z</ol>": ["3.", "2.", "1."],
    "<ol start=-1><li>x<li hidden><li>y<li value=7>z</ol>": ["-1.", "0.", "7."],
    "<ol type=A start=26><li>x<li>y<li type=i>z</ol>": ["Z.", "AA.", "xxviii."],
    "<ul style='list-style: lower-greek'><li>x<li>y<li>z</ul>": ["α.", "β.", "γ."],
    "<style>::marker { content: counter(list-item) ')' }</style><ul><li>x<li>y<li>z": [
        "1)",
        "2)",
        "3)",
    ],
}


@pytest.mark.parametrize(("html", "numbers"), LISTS.items())
def test_list_items_have_the_numbers_that_show(browser, html, numbers):
    items = [f"{number} {text}" for number, text in zip(numbers, "xyz", strict=True)]
    assert news(browser.show(html))[-3:] == [f'- text "{item}"' for item in items]
    assert browser.read().text.splitlines() == items
    assert plain(browser.snapshot(interactive=False))[1:] == [f'  - listitem "{i}"' for i in items]
    assert browser.find("y").result["matches"][0]["text"] == items[1]


def test_values_are_quoted_exactly(browser):
    browser.show("<input aria-label=A value='a  b '><textarea aria-label=B>1\n\t2</textarea>")
    assert plain(browser.snapshot()) == [
        '- textbox "A" value="a  b "',
        r'- textbox "B" [multiline] value="1\n\t2"',
    ]
    assert browser.get_text("textarea").result == "1\n\t2"
    assert browser.read().text == "a b 1\n2"


def test_reading_says_what_it_leaves_out(browser):
    browser.show("<nav>Home</nav><main>Question</main><div>Two answers</div>")
    assert browser.read().text == (
        "Question\n\n"
        "[Left out: navigation, 11 other characters. Read with all: true for everything.]"
    )
    assert browser.read(all=True).text == "Home\n\nQuestion\nTwo answers"


def test_the_answers_beside_an_article_are_not_dropped_in_silence(browser):
    browser.show(f"<article>{'<p>A long question, at length.' * 30}</article><div>Use a list</div>")
    text = browser.read().text
    assert "Use a list" in text or "[Left out: 10 other characters." in text


def test_markup_nested_600_deep_is_read(browser):
    browser.show("<div>" * 600 + "Bottom")
    assert browser.read().text == "Bottom"


def test_what_is_nested_too_deep_for_styles_is_read_and_said(browser):
    browser.show("""<body><script>
        let node = document.body;
        for (let depth = 0; depth < 600; depth++)
          node = node.appendChild(document.createElement("div"));
        node.append("Bottom");
    </script>""")
    for result in (browser.read(), browser.find("bottom"), browser.snapshot(interactive=False)):
        assert "Bottom" in result.text
        assert "nested over 560 deep" in result.text


def test_a_page_that_was_cut_says_so_in_every_reading(start_server):
    browser = start_server(MAX_NODES="1000").browser()
    browser.show("<p>Row</p>" * 1000 + "Last")
    for result in (
        browser.read(),
        browser.find("Last"),
        browser.snapshot(),
        browser.do("extract", container="p", fields={"text": {}}),
    ):
        assert "cut at 1,000 nodes" in result.text
    browser.show("<p>Small")
    refusal = "try { document.body.innerHTML = '<br>'.repeat(1001) } catch (e) { e.message }"
    assert browser.eval(refusal) == "The markup has more than 1,000 nodes, the limit."


ROWS = "<div role=row style='height: 30px'><span role=gridcell>Row</span></div>" * 19
OPTIONS = "<div><div role=option aria-setsize=500>Item</div></div>" * 5
SCROLLER = "<div style='height: 300px; overflow: auto'>{}</div>"
PARTIAL_LISTS = {
    f"<div role=grid aria-rowcount=10000>{ROWS}</div>": "Only 19 of 10,000 rows",
    f"<div role=listbox>{OPTIONS}</div>": "Only 5 of 500 items",
    SCROLLER.format(f"<div style='height: 300000px'>{ROWS}</div>"): "Only part of a long list",
    SCROLLER.format(f"{ROWS}<div style='height: 9000px'></div>"): "Only part of a long list",
    f"<div style='height: 300000px'>{ROWS}</div>": "Only part of a long list",
}


@pytest.mark.parametrize(("html", "note"), PARTIAL_LISTS.items(), ids=range(len(PARTIAL_LISTS)))
def test_a_list_that_draws_only_some_of_its_items_says_so(browser, html, note):
    for result in (browser.show(html), browser.read(), browser.find("zebra"), browser.snapshot()):
        assert result.text.count(note) == 1


def test_a_list_that_is_all_there_gets_no_note(browser):
    browser.show(
        f"<div role=grid aria-rowcount=19>{ROWS}</div><div style='height: 3000px'><p>Tall</div>"
        + SCROLLER.format(f"<div style='height: 1710px'>{ROWS * 3}</div>")
    )
    assert "Only" not in browser.read().text


REDRAWINGS = {
    "a value under a new label": (
        "<p>Ada</p>",
        "<dl><dt>Paid by<dd>Ada</dl>",
        ["Appeared:", '- text "Paid by"', '- text "Ada"'],
    ),
    "a value in the same kind of element": (
        "<div>Ada</div>",
        "<div>Paid by</div><div>Ada</div>",
        ["Appeared:", '- text "Paid by"', '- text "Ada"'],
    ),
    "only the row that differs": (
        "<table><tr><td>Ada<td>Due<tr><td>Bo<td>Paid</table>",
        "<table><tr><td>Ada<td>Paid<tr><td>Bo<td>Paid</table>",
        ["Appeared:", '- text "Ada | Paid"', 'Gone: text "Due"'],
    ),
    "a repeated link": (
        "",
        "<p>By <a href=/a>Ada</a> today<p>For <a href=/a>Ada</a> too",
        [
            "Appeared:",
            '- text "By"',
            '- link "Ada"',
            '- text "today"',
            '- text "For"',
            '- link "Ada"',
            '- text "too"',
        ],
    ),
    "a tick": ("", "✓", ["Appeared:", '- text "✓"']),
    "a picture": ("", "<img alt=Approved>", ["Appeared:", '- img "Approved"']),
    "equal texts": ("", "<p>5<p>5", ["Appeared:", '- text "5"', '- text "5"']),
    "a move beside other news": (
        "<p>A<p>B<p>0 done",
        "<p>B<p>A<p>1 done",
        [
            "Appeared:",
            '- text "1 done"',
            "Reordered, now:",
            '- text "B"',
            '- text "A"',
            'Gone: text "0 done"',
        ],
    ),
    "nothing": ("<p>A<p>B", "<p>A<p>B", ["Nothing changed."]),
}


@pytest.mark.parametrize(("before", "after", "lines"), REDRAWINGS.values(), ids=REDRAWINGS)
def test_a_report_loses_no_fact(browser, before, after, lines):
    browser.show(f"""<button onclick="out.innerHTML = '{after}'">Go</button>
        <div id=out>{before}</div>""")
    assert news(browser.click("button")) == lines


def test_a_dialog_does_not_close_when_a_list_opens_over_it(browser):
    browser.show("""
        <div id=list role=listbox hidden style="position: fixed; top: 0; z-index: 2"
          onclick="hidden = true; app.ariaHidden = false"><p role=option>Red</p></div>
        <div id=app><div role=dialog style="position: fixed; inset: 0"><p>Colour</p>
          <p id=pick onclick="list.hidden = false; app.ariaHidden = true">Pick</p></div></div>""")
    report = browser.click("#pick")
    assert news(report) == ["Appeared:", "- listbox (div#list)", '- option "Red"']
    assert news(browser.click(ref(report, "option"))) == ['Gone: listbox "Red", option "Red"']


def test_what_went_behind_a_dialog_is_told_when_it_closes(browser):
    browser.show("""<p id=row>Invoice 7</p><button id=a onclick="ask.showModal()">Delete</button>
        <dialog id=ask><button id=b onclick="row.remove(); ask.close()">Yes</button></dialog>""")
    browser.click("#a")
    assert news(browser.click("#b"))[:2] == ["The dialog closed.", 'Gone: text "Invoice 7"']


def test_a_list_above_a_modal_is_listed_wherever_its_markup_is(browser):
    browser.show("""<div role=listbox aria-label=Behind><p role=option>Old</p></div>
        <div role=listbox aria-label=Colour style="position: fixed; top: 90px; z-index: 2">
          <p role=option>Red</p></div>
        <div role=dialog aria-modal=true style="position: fixed; inset: 0"></div>""")
    assert plain(browser.snapshot()) == ["- dialog [modal]", '- listbox "Colour"', '- option "Red"']


def test_an_element_is_clickable_while_it_hears_clicks_whatever_else_it_hears(browser):
    browser.show("""<div id=card>Card</div><button>Arm</button><script>
        document.querySelector("button").onclick = () => {
          card.addEventListener("click", () => {}, { once: true });
          card.addEventListener("compositionend", () => {});
        }</script>""")
    assert news(browser.click("button")) == ["Appeared:", '- generic "Card"']
    browser.click("#card")
    assert plain(browser.snapshot()) == ['- button "Arm"']
