"""What ordinary sites do without first asking whether the browser can."""


def test_a_preloaded_style_sheet_is_applied_by_its_load_handler(browser, site):
    site.file("/late.css", "p { display: none }", "text/css")
    browser.show("""<link rel=preload as=style href=/late.css onload="this.rel = 'stylesheet'">
        <link rel=prefetch href=/unused.js><p id=p>Text</p>""")
    assert browser.eval("getComputedStyle(p).display") == "none"
    assert (len(site.requests_to("/late.css")), site.requests_to("/unused.js")) == (1, [])


def test_focus_scrolls_unless_it_is_told_not_to(browser):
    browser.show("<!doctype html><input id=a style='margin: 3000px 0'><input id=b>")
    assert browser.eval("a.focus({ preventScroll: true }), scrollY") == 0
    assert browser.eval("a.blur(), a.focus(), Math.abs(scrollY + innerHeight / 2 - 3018) < 5")


def test_an_editor_can_extend_the_selection_to_find_what_to_delete(browser):
    browser.show("<div contenteditable><p id=p>one tw<b>o</b></p></div>")
    assert browser.eval("""["character", "word", "lineboundary"].map((granularity) => {
        getSelection().collapse(p, 2);
        getSelection().modify("extend", "backward", granularity);
        return `${getSelection()}`;
    })""") == ["o", "two", "one two"]


def test_layer_coordinates_start_at_the_positioned_ancestor(browser):
    browser.show("""<div style="position: absolute; left: 100px; top: 50px; padding: 10px">
        <p id=p onclick="seen = [event.layerX, event.layerY]">Text</div>""")
    click = "p.dispatchEvent(new MouseEvent('click', { clientX: 130, clientY: 70 })), seen"
    assert browser.eval(click) == [30, 20]


def test_a_file_picker_tells_the_agent_what_to_do(browser):
    browser.show("<input id=f type=file hidden><button onclick='f.showPicker()'>Attach</button>")
    assert "with browser_upload" in browser.click("button").text


def test_old_calls_that_do_nothing_do_not_stop_a_script(browser):
    browser.show("""<marquee id=m>News</marquee><script>
        var window = null;
        moveTo(0, 0), resizeTo(800, 600), captureEvents(), m.stop(), console.profile();
        webkitRequestAnimationFrame(() => { window.document.title = "Ran"; });
        </script>""")
    assert browser.eval("document.title") == "Ran"


def test_a_window_taken_before_its_frame_loads_stays_the_frames(browser, site):
    site.page("/inner", "<title>Inner</title><script>var n = 7; parent.postMessage(1)</script>")
    browser.show("""<iframe id=f src=/inner></iframe><script>
        var early = f.contentWindow, empty = early.document, seen = [];
        early.addEventListener("load", () => seen.push("load"));
        addEventListener("message", ({ source }) => seen.push(source === early));
        </script>""")
    assert browser.eval("""[early === f.contentWindow, early.n, early.document.title,
        empty.body.localName, seen.sort()]""") == [True, 7, "Inner", "body", ["load", True]]


def test_a_removed_frames_document_can_still_be_used(browser):
    browser.show("<iframe id=f></iframe><script>var kept = f.contentDocument; f.remove()</script>")
    assert browser.eval("[kept.body.localName, kept.createElement('p').localName]") == ["body", "p"]


def test_object_and_embed_load_documents_and_nothing_else(browser, site):
    site.file(
        "/map.svg", "<svg xmlns='http://www.w3.org/2000/svg'><g id='a'/></svg>", "image/svg+xml"
    )
    site.page("/part", "<title>Part</title>")
    browser.show("""<embed id=e src=/map.svg><object id=p data=/paper.pdf></object>
        <object id=o type=text/html data=/part onload="seen = contentDocument.title"></object>""")
    found = "[seen, e.getSVGDocument().getElementById('a').localName, p.contentDocument]"
    assert browser.eval(found) == ["Part", "g", None]
    assert browser.eval("o.removeAttribute('data'), o.contentWindow") is None
    assert site.requests_to("/paper.pdf") == []


def test_writing_to_a_loaded_document_erases_its_listeners(browser):
    browser.show("""<script>var loads = 0;
        addEventListener("load", () => loads++);
        onload = () => { document.write("<body onload='loads += 10'>New"); document.close(); };
        </script>""")
    assert browser.eval("[loads, document.body.textContent]") == [11, "New"]


def test_a_frame_hears_that_it_was_resized(browser):
    browser.show("""<object id=o type=text/html data=about:blank style="width: 100px"
        onload="contentWindow.onresize = () => widths.push(contentWindow.innerWidth)"></object>
        <button onclick="o.style.width = '250px'">Widen</button>
        <script>var widths = []</script>""")
    browser.click("button")
    assert browser.eval("widths") == [250]
