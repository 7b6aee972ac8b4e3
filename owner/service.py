"""Signs the owner in, and passes each request to its page."""

import hmac
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import parse_qs

from oauth import credentials, paths
from oauth.http import HttpRequest, Refusal, Reply, refusal
from oauth.owner_key import check_key, require_own_page
from oauth.pages import views
from oauth.pages.layout import html, page
from oauth.pages.views import Problem
from oauth.settings import WorkerSettings
from oauth.store import TICKET_SECONDS
from owner import api
from owner.pages import clients, conversations, importing, live_view, logins, routes
from owner.pages.visit import Deployment, Visit, joined, redirect

_SIGNED_OUT = Problem(401, "Enter the owner key to go on. Nothing was changed.")
_FORGED = Problem(403, "That form is out of date, so nothing was changed. Open the page again.")
_OWN_PAGE = re.compile(re.escape(paths.DASHBOARD) + r"(?:/[a-z-]+)?(?:\?[!-~]*)?")

_DASHBOARD = """{notice}{sections}
<form method="post" action="{sign_out}">{hidden}
<p class="actions"><button type="submit">Sign out</button></p></form>"""


async def _dashboard(visit: Visit) -> Reply:
    notice = visit.deployment.grants.take_notice(visit.ticket)
    sections = [
        clients.section(visit),
        await logins.section(visit),
        await conversations.section(visit),
    ]
    content = html(
        _DASHBOARD,
        notice=html('<p class="panel" role="status">{text}</p>', text=notice) if notice else "",
        sections=joined(sections),
        sign_out=routes.SIGN_OUT,
        hidden=visit.hidden(),
    )
    return page("Your browser", content)


async def _sign_out(visit: Visit) -> Reply:
    visit.deployment.grants.end_ticket(visit.ticket)
    return redirect(paths.HOME, **_cookie_header(visit.request, "", 0))


_PAGES: dict[tuple[str, str], Callable[[Visit], Awaitable[Reply]]] = {
    ("GET", paths.DASHBOARD): _dashboard,
    ("POST", routes.SIGN_OUT): _sign_out,
    ("GET", routes.REVOKE): clients.ask_to_revoke,
    ("POST", routes.REVOKE): clients.revoke,
    ("GET", routes.LOGIN_CLIENTS): logins.show_clients,
    ("POST", routes.LOGIN_CLIENTS): logins.set_clients,
    ("GET", routes.REMOVE_LOGIN): logins.ask_to_remove,
    ("POST", routes.REMOVE_LOGIN): logins.remove,
    ("POST", paths.IMPORT): importing.read_file,
    ("GET", paths.IMPORT): importing.show_sites,
    ("POST", routes.KEEP_IMPORT): importing.keep,
    ("GET", routes.CLOSE): conversations.ask_to_close,
    ("POST", routes.CLOSE): conversations.close,
    ("POST", routes.WATCH): conversations.watch,
    ("POST", routes.SIGN_IN_TO_SITE): live_view.sign_in_to_site,
    ("GET", paths.LIVE_VIEW): live_view.show,
    ("POST", routes.LOOK): live_view.look,
    ("POST", routes.FINISH): live_view.finish,
}


@dataclass(frozen=True, slots=True)
class OwnerService:
    deployment: Deployment
    settings: WorkerSettings

    async def handle(self, request: HttpRequest) -> Reply:
        self.deployment.grants.purge()
        try:
            if request.path == paths.LOGINS_API:
                if problem := self._check_key(request, credentials.bearer_token(request)):
                    raise refusal(problem.status, "access_denied", problem.message)
                return await api.answer(request, self.deployment)
            require_own_page(request)
            return self._home(request) if request.path == paths.HOME else await self._page(request)
        except Refusal as refused:
            return refused.reply

    def _check_key(self, request: HttpRequest, key: str) -> Problem | None:
        return check_key(request, key, self.deployment.grants, self.settings)

    def _ticket(self, request: HttpRequest) -> str | None:
        pattern = rf"(?:^|; *){_cookie_name(request)}=(\w+)"
        sent = re.findall(pattern, request.headers.get("cookie", ""))
        return next(filter(self.deployment.grants.has_ticket, sent), None)

    def _home(self, request: HttpRequest) -> Reply:
        if request.method != "POST":
            return views.home(request.origin, is_signed_in=self._ticket(request) is not None)
        fields = parse_qs(request.body)
        key, wanted = (fields.get(name, [""])[0] for name in ("key", "next"))
        destination = wanted if _OWN_PAGE.fullmatch(wanted) else paths.DASHBOARD
        if problem := self._check_key(request, key):
            return views.sign_in(destination, problem)
        self.deployment.grants.save_ticket(ticket := credentials.new_secret())
        return redirect(destination, **_cookie_header(request, ticket, TICKET_SECONDS))

    async def _page(self, request: HttpRequest) -> Reply:
        is_post = request.method == "POST"
        if (answer := _PAGES.get(("POST" if is_post else "GET", request.path))) is None:
            return views.not_found()
        if (ticket := self._ticket(request)) is None:
            if is_post:
                return views.sign_in(paths.DASHBOARD, _SIGNED_OUT)
            return views.sign_in(f"{request.path}?{request.query}".removesuffix("?"))
        fields = _posted_fields(request) if is_post else parse_qs(request.query)
        visit = Visit(
            self.deployment, request, fields, ticket, credentials.digest(f"proof {ticket}")
        )
        if is_post and not hmac.compare_digest(visit.field("proof").encode(), visit.proof.encode()):
            return views.failure(_FORGED)
        return await answer(visit)


def _cookie_name(request: HttpRequest) -> str:
    return "__Host-owner" if request.origin.startswith("https:") else "kitesurf-owner"


def _cookie_header(request: HttpRequest, value: str, seconds: int) -> dict[str, str]:
    secure = "; Secure" * request.origin.startswith("https:")
    attributes = f"Max-Age={seconds}; Path=/; HttpOnly; SameSite=Strict{secure}"
    return {"set-cookie": f"{_cookie_name(request)}={value}; {attributes}"}


def _posted_fields(request: HttpRequest) -> dict[str, list[str]]:
    """A file's bytes stay as they came, one to a character."""
    if request.path != paths.IMPORT:
        return parse_qs(request.body)
    boundary = request.headers.get("content-type", "").partition("boundary=")[2].strip('"')
    fields = {}
    for part in f"\r\n{request.body}".split(f"\r\n--{boundary}"):
        head, _, content = part.partition("\r\n\r\n")
        if name := re.search(r'; name="(\w+)"', head):
            fields[name[1]] = [content]
    return fields
