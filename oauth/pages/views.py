"""What each page says."""

import json
from dataclasses import dataclass, field, replace

from oauth import discovery, paths, redirects
from oauth.clients import Client
from oauth.http import Reply
from oauth.pages.layout import Html, html, page
from oauth.pages.names import shown_name

_CONSENT = """<p>Until you revoke it, it can open pages and fill in forms, in every conversation
of this browser, and so reach the sites that those are signed in to. Of your saved logins it can use
those that it saves, that you allow it or add later, and that you have marked for all.</p>
<dl class="panel">
<dt>Client</dt><dd><strong><bdi>{name}</bdi></strong><small>{name_source}</small></dd>
<dt>Access goes to</dt><dd><strong>{destination}</strong><small>{advice}</small></dd>
</dl>
<form method="post" action="/authorize">
<input type="hidden" name="request" value="{query}">
{key_field}
<p class="actions">
<button type="submit" class="primary" name="decision" value="approve">Approve</button>
<button type="submit" name="decision" value="deny" formnovalidate>Deny</button>
</p>
</form>"""

_HOME = """<p>Give this MCP endpoint to a client. It will send you back here to approve it with the
owner key.</p>
<p class="panel"><code class="copy">{endpoint}</code></p>
<h2>Connect</h2>
<dl>
{hosted}
<dt>Claude Code</dt>
<dd><code class="copy">claude mcp add --transport http kitesurf {endpoint}</code></dd>
<dt>Codex</dt><dd><code class="copy">codex mcp add kitesurf --url {endpoint}</code></dd>
<dt>Cursor</dt><dd>In <code>mcp.json</code>: <code class="copy">{cursor}</code></dd>
</dl>
<h2>Clients, logins and tabs</h2>
{entrance}"""
_HOSTED = """<dt>ChatGPT</dt><dd>Turn on developer mode, and create a connector with OAuth.</dd>
<dt>Claude</dt><dd>Add a custom connector in the settings.</dd>"""
_NOT_HOSTED = """<dt>ChatGPT, Claude</dt>
<dd>They cannot reach this computer. Deploy with <code>kitesurf deploy</code> first.</dd>"""

_SIGN_IN = """<form method="post" action="/">
<input type="hidden" name="next" value="{destination}">
{key_field}
<p class="actions"><button type="submit" class="primary">Sign in</button></p>
</form>"""

_KEY_FIELD = """<label for="key">Owner key</label>
<input type="password" id="key" name="key" autocomplete="current-password" required{state}>
{alert}
<details><summary>Where is the key?</summary>
<p>On your own machine it is the file <code>owner-key</code> in the state folder, which is
<code>.kitesurf</code> unless you chose another. For a deployment, <code>kitesurf key</code> printed
it; the server has only its hash.</p>
<p>If it is lost, run <code>kitesurf key</code> and deploy the new hash, or delete that file and
restart. Your clients then need approving again. Logins and tabs stay.</p></details>"""
_ALERT = '<p id="problem" class="danger" role="alert">{message}</p>'


@dataclass(frozen=True, slots=True)
class Problem:
    status: int
    message: str
    headers: dict[str, str] = field(default_factory=dict)


def consent(client: Client, redirect_uri: str, query: str, problem: Problem | None = None) -> Reply:
    content = html(
        _CONSENT,
        name=shown_name(client.name),
        name_source=f"As published by {client.publisher}."
        if client.publisher
        else "The client chose this name itself.",
        destination=redirects.destination(redirect_uri),
        advice="A program on this computer. Approve only if you have just started it."
        if redirects.is_loopback(redirect_uri)
        else "Approve only if you have just asked to connect from there.",
        query=query,
        key_field=_key_field(problem),
    )
    return _reporting(
        page("Let this client use your browser?", content, redirects_away=True), problem
    )


def home(origin: str, *, is_signed_in: bool) -> Reply:
    endpoint = discovery.resource(origin)
    link = html('<p><a class="button" href="{path}">Open your page</a></p>', path=paths.DASHBOARD)
    content = html(
        _HOME,
        endpoint=endpoint,
        hosted=Html(_NOT_HOSTED if redirects.is_loopback(origin) else _HOSTED),
        cursor=json.dumps({"mcpServers": {"kitesurf": {"url": endpoint}}}),
        entrance=link if is_signed_in else _sign_in_form(paths.DASHBOARD, None),
    )
    return page("A browser for your agents", content)


def sign_in(destination: str, problem: Problem | None = None) -> Reply:
    return _reporting(page("Sign in as the owner", _sign_in_form(destination, problem)), problem)


def _sign_in_form(destination: str, problem: Problem | None) -> Html:
    return html(_SIGN_IN, destination=destination, key_field=_key_field(problem))


def not_found() -> Reply:
    return failure(Problem(404, "Nothing is at this address."))


def failure(problem: Problem) -> Reply:
    way_home = '<p><a class="button" href="/">Go to the home page</a></p>'
    content = html(_ALERT + way_home, message=problem.message)
    return _reporting(page("That did not work", content), problem)


def _reporting(reply: Reply, problem: Problem | None) -> Reply:
    if problem is None:
        return reply
    return replace(reply, status=problem.status, headers=reply.headers | problem.headers)


def _key_field(problem: Problem | None) -> Html:
    if problem is None:
        return html(_KEY_FIELD, state="", alert="")
    state = Html(' autofocus aria-invalid="true" aria-describedby="problem"')
    return html(_KEY_FIELD, state=state, alert=html(_ALERT, message=problem.message))
