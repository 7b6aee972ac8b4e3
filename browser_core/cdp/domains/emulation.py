"""https://chromedevtools.github.io/devtools-protocol/tot/Emulation/"""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from browser_core.cdp.errors import ProtocolError, unsupported
from browser_core.cdp.methods import Command, Parameters, method
from browser_core.cdp.traffic import checked_headers
from browser_core.net.profile import Profile

_DEFAULT = Profile()
_FIXED_FEATURES = {
    "forced-colors": "none",
    "prefers-contrast": "no-preference",
    "prefers-reduced-motion": "no-preference",
}

Side = Annotated[int, Field(ge=0, le=10_000)]


def _change(command: Command, **changes: Any) -> None:
    page = command.page
    command.target.profile = replace(page.profile, **changes)
    with page.task():
        page.follow_profile()


@method("Emulation.setDeviceMetricsOverride")
def set_device_metrics_override(
    command: Command,
    width: Side,
    height: Side,
    device_scale_factor: float = 0,
    mobile: bool = False,
) -> None:
    if mobile or device_scale_factor not in (0, 1):
        raise unsupported("mobile viewports or a device scale factor")
    _change(command, width=width or _DEFAULT.width, height=height or _DEFAULT.height)


@method("Emulation.clearDeviceMetricsOverride")
def clear_device_metrics_override(command: Command) -> None:
    _change(command, width=_DEFAULT.width, height=_DEFAULT.height)


@method("Emulation.setUserAgentOverride", "Network.setUserAgentOverride")
def set_user_agent_override(command: Command, user_agent: str, accept_language: str = "") -> None:
    checked_headers([("user-agent", user_agent)])
    _change(command, user_agent=user_agent or _DEFAULT.user_agent)
    if accept_language:
        set_locale_override(command, accept_language.replace(";", ",").partition(",")[0])


@method("Emulation.setLocaleOverride")
def set_locale_override(command: Command, locale: str = "") -> None:
    tag = locale.replace("_", "-") or _DEFAULT.locale
    if (known := command.page.services.engine.canonical_locale(tag)) is None:
        raise ProtocolError("Invalid locale name")
    _change(command, locale=known)


@method("Emulation.setTimezoneOverride")
def set_timezone_override(command: Command, timezone_id: str) -> None:
    name = timezone_id or _DEFAULT.time_zone
    if (known := command.page.services.engine.canonical_time_zone(name)) is None:
        raise ProtocolError("Invalid timezone id")
    _change(command, time_zone=known)


class MediaFeature(Parameters):
    name: str
    value: str


@method("Emulation.setEmulatedMedia")
def set_emulated_media(
    command: Command, media: str = "", features: tuple[MediaFeature, ...] = ()
) -> None:
    values = {each.name: each.value for each in features if each.value}
    is_dark = values.pop("prefers-color-scheme", "") == "dark"
    if media not in ("", "screen"):
        raise unsupported("emulating a medium other than the screen")
    for name, value in values.items() - _FIXED_FEATURES.items():
        raise unsupported(f"emulating {name[:50]}: {value[:50]}")
    _change(command, color_scheme="dark" if is_dark else "light")


@method("Emulation.setScriptExecutionDisabled")
def set_script_execution_disabled(command: Command, value: bool) -> None:
    command.target.allows_scripts = not value


@method("Emulation.setTouchEmulationEnabled")
def set_touch_emulation_enabled(command: Command, enabled: bool) -> None:
    if enabled:
        raise unsupported("touch")


@method("Emulation.setDefaultBackgroundColorOverride")
def set_default_background_color_override(command: Command, color: object = None) -> None:
    if color is not None:
        raise unsupported("another background than white")


@method("Emulation.setFocusEmulationEnabled")
def set_focus_emulation_enabled(command: Command) -> None:
    """Every page has the focus."""
