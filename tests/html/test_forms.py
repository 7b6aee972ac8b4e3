import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_core.dom.mutation import insert, remove, set_attribute
from browser_core.dom.nodes import Element
from browser_core.html import forms
from browser_core.html.activation import fire_click, submit_implicitly
from browser_core.html.focus import blur, focus, focused_element
from browser_core.html.forms.controls import NUMERIC_TYPES
from browser_core.html.forms.numbers import to_number
from browser_core.html.forms.validity import validity_flags
from browser_core.html.forms.values import set_value
from browser_core.html.states import PSEUDO_CLASSES
from tests.html.pages import Page


def control(attributes):
    page = Page(f"<input id=control {attributes}>")
    return page["control"]


def click(element):
    fire_click(element, {"detail": 1}, True)


def submitted(markup):
    page = Page(markup)
    click(page["go"])
    [navigation] = page.navigations
    return navigation


@pytest.mark.parametrize(
    ("attributes", "text", "expected"),
    [
        ("", " a\r\nb ", " ab "),
        ("type=url", " http://a/ ", "http://a/"),
        ("type=email multiple", " a@b , c@d ", "a@b,c@d"),
        ("type=number", "1e3", "1e3"),
        ("type=number", "+1", ""),
        ("type=range", "", "50"),
        ("type=range min=0 max=1 step=0.1", "0.25", "0.3"),
        ("type=range min=0 max=10 step=4", "99", "8"),
        ("type=date", "2023-02-29", ""),
        ("type=date", "12024-02-29", "12024-02-29"),
        ("type=week", "2021-W53", ""),
        ("type=time", "24:00", ""),
        ("type=datetime-local", "2024-01-02 03:04:00", "2024-01-02T03:04"),
        ("type=color", "#ABCDEF", "#abcdef"),
    ],
)
def test_values_are_sanitised(attributes, text, expected):
    set_value(field := control(attributes), text)
    assert forms.value(field) == expected


@pytest.mark.parametrize(
    ("attributes", "typed", "flags"),
    [
        ("required", "", ["valueMissing"]),
        ("type=email", "a@", ["typeMismatch"]),
        ("type=email", "a@bücher.example", []),
        ("type=url", "example.com", ["typeMismatch"]),
        ("minlength=3", "😀", ["tooShort"]),
        ("maxlength=1", "😀", ["tooLong"]),
        ("type=number", "1e", ["badInput"]),
        ("type=number step=0.1", "0.3", []),
        ("type=number min=1 step=2", "0", ["rangeUnderflow", "stepMismatch"]),
        ("type=date max=2024-01-01", "2024-01-02", ["rangeOverflow"]),
        ("type=time min=22:00 max=02:00", "23:00", []),
        ("type=time", "10:00:30", ["stepMismatch"]),
    ],
)
def test_validity(attributes, typed, flags):
    forms.set_user_value(field := control(attributes), typed)
    assert validity_flags(field) == flags
    assert PSEUDO_CLASSES["invalid"](field) == bool(flags)
    assert bool(forms.validation_message(field)) == bool(flags)


@pytest.mark.parametrize(
    ("attributes", "steps", "expected"),
    [
        ("type=number value=0.2 step=0.1", 1, "0.3"),
        ("type=number value=5 min=0 step=2", -1, "4"),
        ("type=number value=9 max=10", 5, "10"),
        ("type=number value=11 max=10", 1, None),
        ("type=week value=2020-W53", 1, "2021-W01"),
        ("type=month value=2024-01", -1, "2023-12"),
    ],
)
def test_stepping(attributes, steps, expected):
    assert forms.step(control(attributes), steps) == expected


NUMBERS = [
    "",
    "0",
    "-1e308",
    "1e308",
    "1e-320",
    "0.1",
    "any",
    "2024-02-29",
    "275760-09",
    "0001-W01",
    "23:59:59.999",
    "9999-12-31T00:00",
    "9" * 400,
]
numbers = st.sampled_from(NUMBERS)


@given(
    st.sampled_from(sorted(NUMERIC_TYPES)),
    numbers,
    numbers,
    numbers,
    numbers,
    st.integers(-(2**31), 2**31),
)
def test_stepping_gives_a_well_formed_value_whatever_the_attributes(
    kind, low, high, step, text, steps
):
    field = control(f"type={kind} min='{low}' max='{high}' step='{step}' value='{text}'")
    assert bool(forms.validation_message(field)) == bool(validity_flags(field))
    if step != "any" and (stepped := forms.step(field, steps)):
        assert to_number(kind, stepped) is not None


def test_a_half_typed_number_keeps_its_text():
    forms.set_user_value(field := control("type=number"), "-")
    assert (forms.value(field), forms.editing_text(field)) == ("", "-")


def test_change_follows_an_edit_once_on_blur():
    page = Page("<input id=a value=x>")
    for text in ("y", "y"):
        focus(page["a"])
        forms.set_user_value(page["a"], text)
        blur(page.document)
    assert page.events.count("change a") == 1
    assert page.events[2:5] == ["change a", "blur a", "focusout a"]


