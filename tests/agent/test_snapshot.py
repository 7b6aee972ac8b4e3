from tests.agent.reading import plain, ref, refusal


def test_names_come_from_every_source_in_order(browser):
    browser.show("""
        <span id=a>First</span><span id=b hidden>hidden part</span>
        <button aria-labelledby="a b" aria-label="Loses">Loses too</button>
        <button aria-label=' Say "hi" \\ '>Loses</button>
        <label>Copies <input type=number value=3> wanted</label>
        <label><input type=checkbox> Flash <input value=5 aria-label=Count> times</label>
        <input placeholder="Search…" type=search><input title=Title placeholder=Loses>
        <input type=submit><input type=image alt=Go>
        <a href=/><img alt=Home><b>pa</b>ge<div>block</div><i hidden>no</i></a>
        <button><svg><title>Icon</title></svg></button>
        <style>#next::after { content: " page" }</style><a href=/2 id=next>Next</a>
        <style>.icon::before { content: "\\e901" }</style><button title=Later class=icon></button>
        <div role="bogus tab">Tab</div><button role=presentation>Still a button</button>
    """)
    assert plain(browser.snapshot()) == [
        '- button "First hidden part"',
        r'- button "Say \"hi\" \\"',
        '- spinbutton "Copies wanted" value="3"',
        '- checkbox "Flash 5 times"',
        '- textbox "Count" value="5"',
        '- searchbox "Search…"',
        '- textbox "Title"',
        '- button "Submit"',
        '- button "Go"',
        '- link "Home page block"',
        '- button "Icon"',
        '- link "Next page"',
        '- button "Later"',
        '- tab "Tab"',
        '- button "Still a button"',
    ]


def test_states_values_and_options(browser):
    browser.show("""
        <input aria-label=Name required autofocus value="Ada  L."><input aria-label=Day type=date>
        <input aria-label=Password type=password value=hunter2>
        <fieldset disabled><input aria-label=Terms type=checkbox checked></fieldset>
        <div role=checkbox aria-checked=mixed>All</div>
        <details open><summary>More</summary></details>
        <select aria-label=City><option>Oslo<option selected>Rome<option disabled>Bern</select>
    """)
    assert plain(browser.snapshot()) == [
        '- textbox "Name" [required] [focused] value="Ada  L."',
        '- textbox "Day" [type=date]',
        '- textbox "Password" [filled]',
        '- checkbox "Terms" [disabled] [checked]',
        '- checkbox "All" [mixed]',
        '- button "More" [expanded]',
        '- combobox "City" value="Rome"',
        '  - option "Oslo"',
        '  - option "Rome" [selected]',
        '  - option "Bern" [disabled]',
    ]


def test_whatever_a_person_could_click_is_listed(browser):
    browser.show("""
        <div id=app>
          <p>Plain text</p>
          <div style="cursor: pointer"><b>Pointer</b> card</div>
          <div style="cursor: pointer"><a href=/>Only a link</a></div>
          <span id=heard>Listener</span> <span onclick="">Attribute</span> <i tabindex=0>Stop</i>
          <input type=radio id=big hidden><label for=big>Styled radio</label>
          <ul id=list><li>Pear<li>Plum</ul>
          <div role=grid><div role=row><div role=gridcell tabindex=-1>A1</div></div></div>
          <p style="position: absolute; opacity: 0; pointer-events: none"><a href=/>Faded</a></p>
        </div>
        <script>for (const each of [app, heard, list])
          each.addEventListener("click", () => {})</script>
    """)
    assert plain(browser.snapshot()) == [
        '- generic "Pointer card"',
        '- link "Only a link"',
        '- generic "Listener"',
        '- generic "Attribute"',
        '- generic "Stop"',
        '- radio "Styled radio"',
        '- listitem "Pear"',
        '- listitem "Plum"',
        '- gridcell "A1"',
    ]


def test_repeated_and_missing_names_get_context(browser):
    browser.show("""
        <table>
          <tr><td>Ada<td><button>Edit</button> <a href=/help>Help</a>
          <tr><td>Alan<td><button>Edit</button> <a href=/help>Help</a>
        </table>
        <h2>Kites</h2><button>Buy</button><h2>Boards</h2><button>Buy</button>
        <p>Postcode <input></p><button class="icon close"></button>
    """)
    assert plain(browser.snapshot()) == [
        '- button "Edit" (Ada)',
        '- link "Help"',
        '- button "Edit" (Alan)',
        '- link "Help"',
        '- button "Buy" (Kites)',
        '- button "Buy" (Boards)',
        "- textbox (Postcode)",
        "- button (button.icon.close)",
    ]


