"""A document as a frame shows it."""

from browser_core.dom.host import Navigation
from browser_core.dom.nodes import Element
from browser_core.layout.geometry import content_size
from browser_core.net.security.container import PolicyContainer
from browser_core.net.storage import StorageKey
from browser_core.page.elements import ActiveElements
from browser_core.page.frame import Frame, FrameHost
from browser_core.page.loading.document_scope import DocumentScope
from browser_core.page.scripting.vm import Vm
from browser_core.page.targets import follow


class Window(DocumentScope):
    page: FrameHost

    def __init__(self, frame: Frame, vm: Vm, url: str, policies: PolicyContainer) -> None:
        around = frame.parent.window.storage_key if frame.parent else None
        key = around.for_frame(vm.origin) if around else StorageKey(vm.origin)
        super().__init__(frame.page, vm, url, key, policies)
        self.frame, self.handle = frame, frame.handle
        self.document.observers = [ActiveElements(frame, self), *self.document.observers]

    def on_loaded(self) -> None:
        self.frame.finish_loading()

    def navigate(self, navigation: Navigation) -> None:
        if not self.discarded:
            follow(self.frame, navigation)

    def notify_activation(self) -> None:
        """https://html.spec.whatwg.org/multipage/interaction.html#activation-notification"""
        inside = [frame for frame in self.frame.tree() if frame.window.vm is self.vm]
        for frame in [] if self.discarded else self.frame.ancestors() + inside:
            frame.window.activation.last_at = self.now()

    def frame_element(self) -> Element | None:
        return None if self.discarded else self.frame.container

    def viewport(self) -> tuple[float, float]:
        container = self.frame.container
        return super().viewport() if container is None else content_size(container)


def frame_in(container: Element) -> Frame | None:
    host = container.document.host
    return host.frame.child_in(container) if isinstance(host, Window) else None
