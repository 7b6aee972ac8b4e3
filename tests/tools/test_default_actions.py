"""What the pointer and keys do by default. Each expected value is Chromium's."""

import pytest

START = """<!doctype html><style>body, p { margin: 0 } div { width: 100px; height: 100px }
    p, input, textarea { font: 20px monospace; padding: 0; border: 0 }</style>
    <script>log = []; const hear = (target, types, say = (event) => event.type) =>
      types.split(" ").forEach((type) => target.addEventListener(type, (e) => log.push(say(e))))
    </script>"""
LIST = "<select id=it multiple><option id=a>a<option id=b>b<option id=c>c<option>d</select>"
CHOSEN = "[...it.selectedOptions].map((each) => each.text).join('')"
WORDS = "<input id=it value='alpha beta gamma'>"
LINES = "<textarea id=it rows=5>one\ntwo\nthree</textarea>"
SELECTED = "[it.selectionStart, it.selectionEnd]"
FOCUSED = "<script>it.focus()</script>"


def click(selector="#it", **arguments):
    return "click", {"selector": selector, **arguments}


def press(key, **arguments):
    return "press", {"key": key, **arguments}


def drag(**arguments):
    return "drag", {"selector": "#it", **arguments}


CASES = {
    "keys spell an option": (
        f"<select id=it><option>Ohio<option>Nevada<option>New York<option>Yukon</select>{FOCUSED}",
        [("type", {"text": "New Y"})],
        "it.value",
        "New York",
    ),
    "control adds an option": (
        LIST,
        [click("#a"), click("#c", modifiers=["Control"])],
        CHOSEN,
        "ac",
    ),
    "shift extends to an option": (
        LIST,
        [click("#c"), click("#a", modifiers=["Shift"])],
        CHOSEN,
        "abc",
    ),
    "arrows extend": (LIST, [click("#a"), press("Shift+Down", repeat=2)], CHOSEN, "abc"),
    "all options": (LIST, [click("#a"), press("Control+a")], CHOSEN, "abcd"),
    "an option is double-clicked": (
        f"{LIST}<script>hear(it, 'change dblclick')</script>",
        [click("#b", clickCount=2)],
        "log",
        ["change", "dblclick"],
    ),
    "the caret in a field": (WORDS, [click(x=61, y=10)], SELECTED, [5, 5]),
    "a word in a field": (WORDS, [click(x=90, y=10, clickCount=2)], SELECTED, [6, 10]),
    "a drag in a field": (WORDS, [drag(path=[[1, 10], [61, 10]])], SELECTED, [0, 5]),
    "the caret among lines": (LINES, [click(x=13, y=35)], SELECTED, [5, 5]),
    "one line": (LINES, [click(x=13, y=35, clickCount=3)], SELECTED, [4, 8]),
    "a word with an apostrophe": (
        "<p id=it>don't go</p>",
        [click(x=15, y=10, clickCount=2)],
        "String(getSelection())",
        "don't",
    ),
    "text that is selected whole": (
        "<code id=it style='user-select: all'>a b</code>",
        [click()],
        "String(getSelection())",
        "a b",
    ),
    "the wheel over a map": (
        """<div id=it onwheel="return false"></div><div style="height: 3000px"></div>
        <script>hear(it, "wheel", (e) => [e.deltaY, e.clientX])</script>""",
        [("scroll", {"selector": "#it"})],
        "[...log, scrollY]",
        [[300, 50], 0],
    ),
    "scrolling under the pointer": (
        "<div id=it></div><div id=below></div><div style='height: 3000px'></div>",
        [("hover", {"selector": "#it"}), ("scroll", {"amount": 100})],
        "below.matches(':hover')",
        True,
    ),
    "leaving what held a removed element": (
        """<div id=row><div id=it onclick="this.remove()"></div></div><div id=other></div>
        <script>hear(row, "mouseenter mouseleave")</script>""",
        [click(), ("hover", {"selector": "#other"})],
        "log",
        ["mouseenter", "mouseleave"],
    ),
    "any step": (
        f"<input id=it type=number step=any value=1.5>{FOCUSED}",
        [press("Up")],
        "it.value",
        "2.5",
    ),
    "a tenth of a slider": (
        f"<input id=it type=range max=1000 value=50>{FOCUSED}",
        [press("PageUp")],
        "it.value",
        "150",
    ),
    "other keys": (
        f"""<input id=it>{FOCUSED}
        <script>hear(it, "keydown contextmenu", (e) => e.location ?? e.type)</script>""",
        [press("NumpadAdd"), press("ShiftRight"), press("ContextMenu")],
        "[it.value, ...log]",
        ["+", 3, 2, 0, "contextmenu"],
    ),
    "inside a disabled button": (
        """<div id=it><button disabled><b>Order now</b></button></div>
        <script>hear(it, "mousedown mouseup click dblclick")</script>""",
        [click(x=30, y=10, clickCount=2)],
        "log",
        [],
    ),
    "a point that is out of view, inside a border": (
        """<div style="overflow: auto"><p id=it style="height: 3000px; border: 10px solid"></div>
        <script>hear(it, "click", (e) => [e.offsetX, e.offsetY])</script>""",
        [click(x=5, y=2500)],
        "log",
        [[5, 2500]],
    ),
    "a point of an image button": (
        """<form onsubmit="log = [...new FormData(this, event.submitter)]; return false">
        <input id=it type=image name=map width=100 height=100></form>""",
        [click(x=30, y=40)],
        "log",
        [["map.x", "30"], ["map.y", "40"]],
    ),
    "a target that shows during the drag": (
        """<div id=it draggable=true ondragstart="setTimeout(() => bin.hidden = false);
          event.dataTransfer.effectAllowed = 'copyMove'"></div>
        <div id=bin hidden ondragover="return false" ondrop="return false"></div>
        <script>hear(it, "dragend", (e) => e.dataTransfer.dropEffect)</script>""",
        [drag(to="#bin")],
        "log",
        ["move"],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_default_action(browser, name):
    markup, steps, question, expected = CASES[name]
    browser.show(START + markup)
    for tool, arguments in steps:
        browser.do(tool, **arguments)
    assert browser.eval(question) == expected
