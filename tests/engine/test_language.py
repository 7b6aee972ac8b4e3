"""What our patches to QuickJS change. `make test262` covers what they must not."""

import pytest

PAD = "/*" + " " * 200 + "*/"
"""Makes a function long enough to be lazy, and to be skipped when its parent is compiled."""

CASES = {
    "plain calls nest 9,000 deep": (
        "const f = (n) => { const a = n, b = [a]; return n ? f(n - 1) + b.length : 0 }; f(9000)",
        9000,
    ),
    "endless recursion can be caught, however it recurses": (
        """[() => { const f = () => 1 + f(); f() },
            () => { class A { constructor() { new A() } } new A() },
            () => { const o = { get x() { return o.x } }; o.x },
            () => { const f = () => [1].map(f); f() },
           ].map((run) => { try { run() } catch (error) { return error.name } })""",
        ["RangeError"] * 4,
    ),
    "a lazy function keeps its text, its length and its closure": (
        f"""function outer(a) {{ let n = a; return function inner(b, c) {{ {PAD} return ++n }} }}
        const [f, g] = [outer(1), outer(10)];
        [f.length, String(f).slice(0, 20), f(), g(), f(), String(f).endsWith("++n }}")]""",
        [2, "function inner(b, c)", 2, 11, 3, True],
    ),
    "a lazy function has its early errors": (
        f"""["let a; let a", "this.#none"].map((code) => {{
          try {{ (0, eval)(`class A {{ m() {{ {PAD} ${{code}} }} }}`) }}
          catch (e) {{ return e.name }}
        }})""",
        ["SyntaxError"] * 2,
    ),
    "a lazy function sees what eval and with declare": (
        f"""function a() {{ const f = () => {{ {PAD} return x }}; eval("var x = 1"); return f() }}
        function b() {{ with ({{ x: 2 }}) return () => {{ {PAD} return x }} }}
        [a(), b()()]""",
        [1, 2],
    ),
    "a lazy function knows its line": (
        f"""const f = (0, eval)(`0, function () {{ {PAD}\\n function g() {{ {PAD}\\n }}
          return new Error().stack }}`); f().match(/<input>:(\\d+)/)[1]""",
        "4",
    ),
    "a function's member is a target of destructuring": (
        "let a; [function () {}.x, a] = [1, 2]; a",
        2,
    ),
    "a proxy's descriptor keeps its accessors": (
        """const get = () => 1, set = () => {};
        const getOwnPropertyDescriptor = () => ({ get, set, configurable: true });
        const d = Object.getOwnPropertyDescriptor(new Proxy({}, { getOwnPropertyDescriptor }), "x");
        [d.get === get, d.set === set, "value" in d]""",
        [True, True, False],
    ),
    "an expression has a thousand groups": (
        r"""const m = new RegExp(`(?:${"(a)".repeat(998)}(b)?(?<last>.))+\\999\\k<last>\\1000`)
          .exec(`${"a".repeat(998)}bc${"a".repeat(998)}ddd`);
        [m.length, m[999] ?? null, m.groups.last]""",
        [1001, None, "d"],
    ),
    "a long concatenation equals its text": (
        "const rope = 'x' + 'y'.repeat(9000); JSON.parse(JSON.stringify(rope)) == rope",
        True,
    ),
    "classes fold case": (
        "[/^[a-cx-z0-9]+$/i.test('BY7'), /[^a-c]/i.test('B'), /[[a-f]--[c-d]]/iv.test('D')]",
        [True, False, False],
    ),
    "the v flag reserves nothing outside a class": ("/^a-b::c&&$/v.test('a-b::c&&')", True),
    "a native function prints as in browsers": (
        "`${Math.max}`",
        "function max() { [native code] }",
    ),
}


@pytest.mark.parametrize(("source", "expected"), CASES.values(), ids=CASES)
def test_the_language(browser, source, expected):
    browser.show("<p>Page</p>")
    assert browser.eval(source) == expected


def test_maps_keep_their_order_through_changes_in_an_iteration(browser):
    browser.show("<script>1</script>")
    assert browser.eval("""{
        const map = new Map(Array.from({length: 600}, (_, n) => [n, n])), seen = [];
        for (const [key] of map) {
            seen.push(key);
            if (key === 1) { map.clear(); map.set("a", 1).set("b", 2) }
            if (key === "a") { map.delete("a"); map.set(0, 3) }
        }
        const keys = [Symbol(), Symbol()];
        new WeakMap([[keys[0], keys[1]], [keys.pop(), 1]]);
        [seen, [...map.keys()]]
    }""") == [[0, 1, "a", "b", 0], ["b", 0]]


def test_a_repeated_reading_follows_every_change(browser):
    browser.show("""<form><input id=i value=a></form><x-y id=x></x-y><script>
        seen = [];
        const note = () => seen.push(x.getAttribute("a"), getComputedStyle(x).top);
        customElements.define("x-y", class extends HTMLElement {
            static observedAttributes = ["a"];
            attributeChangedCallback() { note(); this.style.top = `${this.getAttribute("a")}px` }
        });
        for (const value of [1, 2]) { note(); x.setAttribute("a", value) }
        note();
        </script>""")
    assert browser.eval("seen") == [None, "auto", "1", "auto", "1", "1px", "2", "1px", "2", "2px"]
