"""Scripts and modules, on the real engine."""

JS = "text/javascript"
LOG = "<script>log = []</script>"


def test_a_script_sees_only_what_precedes_it(browser):
    browser.show("<p id=a></p><script>seen = [!!window.a, !!window.b]</script><p id=b></p>")
    assert browser.eval("seen") == [True, False]


def test_scripts_run_in_the_standard_order(browser, site):
    for name in ("blocking", "defer", "module"):
        site.file(f"/{name}.js", f"log.push('{name}')", JS)
    browser.show(f"""{LOG}
        <script>
          addEventListener("DOMContentLoaded", () => log.push("loaded"));
          onload = () => log.push(document.readyState);
          Promise.resolve().then(() => log.push("microtask"));
        </script>
        <script type=module src=/module.js></script>
        <script defer src=/defer.js></script>
        <script src=/blocking.js></script>
        <script>log.push("inline")</script>""")
    expected = ["microtask", "blocking", "inline", "module", "defer", "loaded", "complete"]
    assert browser.eval("log") == expected


def test_an_inserted_inline_script_runs_before_the_insertion_returns(browser):
    browser.show(LOG)
    script = """
        const script = document.createElement("script");
        script.textContent = "log.push(document.currentScript.isConnected)";
        document.head.append(script);
        log.push("after");
        log"""
    assert browser.eval(script) == [True, "after"]


def test_written_markup_and_scripts_take_the_place_of_the_writer(browser, site):
    site.file("/written.js", "document.write('<b>two</b>')", JS)
    browser.show("""<body><script>
        document.write("<i>one</i><script src=/written.js><\\/script>");
        </script><u>three</u>""")
    assert browser.get_text("body").text == "onetwothree"


def test_a_script_in_the_head_writes_into_the_body(browser):
    browser.show("<head><script>document.write('<button>Go')</script></head> on")
    assert browser.eval("document.body.innerHTML") == "<button>Go on</button>"


def test_an_opened_document_runs_each_script_as_it_is_written(browser, site):
    site.file("/late.js", "parent.log.push('late'); document.write('<i>b</i>')", JS)
    browser.show(f"""{LOG}<iframe></iframe><script>
        const inner = frames[0].document;
        inner.open();
        inner.write("<p>a");
        const first = inner.querySelector("p");
        inner.write("<script>parent.log.push(document.body.textContent[0])<\\/script>");
        log.push(first.isConnected, inner.readyState);
        inner.write("<script src=/late.js><\\/script>c");
        inner.close();
        inner.addEventListener("DOMContentLoaded", () => log.push(first.innerText));
        </script>""")
    assert browser.eval("log") == ["a", True, "loading", "late", "abc"]


def test_the_scripts_of_an_xml_document_run_in_order(browser, site):
    site.file("/first.js", "log = ['first']", JS)
    markup = """<html xmlns="http://www.w3.org/1999/xhtml">
        <script src="/first.js"/><script>log.push(document.readyState)</script></html>"""
    site.file("/page.xhtml", markup, "application/xhtml+xml")
    browser.open(site.url("/page.xhtml"))
    assert browser.eval("log") == ["first", "loading"]


def test_a_missing_script_fires_error_and_the_page_goes_on(browser):
    browser.show(
        f"{LOG}<script src=/none.js onerror='log.push(1)'></script><script>log.push(2)</script>"
    )
    assert browser.eval("log") == [1, 2]


def test_errors_and_rejections_reach_the_page_and_the_agent(browser):
    result = browser.show(f"""{LOG}<script>
        onerror = (message) => void log.push(message);
        onunhandledrejection = (event) => void log.push(event.reason);
        Promise.reject("lost");
        Promise.reject("kept").catch(() => {{}});
        throw new RangeError("out of paper");
        </script>""")
    assert browser.eval("log") == ["Uncaught RangeError: out of paper", "lost"]
    assert "out of paper" in result.text


def test_modules_have_live_bindings_cycles_and_an_import_map(browser, site):
    site.file("/a.js", "import { b } from 'b'; export let n = 1; export const a = () => b()", JS)
    site.file("/lib/b.js", "import { n } from '../a.js'; export const b = () => n + 1", JS)
    site.file("/data.json", '{"size": 3}', "application/json")
    browser.show(
        """
        <script type=importmap>{"imports": {"b": "/lib/b.js"}}</script>
        <script type=module>
          import { a } from "/a.js";
          import data from "/data.json" with { type: "json" };
          window.result = [a(), data.size, await Promise.resolve(import.meta.url)];
        </script>""",
        "/index.html",
    )
    assert browser.eval("result") == [2, 3, site.url("/index.html")]
    assert len(site.requests_to("/a.js")) == 1


