"""WebMCP, and what a visual snapshot adds."""

import re


def test_a_scripts_tool_is_announced_listed_called_and_withdrawn(browser):
    opened = browser.show("""<script>
        withdrawal = new AbortController();
        document.modelContext.registerTool({
          name: "add", description: "Adds an item",
          inputSchema: {type: "object", properties: {item: {type: "string"}}},
          async execute({item}) { document.body.append(item); return {count: 1} },
        }, {signal: withdrawal.signal});
        </script><body>""")
    assert "browser_page_tools" in opened.text
    (tool,) = browser.page_tools().result["tools"]
    assert tool["inputSchema"]["properties"] == {"item": {"type": "string"}}
    called = browser.page_tools(name="add", input={"item": "Kite"})
    assert called.text == 'The tool returned: {"count":1}\nAppeared:\n- text "Kite"'
    browser.eval("withdrawal.abort()")
    assert "has no tool" in browser.call("page_tools", name="add").text


def test_a_form_is_a_tool_that_is_sent_only_if_it_says_so(browser, site):
    fields = """<input name=town required toolparamdescription=Where>
        <input type=radio name=size value=s><input type=radio name=size value=l>
        <button>Go</button>"""
    opened = browser.show(f"""<form toolname=ask action=/price>{fields}</form>
        <form toolname=quote tooldescription=Prices toolautosubmit onsubmit="event.preventDefault();
          event.respondWith(Promise.resolve([event.agentInvoked, town.value, size.value]))">{fields}
        </form>""")
    assert "browser_page_tools" in opened.text
    tools = {tool["name"]: tool for tool in browser.page_tools().result["tools"]}
    assert tools["quote"]["inputSchema"] == {
        "type": "object",
        "properties": {
            "town": {"type": "string", "description": "Where"},
            "size": {"type": "string", "enum": ["s", "l"]},
        },
        "required": ["town"],
    }
    given = {"town": "Ely", "size": "l"}
    assert browser.page_tools(name="quote", input=given).result["response"] == [True, "Ely", "l"]
    assert "not sent" in browser.page_tools(name="ask", input=given).text
    assert not site.requests_to("/price")


def test_a_visual_snapshot_names_icons_and_ends_each_line_with_its_box(browser):
    browser.show("""<body style="margin: 0"><ol style="margin: 0; padding: 0; width: 50px">
        <li style="height: 20px">Go</ol>
        <div style="width: 9px; height: 9px; background: url(/a/set.png?2) -9px 0"></div>""")
    text = re.sub(r" \[ref=e\d+\]", "", browser.snapshot(visual=True, interactive=False).text)
    assert '- listitem "1. Go" [box=0,0 50x20]' in text
    assert '- icon "set.png" at -9px 0px [box=0,20 9x9]' in text


def test_a_visual_snapshot_has_boxes_shapes_and_colours(browser):
    browser.show("""<body style="margin: 0">
        <button style="display: block; width: 80px; height: 20px">Go</button>
        <div style="width: 10px; height: 10px; background: #123456"></div>
        <svg width=100 height=100><circle cx=50 cy=50 r=10 fill=red /></svg>""")
    assert re.sub(r" \[ref=e\d+\]", "", browser.snapshot(visual=True).text).splitlines() == [
        '- button "Go" [box=0,0 80x20]',
        "Shapes:",
        "- swatch #123456 [box=0,20 10x10]",
        "- circle fill=red [box=40,70 20x20]",
    ]
