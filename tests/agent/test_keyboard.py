import pytest

from tests.agent.reading import news


def press(browser, keys):
    for key in keys.split():
        browser.press(key)


def test_typing_sends_the_whole_sequence(browser):
    browser.show("""<input><script>
        const log = [];
        for (const type of ["keydown", "keypress", "beforeinput", "textInput", "input", "keyup",
          "change"]) addEventListener(type, e =>
            log.push([type, e.key ?? e.data, e.keyCode ?? e.inputType].join()));
    </script>""")
    browser.type("input", "a")
    browser.press("Tab")
    assert browser.eval("log") == [
        *("keydown,a,65", "keypress,a,97", "beforeinput,a,insertText", "textInput,a,"),
        *("input,a,insertText", "keyup,a,65", "keydown,Tab,9", "change,,", "keyup,Tab,9"),
    ]


@pytest.mark.parametrize(
    ("field", "typed", "keys", "value"),
    [
        ("<input value=ab>", "c", "Home Delete End ArrowLeft x", "bxc"),
        ("<input>", "one two😀", "Backspace Control+Backspace", "one "),
        ("<input>", "ab", "Shift+ArrowLeft Control+x Home Control+v", "ba"),
        ("<input>", "abc", "Control+a z", "z"),
        ("<input>", "ab", "Home c Control+z Control+z Control+y", "ab"),
        ("<input maxlength=2>", "abc", "", "ab"),
        ("<input onkeydown='return event.key != 1'>", "a1b", "", "ab"),
        ("<input type=number>", "-1x.5", "", "-1.5"),
        ("<input type=number max=3>", "2", "ArrowUp ArrowUp", "3"),
        ("<textarea></textarea>", "ab\ncd", "ArrowUp x", "abx\ncd"),
        ("<select><option>Oslo<option>Rome<option>Riga</select>", "r", "ArrowDown", "Riga"),
    ],
)
def test_keys_edit(browser, field, typed, keys, value):
    browser.show(field)
    browser.type("body > *", typed)
    press(browser, keys)
    assert browser.eval("document.activeElement.value") == value


@pytest.mark.parametrize(
    ("markup", "keys", "edited"),
    [
        ("", "a b Backspace c", "ac"),
        ("<p><br></p>", "a Enter b", "<p>a</p><p>b</p>"),
        ("<p>a<b>bc</b></p>", "ArrowLeft Enter", "<p>a<b>b</b></p><p><b>c</b></p>"),
        ("<p>a</p><p>b</p>", "Home Backspace x", "<p>axb</p>"),
        ("<p>a</p>", "Enter Backspace Backspace", "<p><br></p>"),
        ('<p><i><img width="0"></i></p>', "a b", '<p>ab<i><img width="0"></i></p>'),
        ("<p>a</p><section></section><p>b</p>", "Control+a x", "<p>x</p>"),
        ("a", "Shift+Enter b", "a<br>b"),
        ("<p>a</p><ul><li>b</li></ul>", "Control+a x", "<p>x</p>"),
    ],
)
def test_keys_edit_rich_text(browser, markup, keys, edited):
    browser.show(f"<div contenteditable>{markup}</div>")
    browser.click("div")
    press(browser, keys)
    assert browser.eval("document.activeElement.innerHTML") == edited


def test_an_editor_may_take_the_input_for_itself(browser):
    browser.show("""<div contenteditable id=box>old</div><script>
        box.addEventListener("beforeinput", event => {
          event.preventDefault();
          box.textContent = `${getSelection()} to ${event.data}`;
        });
    </script>""")
    browser.fill("#box", "new")
    assert browser.get_text("#box").result == "old to new"


def test_exec_command_edits_the_focused_field(browser):
    browser.show("<input value=old autofocus oninput='document.title = event.inputType'>")
    script = """[document.execCommand("selectAll"),
        document.execCommand("insertText", false, "new"),
        document.execCommand("bold"), document.activeElement.value, document.title]"""
    assert browser.eval(script) == [True, True, False, "new", "insertText"]


def test_what_a_page_copies_is_reported(browser):
    browser.show("""<input id=code value=KITE-20>
        <button onclick="code.focus(); code.select(); document.execCommand('copy')">Go</button>""")
    assert "The page copied this text: KITE-20" in browser.click("button").text


def test_typing_follows_the_focus_from_box_to_box(browser):
    box = "<input maxlength=1 oninput='setTimeout(() => this.nextSibling?.focus())'>"
    browser.show(f"<p>{box * 3}</p>")
    browser.type("input:first-child", "123")
    assert browser.eval("[...document.querySelectorAll('input')].map(e => e.value)") == list("123")


def test_tab_goes_through_frames_and_reports_the_focus(browser):
    browser.show("<a href=/>One</a><iframe srcdoc='<a href=/>Two</a>'></iframe><a href=/>Three</a>")
    reports = [news(browser.press(key)) for key in ("Tab", "Tab", "Tab", "Shift+Tab")]
    assert reports == [
        [f'Focus: link "{name}" [focused]'] for name in ("One", "Two", "Three", "Two")
    ]


def test_keys_press_buttons_move_among_radios_and_close_dialogs(browser):
    browser.show("""
        <input type=radio name=r value=a checked><input type=radio name=r disabled>
        <input type=radio name=r value=c>
        <button onclick="ask.showModal()">Open</button><dialog id=ask><input></dialog>
    """)
    press(browser, "Tab ArrowDown Tab Space")
    assert browser.eval("[document.querySelector(':checked').value, ask.open]") == ["c", True]
    browser.press("Escape")
    assert browser.eval("ask.open") is False
    browser.press("Enter")
    assert browser.eval("ask.open") is True


def test_type_can_clear_and_submit(browser, site):
    site.page("/find", "<h1>Results</h1>")
    browser.show("<form action=/find><input name=q value=old></form>")
    report = browser.type("input", "kites", clear=True, submit=True)
    assert report.result["url"] == site.url("/find?q=kites")