def test_dynamic_import_fetches_once_and_keeps_identity(browser, site):
    site.file("/late.js", "export default {}", JS)
    browser.show("<p>")
    script = "Promise.all([import('/late.js'), import('./late.js')]).then(([a, b]) => a === b)"
    assert browser.eval(script) is True
    assert len(site.requests_to("/late.js")) == 1
    assert browser.eval("import('/none.js').catch((error) => error.name)") == "TypeError"
    assert browser.eval("import('bare').catch((error) => error.name)") == "TypeError"


def test_a_module_that_throws_is_reported_once(browser, site):
    site.file("/bad.js", "throw new Error('spoiled')", JS)
    browser.show("<script type=module src=/bad.js></script>")
    assert browser.console().text.count("spoiled") == 1


def test_legacy_regexp_statics(browser):
    browser.show(
        "<script>/(\\d+)\\.(\\d+)/.test('v12.5'); version = [RegExp.$1, RegExp.$2]</script>"
    )
    assert browser.eval("version") == ["12", "5"]


def test_each_page_has_random_numbers_of_its_own(browser):
    numbers = set()
    for _ in range(2):
        browser.show("<p>")
        numbers.add(browser.eval("Math.random()"))
    assert len(numbers) == 2


def test_nothing_internal_shows(browser):
    browser.show("<p>")
    assert browser.eval("String(fetch)") == "function fetch() { [native code] }"
    assert browser.eval("typeof boot + typeof op") == "undefinedundefined"
    assert browser.eval("try { undeclared } catch (error) { error.name }") == "ReferenceError"


def test_strings_cross_whole(browser):
    browser.show("<p>")
    script = r"""["\ufeffa", "a\0b", "\ud800", "é😀".repeat(40), "x".repeat(99) + "\udc00"].map(
        (text) => document.createTextNode(text).data === text)"""
    assert browser.eval(script) == [True] * 5


def test_the_agent_may_write_as_in_a_console(browser):
    browser.show("<p id=note>")
    assert browser.eval("const a = 1; a") == browser.eval("const a = 1; return a") == 1
    assert browser.eval("const a = await Promise.resolve(2);\na + 1") == 3
    assert browser.eval("[note, new Set([1]), 2n]") == ["<p#note>", [1], "2"]


def test_every_form_of_import_is_fetched_and_no_lookalike_is(browser, site):
    for name in "abcd":
        site.file(f"/{name}.js", f"export default '{name}'", JS)
    main = """import/* x */"./a.js"
        const text = `import e from "./e.js"`;
        export * as b from'./b.js';import{default as c}from
          // y
          "./c.js";
        export { text, late };
        import d from "./d.js";
        const late = c + d; // import "./e.js"
    """
    site.file("/main.js", main, JS)
    browser.show("<p>")
    assert browser.eval("import('/main.js').then((m) => m.b.default + m.late)") == "bcd"
    assert [len(site.requests_to(f"/{name}.js")) for name in "ae"] == [1, 0]


def test_a_script_is_decoded_as_its_header_or_its_page_says(browser, site):
    site.file("/bom.js", "\ufefflog.push('é')".encode(), JS)
    site.file("/named.js", "log.push('é')".encode(), f"{JS}; charset=utf-8")
    site.file("/page.js", "log.push('é')".encode("cp1252"), JS)
    site.file("/bad.js", b"log.push('\xff')", f"{JS}; charset=utf-8")
    tags = "".join(f"<script src=/{n}.js></script>" for n in ("bom", "named", "page", "bad"))
    browser.open(site.file("/", LOG + tags, "text/html; charset=windows-1252"))
    assert browser.eval("log") == ["é", "é", "é", "\ufffd"]


def test_a_script_for_an_event_of_an_element_does_not_run(browser):
    browser.show("""<script for=player event=onstop>document.title += "stop"</script>
        <script for=window event=onload>document.title += "load"</script>""")
    assert browser.eval("document.title") == "load"
