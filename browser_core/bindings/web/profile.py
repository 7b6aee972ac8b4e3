"""The browser profile, for `navigator` and `screen`."""

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.net import profile


@op
def browser_profile(window: PageHost) -> dict[str, object]:
    return {
        "userAgent": profile.USER_AGENT,
        "platform": profile.NAVIGATOR_PLATFORM,
        "system": profile.PLATFORM,
        "brands": profile.BRANDS,
        "languages": profile.LANGUAGES,
        "screenSize": profile.SCREEN_SIZE,
    }
