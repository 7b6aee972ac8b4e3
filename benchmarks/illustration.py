"""Takes the screenshot that the README shows."""

from base64 import b64decode

from benchmarks.measuring import kitesurf
from benchmarks.site import serve_applications
from kitesurf.client.mcp import Conversation
from kitesurf.paths import PROJECT
from tests.support.site import Site


def main() -> None:
    with Site() as site, kitesurf(site) as (server, _):
        serve_applications(site)
        browser = Conversation(server.connection)
        browser.do("configure", viewport={"width": 900, "height": 480})
        browser.do("open", url=site.url("/swagger"))
        browser.do("wait_for_text", text="Remove a vessel")
        image = browser.do("screenshot", annotate=True).raw["content"][1]
        (PROJECT / "docs" / "screenshot.png").write_bytes(b64decode(image["data"]))


if __name__ == "__main__":
    main()
