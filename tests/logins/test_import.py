"""The files that people have, through the command and through the page."""

import json

import pytest

from owner.logins.files import BadFile, read_login
from tests.support.chromium import press, sign_in

NOW = 1_800_000_000
LATER = 4_000_000_000
NETSCAPE = f"""# Netscape HTTP Cookie File

#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t{LATER}\tsid\t7
.example.com\tTRUE\t/\tTRUE\t0\tempty\t
.example.com\tTRUE\t/\tTRUE\t1000\told\tx
nonsense
"""
COOKIES = [
    {"domain": "127.0.0.1", "name": "sid", "value": "7", "path": "/", "httpOnly": True},
    {"domain": ".example.com", "name": "empty", "value": "", "path": "/", "secure": True},
    {"domain": ".example.com", "name": "old", "value": "x", "path": "/"},
    {"name": "nonsense"},
]


def with_expiries(member, *values):
    return [cookie | {member: value} for cookie, value in zip(COOKIES, values, strict=True)]


FILES = {
    "netscape": NETSCAPE,
    "extension": json.dumps(with_expiries("expirationDate", LATER, None, 1000.5, 0), indent=2),
    "playwright": json.dumps({"cookies": with_expiries("expires", LATER, -1, 1000, 0)}),
}
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "spaces": lambda text: text.expandtabs().encode(),
    "padded": lambda text: f"\n\n{text} \n\n".encode(),
    "milliseconds": lambda text: text.replace(str(LATER), f"{LATER}000").encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_however_it_was_saved(kind, saving):
    imported = read_login(SAVINGS[saving](FILES[kind]), NOW)
    fields = ("name", "value", "domain", "host_only", "expires", "secure", "http_only")
    assert [[json.loads(each)[f] for f in fields] for each in imported.entries.values()] == [
        ["sid", "7", "127.0.0.1", True, LATER, False, True],
        ["empty", "", "example.com", False, None, True, False],
    ]
    assert imported.expired == ["old of example.com"]
    assert len(imported.malformed) == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "holds no cookie"),
        (b'[{"name": "a",]', "not valid JSON"),
        (b'{"data": "U2FsdGVk", "version": 2}', "encrypted"),
        (b"a=1; b=2", "line 1"),
        (b"\x89PNG\r\n\xff", "not Unicode text"),
        (b".co.uk\tTRUE\t/\tFALSE\t0\ta\tb", "public suffix"),
        (b"[" * 5000, "no list of cookies"),
        (b" " * 2**21, "larger than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadFile, match=cause):
        read_login(data, NOW)


def is_signed_in(server, shop, name):
    browser = server.browser()
    browser.logins(action="use", name=name)
    return "sid=7" in browser.open(shop.url("/me")).text


@pytest.mark.parametrize("kind", FILES)
def test_the_command_imports(server, shop, command, tmp_path, kind):
    server.connection.token()
    (tmp_path / "file").write_text(FILES[kind], "utf-16")
    imported = command("import", kind, "file", "--site", "127.0.0.1")
    assert "Left out, as expired (1): old of example.com." in imported.stdout
    assert "exists" in command("import", kind, "file").stderr
    (tmp_path / "file").write_text("Not cookies")
    assert "line 1" in command("import", kind, "file", "--replace").stderr
    assert f"{kind}\t127.0.0.1\n" in command("list").stdout
    assert is_signed_in(server, shop, kind)


def test_the_page_imports_the_sites_that_are_chosen_and_gives_them_to_all(server, shop, chromium):
    server.connection.token()
    page = chromium.new_page(java_script_enabled=False)
    sign_in(page, server)
    for kind, text in FILES.items():
        page.get_by_text("Import from a file").click()
        file = {"name": "c", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        page.get_by_label("File", exact=True).set_input_files(file)
        press(page, "Read the file")
        assert "old of example.com" in page.get_by_role("main").inner_text()
        page.get_by_label("127.0.0.1").check()
        page.get_by_label("Name for the login").fill(f"page {kind}")
        press(page, "Import")
        assert page.get_by_role("status").inner_text() == f"Imported page {kind}, for 127.0.0.1."
        assert is_signed_in(server, shop, f"page {kind}")

    press(page, "Clients of page netscape")
    page.get_by_label("every conversation").check()
    press(page, "Save")
    assert "sid=7" in server.browser().open(shop.url("/me")).text
    press(page, "Remove page netscape")
    press(page, "Yes, remove")
    assert page.get_by_role("status").inner_text() == "Removed the login page netscape."
    assert "Nobody" in server.browser().open(shop.url("/me")).text
