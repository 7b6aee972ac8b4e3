"""Buttons, positions, dragging and selecting."""

import re

LOG = """<script>log = []; const hear = (types, say) => types.split(" ").forEach((type) =>
    addEventListener(type, (event) => log.push(say(event)), true))</script>"""


def test_buttons_counts_and_modifiers(browser):
    browser.show(f"""<p ondblclick="" oncontextmenu="return false">Row</p>{LOG}<script>
        hear("mousedown click dblclick contextmenu auxclick",
          (e) => [e.type, e.button, e.buttons, e.detail].join(" ") + (e.shiftKey ? " shift" : ""))
        </script>""")
    assert "[dblclick] [contextmenu]" in browser.snapshot().text
    browser.click("p", clickCount=2)
    assert browser.eval("String(getSelection())") == "Row"
    browser.click("p", button="right", modifiers=["shift"])
    assert browser.eval("log") == [
        *("mousedown 0 1 1", "click 0 0 1", "mousedown 0 1 2", "click 0 0 2", "dblclick 0 0 2"),
        *("mousedown 2 2 1 shift", "contextmenu 2 2 0 shift", "auxclick 2 0 1 shift"),
    ]


def test_a_position_counts_from_the_element_or_the_viewport(browser):
    browser.show(f"""<body style="margin: 0"><div id=map style="margin: 100px; height: 200px"></div>
        {LOG}<script>hear("click", (e) => [e.target.id, e.offsetX, e.offsetY])</script>""")
    browser.click("#map", x=7, y=9)
    assert "That point is on div#map" in browser.click(x=110, y="120").text
    assert browser.eval("log") == [["map", 7, 9], ["map", 10, 20]]
    assert "outside the viewport" in browser.call("click", x=5000, y=5).text


def test_native_drag_and_drop_carries_its_data_to_a_target_out_of_view(browser):
    browser.show(f"""
        <p id=card draggable=true ondragstart="event.dataTransfer.setData('text', 'seven')">Card</p>
        <p id=no>Not here</p><div style="height: 3000px"></div>
        <p id=bin ondragover="return false" ondrop="this.append(event.dataTransfer.getData('text'))"
          >Bin: </p>{LOG}<script>
        hear("drop dragend click", (e) => e.type + e.dataTransfer?.dropEffect)
        hear("dragover", (e) => e.dataTransfer.getData("text"))</script>""")
    snapshot = browser.snapshot().text
    assert "[draggable]" in snapshot
    assert "[droppable]" in snapshot
    browser.drag("#card", to="#no")
    assert "Bin: seven" in browser.drag("#card", to="#bin").text
    assert browser.eval("log.filter(Boolean)") == ["dragendnone", "dropcopy", "dragendcopy"]


def test_a_drag_serves_pointer_listeners_with_capture(browser):
    browser.show(f"""<div id=knob style="position: absolute; left: 50px; top: 50px; width: 20px;
        height: 20px; cursor: grab" onpointerdown="this.setPointerCapture(event.pointerId)"
        onpointermove="if (event.buttons) this.style.left = event.clientX - 10 + 'px'"></div>
        {LOG}<script>hear("gotpointercapture pointerup lostpointercapture",
          (e) => `${{e.type}} ${{e.target.id}}`)</script>""")
    assert "from 50,50 20x20 to 250,50 20x20" in browser.drag("#knob", dx=200, dy=90).text
    assert browser.eval("log") == [
        f"{kind} knob" for kind in ("gotpointercapture", "pointerup", "lostpointercapture")
    ]


def test_a_path_is_followed_from_its_first_point(browser):
    browser.show(f"""<div id=pad style="height: 300px"></div>{LOG}<script>
        hear("mousedown mouseup", (e) => [e.offsetX, e.offsetY])</script>""")
    browser.drag("#pad", path=[[10, 20], {"x": 50, "y": 60}, [90, 20]])
    assert browser.eval("log") == [[10, 20], [90, 20]]


