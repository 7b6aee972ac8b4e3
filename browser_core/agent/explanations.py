"""The engine's events and errors, in words for an agent: the cause, and what to do next."""

import json
from collections import Counter

from browser_core import errors, events
from browser_core.agent.wording import clip, quote
from browser_core.json_depth import MAX_DEPTH
from browser_core.limits import MAX_BYTES_OF_FILES, MAX_FILE_BYTES, MAX_FILES, Limit
from browser_core.net.policy import quote_url
from browser_core.page.journal import ConsoleEntry
from browser_core.session.login_port import MAX_LOGIN_CHARACTERS, LoginRefused
from browser_core.session.logins import NoSuchLogin, NothingToSave, SessionNotYours
from browser_core.session.viewings import TabHeld
from browser_core.settings import MIB

_LONGEST_NOTICE = 300
_LISTED_URLS = 3
_NARROWER = "Try a narrower request, or open another page."

_LIMITS = {
    Limit.DOWNLOADS: "The page's downloads held over {:,} bytes at once (MAX_RESPONSE_BYTES).",
    Limit.FILE_SIZE: f"A file may have {MAX_FILE_BYTES // MIB} MiB, the limit.",
    Limit.FILES: f"A conversation's files may have {MAX_BYTES_OF_FILES // MIB} MiB, or be "
    f"{MAX_FILES}, the limit. They go when their session is closed.",
    Limit.FRAME_DEPTH: "A frame was left empty: frames may be nested {} deep, the limit.",
    Limit.FRAMES: "A frame was left empty: a tab may have {} frames, the limit.",
    Limit.MEMORY: "The page needed more memory than the browser has (MAX_MEMORY_BYTES). "
    + _NARROWER,
    Limit.NAVIGATIONS: "The page kept navigating, and was stopped after {} (MAX_REDIRECTS).",
    Limit.NODES: "The document was cut at {:,} nodes (MAX_NODES).",
    Limit.STACK: "The page nests more deeply than the browser's stack allows.",
    Limit.STYLE_RULES: "The page has more style rules than fit in memory, and the last were "
    "ignored.",
    Limit.TABS: "This conversation has {} tabs, the limit (MAX_TABS). Close one first.",
    Limit.WORK: f"The page needed more work than one call allows (MAX_WORK_MS). {_NARROWER}",
}
_STOPS: dict[Limit | str, str] = {
    Limit.WORK: "it needed more work than one script may do (MAX_WORK_MS)",
    Limit.SCRIPT_MEMORY: "it needed more memory than a page may have (MAX_SCRIPT_MEMORY_BYTES)",
    Limit.SHARED_MEMORY: "it needed more memory than was left beside the page's document, frames "
    "and workers (MAX_MEMORY_BYTES)",
    Limit.MEMORY: "it made more nodes, text, tasks or requests than fit "
    "(MAX_NODES, MAX_MEMORY_BYTES)",
    Limit.STACK: "it nested more deeply than the stack's limit allows",
}
_ACTIVITIES = {
    "script": "the script {url}",
    "module": "the module {url}",
    "callback": "a script of {url}",
    "listener": "a {type} listener of {url}",
    "pattern": "a field's pattern",
    "frame": "a new frame",
    "evaluation": "your script",
}
_EVALUATION_FAILURES = {
    "no memory": "There is no memory for a script. Close a tab and try again.",
    "stopped": "The script did not finish. The page can still be read.",
    "no requests": "The script's promise had not settled when this call ran out of requests "
    "(MAX_SUBREQUESTS). The rest go out with the next call, so keep the result in a variable and "
    "read it then.",
    "page gone": "The page was replaced or stopped before the script's promise settled. "
    "Look at the page, and run the script again if need be.",
    "too deep": f"The value nests deeper than {MAX_DEPTH}, the limit. Return less of it.",
}

_LOGIN_REFUSALS = {
    "exists": "A login of that name exists. Choose another name, or pass replace.",
    "not yours": "That name cannot be used. Choose another.",
    "too large": f"A login may hold {MAX_LOGIN_CHARACTERS:,} characters, the limit.",
    "too many": "The owner has as many logins as can be kept. Ask them to remove one.",
    "bad name": "A login's name is 1 to 60 letters, digits, spaces or the signs - _ . @",
}


