"""https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#form-submission-2"""

from collections.abc import Iterator
from contextlib import contextmanager

from browser_core.dom.events import fire_event
from browser_core.dom.host import Navigation
from browser_core.dom.nodes import Element
from browser_core.dom.strings import ascii_lower, split_tokens
from browser_core.events import InvalidUrl
from browser_core.html.dialogs import close_dialog
from browser_core.html.forms.controls import input_type, is_submit_button
from browser_core.html.forms.owner import listed_elements, nearest
from browser_core.html.forms.state import ControlState, announce_validity, state_of
from browser_core.html.links import navigation_from
from browser_core.html.submission import encoding as bodies
from browser_core.html.submission.entries import Entry, EntryList, construct_entry_list
from browser_core.html.submission.reporting import check_validity
from browser_core.html.urls import resolve_url
from browser_core.net.encoding import lookup, output_encoding


class _Submitting:
    firing_events = False
    planned: list[Navigation] | None = None
    """What scripts have submitted during a click on the form's submit button."""


@contextmanager
def submitting_once(form: Element | None) -> Iterator[None]:
    """Around a click on a submit button, whose own submission replaces its listeners'."""
    if form is None or (submitting := form.extra(_Submitting)).planned is not None:
        yield
        return
    planned: list[Navigation] = []
    submitting.planned = planned
    try:
        yield
    finally:
        submitting.planned = None
    for navigation in planned:
        form.document.host.navigate(navigation)


def default_button(form: Element) -> Element | None:
    return next(filter(is_submit_button, listed_elements(form)), None)


def request_submit(form: Element, submitter: Element | None) -> None:
    """Validates, asks the page, and then submits."""
    submitting = form.extra(_Submitting)
    if not _can_submit(form) or submitting.firing_events:
        return
    submitting.firing_events = True
    try:
        for control in listed_elements(form):
            if (
                control.tag in ("input", "select", "textarea")
                and not state_of(control).user_validity
            ):
                control.extra(ControlState).user_validity = True
                announce_validity(control)
        validates = _attribute(form, submitter, "novalidate") is None
        proceed = (not validates or check_validity(form, report=True)) and fire_event(
            form, "submit", "SubmitEvent", bubbles=True, cancelable=True, submitter=submitter
        )
    finally:
        submitting.firing_events = False
    if proceed:
        if submitting.planned:
            submitting.planned.clear()
        submit(form, submitter)


def submit(form: Element, submitter: Element | None) -> None:
    """https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-form-submit,
    from its step 6.
    """
    if not _can_submit(form):
        return
    encoding = _pick_encoding(form)
    entries = construct_entry_list(form, submitter, encoding)
    if not form.connected:
        return
    method = ascii_lower(_attribute(form, submitter, "method") or "")
    if method == "dialog":
        if dialog := nearest(form, "dialog"):
            close_dialog(dialog, _dialog_result(submitter))
    else:
        _navigate(form, submitter, method == "post", entries, encoding)


def _navigate(
    form: Element, submitter: Element | None, is_post: bool, entries: list[Entry], encoding: str
) -> None:
    document = form.document
    action = _attribute(form, submitter, "action") or document.url
    if (url := resolve_url(document, action)) is None:
        document.host.emit(InvalidUrl("form"))
        return
    navigation = navigation_from(form, url, _attribute(form, submitter, "target"))
    navigation.is_form = True
    if is_post and url.startswith(("http:", "https:")):
        enctype = ascii_lower(_attribute(form, submitter, "enctype") or "")
        navigation.method = "POST"
        navigation.body, navigation.content_type = bodies.encode_body(entries, enctype, encoding)
    elif not is_post and not url.startswith("javascript:"):
        rest, hash_sign, fragment = url.partition("#")
        query = bodies.url_encode(entries, encoding)
        navigation.url = f"{rest.partition('?')[0]}?{query}{hash_sign}{fragment}"
    if (planned := form.extra(_Submitting).planned) is None:
        document.host.navigate(navigation)
    else:
        planned.append(navigation)


def _can_submit(form: Element) -> bool:
    document = form.document
    if not (form.connected and document.host.shows(document)):
        return False
    if not document.host.policies.allows("forms"):
        document.host.log("error", "A form was not sent: its document's sandbox lacks allow-forms.")
        return False
    return form.extra(EntryList).entries is None


def _attribute(form: Element, submitter: Element | None, name: str) -> str | None:
    """The submitter's `formaction` overrides the form's `action`, and so on."""
    override = None if submitter is None else submitter.attributes.get(f"form{name}")
    return form.attributes.get(name) if override is None else override


def _pick_encoding(form: Element) -> str:
    labels = split_tokens(form.attributes.get("accept-charset", "").replace(",", " "))
    return output_encoding(next(filter(lookup, labels), form.document.encoding))


def _dialog_result(submitter: Element | None) -> str | None:
    if submitter is None:
        return None
    if input_type(submitter) == "image":
        return "{},{}".format(*state_of(submitter).click_position)
    return submitter.attributes.get("value")
