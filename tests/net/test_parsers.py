"""URLs, MIME types, encodings and dates: known values, and then any text at all."""

import contextlib
from datetime import UTC, datetime
from email.utils import format_datetime

import ada_url
import pytest
from hypothesis import given
from hypothesis import strategies as st
from webencodings.labels import LABELS

from browser_core.net import encoding, mime
from browser_core.net.cookies import CookieJar
from browser_core.net.dates import parse_date
from browser_core.net.messages import NetworkError
from browser_core.net.url import parse_url
from tests.net.recording import Network, client


def text_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=14).map("".join)


URL_TEXT = text_of(
    *"/\\.:@?#[]%é",
    "http:",
    "https:",
    "blob:",
    "data:",
    "a:",
    "//",
    "..",
    "::1",
    "0x",
    "80",
    "host",
)
HEADER_TEXT = text_of(
    *'; = , " \\ / * - . text/html charset max-age expires domain path secure base64 99'.split(),  # noqa: SIM905
    *(" ", "9" * 5000, "²", "Jan", "00:00:00", "site.example", "\ud800"),
)


@pytest.mark.parametrize(
    ("text", "label", "href"),
    [
        ("?é#é", "latin1", "https://a.example/?%E9#%C3%A9"),
        ("é?日", "shift_jis", "https://a.example/%C3%A9?%93%FA"),
        ("?日", "latin1", "https://a.example/?%26%2326085%3B"),
        ("?é", "utf-16", "https://a.example/?%C3%A9"),
        ("mailto:a?é", "latin1", "mailto:a?%C3%A9"),
        ("\ud800", "utf-8", "https://a.example/%EF%BF%BD"),
    ],
)
def test_a_query_is_in_the_documents_encoding(text, label, href):
    assert parse_url(text, "https://a.example/", label).href == href


@pytest.mark.parametrize(
    ("header", "serialised"),
    [
        ('Text/HTML ; Charset="utf\\-8" x; charset=gbk', "text/html;charset=utf-8"),
        ('text/plain;a="b,c";;d', 'text/plain;a="b,c"'),
        ("text/html;charset=gbk, */*, text/html", "text/html;charset=gbk"),
        ("text/html;charset=gbk, text/plain", "text/plain"),
        ("text /html", "None"),
    ],
)
def test_content_types(header, serialised):
    assert str(mime.extract(header)) == serialised


@pytest.mark.parametrize(
    ("data", "label", "text"),
    [
        (b"\x80\x81", " ISO-8859-1 ", "€\x81"),
        (b"\x87\x40", "shift_jis", "①"),
        (b"\x94\x39\xfc\x36", "gb2312", "😀"),
        (b"\x81\x41", "euc-kr", "갂"),
        (b"\xff\xfea\0", "latin1", "a"),
        (b"\xef\xbb\xbf\xc3\xa9\xff", "no such label", "é\ufffd"),
        (b"abc", "iso-2022-kr", "\ufffd"),
    ],
)
def test_labels_mean_what_they_mean_on_the_web(data, label, text):
    assert encoding.decode(data, label) == text


@given(URL_TEXT)
def test_a_url_is_taken_apart_as_its_parser_would(text):
    if url := parse_url(text, "https://u:p@base.example:8/a/b"):
        expected = ada_url.URL(url.href)
        assert (url.username, url.password) == (expected.username, expected.password)
        assert (url.host_and_port, url.origin) == (expected.host, expected.origin)
        assert url.path.endswith(expected.pathname)
        assert (url.query or "", url.fragment or "") == (expected.search[1:], expected.hash[1:])


@given(HEADER_TEXT)
def test_a_serialised_mime_type_parses_to_itself(text):
    if parsed := mime.extract(f"a/b;{text}"):
        assert mime.parse(str(parsed)) == parsed


@given(st.binary(max_size=20), st.sampled_from(sorted(LABELS)))
def test_any_bytes_decode_to_text_that_can_be_sent_on(data, label):
    text = encoding.decode(data, label)
    assert text.encode().decode() == text
    assert encoding.encode(text, label) or not text


@given(st.datetimes(datetime(1601, 1, 1), timezones=st.just(UTC)))
def test_dates(date):
    assert parse_date(format_datetime(date, usegmt=True)) == date.replace(microsecond=0).timestamp()


@given(st.lists(HEADER_TEXT, max_size=4))
def test_any_cookies_survive_storage_and_stay_one_header(headers):
    url = parse_url("https://www.site.example/")
    jar, restored = CookieJar(lambda: 0), CookieJar(lambda: 0)
    for header in headers:
        jar.store(url, header)
    restored.load(jar.dump())
    assert restored.header(url) == jar.header(url)
    assert not set(jar.header(url)) & set("\0\r\n")


@given(HEADER_TEXT, URL_TEXT, st.sampled_from([200, 302, 304]))
def test_any_response_gives_a_result_or_a_network_error(value, location, status):
    network = Network()
    names = ("cache_control", "age", "expires", "vary", "set_cookie", "access_control_max_age")
    headers = dict.fromkeys(names, value) | {"access_control_allow_origin": "*"}
    url = network.answer("https://a.example/", status=status, location=location, **headers)
    page = client("https://site.example/")
    for start in (url, url, f"data:{value}"):
        with contextlib.suppress(NetworkError):
            network.fetch(start, mode="cors", credentials="omit", client=page)
    assert all(parse_url(sent).is_http for sent in network.urls)
