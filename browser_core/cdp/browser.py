"""All that one connection has: its contexts, their targets, and who is attached to which."""

from collections.abc import Awaitable, Callable, Iterator
from secrets import token_hex

from browser_core.cdp.attachments import Attachment, AutoAttach, BrowserTarget, Json, Target
from browser_core.cdp.errors import ProtocolError
from browser_core.cdp.page_target import BrowserContext, PageTarget, WorkerTarget
from browser_core.page.page import Page
from browser_core.page.scripting.worker import Worker
from browser_core.session.conversation import Conversation

_MAX_CONTEXTS = 32
_MAX_ATTACHMENTS = 500


class _TabTarget(Target):
    """Puppeteer reaches a page through one."""

    def __init__(self, context: BrowserContext, page: Page) -> None:
        super().__init__("tab", f"{context.id}-{page.id}-tab", context.browser)
        self.inner = PageTarget(context, page, self)

    def details(self) -> Json:
        return self.inner.details()


class Browser:
    def __init__(
        self,
        conversation: Conversation,
        send: Callable[[Json], None],
        await_allowance: Callable[[], Awaitable[None]],
    ) -> None:
        self._conversation = conversation
        self._send = send
        self._await_allowance = await_allowance
        self.target = BrowserTarget("browser", token_hex(8).upper())
        self.targets: dict[str, Target] = {self.target.id: self.target}
        self.attachments = {"": Attachment("", self.target, send)}
        self.target.attachments.append(self.attachments[""])
        self.contexts: dict[str, BrowserContext] = {}
        self.default_context = self.create_context()
        self.discoverers: dict[Attachment, list[Json] | None] = {}
        self.streams: dict[str, Iterator[bytes]] = {}
        self.is_closing = False
        self._urls: dict[str, str] = {}

    def pages(self) -> list[PageTarget]:
        return [each for each in self.targets.values() if isinstance(each, PageTarget)]

    def find_target(self, target_id: str) -> Target:
        if target_id not in self.targets:
            raise ProtocolError("No target with given id found")
        return self.targets[target_id]

    # Contexts

    def create_context(self) -> BrowserContext:
        if len(self.contexts) > _MAX_CONTEXTS:
            raise ProtocolError(f"A connection may have {_MAX_CONTEXTS} browser contexts.")
        context_id = token_hex(8).upper()
        session = self._conversation.open_unstored(context_id)
        context = BrowserContext(context_id, session, self.target, self._await_allowance)
        self.contexts[context_id] = context
        return context

    def find_context(self, context_id: str | None) -> BrowserContext:
        if context_id and context_id not in self.contexts:
            raise ProtocolError(f"Failed to find context with id {context_id[:100]}")
        return self.contexts[context_id] if context_id else self.default_context

    def dispose_context(self, context: BrowserContext) -> None:
        for page in self.pages():
            if page.context is context:
                self._remove(page.parent or page)
        self._conversation.delete(context.session.key)
        del self.contexts[context.id]

    # Targets

    def look(self) -> None:
        """Tells the client all that has happened, to tabs and in them."""
        for context in self.contexts.values():
            context.session.close_as_scripts_asked()
        awake = {p: each for each in self.contexts.values() for p in each.session.awake_pages()}
        for page in self.pages():
            if awake.pop(page.page, None) is None:
                self._remove(page.parent or page)
            else:
                page.look()
                self._follow_workers(page)
                self._follow_url(page)
        for opened, context in awake.items():
            tab = _TabTarget(context, opened)
            opened.inspector = tab.inner
            self._urls[tab.inner.id] = opened.url
            self._add(tab)
            self._add(tab.inner)

    def _follow_workers(self, page: PageTarget) -> None:
        running = [each for each in page.contexts.scopes() if isinstance(each, Worker)]
        for scope in page.workers.keys() - running:
            self._remove(page.workers.pop(scope))
        for worker in running:
            if worker.has_started and worker not in page.workers:
                page.workers[worker] = WorkerTarget(page, worker)
                self._add(page.workers[worker])

    def _follow_url(self, page: PageTarget) -> None:
        if self._urls[page.id] != page.page.url:
            self._urls[page.id] = page.page.url
            self._tell_discoverers(page, "targetInfoChanged", targetInfo=page.info())

    def _tell_discoverers(self, target: Target, event: str, **params: object) -> None:
        for attachment, wanted in self.discoverers.items():
            if target.is_among(wanted):
                attachment.emit(f"Target.{event}", **params)

    def _add(self, target: Target) -> None:
        self.targets[target.id] = target
        self._tell_discoverers(target, "targetCreated", targetInfo=target.info())
        for attachment in list(self.attachments.values()):
            if (wish := attachment.auto_attach) and self._is_wanted(attachment, wish, target):
                self.attach(attachment, target)
                if wish.waits_for_debugger and isinstance(target, PageTarget | _TabTarget):
                    (target if isinstance(target, PageTarget) else target.inner).is_paused = True

    def _remove(self, target: Target) -> None:
        for child in [each for each in self.targets.values() if each.parent is target]:
            self._remove(child)
        if isinstance(target, PageTarget):
            target.close()
            del self._urls[target.id]
        for attachment in list(target.attachments):
            self.detach(attachment)
        del self.targets[target.id]
        self._tell_discoverers(target, "targetDestroyed", targetId=target.id)

    # Attachments

    def _is_wanted(self, attachment: Attachment, wish: AutoAttach, target: Target) -> bool:
        is_page_of_browser = attachment.target is self.target and target.kind == "page"
        is_below = target.parent is attachment.target or is_page_of_browser
        is_new = all(each.parent is not attachment for each in target.attachments)
        return is_below and is_new and target.is_among(wish.filter)

    def set_auto_attach(self, attachment: Attachment, wish: AutoAttach | None) -> None:
        attachment.auto_attach = wish
        for target in list(self.targets.values()):
            if wish and self._is_wanted(attachment, wish, target):
                self.attach(attachment, target)

    def attach(self, parent: Attachment, target: Target) -> Attachment:
        if len(self.attachments) > _MAX_ATTACHMENTS:
            raise ProtocolError(f"A connection may have {_MAX_ATTACHMENTS} sessions.")
        attachment = Attachment(token_hex(16).upper(), target, self._send, parent)
        self.attachments[attachment.id] = attachment
        target.attachments.append(attachment)
        waits = bool(parent.auto_attach and parent.auto_attach.waits_for_debugger)
        about = {"sessionId": attachment.id, "targetInfo": target.info()}
        parent.emit("Target.attachedToTarget", waitingForDebugger=waits, **about)
        return attachment

    def detach(self, attachment: Attachment) -> None:
        for child in [each for each in self.attachments.values() if each.parent is attachment]:
            self.detach(child)
        target = attachment.target
        del self.attachments[attachment.id]
        self.discoverers.pop(attachment, None)
        target.attachments.remove(attachment)
        if isinstance(target, PageTarget) and not target.attachments:
            target.is_paused = False
        if isinstance(target, PageTarget) and not target.listeners("Fetch"):
            target.traffic.stop_intercepting()
        if parent := attachment.parent:
            parent.emit("Target.detachedFromTarget", sessionId=attachment.id, targetId=target.id)