def test_radio_groups_are_per_form_and_the_last_checked_wins():
    page = Page(
        "<form><input type=radio name=r id=a checked><input type=radio name=r id=b checked></form>"
        "<input type=radio name=r id=c checked>"
    )
    assert [forms.checked(page[name]) for name in "abc"] == [False, True, True]
    click(page["a"])
    assert [forms.checked(page[name]) for name in "abc"] == [True, False, True]
    assert page.events == ["click a", "input a", "change a"]


def test_a_cancelled_click_restores_checkedness():
    page = Page("<input type=radio name=r id=a checked><input type=radio name=r id=b>")
    page.cancelled.add("click")
    click(page["b"])
    assert [forms.checked(page[name]) for name in "ab"] == [True, False]


def test_a_label_focuses_and_clicks_its_control():
    page = Page("<label><b id=text>Agree</b><input type=checkbox id=box></label>")
    click(page["text"])
    assert forms.checked(page["box"])
    assert focused_element(page.document) is page["box"]


def test_a_drop_down_keeps_one_option_selected():
    page = Page("<select id=s><option disabled>a<option id=b>b<option>c</select>")
    insert(Element(page.document, "option"), page["s"], page["s"].first_child)
    assert forms.value(page["s"]) == "b"
    remove(page["b"])
    assert forms.selected_options(page["s"]) == [page["s"].first_child]
    set_attribute(page["s"].last_child, "selected", "")
    assert forms.value(page["s"]) == "c"


def test_a_fieldset_disables_all_but_its_first_legend():
    page = Page("<fieldset disabled><legend><input id=a></legend><legend><input id=b></fieldset>")
    assert [forms.is_disabled(page[name]) for name in "ab"] == [False, True]


def test_get_replaces_the_query_with_the_successful_controls():
    navigation = submitted(
        "<form id=f action='search?old#top'><input name=q value='a b~é'><input name=off disabled>"
        "<input type=checkbox name=no><input type=checkbox name=yes checked>"
        "<select name=s multiple><option selected>1<option selected value=2>two</select>"
        "<textarea name=t>\nx\ny</textarea><button name=other></button>"
        "<button id=go name=go value=1></button></form><input form=f name=far>"
    )
    query = "q=a+b%7E%C3%A9&yes=on&s=1&s=2&t=x%0D%0Ay&go=1&far="
    assert navigation.url == f"https://example.test/folder/search?{query}#top"


def test_the_submitter_overrides_the_form():
    navigation = submitted(
        "<form action=/a accept-charset=koi8-r><input name=n value=я€ pattern=x required>"
        "<input required>"
        "<button id=go formaction=/b formmethod=post formtarget=_blank formnovalidate>"
    )
    assert (navigation.url, navigation.method) == ("https://example.test/b", "POST")
    assert (navigation.target, navigation.noopener) == ("_blank", True)
    assert navigation.body == b"n=%D1%26%238364%3B"


def test_multipart_carries_files_and_escapes_names():
    page = Page(
        "<form method=post enctype=multipart/form-data>"
        "<input name='a\"b' value=1><input type=file name=f id=f><button id=go>"
    )
    forms.set_files(page["f"], [('x"\n.txt', "text/plain\r\nInjected: 1", b"\0data")])
    click(page["go"])
    [navigation] = page.navigations
    boundary = navigation.content_type.removeprefix("multipart/form-data; boundary=")
    assert navigation.body.decode().split(f"--{boundary}") == [
        "",
        '\r\nContent-Disposition: form-data; name="a%22b"\r\n\r\n1\r\n',
        '\r\nContent-Disposition: form-data; name="f"; filename="x%22%0A.txt"\r\n'
        "Content-Type: application/octet-stream\r\n\r\n\0data\r\n",
        "--\r\n",
    ]


def test_an_invalid_form_is_not_sent_and_says_why():
    page = Page("<form><label>Email <input id=a type=email value=x></label><button id=go>")
    click(page["go"])
    assert page.navigations == []
    assert '"Email": Please enter an email address.' in page.notices[0]
    assert focused_element(page.document) is page["a"]


@pytest.mark.parametrize(
    ("rest", "is_sent"),
    [("", True), ("<input>", False), ("<input><button>", True), ("<button disabled>", False)],
)
def test_implicit_submission(rest, is_sent):
    page = Page(f"<form><input id=a>{rest}</form>")
    submit_implicitly(page["a"])
    assert bool(page.navigations) == is_sent


def test_reset_restores_the_defaults():
    page = Page(
        "<form><input id=a value=x><input id=b type=checkbox checked>"
        "<select id=s><option>1<option selected>2</select><input type=reset id=reset>"
    )
    forms.set_user_value(page["a"], "y")
    click(page["b"])
    forms.pick_options(page["s"], forms.options(page["s"])[:1])
    click(page["reset"])
    assert (forms.value(page["a"]), forms.checked(page["b"]), forms.value(page["s"])) == (
        "x",
        True,
        "2",
    )
