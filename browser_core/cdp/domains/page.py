"""https://chromedevtools.github.io/devtools-protocol/tot/Page/"""

import asyncio
from secrets import token_hex

from browser_core.cdp.attachments import Json
from browser_core.cdp.errors import ProtocolError
from browser_core.cdp.frames import ABORTED, LIFECYCLE, Shown
from browser_core.cdp.methods import Command, Outcome, method, switchable
from browser_core.cdp.page_target import InitScript, PageTarget
from browser_core.dom.host import Navigation
from browser_core.layout.scrolling import scroll_position, scroll_range
from browser_core.net.url import parse_url
from browser_core.page.ops.documents import close_document, open_document, write_document

_SCHEMES = ("http", "https", "about", "data")
_MAX_INIT_SCRIPTS = 200

switchable("Page")


@method("Page.setLifecycleEventsEnabled")
def set_lifecycle_events_enabled(command: Command, enabled: bool) -> None:
    attachment, frames = command.attachment, command.target.frames
    attachment.enabled.discard(LIFECYCLE)
    if enabled:
        attachment.enabled.add(LIFECYCLE)
        for shown in frames.shown.values():
            for name in shown.reached:
                frames.tell_lifecycle(attachment, shown, name)


@method("Page.getFrameTree", access="anyone")
def get_frame_tree(command: Command) -> Json:
    frames = command.target.frames

    def tree(shown: Shown) -> Json:
        children = [tree(frames.shown[each]) for each in shown.frame.children]
        return {"frame": frames.describe(shown)} | ({"childFrames": children} if children else {})

    return {"frameTree": tree(frames.main)}


def navigate_frame(target: PageTarget, shown: Shown, address: str, referrer: str = "") -> None:
    if (url := parse_url(address)) is None or url.scheme not in _SCHEMES:
        raise ProtocolError("Cannot navigate to invalid URL")
    with target.page.task():
        shown.frame.navigate(Navigation(url.href), None)
    if (visit := shown.frame.visit) and (source := parse_url(referrer)):
        visit.request.headers.append(("referer", source.without_fragment))
    target.frames.look()


@method("Page.navigate")
def navigate(
    command: Command, url: str, referrer: str = "", frame_id: str | None = None
) -> Outcome:
    target = command.target
    shown = target.frames.by_id(frame_id)
    earlier, entry = shown.navigation, shown.entry
    navigate_frame(target, shown, url, referrer)
    if (navigation := shown.navigation) is None or navigation is earlier:
        return {"frameId": shown.id} | ({"errorText": ABORTED} if shown.entry is entry else {})
    reply: asyncio.Future[Json] = asyncio.get_running_loop().create_future()

    def answer(has_committed: asyncio.Future[bool]) -> None:
        failure = {
            "errorText": navigation.error,
            "isDownload": navigation.visit.request.is_download,
        }
        ids = {"frameId": shown.id, "loaderId": navigation.loader_id}
        reply.set_result(ids if has_committed.result() else ids | failure)

    navigation.has_committed.add_done_callback(answer)
    return reply


@method("Page.reload")
def reload(command: Command, ignore_cache: bool = False) -> None:
    if ignore_cache:
        command.target.context.session.cache.clear()
    with command.page.task():
        command.page.main_frame.reload()


@method("Page.stopLoading", access="anyone")
def stop_loading(command: Command) -> None:
    with command.page.task():
        command.page.main_frame.stop_loading()


@method("Page.getNavigationHistory", access="anyone")
def get_navigation_history(command: Command) -> Json:
    history = command.page.main_frame.history
    same = {"title": "", "transitionType": "other"}
    entries = [
        {"id": index, "url": entry.url, "userTypedURL": entry.url, **same}
        for index, entry in enumerate(history.entries)
    ]
    entries[history.index]["title"] = command.page.title
    return {"currentIndex": history.index, "entries": entries}


@method("Page.navigateToHistoryEntry")
def navigate_to_history_entry(command: Command, entry_id: int) -> None:
    frame = command.page.main_frame
    if not 0 <= entry_id < len(frame.history.entries):
        raise ProtocolError("No entry with passed id")
    with command.page.task():
        frame.go_to(entry_id)


@method("Page.setDocumentContent")
def set_document_content(command: Command, frame_id: str, html: str) -> None:
    window = command.target.frames.by_id(frame_id).window
    with command.page.task():
        open_document(window, window.document)
        write_document(window, window.document, html)
        close_document(window, window.document)


@method("Page.close")
def close(command: Command) -> None:
    command.page.wants_to_close = True


@method("Page.bringToFront")
def bring_to_front(command: Command) -> None:
    """Every page is visible and has the focus."""


@method("Page.createIsolatedWorld", access="anyone")
def create_isolated_world(command: Command, frame_id: str, world_name: str = "") -> Json:
    target = command.target
    world = target.contexts.world_named(world_name or "isolated")
    return {"executionContextId": target.enter_world(target.frames.by_id(frame_id), world).id}


@method("Page.addScriptToEvaluateOnNewDocument")
def add_script_to_evaluate_on_new_document(
    command: Command, source: str, world_name: str = "", run_immediately: bool = False
) -> Json:
    target, identifier = command.target, token_hex(8)
    if len(target.init_scripts) >= _MAX_INIT_SCRIPTS:
        raise ProtocolError(f"A page may have {_MAX_INIT_SCRIPTS} such scripts.")
    script = InitScript(source, target.contexts.world_named(world_name))
    target.init_scripts[identifier] = script
    with target.page.task():
        for shown in list(target.frames.shown.values()) if run_immediately else ():
            target.run_init_script(shown, script)
    return {"identifier": identifier}


@method("Page.removeScriptToEvaluateOnNewDocument")
def remove_script_to_evaluate_on_new_document(command: Command, identifier: str) -> None:
    if command.target.init_scripts.pop(identifier, None) is None:
        raise ProtocolError("Script not found")


@method("Page.handleJavaScriptDialog", access="urgent")
def handle_dialog(command: Command, accept: bool, prompt_text: str | None = None) -> None:
    command.target.dialogs.answer(accept, prompt_text)


@method("Page.setInterceptFileChooserDialog")
def set_intercept_file_chooser_dialog(command: Command, enabled: bool) -> None:
    command.target.intercepts_file_chooser = enabled


@method("Page.getLayoutMetrics", access="anyone")
def get_layout_metrics(command: Command) -> Json:
    document = command.page.document
    (x, y), (across, down) = scroll_position(document), scroll_range(document)
    width, height = map(int, document.host.viewport())
    layout = {"pageX": int(x), "pageY": int(y), "clientWidth": width, "clientHeight": height}
    visual = layout | {"offsetX": 0, "offsetY": 0, "pageX": x, "pageY": y, "scale": 1, "zoom": 1}
    content = {"x": 0, "y": 0, "width": width + abs(across), "height": height + abs(down)}
    metrics = {"layoutViewport": layout, "visualViewport": visual, "contentSize": content}
    return metrics | {f"css{name[0].upper()}{name[1:]}": each for name, each in metrics.items()}
