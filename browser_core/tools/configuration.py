"""The tool that sets how a session presents itself."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from browser_core.agent.addresses import parse_address
from browser_core.agent.wording import quote
from browser_core.errors import BrowserError
from browser_core.net import headers
from browser_core.net.origins import OriginSettings
from browser_core.net.policy import require_url
from browser_core.net.profile import USER_AGENT, ColorScheme, Profile
from browser_core.tools.call import Call
from browser_core.tools.declaration import Arguments, Name, NonEmpty, Record, Reply, tool
from browser_core.tools.reports import Report
from browser_core.tools.secrets import require_origin, require_secret

_MOST_ORIGINS = 50
_SET_BY_THE_TRANSPORT = frozenset(
    ("accept-encoding", "connection", "content-length", "host", "transfer-encoding", "upgrade")
)

Side = Annotated[int, Field(ge=100, le=4000)]
Line = Annotated[str, Field(max_length=8000)]


class Viewport(Record):
    width: Side
    height: Side


class ConfigureArguments(Arguments):
    viewport: Viewport | None = None
    locale: Name | None = None
    timezone: Name | None = None
    color_scheme: ColorScheme | None = None
    user_agent: Line | None = None
    origin: NonEmpty | None = None
    headers: Annotated[dict[str, Line], Field(max_length=30)] | None = None
    username: Line | None = None
    password: Line | None = None
    secret: Name | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.origin is None and (self.headers, self.username) != (None, None):
            raise ValueError("headers and credentials need the origin that they are for")
        if self.username is None and (self.password, self.secret) != (None, None):
            raise ValueError("username is missing")
        if None not in (self.password, self.secret):
            raise ValueError("give either password or secret")
        return self


@tool("Configure the session", destructive=False)
async def configure(call: Call, arguments: ConfigureArguments) -> Reply:
    """Configure the session. Headers and HTTP credentials (username, with password or a secret's
    name) go to `origin` alone.
    """
    session, profile = call.session, _profile(call, arguments)
    origin, settings = _origin_settings(call, arguments) if arguments.origin else ("", None)
    is_shown = session.selected is not None and profile != session.profile
    report = Report(call, page := await call.page()) if is_shown else None
    session.use_profile(profile)
    lines = [
        f"Viewport {profile.width}x{profile.height}, {profile.locale}, {profile.time_zone}, "
        f"{profile.color_scheme}."
    ]
    if settings is not None:
        session.configure_origin(origin, settings)
        sent = [*settings.headers, *(["credentials"] if settings.username is not None else [])]
        lines.append(f"{origin} gets {', '.join(sent) or 'nothing of its own'}.")
    result = {
        "viewport": {"width": profile.width, "height": profile.height},
        "locale": profile.locale,
        "timezone": profile.time_zone,
        "colorScheme": profile.color_scheme,
        "userAgent": profile.user_agent,
    }
    if report is None:
        return Reply("\n".join(lines), result)
    page.follow_profile()
    await page.settle()
    return report.reply(lines, **result)


def _profile(call: Call, arguments: ConfigureArguments) -> Profile:
    profile, engine = call.session.profile, call.session.engine
    if arguments.viewport is not None:
        profile = replace(profile, width=arguments.viewport.width, height=arguments.viewport.height)
    if arguments.locale is not None:
        if (locale := engine.canonical_locale(arguments.locale.replace("_", "-"))) is None:
            raise BrowserError(f"{quote(arguments.locale, 60)} is no locale. Give one like de-DE.")
        profile = replace(profile, locale=locale)
    if arguments.timezone is not None:
        if (zone := engine.canonical_time_zone(arguments.timezone)) is None:
            raise BrowserError(
                f"{quote(arguments.timezone, 60)} is no time zone. Give one like Europe/Berlin."
            )
        profile = replace(profile, time_zone=zone)
    if arguments.user_agent is not None:
        _require_header("user-agent", arguments.user_agent)
        profile = replace(profile, user_agent=arguments.user_agent.strip() or USER_AGENT)
    return replace(profile, color_scheme=arguments.color_scheme or profile.color_scheme)


def _origin_settings(call: Call, arguments: ConfigureArguments) -> tuple[str, OriginSettings]:
    """An origin with nothing else takes back all that it had."""
    origin = require_url(parse_address(arguments.origin or "")).origin
    known = call.session.fetcher.origins.by_origin
    if not origin.startswith("http"):
        raise BrowserError("The origin must be like https://example.com.")
    if origin not in known and len(known) >= _MOST_ORIGINS:
        raise BrowserError(f"A session may configure {_MOST_ORIGINS} origins, the limit.")
    if (arguments.headers, arguments.username) == (None, None):
        return origin, OriginSettings()
    settings = known.get(origin, OriginSettings())
    if arguments.headers is not None:
        given = {name.lower(): value.strip() for name, value in arguments.headers.items()}
        for name, value in given.items():
            _require_header(name, value)
        settings = replace(settings, headers=given)
    if arguments.secret is not None:
        require_origin(arguments.secret, require_secret(call, arguments.secret), origin)
    if (username := arguments.username) is not None:
        if ":" in username or not username.isprintable():
            raise BrowserError("A username may hold no colon and no control character.")
        password, secret = arguments.password or "", arguments.secret
        settings = replace(settings, username=username, password=password, secret=secret)
    return origin, settings


def _require_header(name: str, value: str) -> None:
    if not headers.is_valid(name, value):
        raise BrowserError(
            f"The header {quote(name, 60)} has a character that HTTP does not allow there."
        )
    if name in _SET_BY_THE_TRANSPORT:
        raise BrowserError(f"The header {name} is the browser's own. Leave it out.")
