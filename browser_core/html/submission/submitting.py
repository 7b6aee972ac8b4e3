"""https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#form-submission-2"""

from collections.abc import Iterator
from contextlib import contextmanager

from browser_core.dom.events import fire_event
from browser_core.dom.host import Navigation
from browser_core.dom.nodes import Element
from browser_core.dom.strings import ascii_lower, split_tokens
from browser_core.events import InvalidUrl
from browser_core.html.dialogs import close_dialog
from browser_core.html.forms.controls import input_type
from browser_core.html.forms.owner import listed_elements, nearest
from browser_core.html.forms.state import ControlState, announce_validity, state_of
from browser_core.html.links import navigation_from
from browser_core.html.page_tools import PageTools
from browser_core.html.submission import encoding as bodies
from browser_core.html.submission.entries import EntryList, construct_entry_list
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


def submit(form: Element, submitter: Element | None, *, from_submit_method: bool = False) -> None:
    """https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-form-submit"""
    # Steps 1 and 2
    if _cannot_navigate(form) or form.extra(EntryList).entries is not None:
        return
    # Steps 3 and 4
    host = form.document.host
    if not host.policies.allows("forms"):
        host.log("error", "A form was not sent: its document's sandbox lacks allow-forms.")
        return
    # Step 5
    if not from_submit_method and not _fire_submission_events(form, submitter):
        return
    # Steps 6 to 8
    encoding = _pick_encoding(form)
    entries = construct_entry_list(form, submitter, encoding)
    # Step 9
    if _cannot_navigate(form):
        return
    # Steps 10 and 11
    method = ascii_lower(_attribute(form, submitter, "method") or "")
    if method == "dialog":
        if dialog := nearest(form, "dialog"):
            close_dialog(dialog, _dialog_result(submitter))
        return
    # Steps 12 to 15
    action = _attribute(form, submitter, "action") or form.document.url
    if (url := resolve_url(form.document, action)) is None:
        host.emit(InvalidUrl("form"))
        return
    # Steps 16 to 25. The host chooses the navigable, and how to handle history.
    enctype = ascii_lower(_attribute(form, submitter, "enctype") or "")
    navigation = navigation_from(form, url, _attribute(form, submitter, "target"))
    navigation.is_form, navigation.element = True, submitter or form
    # Step 26
    if method == "post" and url.startswith(("http:", "https:")):
        navigation.method = "POST"
        navigation.body, navigation.content_type = bodies.encode_body(entries, enctype, encoding)
    elif method != "post" and not url.startswith("javascript:"):
        rest, hash_sign, fragment = url.partition("#")
        query = bodies.encode_query(entries, encoding)
        navigation.url = f"{rest.partition('?')[0]}?{query}{hash_sign}{fragment}"
    _plan_to_navigate(form, navigation)


def _fire_submission_events(form: Element, submitter: Element | None) -> bool:
    """Step 5 of `submit`. Whether that goes on."""
    # Steps 5.1 and 5.2
    submitting = form.extra(_Submitting)
    if submitting.firing_events:
        return False
    submitting.firing_events = True
    try:
        # Step 5.3
        for control in listed_elements(form):
            is_field = control.tag in ("input", "select", "textarea")
            if is_field and not state_of(control).user_validity:
                control.extra(ControlState).user_validity = True
                announce_validity(control)
        # Step 5.4
        validates = _attribute(form, submitter, "novalidate") is None
        if validates and not check_validity(form, report=True):
            return False
        # Steps 5.5 and 5.6
        by_agent = form.document.extra(PageTools).invoked_form is form
        init = {"submitter": submitter, "agentInvoked": by_agent}
        should_continue = fire_event(
            form, "submit", "SubmitEvent", bubbles=True, cancelable=True, **init
        )
    finally:
        # Step 5.7
        submitting.firing_events = False
    # Steps 5.8 and 5.9
    if should_continue and submitting.planned:
        submitting.planned.clear()
    return should_continue and not _cannot_navigate(form)


def _plan_to_navigate(form: Element, navigation: Navigation) -> None:
    """https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#plan-to-navigate"""
    if (planned := form.extra(_Submitting).planned) is None:
        form.document.host.navigate(navigation)
    else:
        planned.append(navigation)


def _cannot_navigate(form: Element) -> bool:
    """https://html.spec.whatwg.org/multipage/links.html#cannot-navigate"""
    return not (form.connected and form.document.host.shows(form.document))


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