def explain(error: errors.BrowserError) -> str:
    match error:
        case errors.LimitExceeded(limit, value):
            return _LIMITS[limit].format(value)
        case errors.NoTabSelected():
            return "No page is open. Open one with browser_open."
        case errors.NoSuchTab(name, []):
            return f"There is no tab {quote(name, 60)}. Open a page with browser_open."
        case errors.NoSuchTab(name, open_tabs):
            return f"There is no tab {quote(name, 60)}. The open tabs are {', '.join(open_tabs)}."
        case errors.LabelRefused(label, is_taken=True):
            return f"A tab has the label {quote(label, 60)} already. Choose another."
        case errors.LabelRefused(label):
            return f"The label {quote(label, 60)} looks like a tab id. Choose another."
        case errors.EndOfHistory(delta):
            return (
                f"This tab has no {'earlier' if delta < 0 else 'later'} page. Open a URL instead."
            )
        case errors.NavigationError(failure):
            return _navigation_failure(failure)
        case errors.ScriptThrew(description):
            return f"The script threw {clip(description, 1000)}\nCorrect it and try again."
        case errors.EvaluationFailed(cause):
            return _EVALUATION_FAILURES[cause]
        case errors.NoRoomOnPaper():
            return "The margins, header and footer leave no room on the paper. Make them smaller."
        case errors.NoSuchPages(count):
            return f"pageRanges names no page: the last is {count}."
        case errors.TooLargeToPrint():
            return "The page has too many boxes to print. Hide or remove a part with browser_eval."
        case TabHeld(tab):
            return (
                f"Nothing was done: the owner is working in the tab {tab}. Ask them to press Done "
                "when they have finished, and call again then."
            )
        case SessionNotYours():
            return (
                "This session is signed in with a saved login that you may not use. Work in "
                "another: give each call a session name of your own."
            )
        case NoSuchLogin(name, usable):
            known = f"You may use: {', '.join(usable)}." if usable else "You may use none."
            return f"There is no login {quote(name, 60)}. {known}"
        case NothingToSave(sites):
            return f"The session has no cookie or storage for {', '.join(sites)}. Sign in first."
        case LoginRefused(reason):
            return _LOGIN_REFUSALS[reason]
    return str(error)


def notices(happened: Counter[events.PageEvent]) -> list[str]:
    lines = ((clip(_notice(event), _LONGEST_NOTICE), times) for event, times in happened.items())
    return [line if times == 1 else f"{line} ({times} times)" for line, times in lines]


def console_text(entry: ConsoleEntry) -> str:
    return entry.message if isinstance(entry.message, str) else _notice(entry.message)


