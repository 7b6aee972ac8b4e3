"""Importing a login: a file is read, its sites are shown, and the owner keeps some."""

from collections import Counter
from dataclasses import asdict
from urllib.parse import urlencode

from browser_core.session.login_port import LoginRefused, site_of_entry, sites_of
from oauth import paths
from oauth.http import Reply
from oauth.pages.layout import Html, html, page
from owner.logins.files import BadFile, Imported, read_login
from owner.pages import routes
from owner.pages.logins import REFUSALS, approved_clients
from owner.pages.visit import Visit, checkbox, counted, joined, redirect

_NAMED_AT_MOST = 20
_EXPIRED = "That file is no longer held, and nothing was imported from it just now."

_CHOICE = """{problem}
<form method="post" action="{action}">{hidden}
<fieldset><legend>Sites to keep</legend>{sites}</fieldset>
{left_out}
<label for="name">Name for the login</label>
<input id="name" name="name" value="{name}" maxlength="60" autocapitalize="none" required>
{replace}
<p class="actions"><button type="submit" class="primary">Import</button>
<a class="button" href="{dashboard}">Cancel</a></p>
</form>"""


def left_out(imported: Imported) -> list[str]:
    groups = (("expired", imported.expired), ("malformed", imported.malformed))
    return [
        f"Left out, as {why} ({len(names):,}): {'; '.join(names[:_NAMED_AT_MOST])}"
        f"{'; and more' * (len(names) > _NAMED_AT_MOST)}."
        for why, names in groups
        if names
    ]


async def read_file(visit: Visit) -> Reply:
    deployment = visit.deployment
    try:
        data = visit.fields.get("file", [""])[0].encode("latin-1")
        imported = read_login(data, deployment.grants.now)
    except BadFile as problem:
        return visit.done(f"Nothing was imported. {problem}")
    return redirect(f"{paths.IMPORT}?draft={await deployment.logins.keep_draft(asdict(imported))}")


async def show_sites(visit: Visit) -> Reply:
    if (draft := await visit.deployment.logins.draft(visit.field("draft"))) is None:
        return visit.done(_EXPIRED)
    imported = Imported(**draft)
    sizes = Counter(map(site_of_entry, imported.entries))
    chosen = visit.fields.get("site") or (list(sizes) if len(sizes) == 1 else [])
    boxes = (
        checkbox("site", site, f"{site} ({counted(size, 'item')})", is_checked=site in chosen)
        for site, size in sorted(sizes.items())
    )
    problem = {**REFUSALS, "no site": "Choose at least one site."}.get(visit.field("problem"))
    replacing = f"Replace the login {visit.field('name')}, which signs out those that use it"
    content = html(
        _CHOICE,
        problem=html('<p class="danger" role="alert">{text}</p>', text=problem) if problem else "",
        action=routes.KEEP_IMPORT,
        hidden=visit.hidden(draft=visit.field("draft")),
        sites=joined(boxes),
        left_out=joined(html("<p><small>{text}</small></p>", text=e) for e in left_out(imported)),
        name=visit.field("name") or (chosen[0] if len(chosen) == 1 else ""),
        replace=checkbox("replace", visit.field("name"), replacing, is_checked=False)
        if visit.field("problem") == "exists"
        else Html(""),
        dashboard=paths.DASHBOARD,
    )
    return page("Import a login", content)


async def keep(visit: Visit) -> Reply:
    deployment, name = visit.deployment, visit.field("name")
    if (draft := await deployment.logins.draft(visit.field("draft"))) is None:
        return visit.done(_EXPIRED)
    entries = Imported(**draft).entries
    if not (sites := [each for each in sites_of(entries) if each in visit.fields.get("site", ())]):
        return _ask_again(visit, "no site")
    replaces = visit.field("replace") == name
    try:
        clients = approved_clients(deployment.grants)
        await deployment.logins.add(name, sites, entries, clients, replaces)
    except LoginRefused as refused:
        return _ask_again(visit, refused.reason)
    await deployment.logins.drop_draft()
    return visit.done(f"{'Replaced' if replaces else 'Imported'} {name}, for {', '.join(sites)}.")


def _ask_again(visit: Visit, problem: str) -> Reply:
    kept = {name: visit.fields.get(name, []) for name in ("draft", "name", "site")}
    return redirect(f"{paths.IMPORT}?{urlencode(kept | {'problem': [problem]}, doseq=True)}")
