"""One request of an owner who is signed in, and the parts that all pages are made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from browser_core.live.view import LiveView
from oauth import paths
from oauth.http import HttpRequest, Reply
from oauth.pages.layout import Html, html, page
from oauth.store import Store as GrantStore
from owner.logins.store import Store as LoginStore

# The second half of a double click lands on the next page. So the one button that destroys keeps
# to the left half of its page, and every button that leads to it keeps to the right half.
_CONFIRMATION = """<p>{consequence}</p>
<ul>{items}</ul>
<form method="post" action="{action}">{fields}
<p class="actions halves">
<button type="submit" class="danger">{yes}</button>
<a class="button" href="{dashboard}">Cancel</a>
</p>
</form>"""


@dataclass(frozen=True, slots=True)
class Deployment:
    grants: GrantStore
    logins: LoginStore
    conversation: Callable[[str], LiveView | None]
    """By its id."""
    sign_in_conversation: str
    """The id of the one in which the owner signs in to sites."""


@dataclass(frozen=True, slots=True)
class Visit:
    deployment: Deployment
    request: HttpRequest
    fields: dict[str, list[str]]
    """Those of the query, or of the form that was posted."""
    ticket: str
    proof: str
    """What a form must hold to show that one of our pages made it."""

    def field(self, name: str) -> str:
        return self.fields.get(name, [""])[0].strip()

    def hidden(self, **fields: str | list[str]) -> Html:
        pairs = [
            (name, value)
            for name, values in {"proof": self.proof, **fields}.items()
            for value in ([values] if isinstance(values, str) else values)
        ]
        template = '<input type="hidden" name="{name}" value="{value}">'
        return joined(html(template, name=name, value=value) for name, value in pairs)

    def done(self, notice: str) -> Reply:
        """Goes to the dashboard, which says this once."""
        self.deployment.grants.leave_notice(self.ticket, notice)
        return redirect(paths.DASHBOARD)

    def confirmation(
        self, title: str, consequence: str, items: Iterable[Html], yes: str, **fields: list[str]
    ) -> Reply:
        """Its form names what was shown, so sending it again can take nothing else."""
        content = html(
            _CONFIRMATION,
            consequence=consequence,
            items=joined(html("<li><div>{item}</div></li>", item=item) for item in items),
            action=self.request.path,
            fields=self.hidden(**fields),
            yes=yes,
            dashboard=paths.DASHBOARD,
        )
        return page(title, content)


def redirect(location: str, **headers: str) -> Reply:
    return Reply(303, headers={"location": location, **headers})


def joined(parts: Iterable[Html]) -> Html:
    return Html("\n".join(parts))


def listing(rows: Iterable[tuple[Html, Html]], if_none: str) -> Html:
    """Each row is what it tells of, and its buttons."""
    template = '<li><div>{about}</div><div class="asks">{buttons}</div></li>'
    items = joined(html(template, about=about, buttons=buttons) for about, buttons in rows)
    return html("<ul>{items}</ul>", items=items) if items else html("<p>{text}</p>", text=if_none)


def link_button(text: str, label: str, path: str, query: str) -> Html:
    template = '<a class="button" href="{path}?{query}" aria-label="{label}">{text}</a>'
    return html(template, text=text, label=label, path=path, query=query)


def checkbox(name: str, value: str, label: str | Html, *, is_checked: bool) -> Html:
    template = """<label class="choice">
<input type="checkbox" name="{name}" value="{value}"{state}><span>{label}</span></label>"""
    return html(template, name=name, value=value, label=label, state=" checked" * is_checked)


def moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
