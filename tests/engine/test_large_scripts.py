"""Large scripts fit, and cost Python nothing. Each test has a server whose memory is its own."""

import base64
import hashlib

from browser_core.settings import MIB

JS = "text/javascript"


def memory(browser):
    return browser.status().result["wasmMemoryBytes"]


def bundle(name, characters):
    """As a bundler writes it: a table of modules, of which a quarter run."""
    body = "".join(
        f"function f{n}(a,b){{var c=a.items||[],d=0;for(var e=0;e<c.length;e++)"
        f'if(c[e].kind==="k{n}"&&!b.skip)d+=c[e].size*{n};return d>b.limit?null:{{total:d}}}}'
        for n in range(12)
    )
    module = f"(m,r)=>{{{body}m.exports=f3({{items:[{{kind:'k3',size:1}}]}},{{}}).total/3}}"
    modules = ",".join([module] * (characters // len(module) // 4 * 4))
    run = "let n=0;t.forEach((f,i)=>{if(i%4)return;const m={};f(m);n+=4*m.exports})"
    return f"(function(t){{{run};window.{name}={{t,ok:n===t.length}}}})([{modules}])"


def test_ten_megabytes_of_scripts_run_in_four_bytes_a_character(start_server, site):
    browser = start_server().browser()
    browser.show("<script>1</script>")
    before = memory(browser)
    large = bundle("large", 9_000_000)
    integrity = base64.b64encode(hashlib.sha256(large.encode()).digest()).decode()
    site.file("/large.js", large, JS)
    site.file("/small.js", bundle("small", 1_000_000), JS)
    browser.show(
        f'<script src="/large.js" integrity="sha256-{integrity}"></script>'
        '<script type="module" src="/small.js"></script>'
    )
    assert browser.eval("[large.ok, small.ok]") == [True, True]
    after = memory(browser)
    assert after["scripts"] < 4 * 10_000_000
    assert after["python"] - before["python"] <= 4 * MIB
    assert after["browser"] < 100 * MIB

    site.file("/emoji.js", f"/* 😀{' ' * 4_000_000} */ window.url = import.meta.url", JS)
    browser.show('<script type="module" src="/emoji.js"></script>')
    assert browser.eval("url") == site.url("/emoji.js")
    assert memory(browser)["python"] - before["python"] <= 4 * MIB


def test_a_page_that_does_not_fit_says_why_and_leaves_nothing_behind(start_server, site):
    browser = start_server(MAX_SCRIPT_MEMORY_BYTES=str(10 * MIB)).browser()
    site.file("/large.js", f"/*{' ' * 12_000_000}*/", JS)
    result = browser.call("open", url=site.page("/", '<script src="/large.js"></script>'))
    assert "large.js" in result.text
    assert "MAX_SCRIPT_MEMORY_BYTES" in result.text
    assert memory(browser)["scripts"] == 0
    browser.show("<script>window.ran = true</script>")
    assert browser.eval("ran") is True


def test_frames_that_do_not_fit_leave_the_page_running(start_server):
    browser = start_server(MAX_SCRIPT_MEMORY_BYTES=str(16 * MIB)).browser()
    frame = "<iframe srcdoc='<script>parent.ran++</script>'></iframe>"
    result = browser.show("<script>ran = 0</script>" + frame * 20)
    assert "The scripts of a frame" in result.text
    assert 2 < browser.eval("ran") < 20


def test_characters_survive_the_seams_of_a_source_in_any_encoding(browser, site):
    text = "é語" * 70_000
    script = f'seen.push("{text}" === "\\xe9\\u8a9e".repeat(70000));'
    site.file("/utf-8.js", script, f"{JS}; charset=utf-8")
    site.file("/utf-16.js", script.encode("utf-16"), JS)
    site.file("/gb.js", script.encode("gb18030"), f"{JS}; charset=gb18030")
    site.file("/broken.js", b'seen.push("\xff" === "\\ufffd")', f"{JS}; charset=utf-8")
    site.file("/data.json", f'\ufeff["{text}\\n"]', "application/json")
    browser.show(
        "<script>seen = []</script>"
        + "".join(f'<script src="/{n}.js"></script>' for n in ("utf-8", "utf-16", "gb", "broken"))
        + """<script type="module">import data from "/data.json" with { type: "json" };
        seen.push(data[0].length, import.meta.resolve("/a/../b"))</script>"""
    )
    assert browser.eval("seen") == [True, True, True, True, 140_001, site.url("/b")]


def test_a_module_that_does_not_compile_fails_its_whole_cycle_every_time(browser, site):
    site.file("/a.js", 'import "/b.js"; import "/faulty.js"', JS)
    site.file("/b.js", 'import "/a.js"', JS)
    site.file("/faulty.js", "let let", JS)
    browser.show("<p>Page</p>")
    attempt = """const names = [];
        for (const url of ["/a.js", "/b.js", "/a.js"])
          await import(url).catch((e) => names.push(e.name));
        names"""
    assert browser.eval(attempt) == ["SyntaxError"] * 3


def test_a_source_that_is_still_needed_outlives_sleep(start_server, site):
    browser = start_server(KEEP_AWAKE_SECONDS="0").browser()
    site.file("/library.js", f"/*{' ' * 300_000}*/ self.runs = (self.runs ?? 0) + 1", JS)
    worker = """importScripts("/library.js");
        onmessage = () => { importScripts("/library.js"); postMessage(runs) }"""
    site.file("/worker.js", worker, JS)
    browser.show('<script>worker = new Worker("/worker.js")</script>')
    ask = "await new Promise((r) => { worker.onmessage = (e) => r(e.data); worker.postMessage(0) })"
    assert browser.eval(ask) == 2


def test_an_emoji_does_not_multiply_a_large_document(start_server):
    browser = start_server().browser()
    browser.show("<p>Calm")
    at_rest = browser.status().result["wasmMemoryBytes"]["python"]
    browser.show("<meta charset=utf-8><p>😀" + ("<p>" + "word " * 400) * 2000)
    assert browser.status().result["wasmMemoryBytes"]["python"] - at_rest < 16 * 2**20
    browser.show(f"<meta charset=utf-8><script>/*😀{'x' * 4_000_000}*/ ran = true</script>")
    assert browser.eval("ran") is True


def test_a_long_style_sheet_stays_out_of_python_and_outlives_sleep(start_server, site):
    browser = start_server(KEEP_AWAKE_SECONDS="0").browser()
    browser.show("<p>Calm<script>1</script>")
    at_rest = memory(browser)["python"]
    rules = "".join(f".c{n}{{content:'é{n}'}}/*{' ' * 4000}*/" for n in range(1000))
    site.file("/first.css", "p{top:3px}", "text/css")
    site.file("/long.css", f"@import 'first.css';/*😀*/{rules}", "text/css; charset=utf-8")
    browser.show("<link rel=stylesheet href=/long.css><p id=p class=c999><script>1</script>")
    assert browser.eval("getComputedStyle(p).top") == "3px"
    assert browser.eval("getComputedStyle(p).content") == '"é999"'
    assert memory(browser)["python"] - at_rest <= 4 * MIB
    assert browser.eval("document.styleSheets[0].cssRules.length") == 1001


def test_long_wide_strings_cross_whole(browser):
    browser.show("<p id=p hidden>")
    assert browser.eval("""["", "\\ufeff", "😀", "\\ud800"].every((start) => {
        const flat = JSON.parse(JSON.stringify(start + "ж".repeat(70_000)));
        return [flat, flat.slice(5)].every((text) => (p.textContent = text) === p.textContent);
    })""")


def test_long_text_of_every_kind_of_character_crosses_whole(browser):
    browser.show("<p id=p hidden></p><script>1</script>")
    assert browser.eval(r"""(() => {
        const text = '\ufeffé😀\0\ud800x\udc00'.repeat(20000);
        p.textContent = text;
        const script = document.createElement('script');
        script.textContent = `window.fromSource = "${text}"`;
        document.head.append(script);
        return [p.textContent === text, fromSource === text];
    })()""") == [True, True]
