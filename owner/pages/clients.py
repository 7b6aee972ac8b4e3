"""The clients that the owner has approved."""

from oauth import redirects
from oauth.http import Reply
from oauth.pages.layout import Html, html
from oauth.pages.names import shown_name
from oauth.store import Grant
from owner.pages import routes
from owner.pages.visit import Visit, link_button, listing, moment

_MOST_REVOKED_AT_ONCE = 1000  # Their ids must fit in a form.
_ABOUT = "<strong><bdi>{name}</bdi></strong> at {destination}<small>{standing}</small>"


def section(visit: Visit) -> Html:
    grants = visit.deployment.grants.grants()
    rows = (
        (about(each), link_button("Revoke", _label(each), routes.REVOKE, f"id={each.id}"))
        for each in grants
    )
    revoke_all = link_button("Revoke all", "Revoke all", routes.REVOKE, "id=all")
    return html(
        "<h2>Clients</h2>{listing}{all}",
        listing=listing(rows, "None is connected."),
        all=html('<p class="asks">{button}</p>', button=revoke_all) if grants else "",
    )


def about(grant: Grant) -> Html:
    used = f"Last used {moment(grant.used_at)}." if grant.used_at else "Not used yet."
    standing = "It has yet to connect." if grant.is_waiting else used
    return html(
        _ABOUT,
        name=shown_name(grant.client_name),
        destination=redirects.destination(grant.redirect_uri),
        standing=f"Approved {moment(grant.created_at)}. {standing}",
    )


def _label(grant: Grant) -> str:
    return f"Revoke {shown_name(grant.client_name)}, approved {moment(grant.created_at)}"


async def ask_to_revoke(visit: Visit) -> Reply:
    grants = visit.deployment.grants.grants()
    chosen = [each for each in grants if visit.field("id") in ("all", each.id)]
    if not (chosen := chosen[:_MOST_REVOKED_AT_ONCE]):
        return visit.done("That access had already ended.")
    return visit.confirmation(
        "Revoke this client?" if len(chosen) == 1 else f"Revoke these {len(chosen)} clients?",
        "This takes effect at once. To come back, a client needs your approval again. Tabs and "
        "logins stay.",
        map(about, chosen),
        "Yes, revoke",
        id=[each.id for each in chosen],
    )


async def revoke(visit: Visit) -> Reply:
    store = visit.deployment.grants
    ended = [grant for grant in store.grants() if grant.id in visit.fields.get("id", ())]
    store.transaction(lambda: store.withdraw(ended))
    names = ", ".join(dict.fromkeys(shown_name(grant.client_name) for grant in ended))
    return visit.done(f"Revoked {names}." if ended else "That access had already ended.")
