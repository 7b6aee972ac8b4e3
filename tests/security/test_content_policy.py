import pytest

from tests.security.pages import CSP, digest, foreign, not_in_chromium, notes, serve, show

INLINE = "enforce script-src-elem inline"
RED = "rgb(255, 0, 0)"
ADD = """const add = (properties) =>
    document.head.append(Object.assign(document.createElement('script'), properties));"""
COMPILERS = """<script nonce=n>
    attempt('eval', () => { const local = 1; eval('local'); });
    attempt('indirect', () => (0, eval)('1'));
    attempt('no string', () => eval(1));
    attempt('Function', () => new Function('return 1')());
    attempt('constructor', () => [].map.constructor('1'));
    attempt('async', () => (async () => {}).constructor('1'));
    attempt('parent', () => Object.getPrototypeOf((function* () {}).constructor)('1'));
    setTimeout("note('timer')");
    note([].map instanceof Function && [].map.constructor === Function && Function.name);
    </script>"""
COMPILED = {"eval", "indirect", "Function", "constructor", "async", "parent"}


def red_ids(browser):
    return browser.eval(f"""[...document.querySelectorAll('p')]
        .filter((p) => getComputedStyle(p).color == '{RED}').map((p) => p.id).join(' ')""")


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        ("'self'", {INLINE}),
        ("'self' 'unsafe-inline'", {"plain", "nonce", "wrong"}),
        ("'self' 'unsafe-inline' 'nonce-n'", {"nonce", INLINE}),
        (f"""'self' 'unsafe-inline' '{digest("note('plain')")}'""", {"plain", INLINE}),
        ("'self' 'unsafe-inline', script-src 'nonce-n'", {"nonce", INLINE}),
        ("'self' 'unsafe-inline'; script-src 'none'", {"plain", "nonce", "wrong"}),
        ("'none'; script-src-elem 'nonce-n'", {"nonce", INLINE}),
    ],
)
def test_inline_scripts(browser, site, sources, expected):
    page = """<script>note('plain')</script><script nonce=n>note('nonce')</script>
        <script nonce=N>note('wrong')</script><script type=text/template>data</script>"""
    assert show(browser, site, page, f"script-src {sources}") == expected


def test_a_report_only_policy_blocks_nothing(browser, site):
    page = "<script>note('ran'); Function('note(1)')()</script><script src=/note.js?a></script>"
    policy = "script-src 'nonce-n'; sandbox"
    assert show(browser, site, page, policy, f"{CSP}-Report-Only") == {
        *("ran", "1", "a", "report script-src eval", "report script-src-elem inline"),
        "report script-src-elem /note.js?a",
    }


def test_external_scripts_are_checked_at_every_hop(browser, site, other_site):
    away = other_site.url("/note.js?away")
    page = f"""<script src=/note.js?own></script><script src=/to?url=/note.js?moved></script>
        <script src="{away}" onerror="note('error')"></script><script src="/to?url={away}"></script>
        <script src="data:text/javascript,note('data')"></script>"""
    assert show(browser, site, page, "default-src 'self' 'unsafe-inline'") == {
        *("own", "moved", "error", "enforce script-src-elem /note.js?away"),
        *(f"enforce script-src-elem /to?url={away}", "enforce script-src-elem data"),
    }
    assert other_site.requests == []


def test_strict_dynamic_trusts_what_scripts_add_and_no_host(browser, site):
    page = f"""<script src=/note.js?markup></script><script nonce=n>{ADD}
        add({{src: '/note.js?added'}}); add({{text: "note('inline')"}});
        add({{src: '/note.js?module', type: 'module'}}); import('/note.js?import');
        document.write('<script src=/note.js?written><\\/script>');</script>"""
    assert show(browser, site, page, "script-src 'nonce-n' 'strict-dynamic' 'self'") == {
        *("added", "inline", "module", "import"),
        *("enforce script-src-elem /note.js?markup", "enforce script-src-elem /note.js?written"),
    }


