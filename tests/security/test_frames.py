import re

import pytest

from tests.security.pages import CSP, foreign, not_in_chromium, notes, serve, show

SECRETS = """<script>note(origin); attempt('cookie', () => document.cookie);
    attempt('storage', () => localStorage.length)</script>"""
WITHHELD = {"null", "cookie: SecurityError", "storage: SecurityError"}


def frame(url, sandbox=None):
    attribute = "" if sandbox is None else f'sandbox="{sandbox}"'
    return f'<iframe {attribute} src="{url}"></iframe>'


def test_a_sandboxed_upload_cannot_read_the_login(browser, site):
    assert show(browser, site, SECRETS, "sandbox allow-scripts") == WITHHELD


def test_a_sandbox_without_scripts_runs_none_of_any_kind(browser, site):
    page = """<title>calm</title><meta http-equiv=refresh content="0; url=/away">
        <script>document.title = 'script'</script><input autofocus>
        <a onclick="document.title = 'handler'" href="javascript:document.title = 'url'">go</a>"""
    browser.open(site.page("/", page, headers={CSP: "sandbox allow-same-origin"}))
    assert browser.eval("document.activeElement.localName") == "body"
    browser.click("a")
    assert browser.eval("document.title") == "calm"


def test_frames_inherit_a_sandbox(browser, site):
    inner = frame(serve(site, "/inner", SECRETS), "allow-scripts allow-same-origin")
    assert show(browser, site, frame(serve(site, "/a", inner, "sandbox allow-scripts"))) == WITHHELD


def test_flags_are_fixed_when_the_document_is_made(browser, site):
    inner = """<form action=/sent></form><script>note('ready');
        onmessage = () => { document.forms[0].submit(); note('tried'); }</script>"""
    page = """<script>onmessage = ({data, source}) => { if (data != 'ready') return;
        document.querySelector('iframe').removeAttribute('sandbox'); source.postMessage(1, '*'); }
        </script>"""
    seen = show(browser, site, page + frame(serve(site, "/a", inner), "allow-scripts"))
    assert (seen, site.requests_to("/sent")) == ({"ready", "tried"}, [])


@pytest.mark.parametrize(("flags", "sent"), [("", 0), ("allow-forms", 1)])
def test_a_get_form_needs_allow_forms(browser, site, flags, sent):
    show(browser, site, "<form action=/sent><button>go</form>", f"sandbox allow-scripts {flags}")
    browser.click("button")
    assert len(site.requests_to("/sent")) == sent


@not_in_chromium
def test_dialogs_need_allow_modals(browser, site):
    for flags, shown in (("", False), ("allow-modals", True)):
        url = serve(site, "/", "<script>alert('Hi')</script>", f"sandbox allow-scripts {flags}")
        assert ('alert "Hi"' in browser.open(url).text) is shown


@pytest.mark.parametrize(
    ("flags", "origins"),
    [
        ("", []),
        ("allow-popups", ["null"]),
        ("allow-popups allow-popups-to-escape-sandbox", ["http"]),
    ],
)
def test_a_popup_inherits_the_sandbox(browser, site, flags, origins):
    site.page("/popup", "<script>fetch('/seen?origin=' + origin.slice(0, 4))</script>")
    page = "<button onclick=\"window.open('').location = location + 'popup'\">go</button>"
    show(browser, site, page, f"sandbox allow-scripts {flags}")
    browser.click("button")
    assert [each.query["origin"] for each in site.requests_to("/seen")] == origins


@pytest.mark.parametrize(
    ("sandbox", "is_foreign", "to_own_site", "goes"),
    [
        (None, False, False, True),
        (None, True, False, False),
        (None, True, True, True),
        ("allow-scripts allow-same-origin", False, True, False),
        ("allow-scripts allow-top-navigation", True, False, True),
        ("allow-scripts allow-top-navigation-by-user-activation", True, True, False),
    ],
)
def test_navigating_the_tab_unasked(browser, site, sandbox, is_foreign, to_own_site, goes):
    away = site.page("/away", "away") if to_own_site else foreign(site.page("/away", "away"))
    inner = serve(site, "/a", f"<script>attempt('go', () => top.location = '{away}')</script>")
    browser.open(serve(site, "/", frame(foreign(inner) if is_foreign else inner, sandbox)))
    assert browser.eval("location.href") == (away if goes else site.url())
    assert goes or notes(browser) == {"go: SecurityError"}


