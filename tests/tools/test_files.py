"""Downloads, their links, and uploading them again."""

from base64 import b64decode
from threading import Event, Timer
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from browser_core.net.file_names import file_name_of
from browser_core.net.messages import Response as Head
from kitesurf.client.mcp import Connection
from tests.support.browser import Browser
from tests.support.site import Response
from tests.worker.clients import OAuthClient

PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAA"
    "DUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)


def attachment(body, name, content_type="text/csv"):
    return Response(body, content_type, headers={"Content-Disposition": f"attachment; {name}"})


def status_of(url):
    try:
        return urlopen(url).status
    except HTTPError as error:
        return error.code


def test_links_forms_blobs_and_data_urls_download_and_leave_the_page(browser, site):
    site.route("/ledger", lambda got: attachment(got.headers["Cookie"], "filename=ledger.csv"))
    site.route("/export", lambda got: attachment(got.body, "filename=ledger.csv"))
    browser.show(f"""<title>Books</title><script>document.cookie = "user=ada"</script>
        <a id=link href=/ledger target=_blank>Ledger</a>
        <form method=post action=/export><button name=month value=May>Export</button></form>
        <a id=data download=dot href="data:image/png;base64,{PIXEL}">Dot</a>
        <p onclick="const a = document.createElement('a'); a.download = 'june.csv';
          a.href = window.URL.createObjectURL(new Blob(['June,388'])); a.click();
          window.URL.revokeObjectURL(a.href)">June</p>""")
    assert 'Downloaded "ledger.csv" (8 bytes)' in browser.click("#link").text
    assert 'Downloaded "ledger (2).csv"' in browser.click("button").text
    assert 'Downloaded "dot.png"' in browser.click("#data").text
    assert browser.click("p").result["title"] == "Books"
    assert len(browser.tab_list().result["tabs"]) == 1
    texts = [browser.files(name=name).text for name in ("ledger.csv", "ledger (2).csv", "june.csv")]
    assert texts == ["user=ada", "month=May", "June,388"]
    assert browser.files(name="dot.png").raw["content"][1]["data"] == PIXEL
    assert "ledger.csv" in browser.call("files", name="other").text


def test_a_table_that_a_page_goes_to_is_a_file_in_its_own_charset(browser, site):
    url = site.file("/city.csv", "Łódź".encode("iso-8859-2"), "text/csv; charset=iso-8859-2")
    browser.show("""<a href=/city.csv>City</a>
        <button onclick="window.open('data:text/csv,a%2Cb')">Export</button>""")
    assert 'Downloaded "city.csv"' in browser.click("a").text
    assert browser.files(name="city.csv").text == "Łódź"
    assert 'Downloaded "download.csv" (3 bytes)' in browser.click("button").text
    assert len(browser.tab_list().result["tabs"]) == 1
    assert "Łódź" in browser.open(url).text


def test_a_slow_download_is_announced_and_outlasts_a_timeout_and_its_tab(browser, site):
    may_end = Event()
    parts = (part for part in "ab" if part == "a" or may_end.wait(30))
    site.route("/slow.zip", lambda _: Response(parts, "application/zip"))
    browser.show("<a href=/slow.zip>Archive</a>")
    assert browser.call("click", selector="a", timeoutMs=1000).is_error
    assert "still arriving" in browser.files().text
    Timer(0.5, may_end.set).start()
    browser.tab_close()
    assert [file["size"] for file in browser.files().result["files"]] == [2]


def test_a_large_file_is_kept_whole_and_one_past_the_limit_is_refused(browser, site):
    megabyte = bytes(range(256)) * 4096
    site.route("/big.bin", lambda _: Response([megabyte] * 20, "application/octet-stream"))
    site.route("/huge.bin", lambda _: Response([megabyte] * 26, "application/octet-stream"))
    browser.open(site.url("/big.bin"))
    assert "A file may have 25 MiB" in browser.open(site.url("/huge.bin")).text
    (file,) = browser.files().result["files"]
    assert urlopen(file["url"]).read() == megabyte * 20


def test_a_link_is_an_attachment_that_ends_with_its_grant(server, site):
    client, connection = OAuthClient(server), Connection(server.url, server.owner_key)
    client.register()
    token = client.sign_in()["access_token"]
    connection.token = lambda: token
    browser = Browser(connection, site)
    hostile = "filename*=UTF-8''..%2F%22%0D%0AX-Evil:%201%E2%80%AE.html"
    browser.open(site.route("/", lambda _: attachment("<script>1</script>", hostile, "text/html")))
    (file,) = browser.files().result["files"]
    assert file["name"] == '" X-Evil: 1.html'
    url = file["url"]
    with urlopen(url) as response:
        assert response.headers.get_filename() == file["name"]
        assert response.headers.get_content_disposition() == "attachment"
        assert "sandbox" in response.headers["Content-Security-Policy"]
        assert response.read() == b"<script>1</script>"
    flipped = [url[:at] + "ab"[url[at] == "a"] + url[at + 1 :] for at in (-1, -30)]
    assert {status_of(each) for each in (*flipped, f"{url}?a", f"{url}/", url[:-1])} == {404}
    client.revoke(token)
    assert status_of(url) == 404


def test_a_file_is_uploaded_again_by_name_and_goes_with_its_session(browser, site):
    browser.open(site.file("/dot.png", b64decode(PIXEL), "application/zip"))
    browser.show("<input type=file>")
    browser.upload("input", [{"from": "dot.png"}])
    described = "const [file] = document.querySelector('input').files; [file.name, file.size]"
    assert browser.eval(described) == ["dot.png", len(b64decode(PIXEL))]
    (file,) = browser.files().result["files"]
    browser.close()
    assert status_of(file["url"]) == 404
    assert browser.files().result == {"files": []}


@pytest.mark.parametrize(
    ("disposition", "name"),
    [
        ('attachment; filename="a b.csv"', "a b.csv"),
        ("attachment; filename*=UTF-8''Troms%C3%B8.csv; filename=Tromso.csv", "Tromsø.csv"),
        ('attachment; filename="C:\\\\dir\\\\x.txt"', "x.txt"),
        ("attachment; filename=%E6%8A%A5%201.csv", "报 1.csv"),
        ("attachment; filename=100%.csv", "100%.csv"),
        ('attachment; filename="=?UTF-8?B?w5xiZXIuY3N2?="', "Über.csv"),
        ('attachment; filename="12/31/2030.csv"', "12_31_2030.csv"),
        ('attachment; filename="a\u0308.csv"', "\xe4.csv"),
        ("attachment", "report 1.csv"),
        ('attachment; filename=".."', "download.csv"),
    ],
)
def test_names_are_read_as_servers_write_them(disposition, name):
    headers = [("content-disposition", disposition), ("content-type", "text/csv")]
    assert file_name_of(Head("https://a.test/x/report%201?q", 200, headers=headers)) == name
