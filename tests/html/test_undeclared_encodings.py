import pytest

from browser_core.html.sniffing import sniff_encoding

PAGE = "<!doctype html><script>" + "var a = [1];" * 2000 + "</script><p class=main>{}</p>"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("windows-1251", "Привет, мир! Это страница магазина."),
        ("windows-1251", "Цена: 500 руб."),
        ("windows-1251", "Ласкаво просимо до нашої крамниці, її відкрито щодня"),
        ("KOI8-R", "Привет, мир! Это страница магазина."),
        ("Shift_JIS", "こんにちは、世界。これは日本語のページです。"),
        ("Shift_JIS", "東京都の天気予報"),
        ("Shift_JIS", "ログイン"),
        ("EUC-JP", "こんにちは、世界。これは日本語のページです。"),
        ("GBK", "你好，世界！这是一个中文网页，欢迎访问我们的网站。"),
        ("GBK", "北京市天气预报"),
        ("Big5", "你好，世界！這是一個中文網頁，歡迎訪問我們的網站。"),
        ("EUC-KR", "안녕하세요, 세계! 이것은 한국어 페이지입니다."),
        ("windows-1253", "Καλημέρα κόσμε, αυτή είναι μια σελίδα"),
        ("windows-1256", "مرحبا بالعالم، هذه صفحة عربية"),
        ("windows-1252", "“Café” – it’s £5 © 2020"),
        ("windows-1252", "Informação e ações. Hyvää päivää. Größe"),
        ("windows-1252", "»» a\xa0\xa0\xa0\xa0b"),
    ],
)
def test_the_encoding_is_told_from_the_words(name, text):
    markup = PAGE.format(text)
    assert sniff_encoding(markup.encode(name), "text/html") == name


def test_a_page_is_shown_and_its_form_sent_in_the_encoding_found(browser, site):
    markup = PAGE.format("Поиск по каталогу") + "<form><input name=q value=чай><button></form>"
    browser.open(site.file("/", markup.encode("cp1251"), "text/html"))
    assert browser.eval("document.querySelector('p').textContent") == "Поиск по каталогу"
    browser.click("button")
    assert site.requests[-1].target == "/?q=%F7%E0%E9"
