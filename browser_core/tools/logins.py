"""Tools for the owner's logins, and for the owner's own hands."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from browser_core.agent.addresses import parse_address
from browser_core.agent.wording import quote
from browser_core.errors import BrowserError
from browser_core.session.login_entries import site_of_url
from browser_core.session.login_port import Login
from browser_core.session.viewings import LIFETIME_MS
from browser_core.tools.call import Call
from browser_core.tools.declaration import Arguments, Name, Reply, tool


class LoginArguments(Arguments):
    action: Literal["list", "save", "use"]
    name: Name | None = None
    sites: Annotated[list[Name], Field(max_length=20)] | None = None
    replace: bool = False

    @model_validator(mode="after")
    def _has_a_name(self) -> Self:
        if self.action != "list" and self.name is None:
            raise ValueError("name is missing")
        return self


class HandoffArguments(Arguments):
    reason: Annotated[str, Field(min_length=1, max_length=500)]


@tool("Use saved logins", open_world=False)
async def logins(call: Call, arguments: LoginArguments) -> Reply:
    """List the owner's saved logins, use one to sign in, or save the session's for the current site
    and any other `sites`.
    """
    saved, client, name = call.session.logins, call.client, arguments.name or ""
    if arguments.action == "list":
        usable = await saved.usable_by(client)
        lines = [f"- {_line(each)}{' [in use]' * saved.is_in_use(each)}" for each in usable]
        listed = list(map(_described, usable))
        return Reply("\n".join(lines) or "There is no login for you.", {"logins": listed})
    if arguments.action == "use":
        login = await saved.use(client, name)
        return Reply(f"Signed in with {_line(login)}. Open the site now.", _described(login))
    sites = _sites(call, arguments.sites or [])
    login, too_large = await saved.save(client, name, sites, replace=arguments.replace)
    left_out = [
        f"The databases of {origin} are too large, and were left out." for origin in too_large
    ]
    return Reply("\n".join([f"Saved {_line(login)}.", *left_out]), _described(login))


def _sites(call: Call, named: list[str]) -> list[str]:
    tab = call.session.selected
    sites = {site_of_url(tab.url) if tab else None}
    for each in named:
        if (site := site_of_url(parse_address(each.removeprefix("*").lstrip(".")))) is None:
            raise BrowserError(f"{quote(each, 100)} is not a site. Give one like example.com.")
        sites.add(site)
    if not (found := sorted(filter(None, sites))):
        raise BrowserError("No site is open. Open it and sign in, or name it in sites.")
    return found


def _line(login: Login) -> str:
    return f"{quote(login['name'])} for {', '.join(login['sites'])}"


def _described(login: Login) -> dict[str, object]:
    return {"name": login["name"], "sites": login["sites"]}


@tool("Hand the tab to the owner", destructive=False, open_world=False)
async def handoff(call: Call, arguments: HandoffArguments) -> Reply:
    """Get a link at which the owner works the tab by hand, as for a one-time code or a CAPTCHA."""
    page = await call.page()
    viewing = call.session.viewings.offer(page.id, reason=arguments.reason)
    url = call.conversation.links.live_view + viewing.token
    return Reply(
        f"Give the user this link, which asks for the owner key and lasts {LIFETIME_MS // 60_000} "
        f"minutes: {url}\nYour next call says when they are done.",
        {"url": url},
    )