def test_the_full_view_has_text_and_structure(browser):
    browser.show("""
        <h1>Kite <em>care</em></h1>
        <div><div><p>Rinse <b>with</b> water, <a href=/dry>then dry</a></p></div></div>
        <table><tr><th>Key<th>Value<tr><th>Part<td>Valve
          <tr><td><p>2 kg<td><td>Red<tr><td>a | b<td>c</table>
        <div>Loose <label>Size <input></label><p hidden>Draft</div>
        <ul><li>Pear<li><a href=/>Plum</a>
    """)
    assert plain(browser.snapshot(interactive=False)) == [
        '- heading "Kite care" [level=1]',
        "- paragraph",
        '  - text "Rinse with water,"',
        '  - link "then dry"',
        "- table",
        '  - row "Key | Value" [header]',
        "  - row",
        '    - rowheader "Part"',
        '    - cell "Valve"',
        '  - row "2 kg | | Red"',
        "  - row",
        '    - cell "a | b"',
        '    - cell "c"',
        '- text "Loose"',
        '- textbox "Size"',
        "- list",
        '  - listitem "Pear"',
        '  - link "Plum"',
    ]
    scoped = browser.snapshot("div div", includeUrls=True)
    assert plain(scoped) == [f'- link "then dry" {browser.site.url("/dry")}']
    assert "Rinse" not in browser.snapshot(interactive=False, depth=2).text
    browser.show("<div>Pear <button>Buy</button></div><div>Plum <button>Buy</button></div>")
    assert browser.snapshot(interactive=False).text.count("- generic") == 2
    assert "- generic" not in browser.snapshot(interactive=False, compact=True).text


def test_a_field_is_a_combobox_only_if_its_list_exists(browser):
    browser.show("<input title=A list=a><input title=B list=b><datalist id=b></datalist>")
    assert plain(browser.snapshot()) == ['- textbox "A"', '- combobox "B"']


def test_a_root_that_listens_for_its_application_is_no_control(browser):
    opened = browser.show("""<div id=root><main>Tides <button>Next</button></main></div>
        <script>root.addEventListener("click", () => {})</script>""")
    assert "generic" not in opened.text


def test_an_open_modal_is_the_snapshot(browser):
    browser.show("""
        <button>Behind</button>
        <div role=dialog aria-modal=true style="position: fixed; left: -900px; width: 300px">
          <button>In a closed drawer</button></div>
        <dialog aria-label=Sure?><button>Yes</button></dialog>
        <div id=scripted role=dialog aria-modal=true hidden><button>Agree</button></div>
    """)
    assert "Behind" in browser.snapshot().text
    browser.eval("document.querySelector('dialog').showModal()")
    assert plain(browser.snapshot()) == ['- dialog "Sure?" [modal]', '- button "Yes" [focused]']
    browser.eval("document.querySelector('dialog').close(); scripted.hidden = false")
    assert plain(browser.snapshot()) == ["- dialog [modal]", '- button "Agree"']


def test_an_open_dialog_shows_though_marked_hidden_and_so_does_a_picker_above_it(browser):
    browser.show("""<button>Behind</button>
        <div role=dialog aria-modal=true aria-hidden=true style="position: fixed; inset: 0">
          <button>Save</button></div>
        <div style="position: absolute; top: 90px"><button>Today</button></div>
        <div style="position: absolute; z-index: -1"><button>Beneath</button></div>""")
    assert plain(browser.snapshot()) == ["- dialog [modal]", '- button "Save"', '- button "Today"']


def test_frames_and_shadow_trees_are_in_place_and_their_refs_work(browser):
    browser.show("""
        <a href=/>Before</a>
        <iframe srcdoc="<button onclick='this.append(1)'>Framed</button>"></iframe>
        <div><template shadowrootmode=closed><input aria-label=Inner><slot></slot></template>
        <a href=/>Slotted</a></div>
    """)
    snapshot = browser.snapshot()
    assert [line.split('"')[1] for line in plain(snapshot)] == [
        "Before",
        "Framed",
        "Inner",
        "Slotted",
    ]
    assert '"Framed1"' in browser.click(ref(snapshot, "Framed")).text
    assert 'value="x"' in browser.fill(ref(snapshot, "Inner"), "x").text


def test_a_ref_ends_with_its_element_and_is_not_used_again(browser):
    first = ref(browser.show("<button onclick='this.remove()'>Once</button>"), "Once")
    assert ref(browser.snapshot(), "Once") == first
    browser.click(first)
    assert "stale" in refusal(browser, "click", selector=first)
    assert ref(browser.reload(), "Once") != first
    assert "stale" in refusal(browser, "click", selector=first)


def test_diff_gives_only_what_changed(browser):
    browser.show("<input type=checkbox aria-label=Box><a href=/ id=old>Old</a><a href=/>Same</a>")
    browser.snapshot()
    assert browser.snapshot(diff=True).text == "Nothing changed since the last snapshot."
    browser.eval("old.outerHTML = '<button>New</button>'; document.querySelector('input').click()")
    assert plain(browser.snapshot(diff=True)) == [
        *("Changed:", '- checkbox "Box" [checked]'),
        *("Added:", '- button "New"'),
        *("Removed:", '- link "Old"'),
    ]


def test_a_very_deep_tree_is_read_and_freed(browser):
    browser.show("""<body><script>
        let node = document.body;
        for (let depth = 0; depth < 6000; depth++)
          node = node.appendChild(document.createElement("p"));
        document.querySelectorAll("p")[500]
          .insertAdjacentHTML("afterbegin", "<button>Deep</button>");
    </script>""")
    assert plain(browser.snapshot())[:-1] == ['- button "Deep"']
    assert browser.show("<title>Next</title>").result["title"] == "Next"
