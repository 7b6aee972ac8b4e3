"""WebAssembly in pages. `make wasm-spec` has the instructions one by one."""

import pytest

from kitesurf.build.programs import run, zig

PROGRAM = """
#define EXPORT(name) __attribute__((export_name(#name))) name
__attribute__((import_module("page"), import_name("twice"))) int twice(int);

static unsigned char composite[100000];
static int total;
static int add(int a, int b) { return a + b; }
static int subtract(int a, int b) { return a - b; }
static int (*volatile operations[])(int, int) = {add, subtract};

int EXPORT(primes)(int below) {
    int count = 0;
    __builtin_memset(composite, 0, below);
    for (int n = 2; n < below; n++) {
        count += !composite[n];
        for (int multiple = 2 * n; !composite[n] && multiple < below; multiple += n)
            composite[multiple] = 1;
    }
    return count;
}
long long EXPORT(mix)(long long a, double b, int c) { return a * (long long)b + (signed char)c; }
int EXPORT(apply)(int which, int a, int b) { return twice(operations[which](a, b)); }
int EXPORT(count)(void) { return ++total; }
int EXPORT(load)(int *address) { return *address; }
int EXPORT(recurse)(int n) { return twice(recurse(n + 1)); }
void EXPORT(spin)(void) { for (;;) composite[0] = *(volatile int *)&total; }
"""
START = """const imports = { page: { twice(n) { if (n < 0) throw URIError(); return 2 * n } } };
ready = WebAssembly.instantiateStreaming(fetch("/program.wasm"), imports)
  .then(({ instance }) => { self.wasm = instance.exports });"""
HEADER = "0,97,115,109,1,0,0,0"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wasm")
    (folder / "program.c").write_text(PROGRAM)
    run(zig(), "clang", "--target=wasm32", "-O2", "-c", "program.c", cwd=folder)
    run(zig(), "wasm-ld", "--no-entry", "program.o", "-o", "program.wasm", cwd=folder)
    return (folder / "program.wasm").read_bytes()


@pytest.fixture
def page(browser, site, program):
    site.file("/program.wasm", program, "application/wasm")
    browser.show(f"<script>{START}</script>")
    return browser


def test_a_compiled_program_runs_and_fails_as_it_should(page):
    results = "[wasm.primes(100000), `${wasm.mix(2n ** 40n, 3.9, 255)}`, wasm.apply(1, 7, 2)]"
    assert page.eval(results) == [9592, str(3 * 2**40 - 1), 10]
    failures = """[() => wasm.load(-4), () => wasm.apply(1, 0, 1), () => wasm.recurse(0),
                   () => wasm.mix(1, 1, 1), () => new WebAssembly.Module(new Uint8Array(8))]
        .map((run) => { try { run() } catch (error) { return error.name } })"""
    expected = ["RuntimeError", "URIError", "RangeError", "TypeError", "CompileError"]
    assert page.eval(failures) == expected


def test_memory_grows_as_far_as_the_page_has_any(page):
    script = """const { memory } = wasm, before = memory.buffer;
        new Int32Array(before)[5] = 42;
        const thrown = (run) => { try { run() } catch (error) { return error.name } };
        const errors = [thrown(() => before.transfer()), thrown(() => memory.grow(4000))];
        memory.grow(100);
        [...errors, before.detached, wasm.load(20)]"""
    assert page.eval(script) == ["TypeError", "RangeError", True, 42]


def test_cycles_are_collected_before_they_fill_what_a_memory_leaves(browser):
    browser.show("<p>Page</p>")
    script = """const memory = new WebAssembly.Memory({ initial: 320 });
        const kept = new Uint8Array(16e6);
        for (let n = 0; n < 200_000; n++) { const a = { data: [n, n, n, n] }; a.cycle = a }
        memory.buffer.byteLength + kept.length"""
    assert browser.eval(script) == 320 * 65536 + 16e6


def test_an_endless_loop_is_stopped_and_the_page_keeps_its_state(start_server, site, program):
    site.file("/program.wasm", program, "application/wasm")
    browser = start_server(MAX_WORK_MS="600", KEEP_AWAKE_SECONDS="0").browser()
    browser.show(f"<script>{START}</script>")
    assert browser.eval("wasm.count()") == 1
    assert "MAX_WORK_MS" in browser.call("eval", script="try { wasm.spin() } catch {}").text
    assert browser.eval("wasm.count()") == 2


def test_a_worker_runs_it_too(page, site):
    site.file(
        "/worker.js", f"{START} ready.then(() => postMessage(wasm.primes(100)))", "text/javascript"
    )
    script = (
        'await new Promise((done) => { new Worker("/worker.js").onmessage = (e) => done(e.data) })'
    )
    assert page.eval(script) == 25


def test_validate_tells_which_features_are_there(browser):
    function = "3,2,1,0"
    modules = {
        "multi-value": "1,6,1,96,0,2,127,127",
        "reference types": f"1,4,1,96,0,0,{function},10,7,1,5,0,208,112,26,11",
        "tail calls": f"1,4,1,96,0,0,{function},10,6,1,4,0,18,0,11",
        "SIMD": f"1,5,1,96,0,1,123,{function},10,10,1,8,0,65,0,253,15,253,98,11",
        "threads": "5,4,1,3,1,1",
        "exceptions": f"1,4,1,96,0,0,{function},10,8,1,6,0,6,64,25,11,11",
        "a wrong type": f"1,5,1,96,0,1,127,{function},10,6,1,4,0,66,0,11",
    }
    browser.show("<p>Page</p>")
    valid = [
        name
        for name, body in modules.items()
        if browser.eval(f"WebAssembly.validate(Uint8Array.of({HEADER},{body}))")
    ]
    assert valid == ["multi-value", "reference types", "tail calls"]


@pytest.mark.parametrize(
    ("allowed", "expected"), [("", "CompileError"), ("'wasm-unsafe-eval'", "ran")]
)
def test_a_content_security_policy_decides_whether_it_compiles(browser, allowed, expected):
    browser.show(
        f"""<meta http-equiv="Content-Security-Policy"
          content="script-src 'unsafe-inline' {allowed}">
        <script>outcome = WebAssembly.compile(Uint8Array.of({HEADER}))
          .then(() => "ran", (error) => error.name)</script>"""
    )
    assert browser.eval("await outcome") == expected
