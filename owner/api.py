"""What `kitesurf logins` calls. Its bearer token is the owner key."""

from urllib.parse import parse_qs

from browser_core.net.sites import registrable_domain
from browser_core.session.login_port import LoginRefused, site_of_entry, sites_of
from oauth.http import HttpRequest, Reply, json_reply, refusal
from owner.logins.files import BadFile, read_login
from owner.pages.importing import left_out
from owner.pages.logins import REFUSALS, approved_clients
from owner.pages.visit import Deployment


async def answer(request: HttpRequest, deployment: Deployment) -> Reply:
    fields = parse_qs(request.query)
    action, name = (fields.get(each, [""])[0] for each in ("action", "name"))
    logins = await deployment.logins.logins()
    if request.method != "POST":
        return json_reply(200, [{"name": each["name"], "sites": each["sites"]} for each in logins])
    if action == "import":
        return await _import(request, deployment, name, fields)
    login = next((each for each in logins if each["name"] == name), None)
    if action != "remove" or login is None:
        raise refusal(404, "not_found", "There is no login of that name.")
    await deployment.logins.remove(login["id"])
    return json_reply(200, {"sites": login["sites"]})


async def _import(
    request: HttpRequest, deployment: Deployment, name: str, fields: dict[str, list[str]]
) -> Reply:
    try:
        imported = read_login(request.body.encode("latin-1"), deployment.grants.now)
        held = sites_of(imported.entries)
        sites = sorted({registrable_domain(each.lower()) for each in fields.get("site", held)})
        if lacking := set(sites).difference(held):
            raise BadFile(f"The file has nothing for {min(lacking)}. It has {', '.join(held)}.")
        clients = approved_clients(deployment.grants)
        await deployment.logins.add(name, sites, imported.entries, clients, "replace" in fields)
    except BadFile as problem:
        raise refusal(400, "invalid_request", str(problem)) from None
    except LoginRefused as refused:
        raise refusal(400, "invalid_request", REFUSALS[refused.reason]) from None
    kept = sum(site_of_entry(key) in sites for key in imported.entries)
    return json_reply(200, {"sites": sites, "items": kept, "notes": left_out(imported)})
