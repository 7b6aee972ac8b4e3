from browser_core.dom.mutation import remove, set_attribute
from browser_core.html.activation import fire_click
from browser_core.html.dialogs import DialogState, process_close_request, show_dialog
from browser_core.html.focus import (
    fix_up_focus,
    focus,
    focused_element,
    next_focusable,
    run_autofocus,
)
from browser_core.html.states import PSEUDO_CLASSES, direction, language, set_hovered
from browser_core.html.top_layer import blocking_modal, is_inert, top_layer
from tests.html.pages import Page


def click(element):
    fire_click(element, {"detail": 1}, True)


def tab_order(page, backwards=False):
    names = ""
    while element := next_focusable(page.document, backwards):
        focus(element)
        names += element.attributes["id"]
    return names


def test_tab_order():
    markup = (
        "<input id=c><a>no</a><input disabled><input tabindex=-1><p id=b tabindex=2></p>"
        "<div><template shadowrootmode=open><slot></slot><input id=d tabindex=1></template>"
        "<a id=e href=x></a></div><input type=radio name=r><input id=f type=radio name=r checked>"
        "<p id=a tabindex=1></p><div inert><input></div>"
    )
    assert tab_order(Page(markup)) == "abcdef"
    assert tab_order(Page(markup), backwards=True) == "fedcba"


def test_moving_the_focus_fires_events_and_sets_states():
    page = Page("<input id=a autofocus><div id=outer><button id=b></button></div>")
    run_autofocus(page.document)
    focus(page["b"])
    assert page.events == ["focus a", "focusin a", "blur a", "focusout a", "focus b", "focusin b"]
    assert PSEUDO_CLASSES["focus-within"](page["outer"])
    assert not PSEUDO_CLASSES["focus"](page["outer"])


def test_the_focus_leaves_removed_and_disabled_elements():
    page = Page("<input id=a><input id=b>")
    focus(page["a"])
    remove(page["a"])
    assert focused_element(page.document) is None
    focus(page["b"])
    set_attribute(page["b"], "disabled", "")
    fix_up_focus(page.document)
    assert focused_element(page.document) is None


def test_a_modal_dialog_takes_the_focus_and_gives_it_back():
    page = Page(
        "<button id=opener></button>"
        "<dialog id=d><form method=dialog><button id=ok value=yes></button></form></dialog>"
    )
    focus(page["opener"])
    show_dialog(page["d"], modal=True)
    assert blocking_modal(page.document) is page["d"]
    assert is_inert(page["opener"])
    assert focused_element(page.document) is page["ok"]
    click(page["ok"])
    page.run_tasks()
    assert page["d"].extra(DialogState).return_value == "yes"
    assert focused_element(page.document) is page["opener"]
    assert page.events[-1] == "close d"


def test_escape_asks_before_it_closes_a_dialog():
    page = Page("<button id=b command=show-modal commandfor=d></button><dialog id=d></dialog>")
    click(page["b"])
    page.cancelled.add("cancel")
    process_close_request(page.document)
    assert top_layer(page.document) == [page["d"]]
    page.cancelled.clear()
    process_close_request(page.document)
    assert top_layer(page.document) == []


def test_popovers_nest_and_are_dismissed_by_a_click_outside():
    page = Page(
        "<button id=one popovertarget=a></button><p id=elsewhere></p>"
        "<div id=a popover><button id=two popovertarget=b></button></div><div id=b popover></div>"
    )
    click(page["one"])
    click(page["two"])
    assert top_layer(page.document) == [page["a"], page["b"]]
    click(page["a"])
    assert top_layer(page.document) == [page["a"]]
    click(page["elsewhere"])
    assert top_layer(page.document) == []


def test_named_details_are_exclusive():
    page = Page("<details id=a name=g open></details><details id=b name=g><summary id=s></details>")
    click(page["s"])
    page.run_tasks()
    assert [PSEUDO_CLASSES["open"](page[name]) for name in "ab"] == [False, True]
    assert page.events.count("toggle b") == 1


def test_a_link_is_followed_from_its_contents_unless_cancelled():
    page = Page("<base target=main><a href=next rel=noreferrer><b id=b></b></a>")
    click(page["b"])
    page.cancelled.add("click")
    click(page["b"])
    [navigation] = page.navigations
    assert (navigation.url, navigation.target) == ("https://example.test/folder/next", "main")
    assert navigation.referrer_policy == "no-referrer"


def test_hover_reaches_ancestors_and_labelled_controls():
    page = Page("<label id=a for=c><b id=b></b></label><input id=c><p id=d>")
    set_hovered(page.document, page["b"])
    assert [PSEUDO_CLASSES["hover"](page[name]) for name in "abcd"] == [True, True, True, False]


def test_language_and_direction_are_inherited():
    page = Page("<div lang=he dir=auto>1 <b dir=ltr>a</b> שלום <p id=p></p></div>")
    assert (language(page["p"]), direction(page["p"])) == ("he", "rtl")
