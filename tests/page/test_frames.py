"""Frames, other tabs and workers."""

JS = "text/javascript"


def test_an_empty_frame_can_be_scripted_at_once(browser):
    browser.show("<body>")
    script = """
        const frame = document.body.appendChild(document.createElement("iframe"));
        const { contentWindow: inner, contentDocument } = frame;
        const moved = contentDocument.body.appendChild(document.createElement("p"));
        [inner.parent === window, inner === frames[0], inner.frameElement === frame,
         inner.Array !== Array, moved.ownerDocument === inner.document, length]"""
    assert browser.eval(script) == [True, True, True, True, True, 1]


def test_a_frame_can_be_written_to(browser):
    browser.show("<iframe></iframe>")
    browser.eval("""
        const inner = frames[0].document;
        inner.open();
        inner.write("<p>Hello</p><script>parent.heard = document.body.firstChild.textContent");
        inner.write("</script>");
        inner.close();""")
    assert browser.eval("heard") == "Hello"


def test_the_load_event_waits_for_frames(browser, site):
    site.page("/inner", "<script>parent.log.push('inner')</script>")
    browser.show("""<script>log = []; onload = () => log.push("outer")</script>
        <iframe src=/inner onload="log.push('frame')"></iframe>""")
    assert browser.eval("log") == ["inner", "frame", "outer"]


def test_another_origin_can_only_be_sent_messages(browser, other_site):
    url = other_site.page(
        "/inner", "<script>onmessage = (e) => e.source.postMessage(e.data + 1, e.origin)</script>"
    )
    browser.show(f"<iframe src={url}></iframe>")
    assert browser.eval("document.querySelector('iframe').contentDocument") is None
    assert browser.eval("try { frames[0].document } catch (e) { e.name }") == "SecurityError"
    script = """new Promise((resolve) => {
        onmessage = (event) => resolve([event.data, event.origin, event.source === frames[0]]);
        frames[0].postMessage(0, "https://elsewhere.test");
        frames[0].postMessage(1, "*");
    })"""
    assert browser.eval(script) == [2, other_site.origin, True]


def test_a_sandbox_withholds_scripts_and_the_origin(browser):
    markup = "<script>parent.postMessage(origin, `*`)</script>"
    browser.show(f"""<script>heard = []; onmessage = (event) => heard.push(event.data)</script>
        <iframe sandbox srcdoc="{markup}"></iframe>
        <iframe sandbox=allow-scripts srcdoc="{markup}"></iframe>""")
    assert browser.eval("heard") == ["null"]


def test_a_sandbox_withholds_posting_forms(browser, site):
    form = "<form method=post action=/sent></form><script>document.forms[0].submit()</script>"
    browser.show(f"""<iframe sandbox=allow-scripts srcdoc="{form}"></iframe>
        <iframe sandbox="allow-scripts allow-forms" srcdoc="{form}"></iframe>""")
    assert len(site.requests_to("/sent")) == 1


def test_a_page_may_refuse_to_be_framed(browser, other_site):
    url = other_site.page("/bank", "<button>Pay</button>", headers=[("X-Frame-Options", "DENY")])
    browser.show(f"<iframe src={url}></iframe>")
    assert "Pay" not in browser.snapshot().text


def test_a_page_that_frames_itself_ends_at_the_limit(browser, site):
    assert "nested 8 deep" in browser.show("<iframe src=/self></iframe>", "/self").text
    assert len(site.requests_to("/self")) == 9


def test_frames_obey_the_network_policy(browser, site):
    url = site.page("/inner", "<p>").replace("127.0.0.1", "localhost")
    browser.show(f"<iframe src={url}></iframe>")
    assert site.requests_to("/inner") == []


def test_a_popup_answers_its_opener_and_closes(browser, other_site):
    url = other_site.page(
        "/login", "<button onclick='opener.postMessage(7, `*`); window.close()'>Allow"
    )
    browser.show(f"""<button onclick="popup = window.open('{url}')">Sign in</button>
        <script>onmessage = (e) => (answer = [e.data, e.source === popup])</script>""")
    assert "t2" in browser.click("button").text
    browser.tab_switch("t2")
    browser.click("button")
    assert browser.eval("[answer, popup.closed]") == [[7, True], True]


def test_only_a_tab_that_a_page_opened_can_close_itself(browser, site):
    site.page("/done", "<script>close()</script>")
    browser.show("<a href=/done target=_blank>Go</a><script>close()</script>")
    browser.click("a")
    assert [tab["id"] for tab in browser.tab_list().result["tabs"]] == ["t1"]


def test_a_worker_imports_scripts_and_answers(browser, site):
    site.file("/double.js", "double = (n) => 2 * n", JS)
    site.file(
        "/worker.js",
        """postMessage(typeof document);
        importScripts("double.js");
        onmessage = (event) => postMessage(double(event.data));""",
        JS,
    )
    browser.show("""<script>
        heard = [];
        worker = new Worker("/worker.js");
        worker.onmessage = (event) => heard.push(event.data);
        worker.postMessage(4);
        </script>""")
    browser.eval("worker.postMessage(5)")
    assert browser.eval("heard") == ["undefined", 8, 10]


def test_a_module_worker_from_a_blob_reports_its_errors(browser):
    browser.show("<p>")
    script = """new Promise((resolve) => {
        const blob = new Blob(["throw new Error('jam')"], { type: "text/javascript" });
        const worker = new Worker(URL.createObjectURL(blob), { type: "module" });
        worker.onerror = (event) => resolve(event.message);
    })"""
    assert "jam" in browser.eval(script)
