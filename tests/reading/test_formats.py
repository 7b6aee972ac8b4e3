import gzip
import random

import pytest

from browser_core.agent.reading.formats import Format, interpret

CSV = 'name;city\r\n"Zoë";Malmö\r\nRenée;Besançon €\r\n'
RUSSIAN = "имя,город\nИван,Москва\nРазработчик работает удалённо,Казань\n"
JAPANESE = "名前,都市\n山田さん,東京\nこれはテストのファイルです,大阪\n"
SENTENCES = {
    "cp1251": RUSSIAN,
    "koi8-r": RUSSIAN,
    "shift_jis": JAPANESE,
    "euc-jp": JAPANESE,
    "gbk": "姓名,城市\n张三,北京\n这是一个用于测试的文件,上海\n",
    "euc-kr": "이름,도시\n김철수,서울\n이것은 시험을 위한 파일입니다,부산\n",
    "cp1252": CSV,
}
TYPES = [None, "text/csv", "text/html", "application/octet-stream", "text/plain; charset=latin1"]


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_unicode_is_recognised_whatever_the_label(codec, mark):
    for content_type in TYPES:
        content = interpret((mark + CSV).encode(codec), content_type)
        assert (content.format, content.text, content.note) == (Format.TEXT, CSV, "")


@pytest.mark.parametrize("codec", SENTENCES)
def test_a_legacy_encoding_is_taken_from_its_label_or_guessed_aloud(codec):
    text = SENTENCES[codec]
    labelled = interpret(text.encode(codec), f"text/csv; charset={codec}")
    assert (labelled.text, labelled.note) == (text, "")
    for content_type in ("text/csv", "text/csv; charset=utf-8"):
        guessed = interpret(text.encode(codec), content_type)
        assert guessed.text == text
        assert "guessed" in guessed.note


@pytest.mark.parametrize(
    ("text", "content_type"),
    [
        ('<?xml version="1.0" encoding="ISO-8859-2"?><a>Łódź</a>', "application/xml"),
        ("<!doctype html><meta charset=iso-8859-2>Łódź", "text/html"),
    ],
)
def test_a_document_may_declare_its_own_encoding(text, content_type):
    assert interpret(text.encode("iso-8859-2"), content_type).text == text


def test_one_bad_byte_does_not_spoil_utf_8():
    assert interpret("Zoë, Åsa €".encode() + b"\xff", "text/csv; charset=utf-8").text[:3] == "Zoë"


@pytest.mark.parametrize(
    ("body", "content_type", "expected"),
    [
        ('[{"a": "<b>x</b>"}]', "text/html", Format.TEXT),
        ("[1] A <b>note</b> [2]", "text/html", Format.HTML),
        ('<?xml version="1.0"?><rss><title>a</title></rss>', "text/html", Format.TEXT),
        ('<?xml version="1.0"?><html><p>a</p></html>', "application/xhtml+xml", Format.HTML),
        ("<!-- a --> <!DOCTYPE html><p>a", None, Format.HTML),
        ("<!DOCTYPE html><p>a", "text/plain", Format.TEXT),
        ("Salt &amp; sand", "text/html", Format.HTML),
        ("<svg/>", "image/svg+xml", Format.TEXT),
        ("# a", "text/markdown; charset=utf-8", Format.MARKDOWN),
    ],
)
def test_the_format(body, content_type, expected):
    assert interpret(body.encode(), content_type).format is expected


@pytest.mark.parametrize(
    ("body", "content_type", "name"),
    [
        (b"%PDF-1.7 all in ASCII", "text/html", "application/pdf"),
        (gzip.compress(b"a,b", mtime=0), None, "application/gzip"),
        (random.Random(1).randbytes(5000), "application/x-thing", "application/x-thing"),
        (bytes(64), None, "application/octet-stream"),
    ],
    ids=range(4),
)
def test_anything_else_says_its_type_and_size(body, content_type, name):
    assert f"{name}, {len(body)} bytes" in interpret(body, content_type).text
