"""The routes that need the store: consent, registration and tokens."""

from dataclasses import dataclass

from authlib.oauth2 import OAuth2Error

from oauth import limits, paths, redirects, registration
from oauth.clients import Client
from oauth.flows import OWNER, FlowRequest, Flows, parse_parameters
from oauth.http import HttpRequest, Refusal, Reply, refusal
from oauth.owner_key import check_key, require_own_page
from oauth.pages import views
from oauth.pages.views import Problem
from oauth.settings import WorkerSettings
from oauth.store import Store


@dataclass(frozen=True, slots=True)
class AuthorizationService:
    store: Store
    settings: WorkerSettings
    fetch_document: registration.FetchDocument

    async def handle(self, request: HttpRequest) -> Reply:
        self.store.purge()
        try:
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
        if problem := check_key(request, form.get("key", ""), self.store, self.settings):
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


def _posted_form(request: HttpRequest) -> dict[str, str] | None:
    if request.method != "POST":
        return None
    require_own_page(request)
    try:
        return parse_parameters(request.body)
    except ValueError:
        raise _stop(400, "The form has a repeated field.") from None


def _stop(status: int, message: str) -> Refusal:
    return Refusal(views.failure(Problem(status, message)))