def test_a_hash_does_not_cover_what_its_script_imports(browser, site):
    classic, module = "import('/note.js?a')", "import '/note.js?b'"
    page = f"<script>{classic}</script><script type=module>{module}</script>"
    policy = f"script-src 'nonce-n' 'strict-dynamic' '{digest(classic)}' '{digest(module)}'"
    assert show(browser, site, page, policy) == {
        f"enforce script-src-elem /note.js?{name}" for name in "ab"
    }


def test_a_nonce_covers_what_its_script_imports(browser, site):
    site.file("/m.js", "import '/note.js?static'; import('/note.js?dynamic')", "text/javascript")
    site.file("/c.js", "import('/note.js?classic')", "text/javascript")
    page = f"""<script nonce=n type=module src=/m.js></script><script nonce=n src=/c.js></script>
        <script nonce=n type=module>import '/note.js?inline'</script>
        <script nonce=n>{ADD} import('/note.js?page'); add({{src: '/note.js?without'}});
        add({{src: '/note.js?with', nonce: document.currentScript.nonce}});</script>"""
    assert show(browser, site, page, "script-src 'nonce-n'") == {
        *("static", "dynamic", "classic", "inline", "page", "with"),
        "enforce script-src-elem /note.js?without",
    }


def test_a_nonce_is_hidden_from_the_markup_and_from_an_open_tag(browser, site):
    page = """<script nonce=n>const own = document.currentScript;
        note([own.getAttribute('nonce'), own.nonce, own.cloneNode().nonce]);</script>
        <script src=/note.js?injected <script nonce=n></script>"""
    refusal = "enforce script-src-elem /note.js?injected"
    assert show(browser, site, page, "script-src 'nonce-n'") == {",n,n", refusal}


def test_a_hash_allows_an_external_script_of_that_integrity(browser, site):
    hashed = digest("note('a')")
    page = f"<script src=/note.js?a integrity={hashed}></script>"
    assert show(browser, site, page, f"script-src 'nonce-n' '{hashed}'") == {"a"}


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        ("'unsafe-inline'", {"handler", "link"}),
        ("HASHES", {"enforce script-src-attr inline", INLINE}),
        ("HASHES 'unsafe-hashes'", {"handler", "link"}),
        ("'unsafe-inline'; script-src-attr 'none'", {"enforce script-src-attr inline", "link"}),
    ],
)
def test_handlers_and_javascript_urls(browser, site, sources, expected):
    handler, url = "note('handler')", "javascript:note('link')"
    sources = sources.replace("HASHES", f"'{digest(handler)}' '{digest(url)}'")
    show(
        browser, site, f'<a onclick="{handler}" href="{url}">go</a>', f"script-src 'self' {sources}"
    )
    browser.click("a")
    assert notes(browser) == expected


def test_strings_are_compiled_only_with_unsafe_eval(browser, site):
    always = {"no string", "Function"}
    allowed = show(browser, site, COMPILERS, "script-src 'nonce-n' 'unsafe-eval'")
    assert allowed == {*always, *COMPILED, "timer"}
    refused = show(browser, site, COMPILERS, "default-src 'nonce-n'")
    assert refused == {*always, *(f"{n}: EvalError" for n in COMPILED), "enforce script-src eval"}


def test_the_agents_scripts_are_exempt(browser, site):
    show(browser, site, "", "script-src 'nonce-n'")
    assert browser.eval("((a) => eval('a') + Function('return 2')())(1)") == 3
    later = "new Promise((resolve) => setTimeout(resolve)).then(() => eval('1'))"
    assert browser.eval(f"{later}.catch((error) => error.name)") == "EvalError"


@not_in_chromium
def test_waits_are_exempt_and_a_refusal_shows_in_the_console(browser, site):
    show(browser, site, "<script>note(1)</script>", "script-src 'nonce-n'")
    browser.wait_for_function("() => eval('true')")
    assert browser.eval("await 1; return 2") == 2
    assert "An inline script was refused by the Content Security Policy" in browser.console().text