def _notice(event: events.PageEvent) -> str:
    match event:
        case events.DialogShown():
            return _dialog(event)
        case events.FileChooserOpened():
            return "The page asked for a file: answer with browser_upload, which needs no selector."
        case events.TextCopied(text):
            return f"The page copied this text: {text}"
        case events.FormInvalid(problems, count):
            listed = " ".join(f'"{name}": {message}' for name, message in problems)
            more = f" And {count - len(problems)} more." if count > len(problems) else ""
            return f"The form is invalid, and was not sent. {listed}{more}"
        case events.Unanswered():
            return _navigation_failure(event)
        case events.NavigationFailed():
            return f"A navigation did not happen. {_navigation_failure(event)}"
        case events.InvalidUrl("link"):
            return "The link was not followed: its address is not a valid URL."
        case events.InvalidUrl("form"):
            return "The form was not sent: its action is not a valid URL."
        case events.Downloaded(name, size):
            return f"Downloaded {quote(name, 200)} ({size:,} bytes). Read it with browser_files."
        case events.DownloadFailed(url, cause):
            why = _LIMITS[cause] if isinstance(cause, Limit) else cause
            return f"The download of {quote_url(url)} failed. {why}"
        case events.CredentialsWanted(origin, were_refused):
            problem = "refused the HTTP credentials" if were_refused else "wants HTTP credentials"
            return (
                f"{origin} {problem}. Give browser_configure that origin, a username, and a "
                "password or secret; then reload."
            )
        case events.ToolsOffered():
            return "The page offers tools of its own: see browser_page_tools."
        case events.ExternalUrl(url):
            return f"{quote_url(url)} is for another application, so it was not opened."
        case events.DataUrlRefused():
            return "A page may not open a data: URL in a tab."
        case events.PostNotRepeated(url):
            return (
                f"{quote_url(url)} was the answer to a POST, which is never sent again: "
                "it was loaded by GET."
            )
        case events.DocumentBrokeOff(reason):
            return f"The document is shown only as far as it came. {reason}"
        case events.NavigatedUnattended(url):
            return f"Since the last call, the page has gone to {quote_url(url)}."
        case events.TabClosedByPage(tab):
            return f"The page closed the tab {tab}."
        case events.PageUnseen(tab, url):
            return f"The page is not the one that you last saw: it is {quote_url(url)}, in {tab}."
        case events.PageReloaded():
            return (
                "This tab's page was lost, as in a restart, so it was reloaded by GET. Logins and "
                "storage were kept; script state, typed text and refs were not."
            )
        case events.ReloadFailed(failure):
            why = _LIMITS[failure] if isinstance(failure, Limit) else _navigation_failure(failure)
            return f"This tab's page was lost, and could not be loaded again. {why}"
        case events.ReloadBarred(url):
            return (
                f"The browser stopped while it was loading {quote_url(url)}, so this tab is blank. "
                "Use browser_reload to try that page again."
            )
        case events.ScriptError(text):
            return f"Script error: {text}"
        case events.ScriptStopped():
            return _stop(event)
        case events.ScriptsStillStopped(origin, is_frame):
            whose = f"The scripts of the frame from {origin}" if is_frame else "The page's scripts"
            return f"{whose} were stopped: only links and forms work. Reload to start them again."
        case events.FeaturesMissing(features):
            return f"The page looked for what this browser lacks: {', '.join(features)}."
        case events.ScriptsNotRun(origin, True):
            return f"The scripts of a frame of {origin} were not run: the page has no memory left."
        case events.ScriptsNotRun(origin):
            return f"The scripts of {origin} were not run: no memory is left (MAX_MEMORY_BYTES)."
        case events.LimitReached(Limit.TABS, value):
            return f"A new tab was not opened. {_LIMITS[Limit.TABS].format(value)}"
        case events.LimitReached(limit, value):
            return _LIMITS[limit].format(value)
        case events.WorkLeftOver():
            return (
                "The page's scripts used all the work of this call (MAX_WORK_MS); "
                "what is left goes on in the next."
            )
        case events.RequestsPostponed(count):
            waiting = "1 request waits" if count == 1 else f"{count} requests wait"
            return f"{waiting} for the next call (MAX_SUBREQUESTS)."
        case events.StillLoading(urls):
            more = f" and {len(urls) - _LISTED_URLS} more" if len(urls) > _LISTED_URLS else ""
            return f"Still loading: {', '.join(map(quote_url, urls[:_LISTED_URLS]))}{more}."
        case events.EventsDropped(count):
            return f"{count} more; script errors are in browser_console."
    raise NotImplementedError(f"no words for {event}")


def _dialog(dialog: events.DialogShown) -> str:
    shown = f"Dialog: {dialog.kind} {json.dumps(dialog.message, ensure_ascii=False)}"
    if dialog.kind == "beforeunload":
        shown = 'Dialog: beforeunload "Leave the page? Changes may not be saved."'
    if dialog.kind == "alert":
        return shown
    if dialog.accepted is None:
        return f"{shown} was dismissed; to accept, call browser_dialog and repeat."
    return f"{shown} was {'accepted' if dialog.accepted else 'dismissed'}."


def _navigation_failure(failure: events.NavigationFailed) -> str:
    where = quote_url(failure.url)
    match failure:
        case events.NoContent(status=status):
            return f"{where} answered {status}, so the page stays as it was."
        case events.NotAPage():
            return f"{where} is a file, and the page's sandbox allows no download."
        case events.Unanswered():
            return (
                f"The form was sent to {where}, but no answer came in time. The site may have "
                "acted on it: check before you send it again."
            )
        case events.UnloadRefused():
            return "The page may have unsaved changes, so it stays as it was."
        case events.Unreachable(reason=reason):
            return reason
    return f"{where} refuses to be shown in a frame."


def _stop(stop: events.ScriptStopped) -> str:
    kind, url, event_type = stop.activity
    what = _ACTIVITIES[kind].format(url=quote_url(url), type=event_type)
    why = _STOPS.get(stop.cause, f"the engine failed ({stop.cause})")
    after = " The page's scripts no longer run; reload to start them again." * stop.is_final
    return f"Stopped {what}: {why}.{after}"
