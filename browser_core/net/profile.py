"""The browser that we say we are, in request headers and to scripts alike."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

CHROME_VERSION = "156"
PLATFORM = "Linux"
NAVIGATOR_PLATFORM = "Linux x86_64"
USER_AGENT = (
    f"Mozilla/5.0 (X11; {NAVIGATOR_PLATFORM}) AppleWebKit/537.36 (KHTML, like Gecko) "
    f"Chrome/{CHROME_VERSION}.0.0.0 Safari/537.36"
)
ACCEPT_DOCUMENT = (
    "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,image/apng,"
    "*/*;q=0.8,application/signed-exchange;v=b3;q=0.7"
)
ACCEPT_IMAGE = "image/webp,image/apng,image/svg+xml,image/*,*/*;q=0.8"
ACCEPT_STYLE = "text/css,*/*;q=0.1"

_BRANDS = (("Google Chrome", CHROME_VERSION), ("Chromium", CHROME_VERSION), ("Not_A Brand", "24"))

ColorScheme = Literal["light", "dark"]


@dataclass(frozen=True, slots=True)
class Profile:
    """What a session, or a DevTools client, may choose. It is stored by field name."""

    width: int = 1280
    height: int = 720
    locale: str = "en-US"
    time_zone: str = "UTC"
    color_scheme: ColorScheme = "light"
    user_agent: str = USER_AGENT
    pixel_ratio: float = 1
    medium: Literal["screen", "print"] = "screen"
    reduces_motion: bool = False
    is_online: bool = True

    def to_json(self) -> dict[str, Any]:
        """Without the defaults, which a later release may change."""
        return dict(asdict(self).items() - asdict(Profile()).items())

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.locale, self.locale.partition("-")[0])))

    @property
    def brands(self) -> tuple[tuple[str, str], ...]:
        return _BRANDS if self.user_agent == USER_AGENT else ()

    def headers(self) -> dict[str, str]:
        first, *others = self.languages
        return {
            "user-agent": self.user_agent,
            "accept-language": ",".join([first, *(f"{each};q=0.9" for each in others)]),
            # Workers decode these two and no others.
            "accept-encoding": "gzip, br",
        }

    def client_hints(self) -> dict[str, str]:
        """Those of Chrome would contradict another user agent."""
        brands = ", ".join(f'"{brand}";v="{version}"' for brand, version in self.brands)
        hints = {"sec-ch-ua": brands, "sec-ch-ua-mobile": "?0"}
        return hints | {"sec-ch-ua-platform": f'"{PLATFORM}"'} if brands else {}
