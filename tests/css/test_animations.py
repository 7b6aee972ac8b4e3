import pytest


@pytest.mark.parametrize(
    ("css", "expected"),
    [
        (
            "p { transition: 0.5s } .on { opacity: 0; float: left }",
            ["transitionend opacity 0.5"],
        ),
        ("p { transition: color 2s } .on { opacity: 0 }", []),
        (".on { animation: k 0.25s 3 } @keyframes k {}", ["animationend k 0.75"]),
        (".on { animation: k 60s } @keyframes k {}", []),
        (".on { animation: k 2s infinite } @keyframes k {}", []),
        (
            "b { animation: k 1s } p:not(.on) b { display: none } @keyframes k {}",
            ["animationend k 1"],
        ),
    ],
)
def test_an_action_returns_with_its_short_transitions_and_animations_ended(browser, css, expected):
    browser.show(
        f"""<style>{css}</style><p id=p>Text<b></b></p>
        <button onclick="p.className = 'on'">Go</button><button id=idle>Nothing</button>
        <script>
          const ended = [];
          p.ontransitionend = p.onanimationend = (e) =>
            ended.push(`${{e.type}} ${{e.propertyName ?? e.animationName}} ${{e.elapsedTime}}`);
        </script>"""
    )
    browser.click("[onclick]")
    browser.click("#idle")
    assert browser.eval("ended") == expected


def test_a_script_animation_finishes_and_holds_its_last_keyframe_until_cancelled(browser):
    browser.show("<p id=p>")
    assert browser.eval(
        """(async () => {
          const fade = p.animate({ opacity: [1, 0.5] }, { duration: 200, fill: "forwards" });
          const seen = [fade.playState, p.getAnimations().length];
          await fade.finished;
          seen.push(getComputedStyle(p).opacity);
          fade.cancel();
          return [...seen, getComputedStyle(p).opacity];
        })()"""
    ) == ["running", 1, "0.5", "1"]


def test_a_notice_that_an_animation_dismisses_stays_for_as_long_as_that_takes(browser):
    browser.show(
        """<style>p { animation: shrink 1.2s } @keyframes shrink { to { width: 0 } }</style>
        <button onclick="this.after(notice)">Save</button><div id=log></div>
        <script>
          const notice = Object.assign(document.createElement("p"), { textContent: "Saved" });
          notice.onanimationend = () => log.append(document.createElement("hr"));
        </script>"""
    )
    assert "Saved" in browser.click("button").text
    assert not browser.call("wait_for_selector", selector="hr").is_error


def test_a_long_animation_shows_the_keyframe_that_it_has_reached(browser):
    browser.show("""<style>p { visibility: hidden } .on { animation: linger 20s }
        @keyframes linger { 0%, 95% { visibility: visible } }</style>
        <button onclick="p.className = 'on'">Book</button><p id=p>Booked</p>""")
    assert "Booked" in browser.click("button").text
    assert browser.eval("""const [linger] = p.getAnimations();
        const seen = [linger.animationName, linger.currentTime < 15000];
        linger.finish();
        [...seen, getComputedStyle(p).visibility]""") == ["linger", True, "hidden"]


def test_a_page_without_scripts_shows_its_notice_and_its_slow_entrance(browser):
    browser.show("""<style>p { animation: out 1s 20s forwards } h1 { animation: in 1s 1s both }
        @keyframes out { to { visibility: hidden } } @keyframes in { from { visibility: hidden } }
        </style><h1>Welcome</h1><p>Saved</p>""")
    assert browser.get_text("body").result.split() == ["Welcome", "Saved"]


def test_events_follow_the_iterations_of_a_long_animation(browser):
    browser.show("""<style>@keyframes k {} p { animation: k 0.8s -0.3s 2 }</style><p></p>
        <script>const log = [];
          onanimationstart = onanimationiteration = onanimationend = (e) => log.push(e.elapsedTime);
        </script>""")
    browser.wait_for_function("log.length === 3")
    assert browser.eval("log") == [0.3, 0.8, 1.6]


def test_a_click_waits_out_the_splash_that_removes_itself(browser):
    browser.show("""<style>@keyframes k {} div { position: fixed; inset: 0; animation: k 3s }
        </style><input type=checkbox><div onanimationend="this.remove()"></div>""")
    browser.click("input")
    assert browser.eval("document.querySelector('input').checked")


def test_an_endless_animation_runs_without_moving_the_clock(browser):
    browser.show("""<style>@keyframes k { to { order: 100 } }
        p { animation: k 100s infinite linear }</style>
        <p id=p><button onclick="setTimeout(() => p.remove(), 60000)">Go</button>""")
    browser.click("button")
    assert browser.eval("""const [spin] = document.getAnimations();
        spin.currentTime = 250000;
        [spin.playState, getComputedStyle(p).order]""") == ["running", "50"]


def test_a_transition_starts_from_the_style_that_a_script_last_read(browser):
    browser.show("""<style>p { transition: opacity 0.2s linear }</style><p id=p hidden></p>
        <button onclick="p.hidden = false; p.style.opacity = 0; p.offsetTop; p.style.opacity = 1;
          log.push(getComputedStyle(p).opacity, p.getAnimations()[0].transitionProperty)">Go
        </button><script>const log = [];
          for (const phase of ["run", "start", "end"])
            p.addEventListener(`transition${phase}`, () =>
              log.push(phase, getComputedStyle(p).opacity));
        </script>""")
    browser.click("button")
    assert browser.eval("log") == ["0", "opacity", "run", "0", "start", "0", "end", "1"]


def test_values_lie_between_their_keyframes(browser):
    browser.show("<p id=p style='width: 100px; height: 10px; font-size: 10px'>")
    cases = [
        ["marginLeft", "1em", "50px", "20px"],
        ["color", "red", "blue", "rgb(191, 0, 64)"],
        ["transform", "none", "translateX(40%)", "matrix(1, 0, 0, 1, 10, 0)"],
        ["transform", "scale(5)", "translateX(8px)", "matrix(4, 0, 0, 4, 8, 0)"],
        ["zIndex", "0", "12", "3"],
        ["visibility", "hidden", "visible", "visible"],
        ["cssFloat", "left", "right", "left"],
        ["boxShadow", "none", "red 8px 4px", "rgba(255, 0, 0, 0.25) 2px 1px 0px 0px"],
    ]
    assert browser.eval(f"""{cases}.map(([name, from, to]) => {{
          const animation = p.animate({{ [name]: [from, to] }}, 1000);
          animation.currentTime = 250;
          const value = getComputedStyle(p)[name];
          animation.cancel();
          return value;
        }})""") == [case[-1] for case in cases]


def test_a_discrete_transition_keeps_an_element_until_it_ends(browser):
    browser.show("""<style>button { transition: opacity 0.2s, display 0.2s allow-discrete }</style>
        <button id=b onclick="b.style = 'opacity: 0; display: none'; heard = [b.checkVisibility()]"
            ontransitionend="heard.push(event.propertyName)">Dismiss</button>""")
    browser.click("button")
    assert browser.eval("[...heard, b.checkVisibility()]") == [True, "display", "opacity", False]
