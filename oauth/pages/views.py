"""What each page says."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from oauth import discovery, redirects
from oauth.clients import Client
from oauth.http import Reply
from oauth.pages.layout import Html, html, page
from oauth.store import Grant

_CONSENT = """<p>It will be able to open pages, fill in forms and use the logins that this browser
holds, until you revoke it.</p>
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
<p class="panel"><code class="endpoint">{endpoint}</code></p>
<h2>Connect</h2>
<dl>
<dt>ChatGPT</dt><dd>Turn on developer mode, and create a connector with OAuth.</dd>
<dt>Claude</dt><dd>Add a custom connector in the settings.</dd>
<dt>Claude Code</dt><dd><code>claude mcp add --transport http kitesurf {endpoint}</code></dd>
<dt>Codex</dt><dd><code>codex mcp add kitesurf --url {endpoint}</code></dd>
<dt>Cursor, VS Code</dt><dd>Add an HTTP server with this URL to <code>mcp.json</code>.</dd>
</dl>
<h2>See and revoke connected clients</h2>
<form method="post" action="/">
{key_field}
<p class="actions"><button type="submit" class="primary">Show clients</button></p>
</form>"""

# The second half of a double click lands on the next page. So the one button that destroys keeps
# to the left half of its page, and every button that leads to it keeps to the right half.
_GRANTS = """<form method="post" action="/" class="asks">
<input type="hidden" name="ticket" value="{ticket}">
<ul>{items}</ul>
<p class="actions">
<button type="submit" class="danger" name="revoke" value="all">Revoke all</button>
</p>
</form>"""

_CONFIRMATION = """<p>This takes effect at once. To come back, a client needs your approval again.
Tabs and logins stay.</p>
<ul>{items}</ul>
<form method="post" action="/">
<input type="hidden" name="ticket" value="{ticket}">
<p class="actions halves">
<button type="submit" class="danger" name="confirm" value="{ids}">Yes, revoke</button>
<button type="submit">Cancel</button>
</p>
</form>"""

_GRANT = """
<li><div><strong><bdi>{name}</bdi></strong> at {destination}
<small>Approved {approved}. {standing}</small></div>{button}</li>"""

_REVOKE = """
<button type="submit" name="revoke" value="{id}" aria-label="Revoke {name}, approved {approved}"
>Revoke</button>"""

_NOTICE = '<p class="panel" role="status">{message}</p>\n'

_KEY_FIELD = """<label for="key">Owner key</label>
<input type="password" id="key" name="key" autocomplete="current-password" required{state}>
{alert}"""
_ALERT = '<p id="problem" class="danger" role="alert">{message}</p>'


@dataclass(frozen=True, slots=True)
class Problem:
    status: int
    message: str
    headers: dict[str, str] = field(default_factory=dict)


def consent(client: Client, redirect_uri: str, query: str, problem: Problem | None = None) -> Reply:
    content = html(
        _CONSENT,
        name=client.name,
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


def home(origin: str, problem: Problem | None = None) -> Reply:
    content = html(_HOME, endpoint=discovery.resource(origin), key_field=_key_field(problem))
    return _reporting(page("A browser for your agents", content), problem)


def grants(current: Sequence[Grant], ticket: str, *, revoked: int | None = None) -> Reply:
    message = "Access was revoked." if revoked else "That access had already ended."
    notice = "" if revoked is None else html(_NOTICE, message=message)
    items = Html("".join(_grant_item(grant, _REVOKE) for grant in current))
    listing = html(_GRANTS, ticket=ticket, items=items) if current else "<p>None is connected.</p>"
    return page("Connected clients", Html(notice + listing))


def confirmation(chosen: Sequence[Grant], ticket: str) -> Reply:
    items = Html("".join(map(_grant_item, chosen)))
    ids = " ".join(grant.id for grant in chosen)
    title = "Revoke this client?" if len(chosen) == 1 else f"Revoke these {len(chosen)} clients?"
    return page(title, html(_CONFIRMATION, items=items, ticket=ticket, ids=ids))


def failure(problem: Problem) -> Reply:
    return _reporting(page("That did not work", html(_ALERT, message=problem.message)), problem)


def _reporting(reply: Reply, problem: Problem | None) -> Reply:
    if problem is None:
        return reply
    return replace(reply, status=problem.status, headers=reply.headers | problem.headers)


def _key_field(problem: Problem | None) -> Html:
    if problem is None:
        return html(_KEY_FIELD, state="", alert="")
    state = Html(' autofocus aria-invalid="true" aria-describedby="problem"')
    return html(_KEY_FIELD, state=state, alert=html(_ALERT, message=problem.message))


def _grant_item(grant: Grant, button: str = "") -> Html:
    approved = f"{datetime.fromtimestamp(grant.created_at, UTC):%Y-%m-%d %H:%M} UTC"
    lapses = f"{datetime.fromtimestamp(grant.expires_at, UTC):%Y-%m-%d}"
    return html(
        _GRANT,
        name=grant.client_name,
        destination=redirects.destination(grant.redirect_uri),
        approved=approved,
        standing="It has yet to connect." if grant.is_waiting else f"Lapses {lapses} unless used.",
        button=html(button, id=grant.id, name=grant.client_name, approved=approved),
    )
