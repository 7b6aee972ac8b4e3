"""The owner works a tab by hand, in Chromium, on a desktop and on a phone."""

import socket
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from benchmarks.acceptance import installed_suite, runner
from tests.support.chromium import press, sign_in
from tests.support.shared import SHARED

DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 900}},
    "phone": {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True},
}
CODE = "804417"
ASK_FOR_CODE = """<title>Verify</title><body style="margin: 0">
    <form action=/verified onsubmit="console.log(code.value); return confirm('Sure?')">
    <input name=code style="width: 400px; height: 200px"></form>"""


@contextmanager
def opened(chromium, device):
    page = chromium.new_page(**DEVICES[device])
    page.set_default_timeout(60_000)
    expect.set_options(timeout=60_000)
    problems = []
    page.on("pageerror", problems.append)
    page.on("console", lambda entry: "Security Policy" in entry.text and problems.append(entry))
    yield page
    page.close()
    assert problems == []


def point_at(page, x, y):
    """Those of the remote page."""
    picture = page.get_by_role("img")
    page.wait_for_function("() => document.images[0].naturalWidth")
    scale = picture.bounding_box()["width"] / picture.evaluate("image => image.naturalWidth")
    is_phone = page.viewport_size["width"] < 400
    (picture.tap if is_phone else picture.click)(position={"x": x * scale, "y": y * scale})


def type_keys(page, text, then):
    page.get_by_label("Type or paste").press_sequentially(text)
    page.get_by_label("Type or paste").press(then)


@pytest.mark.parametrize("device", DEVICES)
def test_the_owner_enters_a_code_that_the_agent_never_sees(server, site, chromium, device):
    site.route("/verified", lambda got: f"<h1>Welcome, {got.query['code']}</h1><button>Go</button>")
    agent = server.browser()
    agent.show(ASK_FOR_CODE)
    url = agent.handoff(reason="Enter the <b>code</b>").result["url"]
    with opened(chromium, device) as page:
        page.goto(url)
        assert site.origin not in page.content()
        sign_in(page, server, url)
        expect(page.locator("#reason")).to_contain_text("Enter the <b>code</b>")
        assert "the owner is working" in agent.call("snapshot").text
        assert "the owner is working" in agent.call("tab_close").text
        point_at(page, 200, 100)
        type_keys(page, CODE, "Enter")
        expect(page.get_by_role("alertdialog")).to_contain_text("Sure?")
        page.get_by_role("button", name="OK").click()
        expect(page.locator("#address")).to_have_text(site.url(f"/verified?code={CODE}"))
        press(page, "Done")
        page.goto(url)
        expect(page.get_by_role("status")).to_contain_text("has ended")

    results = [agent.do(tool) for tool in ("read", "tab_list", "network", "console", "status")]
    assert "The owner is done" in results[0].text
    assert "Welcome" in results[0].text
    assert CODE not in str([each.raw for each in results]) + server.log
    assert len(site.requests_to("/verified")) == 1
    agent.click("button")
    agent.close()


def test_the_owner_watches_a_tab_and_closes_it(server, site, chromium):
    agent = server.browser()
    agent.show("<title>Watched <i></title><button>Go</button>")
    with opened(chromium, "desktop") as page:
        sign_in(page, server)
        press(page, "Watch Watched <i>")
        expect(page.get_by_role("status")).to_contain_text("Watching")
        agent.open(site.page("/next", "<title>Next up</title>"))
        expect(page.locator("#address")).to_have_text(site.url("/next"))
        press(page, "Done")
        press(page, "Close Next up")
        press(page, "Yes, close")
        assert page.get_by_role("status").inner_text() == "Closed Next up."
    assert agent.tab_list().result == {"tabs": []}


@pytest.fixture
def django():
    if not (SHARED / "acceptance").is_dir():
        pytest.skip("needs the acceptance sites, which are not part of the project")
    suite = installed_suite()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        free = probe.getsockname()[1]
    base = free - int(suite.origins(0)["django"].rpartition(":")[2])
    with runner("hosting").hosted(suite, base, {"django"}):
        yield suite.origins(base)["django"]


def test_the_owner_signs_in_to_the_django_admin_for_later(start_server, chromium, django):
    server = start_server(ALLOWED_LOCAL_ORIGINS=django)
    server.connection.token()
    for device in DEVICES:
        with opened(chromium, device) as page:
            sign_in(page, server)
            page.get_by_text("Sign in to a site").click()
            page.get_by_label("Address of the site").fill(f"{django}/admin/")
            page.get_by_label("Name for the login").fill(device)
            press(page, "Open the site")
            expect(page.locator("#address")).to_contain_text("/admin/login/")
            type_keys(page, "admin", "Tab")
            type_keys(page, "kite-pass-1", "Enter")
            expect(page.locator("#address")).to_have_text(f"{django}/admin/")
            press(page, f"Save as {device}")
            assert page.get_by_role("status").inner_text().startswith("Saved the login")
    server.restart()
    for device in DEVICES:
        browser = server.browser()
        browser.logins(action="use", name=device)
        assert browser.open(f"{django}/admin/").result["title"].startswith("Site administration")
    assert server.browser().open(f"{django}/admin/").result["title"].startswith("Log in")


def test_a_code_in_boxes_is_hidden_and_a_dialog_repeats_only_its_own_cause(server, chromium):
    agent = server.browser()
    agent.show("""<style>body { margin: 0 } input { width: 100px; height: 100px }</style>
        <input><input><input><input><script>
        onkeyup = (event) => event.key === "7" && setTimeout(confirm, 1500, "Still there?")
        </script>""")
    with opened(chromium, "desktop") as page:
        sign_in(page, server, agent.handoff(reason="Code").result["url"])
        for box, digit in enumerate("8047"):
            point_at(page, 50 + 108 * box, 50)
            page.get_by_label("Type or paste").press(digit)
        page.get_by_role("button", name="OK").click()
        press(page, "Done")
    code = "[...document.querySelectorAll('input')].map((box) => box.value).join('')"
    assert agent.eval(code) == "[secret:typed by the owner]"
    agent.close()
