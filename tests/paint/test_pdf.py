import re
import shutil
import subprocess
from urllib.request import urlopen

import pytest

from tests.paint.shots import BLUE, PRELUDE, WHITE, Shot
from tests.support.pictures import png

ROWS = [f"Office fitting № {number} – Größe €{number}.50" for number in range(150)]
FOOTER = "<p style='margin: auto'>Page <b class=pageNumber></b> of <b class=totalPages></b>"

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")


def printed(browser, **arguments):
    result = browser.pdf(**arguments).result
    with urlopen(result["url"]) as response:
        file = response.read()
    assert len(file) == result["size"]
    return file


def poppler(file, *command):
    done = subprocess.run(command, input=file, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout


def pages_of(file):
    pages = poppler(file, "pdftotext", "-layout", "-", "-").decode().split("\f")[:-1]
    return [[" ".join(line.split()) for line in page.splitlines() if line] for page in pages]


@needs_poppler
def test_an_invoice_prints_with_its_header_repeated_and_its_pages_numbered(browser):
    rows = "".join("<tr><td>" + row.replace(" €", "<td>€") for row in ROWS)
    browser.show(f"""{PRELUDE}<title>Invoice 7</title><style>@page {{ margin: 2cm }}
        @media print {{ nav {{ display: none }} }} td {{ border: 1px solid; padding: 5px }}</style>
        <nav>Menu</nav><h1><a href="https://example.com/7">Invoice</a></h1>
        <table><thead><tr><th>Item<th>Price<tbody>{rows}</table>""")
    browser.eval("scrollTo(0, 900)")
    file = printed(browser, format="A4", footerTemplate=FOOTER)
    pages = pages_of(file)
    assert pages[0].pop(0) == "Invoice"
    for number, page in enumerate(pages, 1):
        assert (page[0], page[-1]) == ("Item Price", f"Page {number} of {len(pages)}")
    assert [line for page in pages for line in page[1:-1]] == ROWS
    assert re.search(rb"Title: +Invoice 7\n.*\(A4\)", poppler(file, "pdfinfo", "-"), re.S)
    assert b"https://example.com/7" in poppler(file, "pdfinfo", "-url", "-")
    assert re.search(rb"[A-Z]{6}\+.* yes +yes +yes", poppler(file, "pdffonts", "-"))
    assert browser.eval("[scrollY, innerWidth, document.querySelector('nav').offsetWidth]") == [
        900,
        1280,
        1280,
    ]


@needs_poppler
def test_fixed_boxes_and_a_table_s_footer_are_on_every_page(browser):
    rows = "".join(f"<tr><td>{row}" for row in ROWS)
    browser.show(f"""{PRELUDE}<div style="position: fixed; bottom: 0">Draft</div>
        <table><tbody>{rows}<tfoot><tr><td style="padding-bottom: 30px">Carried over</table>""")
    pages = pages_of(printed(browser))
    assert [page[-2:] for page in pages] == [["Carried over", "Draft"]] * 4
    assert [line for page in pages for line in page[:-2]] == ROWS


@needs_poppler
def test_css_decides_the_paper_the_breaks_and_the_margin_boxes(browser):
    browser.show(f"""{PRELUDE}<style>p {{ margin: 0; line-height: 100px }}
        @page {{ size: 300px 400px; margin: 50px;
            @top-right {{ content: counter(page) "/" counter(pages) }} }}
        </style><p style="break-before: page; break-after: page">a</p><p>b<br>c</p>
        <div style="break-inside: avoid"><p>d</p><p>e</p></div>
        <p style="break-after: page"><input type=password value=hunter2></p>
        <script>onbeforeprint = () => document.querySelector("p").append("!")</script>""")
    file = printed(browser, preferCssPageSize=True)
    assert pages_of(file) == [["1/3", "a!"], ["2/3", "b", "c"], ["3/3", "d", "e", "•" * 7]]
    assert b"225 x 300 pts" in poppler(file, "pdfinfo", "-")
    chosen = printed(browser, preferCssPageSize=True, pageRanges="3-, 2")
    assert [page[0] for page in pages_of(chosen)] == ["2/3", "3/3"]


@needs_poppler
def test_backgrounds_are_printed_when_asked_for_and_images_always(browser, site):
    site.file("/lime.png", png(9, 9), "image/png")
    browser.show(f"""{PRELUDE}<div style="display: flex; height: 40px"><img src=/lime.png width=40>
        <div style="width: 40px; background: linear-gradient(blue, blue)"></div>""")

    def colors(**arguments):
        command = "pdftoppm", "-r", "96", "-y", "20", "-W", "80", "-H", "1", "-"
        row = poppler(printed(browser, **arguments), *command)[-240:]
        return tuple(row[60:63]), tuple(row[180:183])

    assert colors() == ((0, 255, 0), WHITE)
    assert colors(printBackground=True) == ((0, 255, 0), BLUE)


def test_bad_options_are_named(browser):
    browser.show("<p>One page")
    for arguments, cause in [
        ({"format": "A9"}, 'format "A9" is unknown'),
        ({"margin": {"top": "wide"}}, "margin.top"),
        ({"margin": {"left": "5in", "right": "5in"}}, "no room"),
        ({"pageRanges": "3-1"}, 'pageRanges has "3-1"'),
        ({"pageRanges": "2"}, "the last is 1"),
    ]:
        result = browser.call("pdf", **arguments)
        assert result.is_error
        assert cause in result.text
    assert browser.eval("document.documentElement.offsetWidth") == 1280


def test_a_pdf_is_read_searched_and_shown_page_by_page(browser, site):
    browser.show(f"""{PRELUDE}<title>Tides</title>
        <p style="break-after: page">High &lt;b&gt; water</p>
        <svg width=816 height=500><rect width=816 height=500 fill=blue /></svg>""")
    site.file("/tides.pdf", printed(browser), "application/pdf")
    assert "title: Tides" in browser.open(site.url("/tides.pdf")).text
    texts = browser.read(), browser.read(site.url("/tides.pdf")), browser.files(name="Tides.pdf")
    for result in texts:
        assert re.search(
            r"## Page 1 of 2\s+High \\?<b> water\s+## Page 2 of 2\s+.*no text", result.text
        )
    assert browser.find("water").result["count"] == 1
    assert (Shot(browser)[400, 300], Shot(browser, selector="#page-2")[400, 300]) == (WHITE, BLUE)


def test_a_pdf_that_cannot_be_read_says_why(browser, site):
    lock = f"<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
    locked = f"""%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
        2 0 obj<</Type/Pages/Count 0/Kids[]>>endobj
        3 0 obj{lock}endobj\ntrailer<</Root 1 0 R/Encrypt 3 0 R/ID[<00><00>]>>"""
    for name, body in {"encrypted": locked, "damaged": "%PDF-1.7 and no more"}.items():
        site.file(f"/{name}.pdf", body, "application/pdf")
        assert f"This PDF is {name}" in browser.open(site.url(f"/{name}.pdf")).text
        assert f"This PDF is {name}" in browser.read(site.url(f"/{name}.pdf")).text
        assert browser.call("screenshot").is_error
