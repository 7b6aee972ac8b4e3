import json

from tests.security.pages import digest, not_in_chromium, show

WRONG = digest("something else")


def integrity(text):
    return digest(f"note('{text}')")


def test_integrity_of_scripts_and_modules(browser, site, other_site):
    imports = {"/note.js?mapped": integrity("mapped"), "/note.js?mismapped": WRONG}
    page = f"""<script type=importmap>{json.dumps({"integrity": imports})}</script>
        <script src=/note.js?right integrity={integrity("right")}></script>
        <script src=/note.js?wrong integrity={WRONG} onerror="note('error')"></script>
        <script src={other_site.url("/note.js?opaque")} integrity={integrity("opaque")}></script>
        <script src={other_site.url("/note.js?cors")} integrity={integrity("cors")} crossorigin>
        </script><script type=module src=/note.js?module integrity={integrity("module")}></script>
        <script type=module src=/note.js?changed integrity={WRONG}></script><script type=module>
        import '/note.js?mapped'; attempt('import', () => import('/note.js?mismapped'))</script>"""
    expected = {"right", "error", "cors", "module", "mapped", "import: TypeError"}
    assert show(browser, site, page) == expected


def test_one_url_is_checked_for_each_element_that_names_it(browser, site):
    page = f"""<script src=/note.js?a integrity={WRONG} onerror="note('refused')"></script>
        <script src=/note.js?a onload="note('loaded')"></script>"""
    assert show(browser, site, page) == {"refused", "a", "loaded"}


def test_integrity_of_sheets_and_fetches(browser, site):
    site.file("/a.css", "p {}", "text/css")
    site.file("/b.css", "b {}", "text/css")
    right = digest("p {}")
    page = f"""<link rel=stylesheet href=/a.css integrity={right} onload="note('a')">
        <link rel=stylesheet href=/b.css integrity={right} onerror="note('no b')"><script>
        fetch('/a.css', {{integrity: '{right}'}}).then((reply) => reply.text()).then(note);
        attempt('fetch', () => fetch('/b.css', {{integrity: '{right}'}}));</script>"""
    assert show(browser, site, page) == {"a", "no b", "p {}", "fetch: TypeError"}


def test_a_resource_policy_keeps_a_script_to_its_origin(browser, site, other_site):
    headers = {"Cross-Origin-Resource-Policy": "same-origin"}
    own = site.file("/a.js", "note('own')", "text/javascript", headers=headers)
    other = other_site.file("/a.js", "note('other')", "text/javascript", headers=headers)
    page = f"""<script src={own}></script><script src={other} onerror="note('error')"></script>"""
    assert show(browser, site, page) == {"own", "error"}


def test_nosniff_keeps_other_types_from_being_scripts_or_sheets(browser, site):
    headers = {"X-Content-Type-Options": "NoSniff, other"}
    site.file("/strict", "note('strict')", "text/plain", headers=headers)
    site.file("/lax", "note('lax')", "text/plain")
    site.file("/sheet", "p { top: 1px }", "text/plain", headers=headers)
    site.page("/quirks", "<link rel=stylesheet href=/sheet><p>")
    page = "<script src=/strict></script><script src=/lax></script><iframe src=/quirks></iframe>"
    assert show(browser, site, page) == {"lax"}
    assert browser.eval("getComputedStyle(frames[0].document.querySelector('p')).top") == "auto"


@not_in_chromium
def test_the_console_says_why_a_response_was_refused(browser, site):
    show(browser, site, f"<script src=/note.js?a integrity={WRONG}></script>")
    assert "does not match its integrity metadata" in browser.console().text


def test_a_logout_clears_the_sites_data(browser, site):
    site.page("/out", "bye", headers={"Clear-Site-Data": '"cookies", "storage"'})
    show(
        browser,
        site,
        "<script>document.cookie = localStorage.a = sessionStorage.a = 'a=1'</script>",
    )
    browser.open(site.url("/out"))
    assert browser.eval("[document.cookie, localStorage.length, sessionStorage.length]") == [
        "",
        0,
        0,
    ]
