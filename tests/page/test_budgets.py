"""Pages that would never end. The host's clock is frozen while code runs, as in production."""

import zlib

import pytest

from tests.support.server import Server
from tests.support.site import Response

WORK, MEMORY = "MAX_WORK_MS", "MAX_SCRIPT_MEMORY_BYTES"


@pytest.fixture(scope="module")
def strict_server(sites, tmp_path_factory):
    variables = {"MAX_WORK_MS": "1500", "MAX_NODES": "20000"}
    with Server(tmp_path_factory.mktemp("server"), sites, variables, ("--freeze-clock",)) as server:
        yield server


@pytest.fixture
def browser(strict_server, site):
    """Its second tab is in use. The first must keep its state, whatever that one does."""
    browser = strict_server.browser()
    browser.show("<script>kept = 41</script>")
    browser.tab_new()
    yield browser
    browser.tab_switch("t1")
    assert browser.eval("++kept") == 42
    browser.close(all=True)


SCRIPTS = {
    "loop": ("for (;;);", WORK),
    "loop that catches": ("for (;;) try { for (;;); } catch {}", WORK),
    "promise executor": ("for (;;) new Promise(() => { for (;;); })", WORK),
    "microtasks": ("(function next() { Promise.resolve().then(next) })()", WORK),
    "regular expression": ("/(a+)+b/.test('a'.repeat(60))", WORK),
    "clock": ("for (const end = Date.now() + 36e5; Date.now() < end; );", WORK),
    "built-in": ("Array.prototype.reverse.call({ length: 2 ** 53 - 1 })", WORK),
    "JSON loop": ("s = JSON.stringify(Array(9999).fill({})); for (;;) JSON.parse(s)", WORK),
    "DOM loop": ("for (;;) document.body.firstChild", WORK),
    "layout loop": (
        "for (b = document.body; ; ) b.style.width = b.offsetWidth % 9 + 9 + 'px'",
        WORK,
    ),
    "allocation": ("for (all = []; ; ) all.push(new Array(1e5).fill(0))", MEMORY),
    "one allocation": ("new Uint8Array(1e9).fill(1)", MEMORY),
    "DOM strings": (
        "for (s = 'x'.repeat(4e6); ; ) document.head.append(document.createComment(s))",
        "MAX_",
    ),
    "recursion": ("(function down() { down() })()", "call stack"),
    "recursion through events": (
        "addEventListener('x', () => dispatchEvent(new Event('x'))); dispatchEvent(new Event('x'))",
        "call stack",
    ),
    "recursion through Python": (
        """function down() {
          const button = document.createElement("button");
          button.onclick = down;
          button.click();
        } down()""",
        "call stack",
    ),
    "recursion through custom elements": (
        """customElements.define("x-y", class extends HTMLElement {
          connectedCallback() { this.innerHTML = "<x-y></x-y>" }
        }); document.body.append(document.createElement("x-y"))""",
        "call stack",
    ),
    "deep JSON": ("JSON.parse('['.repeat(1e6))", "stack"),
    "deep source": ("eval('('.repeat(1e6))", "stack"),
    "reload loop": ("location.reload()", "MAX_REDIRECTS"),
}


@pytest.mark.parametrize(("script", "limit"), SCRIPTS.values(), ids=SCRIPTS)
def test_a_script_ends_with_the_limit_named_and_its_page_readable(browser, script, limit):
    result = browser.show(f"<h1>Before</h1><script>{script}</script><h2>After</h2>")
    assert limit in result.text
    assert browser.get_text("body").text.split()[-2:] == ["Before", "After"]
    assert browser.eval("1 + 1") == 2


def test_a_short_wait_on_the_clock_ends_by_itself(browser):
    browser.show(
        "<script>for (const end = Date.now() + 100; Date.now() < end; ); done = 1</script>"
    )
    assert browser.eval("done") == 1


def test_a_page_keeps_its_state_when_the_agent_s_script_is_stopped(browser):
    browser.show("<script>state = 7</script>")
    result = browser.call("eval", script="for (;;);")
    assert result.is_error
    assert WORK in result.text
    assert browser.eval("state") == 7


def test_an_interval_that_never_returns_is_given_up(browser):
    browser.show("<script>setInterval(() => { for (;;); }, 1)</script>")
    browser.call("wait_ms", ms=50)
    assert WORK not in browser.wait_ms(50).text


def test_endless_scripts_in_a_frame_and_a_worker_are_stopped(browser, site, other_site):
    frame = other_site.page("/frame", "<script>for (;;);</script>")
    site.file("/worker.js", "for (;;);", "text/javascript")
    result = browser.show(f"<iframe src={frame}></iframe><script>new Worker('/worker.js')</script>")
    assert "/frame" in result.text
    assert "/worker.js" in result.text


def test_memory_stays_bounded_when_a_page_hoards_text_again_and_again(browser):
    browser.show("<body>")
    hoard = "for (s = 'x'.repeat(1e5); ; ) document.head.append(document.createComment(s))"
    for _ in range(4):
        assert "MAX_" in browser.call("eval", script=hoard).text
    assert browser.status().result["wasmMemoryBytes"]["python"] < 100 * 2**20


def test_huge_markup_is_cut(browser):
    assert "MAX_NODES" in browser.show("<p>x" * 50_000).text


def test_deep_markup_and_trees_do_no_harm(browser):
    browser.show("<div>" * 10_000 + "Bottom")
    assert browser.get_text("body").text == "Bottom"
    browser.eval("""let node = document.createElement("p");
        for (let i = 0; i < 5000; i++) {
          const parent = document.createElement("div");
          parent.append(node);
          node = parent;
        }
        void document.body.append(node)""")
    assert not browser.call("snapshot").is_error
    browser.show("<p>")


def test_deep_style_sheets_are_dropped(browser):
    nested = "a{" * 5000 + "}" * 5000
    browser.show(f"<style>{nested} p{{width:calc({'(' * 5000}</style><p>Shown</p>")
    assert browser.get_text("p").text == "Shown"


def test_a_deep_result_is_refused(browser):
    browser.show("<p>")
    result = browser.call("eval", script="let a = []; for (let i = 0; i < 300; i++) a = [a]; a")
    assert result.is_error
    assert "nests deeper" in result.text


def test_a_compressed_bomb_and_an_endless_body_end_at_the_limit(browser, site):
    bomb = zlib.compress(bytes(64 << 20), wbits=31)
    site.file("/bomb", bomb, "text/html", headers=[("Content-Encoding", "gzip")])
    site.route("/endless", lambda _: Response(b"x" * 65536 for _ in range(4096)))
    for path in ("/bomb", "/endless"):
        result = browser.call("open", url=site.url(path))
        assert "MAX_RESPONSE_BYTES" in result.text
