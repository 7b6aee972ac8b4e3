"""The conversations and their tabs."""

import asyncio
import json
from urllib.parse import urlencode

from browser_core.live.view import TabSummary
from oauth.http import Reply
from oauth.pages.layout import Html, html
from oauth.pages.names import shown_name
from owner.logins.store import KnownConversation
from owner.pages import live_view, routes
from owner.pages.visit import Visit, counted, joined, link_button, listing, moment

_GONE = "That had already been closed."
_MOST_NAMED = 10
_WATCH = """<form method="post" action="{action}">{hidden}
<button type="submit" aria-label="Watch {title}">Watch</button></form>"""
_CONVERSATION = """<h3><bdi>{client}</bdi>, {used}</h3>{tabs}<p class="asks">{close}</p>"""


async def section(visit: Visit) -> Html:
    known = await visit.deployment.logins.conversations()
    tabs = await asyncio.gather(*(_tabs(visit, each["id"]) for each in known))
    parts = joined(_conversation(visit, *pair) for pair in zip(known, tabs, strict=True) if pair[1])
    return html("<h2>Conversations</h2>{parts}", parts=parts or Html("<p>None has a tab open.</p>"))


async def _tabs(visit: Visit, conversation_id: str) -> list[TabSummary]:
    conversation = visit.deployment.conversation(conversation_id)
    return await conversation.tabs() if conversation else []


def _conversation(visit: Visit, known: KnownConversation, tabs: list[TabSummary]) -> Html:
    client = visit.deployment.grants.client(known["client"])
    return html(
        _CONVERSATION,
        client=shown_name(client.name) if client else "A former client",
        used=moment(known["used_at"]),
        tabs=listing(((_about(tab), _buttons(visit, known["id"], tab)) for tab in tabs), ""),
        close=link_button("Close all", "Close all these tabs", routes.CLOSE, f"in={known['id']}")
        if len(tabs) > 1
        else "",
    )


def _name(tab: TabSummary) -> str:
    return json.dumps([tab["session"], tab["id"]])


def _about(tab: TabSummary) -> Html:
    template = "<strong><bdi>{title}</bdi></strong><small><bdi>{url}</bdi></small>"
    return html(template, title=tab["title"] or "Untitled", url=tab["url"])


def _buttons(visit: Visit, conversation_id: str, tab: TabSummary) -> Html:
    fields, title = {"in": conversation_id, "tab": _name(tab)}, tab["title"] or tab["url"]
    return joined(
        [
            html(_WATCH, action=routes.WATCH, hidden=visit.hidden(**fields), title=title),
            link_button("Close", f"Close {title}", routes.CLOSE, urlencode(fields)),
        ]
    )


async def _chosen(visit: Visit) -> list[TabSummary]:
    names = visit.fields.get("tab")
    tabs = await _tabs(visit, visit.field("in"))
    return [tab for tab in tabs if names is None or _name(tab) in names]


async def watch(visit: Visit) -> Reply:
    conversation = visit.deployment.conversation(visit.field("in"))
    for tab in await _chosen(visit):
        if conversation and (token := await conversation.watch(tab["session"], tab["id"])):
            return live_view.go_to(visit.field("in"), token)
    return visit.done(_GONE)


async def ask_to_close(visit: Visit) -> Reply:
    if not (tabs := await _chosen(visit)):
        return visit.done(_GONE)
    return visit.confirmation(
        f"Close {counted(len(tabs), 'tab')}?",
        "What has been typed there and not sent is lost. The conversation keeps its cookies.",
        map(_about, tabs),
        "Yes, close",
        **{"in": [visit.field("in")], "tab": list(map(_name, tabs))},
    )


async def close(visit: Visit) -> Reply:
    conversation = visit.deployment.conversation(visit.field("in"))
    tabs = [(tab["session"], tab["id"]) for tab in await _chosen(visit) if "tab" in visit.fields]
    titles = await conversation.close(tabs) if conversation else []
    more = " and more" * (len(titles) > _MOST_NAMED)
    return visit.done(f"Closed {', '.join(titles[:_MOST_NAMED])}{more}." if titles else _GONE)
