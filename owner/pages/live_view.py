"""The page on which the owner sees a tab and works it. `live-view.js` is its script."""

import json
from pathlib import Path

from browser_core.errors import BrowserError
from browser_core.net.url import parse_url
from browser_core.session.login_port import LoginRefused
from oauth import paths
from oauth.http import Reply, json_reply
from oauth.pages import views
from oauth.pages.layout import html, page
from owner.logins.store import is_valid_name
from owner.pages import routes
from owner.pages.logins import REFUSALS, approved_clients
from owner.pages.visit import Visit, redirect

_SCRIPT = Path(__file__).with_name("live-view.txt")
"""The build puts the script here."""

_VIEW = """<p id="reason" class="panel" hidden>The agent says: <bdi></bdi></p>
<p class="panel address"><small id="standing" role="status">Connecting…</small>
<span id="address"></span></p>
<div id="dialog" class="panel" role="alertdialog" aria-labelledby="message" hidden>
<p>The page says: <bdi id="message"></bdi></p>
<input id="answer" aria-label="Your answer" autocomplete="off">
<p class="actions"><button id="accept" class="primary">OK</button>
<button id="dismiss">Cancel</button></p>
</div>
<div id="screen"><img id="picture" alt="The tab" draggable="false" hidden></div>
<label for="keys">Type or paste into the page</label>
<input id="keys" autocomplete="off" autocapitalize="none" autocorrect="off" spellcheck="false"
aria-describedby="hint">
<small id="hint">Click a field in the picture first. Escape leaves this box.</small>
<p class="actions">
<button data-key="Enter">Enter</button> <button data-key="Tab">Tab</button>
<button data-key="Backspace">Backspace</button> <button data-command="back">Back</button>
<button data-command="reload">Reload</button> <button id="zoom" aria-pressed="false">Zoom</button>
</p>
<form id="finish" method="post" action="{finish}" data-look="{look}">{hidden}
<fieldset id="sites" hidden><legend>Save the login for</legend></fieldset>
<p class="actions"><button id="done" class="primary">Done</button>
<button id="abandon" name="abandon" value="yes" hidden>Cancel</button></p>
</form>
<noscript><p class="danger">The live view needs JavaScript.</p></noscript>"""


def go_to(conversation_id: str, token: str) -> Reply:
    return redirect(f"{paths.LIVE_VIEW}?in={conversation_id}&token={token}")


async def show(visit: Visit) -> Reply:
    hidden = visit.hidden(**{name: visit.field(name) for name in ("in", "token")})
    content = html(_VIEW, finish=routes.FINISH, look=routes.LOOK, hidden=hidden)
    return page("Live view", content, script=_SCRIPT.read_text())


async def look(visit: Visit) -> Reply:
    conversation = visit.deployment.conversation(visit.field("in"))
    try:
        commands, (width, height) = (json.loads(visit.field(each)) for each in ("commands", "size"))
        size = int(width), int(height)
    except (TypeError, ValueError):
        return json_reply(400, None)
    asked = visit.field("token"), commands, visit.field("stamp"), size
    return json_reply(200, await conversation.look(*asked) if conversation else None)


async def sign_in_to_site(visit: Visit) -> Reply:
    deployment, name, written = visit.deployment, visit.field("name"), visit.field("url")
    url = parse_url(written if "://" in written else f"https://{written}")
    if url is None or not url.is_http:
        return visit.done("That is not the address of a site. Give one like example.com.")
    if not is_valid_name(name):
        return visit.done(REFUSALS["bad name"])
    if any(each["name"] == name for each in await deployment.logins.logins()):
        return visit.done(f"A login is named {name} already. Remove it, or choose another name.")
    conversation = deployment.conversation(deployment.sign_in_conversation)
    assert conversation is not None
    try:
        token = await conversation.begin_sign_in(name, url.href)
    except BrowserError as problem:
        return visit.done(f"The site could not be opened. {problem}")
    return go_to(deployment.sign_in_conversation, token)


async def finish(visit: Visit) -> Reply:
    deployment, token = visit.deployment, visit.field("token")
    if (conversation := deployment.conversation(visit.field("in"))) is None:
        return visit.done("That view had already ended.")
    sites = sorted(visit.fields.get("site", []))
    made = None if visit.field("abandon") else await conversation.signed_in(token, sites)
    notice = "The view has ended, and the agent has its tab."
    if visit.field("in") == deployment.sign_in_conversation:
        notice = "No login was saved."
    if made is not None:
        name, entries = made
        if not entries:
            return _failure("No chosen site has stored anything yet. Go back, and sign in first.")
        try:
            await deployment.logins.add(
                name, sites, entries, approved_clients(deployment.grants), False
            )
        except LoginRefused as refused:
            return _failure(REFUSALS[refused.reason])
        notice = f"Saved the login {name}, for {', '.join(sites)}."
    await conversation.finish(token)
    return visit.done(notice)


def _failure(message: str) -> Reply:
    return views.failure(views.Problem(400, message))
