"""What we lack is absent, and is named when a page looks for it."""

import json
from pathlib import Path

from browser_core.gaps import FEATURE_OF, GAPS

MANUAL = Path(__file__).parents[2] / "docs" / "supported.md"


def test_a_report_names_what_a_page_looked_for_once(browser):
    result = browser.show("""<button onclick="'usb' in navigator">Again</button><script>
        try { new RTCPeerConnection() } catch (error) { kind = error.name }
        "usb" in navigator;
        document.createElement("canvas").getContext("webgl");
        ({}).SharedWorker;
        throw new Error("It caches too much");
        </script>""")
    assert "The page looked for what this browser lacks: WebRTC, devices, WebGL." in result.text
    assert browser.eval("kind") == "ReferenceError"
    assert "lacks" not in browser.click("button").text
    assert "RTCPeerConnection is absent" in browser.console().text


def test_everything_in_the_table_is_absent(browser):
    browser.show("<canvas>")
    present = browser.eval(f"""{json.dumps(list(FEATURE_OF))}.filter((path) => {{
        const [name, owner] = path.split(".").reverse();
        if (owner === "canvas") return document.querySelector("canvas").getContext(name);
        return name in (owner ? navigator : window);
    }})""")
    assert present == []


def test_the_manual_lists_the_table():
    assert f"**Not built:** {', '.join(GAPS)}." in " ".join(MANUAL.read_text().split())
