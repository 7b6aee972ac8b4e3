"""fetch, XMLHttpRequest, EventSource and beacons, against real servers."""

import itertools
import threading
import zlib

import pytest

from tests.support.site import Response

MIB = 1024 * 1024


@pytest.fixture
def page(browser, site):
    site.route("/echo", lambda r: Response(r.body, r.headers["Content-Type"] or "text/plain"))
    browser.show("<!doctype html><title>Page</title>")
    return browser


def test_a_fetch_and_its_response(page, site):
    site.file("/old", "", None, 302, {"Location": "/new"})
    site.file(
        "/new", '{"é": 1}', "application/json", 201, {"Set-Cookie": "a=1; HttpOnly", "X-A": "b"}
    )
    assert page.eval("""fetch("/old#x").then(async (r) => [
        r.status, r.redirected, r.url, r.headers.get("x-a"), r.headers.get("set-cookie"),
        await r.clone().text(), await r.json(), r.bodyUsed, document.cookie,
        await r.text().catch((error) => error.name)])""") == [
        *(201, True, site.url("/new"), "b", None, '{"é": 1}', {"é": 1}, True, "", "TypeError")
    ]


def test_headers_agree_with_navigator_and_cannot_be_forged(page, site):
    agent = page.eval("""(async () => {
        document.cookie = "real=1";
        await fetch("/echo", {headers: {Cookie: "forged=1", "User-Agent": "x", "X-Mine": "é"}});
        return navigator.userAgent })()""")
    headers = site.requests_to("/echo")[0].headers
    assert (headers["User-Agent"], headers["Cookie"]) == (agent, "real=1")


def test_each_kind_of_body_comes_back_as_it_went(page):
    assert page.eval("""(async () => {
        const options = {method: "post", duplex: "half"};
        const echo = (body) => fetch(new Request(new Request("/echo", {...options, body})));
        const form = new FormData();
        form.append('a"b', "1\\n2");
        form.append("file", new Blob([new Uint8Array([0, 255])], {type: "a/b"}), "é.bin");
        const back = await (await echo(form)).formData();
        const file = back.get("file");
        return [back.get('a"b'), file.name, file.type, [...await file.bytes()],
            [...await (await echo(new URLSearchParams({q: "é &"}))).formData()],
            await (await echo(new Blob(["streamed"]).stream())).text(),
            (await (await echo("text")).blob()).type] })()""") == [
        *(
            "1\r\n2",
            "é.bin",
            "a/b",
            [0, 255],
            [["q", "é &"]],
            "streamed",
            "text/plain;charset=utf-8",
        )
    ]


def test_another_origins_response_is_opaque_or_refused(page, other_site):
    url = other_site.file("/secret", "secret", "text/plain")
    assert page.eval(f"""(async () => {{
        const r = await fetch("{url}", {{mode: "no-cors"}});
        return [r.type, r.status, r.url, [...r.headers], await r.text(),
            await fetch("{url}").catch((error) => error.message)] }})()""") == [
        *("opaque", 0, "", [], "", "Failed to fetch")
    ]
    assert "Access-Control-Allow-Origin" in page.console().text


def test_a_body_is_streamed_and_can_be_aborted(page, site):
    def trickle():
        yield "first"
        site.finished.wait()

    site.route("/slow", lambda _: Response(trickle(), "text/plain"))
    assert page.eval("""(async () => {
        const controller = new AbortController();
        const {body} = await fetch("/slow", {signal: controller.signal});
        const reader = body.pipeThrough(new TextDecoderStream()).getReader();
        const {value} = await reader.read();
        controller.abort();
        return [value, await reader.read().catch((error) => error.name)] })()""") == [
        *("first", "AbortError")
    ]


def test_data_and_blob_urls(page):
    assert page.eval("""(async () => {
        const url = URL.createObjectURL(new Blob(["blob"]));
        const read = async (from) => (await fetch(from)).text();
        const texts = [await read("data:;base64,aGk="), await read(url)];
        URL.revokeObjectURL(url);
        return [...texts, await fetch(url).catch((error) => error.name)] })()""") == [
        *("hi", "blob", "TypeError")
    ]


ENCODINGS = [("gzip", 31), ("deflate", 15), ("deflate", -15)]
SPELLINGS = [("GZIP", 31), ("x-gzip", 31), ("identity, gzip", 31), ("gzip,", 31), ("Deflate", 15)]


@pytest.mark.parametrize(("encoding", "bits"), ENCODINGS + SPELLINGS)
def test_compressed_bodies(page, site, encoding, bits):
    body = zlib.compress(b"ab" * 200_000, wbits=bits)
    site.file("/packed", body, "text/plain", headers={"Content-Encoding": encoding})
    assert page.eval('fetch("/packed").then((r) => r.text()).then((t) => t.length)') == 400_000