def test_a_slider_and_a_corner_are_dragged(browser):
    browser.show(f"""<input type=range value=10 style="width: 116px">
        <textarea style="width: 100px; height: 40px"></textarea>
        {LOG}<script>hear("change", (e) => e.target.value)</script>""")
    assert 'value="45"' in browser.drag("input", dx=35).text
    assert browser.eval("log") == ["45"]
    browser.drag("textarea", dx=30, dy=20)
    style = browser.eval("document.querySelector('textarea').style.cssText")
    assert style == "width: 130px; height: 60px;"


def test_text_is_selected_across_elements_and_in_fields(browser):
    browser.show(f"""<p>One <b>two
        three</b> four</p><input value="red green blue">
        {LOG}<script>hear("mouseup click", (e) => e.type + getSelection().anchorOffset)</script>""")
    assert 'Selected "three fo"' in browser.select_text("p", text="three fo").text
    assert browser.eval("[String(getSelection()), log]") == ["three fo", ["mouseup12"]]
    browser.select_text("input", text="green")
    assert 'value="red grey blue"' in browser.do("type", text="grey").text
    assert 'value="red  blue"' in browser.press("Backspace", repeat=4).text
    assert "does not hold" in browser.call("select_text", selector="p", text="five").text


def test_scrolling_with_a_modal_open_moves_the_modal(browser):
    browser.show("""<div style="height: 5000px"></div>
        <dialog><div id=terms style="height: 200px; overflow: auto"><p style="height: 900px">Terms
        </div></dialog><script>document.querySelector("dialog").showModal()</script>""")
    browser.scroll()
    assert browser.eval("[terms.scrollTop, scrollY]") == [300, 0]


def test_a_chooser_that_a_script_opens_is_answered(browser):
    browser.show("""<button onclick="const input = document.createElement('input');
        input.type = 'file'; input.onchange = () => this.append(' ', input.files[0].name);
        input.click()">Attach</button>""")
    files = [{"name": "taxi.txt", "text": "12.40"}]
    assert "no file chooser" in browser.call("upload", files=files).text
    assert "asked for a file" in browser.click("button").text
    assert "Attach taxi.txt" in browser.upload(files=files).text


def test_text_is_selected_as_it_is_shown(browser):
    browser.show("""<ul style="text-transform: uppercase"><li>one</li><li>two<br>three</li></ul>
        <p></p><script>document.querySelector("p").attachShadow({mode: "open"}).append("in shadow")
        </script>""")
    assert 'Selected "ne two th"' in browser.select_text("ul", text="NE TWO TH").text
    assert browser.eval("[getSelection().anchorOffset, getSelection().focusOffset]") == [1, 2]
    assert 'Selected "shadow"' in browser.select_text("p", text="shadow").text


def test_files_are_dropped_where_there_is_no_input(browser):
    browser.show("""<p id=zone ondragover="return !event.dataTransfer.types.includes('Files')"
        ondrop="const [file] = event.dataTransfer.files;
          file.text().then((text) => this.append(file.type, ' ', text)); return false">Drop: </p>
        <p id=plain>Not here</p>""")
    files = [{"name": "talk.MP4", "base64": "aGk="}]
    assert "Drop: video/mp4 hi" in browser.upload("#zone", files).text
    assert "not a file input" in browser.call("upload", selector="#plain", files=files).text


def test_a_frame_that_is_shown_smaller_takes_clicks(browser, site):
    site.page(
        "/preview",
        """<button style="margin: 100px 0 0 200px" onclick="this.append('ed')"
        >Press</button>""",
    )
    opened = browser.show("<iframe src=/preview style='scale: 0.5; border: 30px solid'></iframe>")
    assert "Pressed" in browser.click(re.findall(r"ref=(e\d+)", opened.text)[-1]).text


def test_rows_say_what_their_table_listens_for(browser):
    browser.show("""<table id=months oncontextmenu="return false"><tr><td>May</table>
        <button onclick="months.insertRow().insertCell().append('June')">Add</button>""")
    assert re.search(r'row "May" .ref=e\d+. .contextmenu.', browser.snapshot().text)
    assert re.search(r'row "June" .ref=e\d+. .contextmenu.', browser.click("button").text)


def test_a_password_cannot_be_guessed_by_selecting_parts(browser):
    browser.show("<input type=password value=hunter2>")
    right, wrong = (browser.call("select_text", selector="input", text=each) for each in "hz")
    assert right.is_error
    assert right.text == wrong.text
