"""Ops for `form`, and for the entry list that `FormData` and `formdata` listeners see."""

from functools import cmp_to_key

from browser_core import work
from browser_core.bindings.host import PageHost
from browser_core.bindings.html.documents import form_controls
from browser_core.bindings.ops import op
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Element
from browser_core.dom.traversal import descendant_elements, precedes, root
from browser_core.html.forms import files, input_type, owner, resetting
from browser_core.html.forms.controls import is_submit_button
from browser_core.html.forms.index import ControlIndex
from browser_core.html.forms.state import SelectedFile
from browser_core.html.submission import submitting
from browser_core.html.submission.entries import Entry, EntryList, form_entries


def _require_submitter(form: Element, submitter: Element | None) -> None:
    if submitter is not None and not is_submit_button(submitter):
        raise DOMException("TypeError", "The submitter is not a submit button.")
    if submitter is not None and owner.form_owner(submitter) is not form:
        raise DOMException("NotFoundError", "The submitter does not belong to this form.")


@op
def form_owner(window: PageHost, control: Element) -> Element | None:
    return owner.form_owner(control)


@op
def form_names(window: PageHost, form: Element, images: bool) -> list[str]:
    elements = form_controls(form)
    if images:
        elements += [each for each in descendant_elements(form) if each.tag == "img"]
    names = [element.attributes.get(key) for element in elements for key in ("id", "name")]
    return list(dict.fromkeys(filter(None, names)))


@op
def form_named_elements(window: PageHost, form: Element, name: str, images: bool) -> list[Element]:
    """The controls with this `id` or `name`, or failing those, with `images`, the images.

    Every property that a script reads of a form is first looked for here.
    """
    if form.connected:
        candidates = list(form.document.extra(ControlIndex).by_name.get(name, ()))
    else:
        candidates = list(descendant_elements(root(form)))
    work.charge(len(candidates) // 2)
    owned = [
        each
        for each in candidates
        if (each.attributes.get("name") == name or each.attributes.get("id") == name)
        and owner.form_owner(each) is form
    ]
    found = [each for each in owned if owner.is_listed(each) and input_type(each) != "image"]
    if images and not found:
        found = [each for each in owned if each.tag == "img"]
    if len(found) > 1:
        found.sort(key=cmp_to_key(lambda a, b: -1 if precedes(a, b) else 1))
    return found if name else []


@op
def submit_form(window: PageHost, form: Element) -> None:
    submitting.submit(form, None, from_submit_method=True)


@op
def request_submit(window: PageHost, form: Element, submitter: Element | None) -> None:
    _require_submitter(form, submitter)
    submitting.submit(form, submitter)


@op
def reset_form(window: PageHost, form: Element) -> None:
    resetting.reset(form)


@op
def begin_entry_list(window: PageHost, form: Element, submitter: Element | None) -> None:
    if form.tag != "form":
        raise DOMException("TypeError", "The argument is not of type 'HTMLFormElement'.")
    _require_submitter(form, submitter)
    pending = form.extra(EntryList)
    if pending.entries is not None:
        raise DOMException("InvalidStateError", "The form's entry list is being constructed.")
    pending.entries = form_entries(form, submitter, "UTF-8")


@op
def end_entry_list(window: PageHost, form: Element) -> None:
    form.extra(EntryList).entries = None


def _pending(form: Element) -> list[Entry]:
    entries = form.extra(EntryList).entries
    return [] if entries is None else entries


@op
def pending_entries(window: PageHost, form: Element) -> list[tuple[str, str, str | None, float]]:
    """Each is a name and a value, or a name and a file's name, type and modification time."""
    return [
        (name, item, None, 0)
        if isinstance(item, str)
        else (name, item.name, item.type, item.last_modified)
        for name, item in _pending(form)
    ]


@op
def pending_entry_source(window: PageHost, form: Element, index: int) -> tuple[Element, int] | None:
    """The input that holds an entry's file, and the file's place among its own."""
    for _, item in _pending(form)[index : index + 1]:
        for control in owner.listed_elements(form):
            for position, file in enumerate(files(control)):
                if file is item:
                    return control, position
    return None


@op
def pending_entry_content(window: PageHost, form: Element, index: int) -> bytes:
    entries = _pending(form)
    item = entries[index][1] if 0 <= index < len(entries) else ""
    return b"" if isinstance(item, str) else item.content


@op
def clear_pending_entries(window: PageHost, form: Element) -> None:
    _pending(form).clear()


@op
def append_pending_entry(
    window: PageHost, form: Element, name: str, value: str, mime_type: str, content: bytes | None
) -> None:
    """With `content`, `value` is a file's name."""
    item = value if content is None else SelectedFile(value, mime_type, content)
    _pending(form).append((name, item))


@op
def is_form_owner(window: PageHost, form: Element, control_id: int) -> bool:
    """The control may have been freed since the guest last saw it."""
    control = form.document.table.nodes.get(control_id)
    return isinstance(control, Element) and owner.form_owner(control) is form
