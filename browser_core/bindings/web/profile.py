"""The browser profile, for `navigator`, `screen`, `Intl` and `Date`."""

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.hooks import HookCaller, hook
from browser_core.net.profile import NAVIGATOR_PLATFORM, PLATFORM


@hook
def read_profile(window: HookCaller) -> None: ...


@op
def browser_profile(window: PageHost) -> dict[str, object]:
    profile = window.profile()
    return {
        "userAgent": profile.user_agent,
        "platform": NAVIGATOR_PLATFORM,
        "system": PLATFORM,
        "brands": profile.brands,
        "languages": profile.languages,
        "timeZone": profile.time_zone,
        "screenSize": (profile.width, profile.height),
        "pixelRatio": profile.pixel_ratio,
        "onLine": profile.is_online,
    }