@not_in_chromium
@pytest.mark.parametrize("sandbox", [None, "allow-scripts allow-top-navigation-by-user-activation"])
def test_a_click_lets_a_foreign_frame_navigate_the_tab(browser, site, sandbox):
    away = foreign(site.page("/away", "away"))
    inner = f"<a target=_top href={away}>Pay</a><script>document.links[0].click()</script>"
    show(browser, site, frame(foreign(serve(site, "/a", inner)), sandbox))
    assert "may not navigate" in browser.console().text
    browser.click("@" + re.search(r'link "Pay" \[.*?(e\d+)', browser.snapshot().text)[1])
    assert browser.eval("location.href") == away


def test_a_sandboxed_frame_cannot_navigate_its_sibling(browser, site):
    inner = serve(
        site, "/a", "<a target=other href=/away></a><script>document.links[0].click()</script>"
    )
    show(
        browser,
        site,
        "<iframe name=other></iframe>" + frame(inner, "allow-scripts allow-same-origin"),
    )
    assert site.requests_to("/away") == []


def test_a_foreign_frames_storage_belongs_to_the_site_around_it(browser, site, other_site):
    count = "<script>note(localStorage.n = +(localStorage.n ?? 0) + 1)</script>"
    widget = foreign(serve(other_site, "/widget", count))
    browser.open(widget)
    assert show(browser, site, frame(widget)) == {"1"}
    assert show(browser, site, frame(widget)) == {"2"}
    browser.open(foreign(serve(site, "/", frame(widget))))
    assert notes(browser) == {"2"}


def test_so_do_its_databases_caches_and_locks(browser, site, other_site):
    look = """<script>(async () => {
        const [databases, locks] = [await indexedDB.databases(), await navigator.locks.query()];
        note([databases.length, await caches.has('a'), locks.held.length]);
        })()</script>"""
    inner = serve(site, "/inner", look)
    between = foreign(serve(other_site, "/between", frame(inner)))
    page = f"""<body><script>indexedDB.open('a').onsuccess = () => navigator.locks.request('a',
        async () => {{
          await caches.open('a');
          document.body.innerHTML = `{frame(inner)}{frame(between)}`;
          await new Promise(() => {{}});
        }})</script>"""
    assert show(browser, site, page) == {"1,true,1", "0,false,0"}


def test_a_page_inside_a_foreign_frame_shares_nothing_with_itself(browser, site, other_site):
    speak = """<script>new BroadcastChannel('c').postMessage(location.search);
        note(`${location.search} ${localStorage.a} ${document.cookie}`)</script>"""
    inner = serve(site, "/inner", speak)
    between = foreign(serve(other_site, "/between", frame(f"{inner}?far")))
    page = """<script>localStorage.a = 1; document.cookie = 'a=1';
        self.channel = new BroadcastChannel('c');
        channel.onmessage = (event) => note('heard ' + event.data)</script>"""
    seen = show(browser, site, page + frame(between) + frame(f"{inner}?near"))
    assert seen == {"?near 1 a=1", "heard ?near", "?far undefined "}


@pytest.mark.parametrize(
    ("opener", "popup", "is_foreign", "kept"),
    [
        (None, None, True, True),
        (None, "same-origin", True, False),
        ("same-origin", None, True, False),
        ("same-origin", None, False, False),
        ("same-origin", "same-origin", False, True),
        ("same-origin", "same-origin", True, False),
        ("same-origin-allow-popups", None, True, True),
    ],
)
def test_an_opener_policy_cuts_a_popup_off(browser, site, opener, popup, is_foreign, kept):
    header = "Cross-Origin-Opener-Policy"
    url = serve(site, "/popup", "<script>fetch('/seen?opener=' + !!opener)</script>", popup, header)
    url = foreign(url) if is_foreign else url
    show(browser, site, f"<button onclick=\"popup = window.open('{url}')\">go", opener, header)
    browser.click("button")
    assert [each.query["opener"] for each in site.requests_to("/seen")] == [str(kept).lower()]
    assert browser.eval("popup.closed") is not kept
