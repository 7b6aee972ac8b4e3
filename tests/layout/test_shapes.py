FRONT = "position: absolute; left: 0; top: 0; width: 100px; height: 100px"
BACKLESS = "backface-visibility: hidden"
TURNED = "transform: rotateY(180deg)"

# The style of a cover and of its parent, and whether it is hit at its corner and at its middle.
COVERS = [
    ["", "", True, True],
    ["border-radius: 50%", "", False, True],
    ["", "border-radius: 50%; overflow: hidden", False, True],
    ["clip-path: circle(0 at 100% 0)", "", False, False],
    ["clip-path: polygon(0 0, 50% 0, 0 50%)", "", True, False],
    ["", "clip-path: inset(10px)", False, True],
    [f"{BACKLESS}; {TURNED}", "", False, False],
    [f"{BACKLESS}; transform: scaleX(-1)", "", True, True],
    [f"{BACKLESS}; {TURNED}", f"transform-style: preserve-3d; {TURNED}", True, True],
    [BACKLESS, f"transform-style: preserve-3d; {TURNED}", False, False],
]


def test_a_box_is_hit_only_where_it_shows(browser):
    browser.show("<div id=outer><div id=cover></div></div>")
    cases = [cover[:2] for cover in COVERS]
    assert browser.eval(f"""{cases}.map(([own, around]) => {{
          cover.style = `{FRONT}; ${{own}}`;
          outer.style = `{FRONT}; ${{around}}`;
          return [2, 50].map((at) => document.elementFromPoint(at, at) === cover);
        }})""") == [cover[2:] for cover in COVERS]


def test_a_click_goes_to_the_shape_and_not_to_the_box_around_it(browser):
    browser.show("""<svg width=600 height=400 viewBox="0 0 60 40"
        onclick="log.push(event.target.id)">
        <rect id=field x=10 y=5 width=40 height=20 /><path id=bank d="M0 0h5v30h50V0h5v40H0z" />
        <circle id=ring cx=30 cy=15 r=9 fill=none stroke=red stroke-width=4 />
        </svg><script>const log = []</script>""")
    for name in ("field", "bank", "ring"):
        browser.click(f"#{name}")
    assert browser.eval("log") == ["field", "bank", "ring"]