def test_styles(browser, site):
    site.file("/a.css", "@import '/b.css'; #linked { color: red }", "text/css")
    site.file("/b.css", "#imported { color: red }", "text/css")
    hashed = "#hashed { color: red }"
    page = f"""<style>#plain {{ color: red }}</style><style nonce=n>#nonce {{ color: red }}</style>
        <style>{hashed}</style><link rel=stylesheet nonce=n href=/a.css>
        <p id=plain><p id=nonce><p id=hashed><p id=linked><p id=imported>
        <p id=markup style="color: red"><p id=set><p id=cssom><p id=edited style="color: red">
        <template><p id=cloned style="color: red"></template></p><script>
        set.setAttribute('style', 'color: red'); cssom.style.color = 'red'; edited.style.top = 0;
        const made = document.createElement('p'); made.id = 'made'; made.style = 'color: red';
        document.body.append(made, document.querySelector('template').content.cloneNode(true));
        document.body.insertAdjacentHTML('beforeend', '<p id=parsed style="color: red">');
        </script>"""
    assert show(browser, site, page, f"style-src 'nonce-n' '{digest(hashed)}'") == {
        "enforce style-src-elem inline",
        "enforce style-src-elem /b.css",
        "enforce style-src-attr inline",
    }
    assert red_ids(browser) == "nonce hashed linked cssom made cloned"


def test_a_meta_policy_holds_from_where_it_stands(browser, site):
    for name in ("before", "after"):
        site.file(f"/{name}.css", f"#{name} {{ color: red }}", "text/css")
    page = """<script src=/note.js?before></script><link rel=stylesheet href=/before.css>
        <meta http-equiv=content-security-policy content="default-src 'nonce-n'; sandbox">
        <link rel=stylesheet href=/after.css><script src=/note.js?after></script>
        <script nonce=n>document.querySelector('meta').remove(); attempt('eval', () => eval('1'));
        </script><script>note('inline')</script><p id=before><p id=after>"""
    assert show(browser, site, page) == {
        *("before", "eval: EvalError", INLINE, "enforce script-src eval"),
        *("enforce script-src-elem /note.js?after", "enforce style-src-elem /after.css"),
    }
    assert red_ids(browser) == "before"
    assert [each.target for each in site.requests if "after" in each.target] == []


def test_a_meta_policy_outside_the_head_is_ignored(browser, site):
    page = """<body><meta http-equiv=content-security-policy content="default-src 'none'">
        <script>note('ran')</script>"""
    assert show(browser, site, page) == {"ran"}


def test_connections_and_images(browser, site, other_site):
    page = f"""<img src=/a.png onerror="note('no image')"><script>
        attempt('own', () => fetch('/notes.js'));
        attempt('other', () => fetch('{other_site.url("/fetch")}', {{mode: 'no-cors'}}));
        attempt('blob', () => fetch(URL.createObjectURL(new Blob)));
        const request = new XMLHttpRequest; request.open('GET', '{other_site.url("/xhr")}');
        request.send(); navigator.sendBeacon('{other_site.url("/beacon")}');
        new EventSource('{other_site.url("/events")}');</script>"""
    refused = ("/fetch", "/xhr", "/beacon", "/events", "blob")
    assert show(browser, site, page, "connect-src 'self'; img-src 'none'") == {
        *("own", "other: TypeError", "blob: TypeError", "no image", "enforce img-src /a.png"),
        *(f"enforce connect-src {each}" for each in refused),
    }
    assert other_site.requests == []


def test_a_refused_base_is_ignored(browser, site, other_site):
    page = f"<base href={other_site.url()}><script src=note.js?own></script>"
    assert show(browser, site, page, "base-uri 'self'") == {"own", "enforce base-uri /"}
    assert other_site.requests == []


@pytest.mark.parametrize("action", ["AWAY", "/to?url=AWAY"])
def test_a_form_goes_only_where_it_may(browser, site, other_site, action):
    away = other_site.page("/away", "away")
    page = f"""<form method=post action="{action.replace("AWAY", away)}"><button>go</button></form>
        <a href={away}>link</a>"""
    show(browser, site, page, "form-action 'self'")
    browser.click("button")
    assert [each.split()[:2] for each in notes(browser)] == [["enforce", "form-action"]]
    assert other_site.requests == []
    browser.open(site.url())
    browser.click("a")
    assert browser.eval("location.href") == away


