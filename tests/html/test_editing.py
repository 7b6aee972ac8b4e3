import re

import pytest

from tests.agent.test_keyboard import press

# Brackets mark the selection. Each case is markup, commands with their values, and the outcome.
COMMANDS = [
    ["a[b]c", "bold", "a<b>b</b>c"],
    ["<b>a[b]c</b>", "bold", "<b>a</b>b<b>c</b>"],
    ["[a<b>b</b>c]", "bold", "<b>abc</b>"],
    ["[a<i>b</i>c]", "bold", "<b>a<i>b</i>c</b>"],
    ["<p>[a</p><p>b]</p>", "italic", "<p><i>a</i></p><p><i>b</i></p>"],
    ["<h1>[a]</h1>", "bold", '<h1><span style="font-weight: normal;">a</span></h1>'],
    [
        "[a]",
        "styleWithCSS=true bold styleWithCSS=false",
        '<span style="font-weight: bold;">a</span>',
    ],
    ["a[]", "underline insertText=b insertText=c", "a<u>bc</u>"],
    ["<b>a[]</b>", "bold insertText=b", "<b>a</b>b"],
    ["[a]b", "createLink=/x", '<a href="/x">a</a>b'],
    ["<a href=/x>a[]b</a>", "unlink", "ab"],
    ["[a]", "foreColor=red foreColor=blue", '<font color="blue">a</font>'],
    ["<b><i>[a]b</i></b>", "removeFormat", "a<b><i>b</i></b>"],
    ["a[]<br>b", "formatBlock=<h2>", "<h2>a</h2>b"],
    ["<p>[a</p><p>b]</p>", "insertOrderedList", "<ol><li>a</li><li>b</li></ol>"],
    ["<ul><li>a</li><li>[]b</li></ul>", "insertUnorderedList", "<ul><li>a</li></ul><div>b</div>"],
    [
        "<ul><li>a[]</li></ul>",
        "insertParagraph insertParagraph",
        "<ul><li>a</li></ul><div><br></div>",
    ],
    ["<ul><li>[]a</li></ul>", "indent", "<ul><ul><li>a</li></ul></ul>"],
    ["<p>[]a</p>", "indent outdent justifyCenter", '<p style="text-align: center;">a</p>'],
    ["a[]", "insertParagraph insertText=b", "a<div>b</div>"],
    ["<h1>a[]</h1>", "insertParagraph", "<h1>a</h1><div><br></div>"],
    ["<p>a[]b</p>", "insertHorizontalRule", "<p>a</p><hr><p>b</p>"],
]


def test_commands_format_the_selection_and_can_be_undone(browser):
    browser.show(r"""<div contenteditable id=box></div><script>
      function run([markup, commands]) {
        box.innerHTML = markup;
        box.focus();
        const points = ["[", "]"].flatMap((mark) => {
          const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
          while (!texts.nextNode().data.includes(mark));
          const offset = texts.currentNode.data.indexOf(mark);
          texts.currentNode.deleteData(offset, 1);
          return [texts.currentNode, offset];
        });
        getSelection().setBaseAndExtent(...points);
        const before = box.innerHTML;
        for (const [name, value] of commands.split(" ").map((each) => each.split("=")))
          document.execCommand(name, false, value);
        const after = box.innerHTML;
        let steps = 0;
        while (box.innerHTML !== before && document.execCommand("undo")) steps++;
        const undone = box.innerHTML;
        while (steps--) document.execCommand("redo");
        return [after, undone === before, box.innerHTML === after];
      }</script>""")
    assert browser.eval(f"{COMMANDS}.map(run)") == [[case[-1], True, True] for case in COMMANDS]


def test_commands_tell_the_state_of_the_selection(browser):
    browser.show("<div contenteditable><h2><i>a</i>b</h2></div>")
    browser.click("div")
    browser.press("Control+a")
    assert browser.eval("""[...["bold", "italic"].map((name) => document.queryCommandState(name)),
        document.queryCommandIndeterm("italic"), document.queryCommandValue("formatBlock")]""") == [
        *(True, False, True, "h2")
    ]


def test_the_clipboard_serves_keys_events_and_scripts(browser):
    browser.show("""<input id=field><p id=source oncopy="event.preventDefault();
          event.clipboardData.setData('text/plain', 'ONE')" tabindex=0>Code</p><script>
        onpaste = (event) => (document.title = event.clipboardData.getData("text"))</script>""")
    browser.click("#source")
    browser.press("Control+c")
    assert browser.eval("navigator.clipboard.readText()") == "ONE"
    browser.eval("navigator.clipboard.writeText('TWO')")
    browser.click("#field")
    browser.press("Control+v")
    assert browser.eval("[field.value, document.title]") == ["TWO", "TWO"]


