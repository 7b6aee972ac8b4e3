"""The routes that need the store: the owner's page, consent, registration and tokens."""

from dataclasses import dataclass

from authlib.oauth2 import OAuth2Error

from oauth import credentials, limits, paths, redirects, registration
from oauth.clients import Client
from oauth.flows import OWNER, FlowRequest, Flows, parse_parameters
from oauth.http import HttpRequest, Refusal, Reply, refusal
from oauth.pages import views
from oauth.pages.views import Problem
from oauth.settings import WorkerSettings
from oauth.store import Store

_WRONG_KEY = Problem(401, "That is not the owner key.")
_TOO_MANY_KEYS = Problem(429, "Too many wrong keys. Try again in a minute.", limits.RETRY_AFTER)
_EXPIRED_LIST = Problem(401, "That list has expired, and nothing was revoked. Enter the key again.")
_MOST_REVOKED_AT_ONCE = 1000  # Their ids must fit in a form.


@dataclass(frozen=True, slots=True)
class AuthorizationService:
    store: Store
    settings: WorkerSettings
    fetch_document: registration.FetchDocument

    async def handle(self, request: HttpRequest) -> Reply:
        self.store.purge()
        try:
            if request.path == paths.OWNER_PAGE:
                return self._owner_page(request)
            if request.path == paths.AUTHORIZE:
                return await self._authorize(request)
            if request.path == paths.REGISTER:
                return registration.register(request, self.store, self.settings)
            return self._token_endpoint(request)
        except Refusal as refused:
            return refused.reply

    def _token_endpoint(self, request: HttpRequest) -> Reply:
        flows = Flows(self.store, request.origin)

        def respond() -> Reply:
            flow_request = FlowRequest(request, parse_parameters(request.body))
            reply: Reply = (
                flows.create_endpoint_response("revocation", flow_request)
                if request.path == paths.REVOKE
                else flows.create_token_response(flow_request)
            )
            return reply

        if request.media_type != "application/x-www-form-urlencoded":
            raise refusal(400, "invalid_request", "Send the parameters as a URL-encoded form.")
        try:
            return self.store.transaction(respond)
        except ValueError:  # Authlib raises it too, for characters that it cannot quote.
            problem = "A parameter is repeated or malformed."
            raise refusal(400, "invalid_request", problem) from None

    async def _authorize(self, request: HttpRequest) -> Reply:
        form = _posted_form(request)
        query = request.query if form is None else form.get("request", "")
        flows = Flows(self.store, request.origin)
        try:
            parameters = parse_parameters(query)
            client = await self._requesting_client(request, parameters)
            flow_request = FlowRequest(request, parameters)
            flow = flows.get_consent_grant(flow_request)
        except ValueError:
            raise _stop(400, "The request has a repeated or malformed parameter.") from None
        except OAuth2Error as error:
            error_redirect: Reply = flows.handle_error_response(flow_request, error)
            return error_redirect

        def decide(user: str | None) -> Reply:
            if user and (sender := self.store.approve_client(client.id)):
                limits.NEW_CLIENTS.count(self.store, sender, -1)
            reply: Reply = flows.create_authorization_response(flow_request, user, flow)
            return reply

        if form is None:
            return views.consent(client, flow.redirect_uri, query)
        if form.get("decision") == "deny":
            return decide(None)
        if problem := self._check_key(request, form):
            return views.consent(client, flow.redirect_uri, query, problem)
        return self.store.transaction(lambda: decide(OWNER))

    async def _requesting_client(self, request: HttpRequest, parameters: dict[str, str]) -> Client:
        """Until the client and its redirect URI are known to be good, no error is redirected."""
        if "client_id" not in parameters:
            raise _stop(400, "The request names no client. Start from the application.")
        try:
            client = await registration.find_client(
                parameters["client_id"], limits.sender_of(request), self.store, self.fetch_document
            )
        except registration.UnknownClient as error:
            raise _stop(400, str(error)) from None
        uri = parameters.get("redirect_uri") or client.get_default_redirect_uri()
        if not uri or not client.check_redirect_uri(uri):
            raise _stop(400, "The redirect URI is missing, or is not one of this client's.")
        if not redirects.is_allowed(uri, self.settings.allowed_redirect_uris):
            raise _stop(400, registration.not_allowed(uri))
        return client

    def _owner_page(self, request: HttpRequest) -> Reply:
        form = _posted_form(request)
        if form is None:
            return views.home(request.origin)
        # A ticket stands in for the key in the list's forms. A new key voids it.
        ticket = form.get("ticket")
        if ticket is None:
            if problem := self._check_key(request, form):
                return views.home(request.origin, problem)
            ticket = credentials.new_secret()
            self.store.save_ticket(ticket)
        elif not self.store.has_ticket(ticket):
            return views.home(request.origin, _EXPIRED_LIST)
        return self._grants_page(form, ticket)

    def _grants_page(self, form: dict[str, str], ticket: str) -> Reply:
        """`revoke` only asks. `confirm` names what was shown, so sending it again does nothing."""
        current = self.store.grants()
        if "confirm" in form:
            shown = set(form["confirm"].split())
            ended = [grant for grant in current if grant.id in shown]
            self.store.transaction(lambda: self.store.withdraw(ended))
            return views.grants(self.store.grants(), ticket, revoked=len(ended))
        if "revoke" not in form:
            return views.grants(current, ticket)
        if chosen := [grant for grant in current if form["revoke"] in ("all", grant.id)]:
            return views.confirmation(chosen[:_MOST_REVOKED_AT_ONCE], ticket)
        return views.grants(current, ticket, revoked=0)

    def _check_key(self, request: HttpRequest, form: dict[str, str]) -> Problem | None:
        sender = limits.sender_of(request)
        is_right = credentials.matches(form.get("key", "").strip(), self.settings.owner_key_hash)
        if limits.WRONG_KEYS.is_reached(self.store, sender):
            # Without an address the owner shares the stranger's count, and must still get in.
            return None if is_right and sender == limits.UNKNOWN_SENDER else _TOO_MANY_KEYS
        if is_right:
            return None
        limits.WRONG_KEYS.count(self.store, sender)
        return _WRONG_KEY


def _posted_form(request: HttpRequest) -> dict[str, str] | None:
    """Browsers say where a post comes from. Programs do not, and the key is their proof."""
    if request.method != "POST":
        return None
    if (
        request.headers.get("origin", request.origin) != request.origin
        or request.headers.get("sec-fetch-site", "same-origin") != "same-origin"
    ):
        raise _stop(403, "This form was sent from another site, so it was ignored.")
    try:
        return parse_parameters(request.body)
    except ValueError:
        raise _stop(400, "The form has a repeated field.") from None


def _stop(status: int, message: str) -> Refusal:
    return Refusal(views.failure(Problem(status, message)))