def test_frames_go_only_where_they_may(browser, site, other_site):
    away = other_site.page("/away", "away")
    serve(site, "/own", f"<script>note('own'); location = '{away}'</script>")
    page = f"""<iframe src=/own></iframe><iframe src={away}></iframe>
        <iframe src=/to?url={away}></iframe><iframe srcdoc="<script>top.note('srcdoc')</script>">
        </iframe><object type=text/html data=/object></object>"""
    seen = show(browser, site, page, "child-src 'self'; object-src 'none'")
    assert {" ".join(each.split()[:2]) for each in seen} == {
        *("own", "srcdoc", "enforce frame-src", "enforce object-src")
    }
    assert other_site.requests == site.requests_to("/object") == []


def test_documents_without_a_server_inherit_the_policy(browser, site):
    site.page("/served", "<script>top.note(((name) => eval('name'))('served'))</script>")
    page = """<body><script nonce=n>
        const markup = (name) => `<script nonce=n>top.postMessage('${name}', '*')<\\/script>
            <script>top.postMessage('${name} escaped', '*')<\\/script>`;
        const add = (properties) =>
            document.body.appendChild(Object.assign(document.createElement('iframe'), properties));
        add({srcdoc: markup('srcdoc')});
        add({src: 'data:text/html,' + markup('data')});
        add({src: URL.createObjectURL(new Blob([markup('blob')], {type: 'text/html'}))});
        add({src: '/served'}).contentWindow.name;
        const blank = add({}).contentWindow;
        attempt('eval', () => blank.eval('1'));
        blank.document.write(markup('blank')); blank.document.close();</script>"""
    expected = {"srcdoc", "data", "blob", "blank", "served", "eval: EvalError"}
    assert show(browser, site, page, "script-src 'nonce-n'") == expected


@pytest.mark.parametrize("kind", ["classic", "module"])
def test_a_worker_has_its_own_policy_unless_it_is_a_blob(browser, site, kind):
    code = f"""let compiles = true; try {{ eval('1') }} catch {{ compiles = false }}
        fetch('{site.url("/notes.js")}').then(() => true, () => false)
            .then((connects) => postMessage([name, compiles, connects]));"""
    site.file("/free.js", code, "text/javascript")
    site.file("/bound.js", code, "text/javascript", headers={CSP: "default-src 'none'"})
    page = f"""<script nonce=n>
        const blob = URL.createObjectURL(new Blob([`{code}`], {{type: 'text/javascript'}}));
        const urls = {{free: '/free.js', bound: '/bound.js', blob, data: 'data:text/javascript,'}};
        for (const [name, url] of Object.entries(urls)) Object.assign(
            new Worker(url, {{name, type: '{kind}'}}),
            {{onmessage: (event) => note(event.data), onerror: () => note(name + ' failed')}});
        </script>"""
    assert show(browser, site, page, "default-src 'nonce-n'; worker-src 'self' blob:") == {
        *("free,true,true", "bound,false,false", "blob,false,false"),
        *("data failed", "enforce worker-src data"),
    }


def test_the_event_says_what_was_refused(browser, site):
    policy = "script-src 'nonce-n' 'report-sample'"
    page = """<script nonce=n>document.onsecuritypolicyviolation = (event) => self.seen = [
        event.constructor.name, event.target.id, event.documentURI, event.violatedDirective,
        event.originalPolicy, event.sample, event.isTrusted]</script><script id=bad>go()</script>"""
    show(browser, site, page, policy)
    assert browser.eval("seen") == [
        *("SecurityPolicyViolationEvent", "bad", site.url(), "script-src-elem"),
        *(policy, "go()", True),
    ]


def test_a_foreign_frame_is_not_bound_by_the_policy_around_it(browser, site, other_site):
    inner = foreign(serve(other_site, "/inner", "<script>note(eval('1'))</script>"))
    assert show(browser, site, f"<iframe src={inner}></iframe>", "script-src 'nonce-n'") == {"1"}