def test_another_site_gets_the_clipboard_only_by_a_paste_and_without_its_scripts(
    browser, other_site
):
    browser.show("<p>One   <b onclick='evil()'>two</b><p hidden>no<p>three<script>0</script>")
    browser.press("Control+a")
    assert "One two" in browser.press("Control+c").text
    page = other_site.page("/paste", "<textarea></textarea><div contenteditable></div>")
    browser.call("open", url=page)
    assert browser.eval("navigator.clipboard.readText().catch((e) => e.name)") == "NotAllowedError"
    for field in ("textarea", "div"):
        browser.click(field)
        browser.press("Control+v")
    assert browser.eval("document.querySelector('textarea').value") == "One two\nthree"
    pasted = browser.eval("document.querySelector('div').innerHTML")
    assert "<b>two</b>" in pasted
    assert "script" not in pasted


@pytest.mark.parametrize(
    ("field", "typed", "keys", "value"),
    [
        ("type=date", "05172031", "", "2031-05-17"),
        ("type=date", "5/6/2031", "ArrowLeft ArrowUp", "2031-05-07"),
        ("type=date value=2031-05-17", "1", "Tab Backspace", ""),
        ("type=date", "2031-05-17", "", "2031-05-17"),
        ("type=time", "0230", "p", "14:30"),
    ],
)
def test_keys_fill_the_parts_of_a_date(browser, field, typed, keys, value):
    browser.show(f"<input {field}>")
    browser.type("input", typed)
    press(browser, keys)
    assert browser.eval("document.querySelector('input').value") == value


def test_a_text_area_scrolls_by_its_lines(browser):
    browser.show("<textarea id=area style='height: 40px; padding: 0; border: 0'>")
    assert browser.eval("""area.value = "a\\n\\n" + "0123456789 ".repeat(4);
        area.style.cssText += "width: 80px; font: 10px/20px monospace";
        area.scrollTop = 1000;
        [area.scrollHeight, area.scrollTop]""") == [120, 80]
    browser.click("#area")
    tops = []
    for key in ("Control+Home", "Control+End", "PageUp"):
        browser.press(key)
        tops.append(browser.eval("area.scrollTop"))
    assert tops == [0, 80, 0]


def test_a_rejected_promise_is_logged_with_its_place(browser):
    browser.show("""<script>
        Promise.reject("plain");
        (async () => { null.x })();</script>""")
    lines = [line for line in browser.call("console").text.splitlines() if "in promise" in line]
    assert [bool(re.search(r"http\S+:\d+:\d+", line)) for line in lines] == [True, True]


def test_keys_leave_an_editor_alone_once_it_has_lost_the_focus(browser):
    browser.show("<div contenteditable>Draft</div><p>Other</p>")
    browser.click("div")
    browser.click("p")
    browser.press("Control+a")
    assert browser.press("Control+c").text.count("Other") == 1
    browser.press("Control+v")
    assert browser.get_text("div").result == "Draft"


def test_a_field_that_holds_a_password_gives_nothing_to_the_clipboard(browser):
    browser.show("<input type=password value=hunter2>")
    browser.click("input")
    press(browser, "Control+a Control+x")
    script = "navigator.clipboard.readText().then((text) => [text, document.activeElement.value])"
    assert browser.eval(script) == ["", "hunter2"]


def test_an_editor_has_time_to_notice_the_focus_before_the_first_key(browser):
    browser.show("""<div contenteditable onfocus="setTimeout(() => (this.oninput = note))"></div>
        <script>const note = (event) => (document.title += event.data)</script>""")
    browser.type("div", "ab")
    assert browser.eval("document.title") == "ab"


def test_typed_spaces_do_not_collapse(browser):
    browser.show("""<div id=a contenteditable></div>
        <div id=b contenteditable style="white-space: pre-wrap"></div>""")
    for editor in ("#a", "#b"):
        browser.type(editor, "a b  c ")
    assert browser.eval("[a.innerHTML, b.innerHTML]") == ["a b&nbsp; c&nbsp;", "a b  c "]


def test_a_deletion_names_the_range_that_it_will_remove(browser):
    browser.show("""<div id=e contenteditable>one <b>two</b></div><script>
        heard = [];
        e.onbeforeinput = (event) => {
            const [{ startContainer, startOffset, endOffset }] = event.getTargetRanges();
            heard.push(startContainer.data.slice(startOffset, endOffset));
        };
        </script>""")
    browser.click("#e")
    for key in ("End", "Backspace", "Control+Backspace"):
        browser.press(key)
    assert browser.eval("heard") == ["o", "tw"]


def test_a_selection_reads_as_it_is_shown(browser):
    browser.show("<div>a   b</div><div hidden>c</div><script>0</script>d<input id=i value=tide>")
    browser.press("Control+a")
    assert browser.eval("`${getSelection()}`") == "a b\nd"
    assert browser.eval("(i.focus(), i.setSelectionRange(1, 3), `${getSelection()}`)") == "id"
