"""https://chromedevtools.github.io/devtools-protocol/tot/Browser/"""

from browser_core.cdp.attachments import Json
from browser_core.cdp.methods import Command, method, switchable
from browser_core.net.profile import CHROME_VERSION, USER_AGENT

# Nothing here crashes, is audited or is measured, so the last three have no events.
switchable("Log", "Audits", "Inspector", "Performance")


@method("Browser.getVersion")
def get_version(command: Command) -> Json:
    """Clients choose their ways by Chrome's version."""
    return {
        "protocolVersion": "1.3",
        "product": f"Chrome/{CHROME_VERSION}.0.0.0",
        "revision": "Kitesurf",
        "userAgent": USER_AGENT,
        "jsVersion": "QuickJS-NG",
    }


@method("Browser.setDownloadBehavior")
def set_download_behavior(
    command: Command, download_path: str = "", events_enabled: bool = False
) -> None:
    """There is no folder to save in: `IO.read` takes a download's guid."""
    command.browser.target.expects_files = bool(download_path)
    if events_enabled:
        command.attachment.enabled.add("Browser")


@method("Browser.close")
def close(command: Command) -> None:
    command.browser.is_closing = True
