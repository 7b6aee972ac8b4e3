"""The saved logins: which clients may use each, and removing one."""

from browser_core.session.login_port import MAX_LOGIN_CHARACTERS
from oauth import paths
from oauth.http import Reply
from oauth.pages.layout import Html, html, page
from oauth.store import Store as GrantStore
from owner.logins.store import MAX_LOGINS, OwnedLogin
from owner.pages import clients, routes
from owner.pages.visit import Visit, checkbox, counted, joined, link_button, listing, moment

REFUSALS = {
    "exists": "A login of that name exists. Choose another name, or replace it.",
    "too large": f"A login may hold {MAX_LOGIN_CHARACTERS:,} characters. Keep fewer sites.",
    "too many": f"There may be {MAX_LOGINS} logins. Remove one first.",
    "bad name": "A login's name is 1 to 60 letters, digits, spaces or the signs - _ . @",
}
_GONE = "That login had already been removed."

_SECTION = """<h2>Logins</h2>
<p>A conversation starts signed out. An agent can ask for one of these.</p>
{listing}
<details><summary>Sign in to a site</summary>
<form method="post" action="{sign_in}">{hidden}
<label for="site">Address of the site</label>
<input id="site" name="url" inputmode="url" autocapitalize="none" required>
<label for="site-name">Name for the login</label>
<input id="site-name" name="name" maxlength="60" autocapitalize="none" required>
<p class="actions"><button type="submit" class="primary">Open the site</button></p>
</form></details>
<details><summary>Import from a file</summary>
<form method="post" action="{upload}" enctype="multipart/form-data">{hidden}
<label for="file">File</label>
<input type="file" id="file" name="file" required>
<small>A cookies.txt, a cookie extension's JSON, or Playwright's storage state. You choose its sites
next.</small>
<p class="actions"><button type="submit" class="primary">Read the file</button></p>
</form></details>"""

_CLIENTS = """<p>{about}</p>
<form method="post" action="{action}">{hidden}
<fieldset><legend>These clients may ask for it</legend>{clients}</fieldset>
<fieldset><legend>Or</legend>{for_all}</fieldset>
<p class="actions"><button type="submit" class="primary">Save</button>
<a class="button" href="{dashboard}">Cancel</a></p>
</form>"""


async def section(visit: Visit) -> Html:
    approved = set(approved_clients(visit.deployment.grants))
    rows = (
        (_about(each, approved), _buttons(each)) for each in await visit.deployment.logins.logins()
    )
    return html(
        _SECTION,
        listing=listing(rows, "None is saved."),
        hidden=visit.hidden(),
        sign_in=routes.SIGN_IN_TO_SITE,
        upload=paths.IMPORT,
    )


def approved_clients(grants: GrantStore) -> list[str]:
    return list(dict.fromkeys(grant.client_id for grant in grants.grants()))


def _about(login: OwnedLogin, approved: set[str]) -> Html:
    allowed = counted(len(approved.intersection(login["clients"])), "client")
    users = "Every conversation has it" if login["is_for_all"] else f"{allowed} may ask for it"
    return html(
        "<strong><bdi>{name}</bdi></strong> for {sites}<small>Saved {saved}. {users}.</small>",
        name=login["name"],
        sites=", ".join(login["sites"]),
        saved=moment(login["saved_at"]),
        users=users,
    )


def _buttons(login: OwnedLogin) -> Html:
    name, query = login["name"], f"id={login['id']}"
    return joined(
        [
            link_button("Clients", f"Clients of {name}", routes.LOGIN_CLIENTS, query),
            link_button("Remove", f"Remove {name}", routes.REMOVE_LOGIN, query),
        ]
    )


async def _named(visit: Visit) -> tuple[OwnedLogin, Html] | None:
    approved = set(approved_clients(visit.deployment.grants))
    found = (
        each for each in await visit.deployment.logins.logins() if each["id"] == visit.field("id")
    )
    return next(((login, _about(login, approved)) for login in found), None)


async def show_clients(visit: Visit) -> Reply:
    if (found := await _named(visit)) is None:
        return visit.done(_GONE)
    login, about = found
    latest = {grant.client_id: grant for grant in reversed(visit.deployment.grants.grants())}
    boxes = joined(
        checkbox("client", client, clients.about(grant), is_checked=client in login["clients"])
        for client, grant in latest.items()
    )
    for_all = "Sign in every conversation of every client, without its asking"
    content = html(
        _CLIENTS,
        about=about,
        action=routes.LOGIN_CLIENTS,
        hidden=visit.hidden(id=login["id"], shown=list(latest)),
        clients=boxes or "None is connected.",
        for_all=checkbox("all", "yes", for_all, is_checked=login["is_for_all"]),
        dashboard=paths.DASHBOARD,
    )
    return page("Who may use this login?", content)


async def set_clients(visit: Visit) -> Reply:
    if (found := await _named(visit)) is None:
        return visit.done(_GONE)
    login, shown = found[0], visit.fields.get("shown", [])
    allowed = [
        *(each for each in login["clients"] if each not in shown),
        *visit.fields.get("client", []),
    ]
    await visit.deployment.logins.allow(login["id"], allowed, bool(visit.field("all")))
    return visit.done(f"Saved who may use {login['name']}.")


async def ask_to_remove(visit: Visit) -> Reply:
    if (found := await _named(visit)) is None:
        return visit.done(_GONE)
    consequence = "The conversations that use it are signed out at their next call."
    login, about = found
    return visit.confirmation(
        "Remove this login?", consequence, [about], "Yes, remove", id=[login["id"]]
    )


async def remove(visit: Visit) -> Reply:
    if (found := await _named(visit)) is None:
        return visit.done(_GONE)
    await visit.deployment.logins.remove(found[0]["id"])
    return visit.done(f"Removed the login {found[0]['name']}.")
