"""https://chromedevtools.github.io/devtools-protocol/tot/Target/"""

from browser_core.cdp.attachments import AutoAttach, Json
from browser_core.cdp.domains.page import navigate_frame
from browser_core.cdp.errors import ProtocolError, unsupported
from browser_core.cdp.methods import Command, method


def _require_flat(flatten: bool) -> None:
    if not flatten:
        raise unsupported("sessions without flatten: true")


@method("Target.setDiscoverTargets")
def set_discover_targets(
    command: Command, discover: bool, filter_: list[Json] | None = None
) -> None:
    browser, attachment = command.browser, command.attachment
    browser.discoverers.pop(attachment, None)
    if discover:
        browser.discoverers[attachment] = filter_
        for target in browser.targets.values():
            if target.is_among(filter_):
                attachment.emit("Target.targetCreated", targetInfo=target.info())


@method("Target.setAutoAttach")
def set_auto_attach(
    command: Command,
    auto_attach: bool,
    wait_for_debugger_on_start: bool,
    flatten: bool = False,
    filter_: list[Json] | None = None,
) -> None:
    _require_flat(flatten or not auto_attach)
    wish = AutoAttach(filter_, wait_for_debugger_on_start) if auto_attach else None
    command.browser.set_auto_attach(command.attachment, wish)


@method("Target.getTargets")
def get_targets(command: Command, filter_: list[Json] | None = None) -> Json:
    targets = command.browser.targets.values()
    return {"targetInfos": [each.info() for each in targets if each.is_among(filter_)]}


@method("Target.getTargetInfo")
def get_target_info(command: Command, target_id: str | None = None) -> Json:
    target = command.browser.find_target(target_id) if target_id else command.attachment.target
    return {"targetInfo": target.info()}


@method("Target.attachToTarget")
def attach_to_target(command: Command, target_id: str, flatten: bool = False) -> Json:
    _require_flat(flatten)
    browser = command.browser
    return {"sessionId": browser.attach(command.attachment, browser.find_target(target_id)).id}


@method("Target.attachToBrowserTarget")
def attach_to_browser_target(command: Command) -> Json:
    return {"sessionId": command.browser.attach(command.attachment, command.browser.target).id}


@method("Target.detachFromTarget")
def detach_from_target(command: Command, session_id: str) -> None:
    if not session_id or session_id not in command.browser.attachments:
        raise ProtocolError("No session with given id")
    command.browser.detach(command.browser.attachments[session_id])


@method("Target.createBrowserContext")
def create_browser_context(command: Command, proxy_server: str = "") -> Json:
    if proxy_server:
        raise unsupported("proxies")
    return {"browserContextId": command.browser.create_context().id}


@method("Target.getBrowserContexts")
def get_browser_contexts(command: Command) -> Json:
    default = command.browser.default_context.id
    others = [each for each in command.browser.contexts if each != default]
    return {"browserContextIds": others, "defaultBrowserContextId": default}


@method("Target.disposeBrowserContext")
def dispose_browser_context(command: Command, browser_context_id: str) -> None:
    browser = command.browser
    if (context := browser.find_context(browser_context_id)) is browser.default_context:
        raise ProtocolError("The default context lasts as long as its connection.")
    browser.dispose_context(context)


@method("Target.createTarget")
def create_target(command: Command, url: str, browser_context_id: str | None = None) -> Json:
    browser = command.browser
    tab = browser.find_context(browser_context_id).session.new_tab()
    browser.look()
    target = next(each for each in browser.pages() if each.page is tab.page)
    if url not in ("", "about:blank"):
        navigate_frame(target, target.frames.main, url)
    return {"targetId": target.id}


@method("Target.closeTarget")
def close_target(command: Command, target_id: str) -> Json:
    browser = command.browser
    found = browser.find_target(target_id)
    if not (pages := [each for each in browser.pages() if found in (each, each.parent)]):
        raise ProtocolError("Only a page or a tab can be closed.")
    pages[0].page.wants_to_close = True
    return {"success": True}


@method("Target.activateTarget")
def activate_target(command: Command, target_id: str) -> None:
    """Every page is visible and has the focus."""
    command.browser.find_target(target_id)