@pytest.mark.parametrize(
    ("encodings", "body", "expected"),
    [
        (["deflate, GZip"], zlib.compress(zlib.compress(b"ab"), wbits=31), "ab"),
        (["gzip", "gzip"], zlib.compress(zlib.compress(b"ab", wbits=31), wbits=31), "ab"),
        (["utf-8"], b"ab", "ab"),
        (["zstd"], b"ab", "TypeError"),
        (["GZIP"], b"\x1fnot gzip", "TypeError"),
    ],
)
def test_lists_of_encodings_and_wrong_ones(page, site, encodings, body, expected):
    site.file("/packed", body, "text/plain", headers=[("Content-Encoding", e) for e in encodings])
    assert page.eval('fetch("/packed").then((r) => r.text()).catch((e) => e.name)') == expected


@pytest.mark.parametrize(("encoding", "bits"), [*ENCODINGS[:2], SPELLINGS[0], ("endless", None)])
def test_a_body_past_the_limit_fails_by_name_and_the_tab_lives(page, site, encoding, bits):
    if bits:
        bomb = zlib.compress(bytes(64 * MIB), wbits=bits)
        url = site.file("/big", bomb, "text/html", headers={"Content-Encoding": encoding})
    else:
        url = site.route("/big", lambda _: Response(itertools.repeat(b"x" * 65536)))
    assert page.eval('fetch("/big").then((r) => r.text()).catch((e) => e.name)') == "TypeError"
    assert "MAX_RESPONSE_BYTES" in page.console().text
    result = page.call("open", url=url)
    assert result.is_error
    assert "MAX_RESPONSE_BYTES" in result.text
    assert page.eval("document.title") == "Page"


def test_the_events_of_an_xml_http_request(page):
    assert page.eval("""new Promise((resolve) => {
        const xhr = new XMLHttpRequest(), seen = [];
        xhr.onreadystatechange = () => seen.push(xhr.readyState);
        for (const type of ["loadstart", "progress", "load"]) {
            xhr.addEventListener(type, () => seen.push(type));
        }
        xhr.upload.onload = (event) => seen.push(`sent ${event.loaded}`);
        xhr.onloadend = () => resolve([seen.join(), xhr.response]);
        xhr.open("POST", "/echo");
        xhr.responseType = "json";
        xhr.send("[1]") })""") == ["1,loadstart,sent 3,2,3,progress,4,load", [1]]


def test_an_xml_http_request_decodes_charsets_and_xml(page, site):
    site.file("/sjis", "<a>日本</a>".encode("shift_jis"), "text/xml; charset=Shift_JIS")
    assert page.eval("""new Promise((resolve) => {
        const xhr = new XMLHttpRequest();
        xhr.onload = () => resolve([xhr.responseText, xhr.responseXML.documentElement.textContent]);
        xhr.open("GET", "/sjis");
        xhr.send() })""") == ["<a>日本</a>", "日本"]


def test_an_xml_http_request_times_out(page, site):
    site.route("/never", lambda _: site.finished.wait() and "")
    assert page.eval("""new Promise((resolve) => {
        const xhr = new XMLHttpRequest();
        xhr.ontimeout = () => resolve([xhr.readyState, xhr.status]);
        xhr.open("GET", "/never");
        xhr.timeout = 20;
        xhr.send() })""") == [4, 0]


def test_an_event_source_reconnects_where_it_left_off(page, site):
    def events(request):
        if last_id := request.headers["Last-Event-ID"]:
            return Response(f"event: end\ndata: after {last_id}\n\n", "text/event-stream")
        chunks = [b"retry: 1\n: comment\nid: 7\r", b"\ndata: \xc3", b"\xa9\ndata:b\n\ndata: cut"]
        return Response(iter(chunks), "text/event-stream")

    site.route("/events", events)
    assert page.eval("""new Promise((resolve) => {
        const source = new EventSource("/events"), seen = [];
        source.onmessage = (event) => seen.push(event.data);
        source.addEventListener("end", (event) => {
            source.close();
            resolve([...seen, event.data]) }) })""") == ["é\nb", "after 7"]


def test_a_beacon_is_posted(page, site):
    arrived = threading.Event()
    site.route("/beacon", lambda _: arrived.set() or "")
    assert page.eval('navigator.sendBeacon("/beacon", "bye")') is True
    assert arrived.wait(10)
    assert site.requests_to("/beacon")[0].body == b"bye"


def test_a_sites_next_page_does_not_fetch_its_bundle_again(browser, site):
    site.file("/app.js", "ran = true", "text/javascript", headers={"Cache-Control": "max-age=60"})
    site.page("/next", '<script src="/app.js"></script>')
    browser.show('<script src="/app.js"></script><script>location = "/next"</script>')
    assert browser.eval("[ran, location.pathname]") == [True, "/next"]
    assert len(site.requests_to("/app.js")) == 1


def test_a_response_that_breaks_off_is_an_error_and_not_half_a_page(page, site):
    def half():
        yield "<p>Half"
        raise OSError

    result = page.call("open", url=site.route("/half", lambda _: Response(half())))
    assert result.is_error
    assert "broke off" in result.text
