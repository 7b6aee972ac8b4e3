"""Cookies, in the Storage and Network domains: https://chromedevtools.github.io/devtools-protocol/tot/Storage/"""

from dataclasses import replace
from typing import Literal

from browser_core.cdp.attachments import Json
from browser_core.cdp.errors import ProtocolError, unsupported
from browser_core.cdp.methods import Command, Parameters, method
from browser_core.cdp.page_target import PageTarget
from browser_core.net.cookies import CookieJar
from browser_core.net.set_cookie import Cookie, parse_set_cookie
from browser_core.net.url import URL, parse_url


def _jar(command: Command, context_id: str | None = None) -> CookieJar:
    if isinstance(target := command.attachment.target, PageTarget):
        return target.context.session.cookies
    return command.browser.find_context(context_id).session.cookies


def _domain(cookie: Cookie) -> str:
    return cookie.domain if cookie.host_only else f".{cookie.domain}"


def _describe(cookie: Cookie) -> Json:
    return {
        "name": cookie.name,
        "value": cookie.value,
        "domain": _domain(cookie),
        "path": cookie.path,
        "expires": -1 if cookie.expires is None else cookie.expires,
        "size": len(cookie.name) + len(cookie.value),
        "httpOnly": cookie.http_only,
        "secure": cookie.secure,
        "session": cookie.expires is None,
        "priority": "Medium",
        "sourceScheme": "Unset",
        "sourcePort": -1,
    } | ({"sameSite": cookie.same_site.title()} if cookie.same_site else {})


class CookieName(Parameters):
    name: str
    url: str = ""
    domain: str = ""
    path: str = ""

    def place(self) -> URL:
        url = parse_url(f"https://{self.domain.lstrip('.')}/" if self.domain else self.url)
        if url is None or not url.is_http:
            raise ProtocolError("A cookie needs a valid url or domain.")
        return url


class CookieParam(CookieName):
    value: str
    secure: bool = False
    http_only: bool = False
    same_site: Literal["Strict", "Lax", "None"] | None = None
    expires: float = -1
    partition_key: object = None

    def parsed(self, now: float) -> Cookie:
        """By the rules for a site's own."""
        if self.partition_key:
            raise unsupported("partitioned cookies")
        attributes = {
            f"{self.name}={self.value}": True,
            f"Domain={self.domain}": self.domain.startswith("."),
            f"Path={self.path}": self.path,
            "Secure": self.secure or self.url.startswith("https:"),
            "HttpOnly": self.http_only,
            f"SameSite={self.same_site}": self.same_site,
        }
        header = "; ".join(text for text, applies in attributes.items() if applies)
        is_one = ";" not in self.name + self.value + self.path and "=" not in self.name
        if not is_one or (cookie := parse_set_cookie(header, self.place(), now)) is None:
            raise ProtocolError(f"Invalid cookie fields: {self.name[:100]!r}")
        return replace(cookie, expires=None if self.expires < 0 else self.expires)


@method("Storage.getCookies", "Network.getAllCookies")
def get_all_cookies(command: Command, browser_context_id: str | None = None) -> Json:
    return {"cookies": [_describe(each) for each in _jar(command, browser_context_id)]}


@method("Network.getCookies")
def get_cookies(command: Command, urls: list[str] | None = None) -> Json:
    jar, addresses = _jar(command), urls or [each.url for each in command.page.documents()]
    places = [url for url in map(parse_url, addresses) if url and url.is_http]
    sent = {id(cookie): cookie for url in places for cookie in jar.sent_to(url)}
    return {"cookies": [_describe(each) for each in sent.values()]}


@method("Storage.setCookies", "Network.setCookies")
def set_cookies(
    command: Command, cookies: list[CookieParam], browser_context_id: str | None = None
) -> None:
    jar, now = _jar(command, browser_context_id), command.browser.default_context.session.now()
    for cookie in [each.parsed(now / 1000) for each in cookies]:
        jar.put(cookie)


@method("Network.setCookie")
def set_cookie(command: Command, cookie: CookieParam) -> Json:
    set_cookies(command, [cookie])
    return {"success": True}


@method("Network.deleteCookies")
def delete_cookies(command: Command, named: CookieName) -> None:
    jar = _jar(command)
    candidates = [each for each in jar if _domain(each) == named.domain]
    for cookie in candidates if named.domain else jar.sent_to(named.place()):
        if cookie.name == named.name and named.path in ("", cookie.path):
            jar.put(replace(cookie, expires=0))


@method("Storage.clearCookies", "Network.clearBrowserCookies")
def clear_cookies(command: Command, browser_context_id: str | None = None) -> None:
    _jar(command, browser_context_id).load("[]")
