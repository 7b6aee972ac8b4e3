"""https://chromedevtools.github.io/devtools-protocol/tot/Emulation/"""

from typing import Annotated, Literal

from pydantic import Field

from browser_core.cdp.errors import ProtocolError, unsupported
from browser_core.cdp.methods import Command, Parameters, method
from browser_core.cdp.traffic import checked_headers
from browser_core.net.profile import Profile

_DEFAULT = Profile()
_FIXED_FEATURES = {
    "forced-colors": "none",
    "prefers-contrast": "no-preference",
}

Side = Annotated[int, Field(ge=0, le=10_000)]


@method("Emulation.setDeviceMetricsOverride")
def set_device_metrics_override(
    command: Command,
    width: Side,
    height: Side,
    device_scale_factor: Annotated[float, Field(ge=0, le=4)] = 0,
    mobile: bool = False,
) -> None:
    if mobile:
        raise unsupported("mobile viewports")
    command.target.emulate(
        width=width or _DEFAULT.width,
        height=height or _DEFAULT.height,
        pixel_ratio=device_scale_factor or 1,
    )


@method("Emulation.clearDeviceMetricsOverride")
def clear_device_metrics_override(command: Command) -> None:
    command.target.emulate(width=_DEFAULT.width, height=_DEFAULT.height, pixel_ratio=1)


@method("Emulation.setUserAgentOverride", "Network.setUserAgentOverride")
def set_user_agent_override(command: Command, user_agent: str, accept_language: str = "") -> None:
    checked_headers([("user-agent", user_agent)])
    command.target.emulate(user_agent=user_agent or _DEFAULT.user_agent)
    if accept_language:
        set_locale_override(command, accept_language.replace(";", ",").partition(",")[0])


@method("Emulation.setLocaleOverride")
def set_locale_override(command: Command, locale: str = "") -> None:
    tag = locale.replace("_", "-") or _DEFAULT.locale
    if (known := command.page.services.engine.canonical_locale(tag)) is None:
        raise ProtocolError("Invalid locale name")
    command.target.emulate(locale=known)


@method("Emulation.setTimezoneOverride")
def set_timezone_override(command: Command, timezone_id: str) -> None:
    name = timezone_id or _DEFAULT.time_zone
    if (known := command.page.services.engine.canonical_time_zone(name)) is None:
        raise ProtocolError("Invalid timezone id")
    command.target.emulate(time_zone=known)


class MediaFeature(Parameters):
    name: str
    value: str


@method("Emulation.setEmulatedMedia")
def set_emulated_media(
    command: Command,
    media: Literal["", "screen", "print"] = "",
    features: tuple[MediaFeature, ...] = (),
) -> None:
    values = {each.name: each.value for each in features if each.value}
    is_dark = values.pop("prefers-color-scheme", "") == "dark"
    reduces_motion = values.pop("prefers-reduced-motion", "") == "reduce"
    for name, value in values.items() - _FIXED_FEATURES.items():
        raise unsupported(f"emulating {name[:50]}: {value[:50]}")
    command.target.emulate(
        color_scheme="dark" if is_dark else "light",
        medium=media or "screen",
        reduces_motion=reduces_motion,
    )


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
