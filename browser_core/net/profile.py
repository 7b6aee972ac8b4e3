"""The one browser that we say we are, in request headers and to scripts alike."""

CHROME_VERSION = "156"
PLATFORM = "Linux"
NAVIGATOR_PLATFORM = "Linux x86_64"
USER_AGENT = (
    f"Mozilla/5.0 (X11; {NAVIGATOR_PLATFORM}) AppleWebKit/537.36 (KHTML, like Gecko) "
    f"Chrome/{CHROME_VERSION}.0.0.0 Safari/537.36"
)
BRANDS = (("Google Chrome", CHROME_VERSION), ("Chromium", CHROME_VERSION), ("Not_A Brand", "24"))
LANGUAGES = ("en-US", "en")
SCREEN_SIZE = (1280, 720)

HEADERS = (
    ("user-agent", USER_AGENT),
    ("accept-language", f"{LANGUAGES[0]},{LANGUAGES[1]};q=0.9"),
    # Workers decode these two and no others.
    ("accept-encoding", "gzip, br"),
)
CLIENT_HINTS = (
    ("sec-ch-ua", ", ".join(f'"{brand}";v="{version}"' for brand, version in BRANDS)),
    ("sec-ch-ua-mobile", "?0"),
    ("sec-ch-ua-platform", f'"{PLATFORM}"'),
)
ACCEPT_DOCUMENT = (
    "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,image/apng,"
    "*/*;q=0.8,application/signed-exchange;v=b3;q=0.7"
)
ACCEPT_STYLE = "text/css,*/*;q=0.1"
