"""Targets, and what the protocol calls sessions. Here that word means a browser context."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

_DEFAULT_FILTER: list[Json] = [
    {"type": "browser", "exclude": True},
    {"type": "tab", "exclude": True},
    {},
]


class Target:
    def __init__(self, kind: str, target_id: str, parent: Target | None = None) -> None:
        self.kind = kind
        self.id = target_id
        self.parent = parent
        self.attachments: list[Attachment] = []

    def details(self) -> Json:
        return {"title": "", "url": ""}

    def info(self) -> Json:
        flags = {"attached": bool(self.attachments), "canAccessOpener": False}
        return {"targetId": self.id, "type": self.kind, **flags, **self.details()}

    def listeners(self, domain: str) -> list[Attachment]:
        return [each for each in self.attachments if domain in each.enabled]

    def emit(self, event: str, **params: object) -> None:
        for attachment in self.listeners(event.partition(".")[0]):
            attachment.emit(event, **params)

    def is_among(self, wanted: list[Json] | None) -> bool:
        """https://chromedevtools.github.io/devtools-protocol/tot/Target/#type-TargetFilter"""
        entries = _DEFAULT_FILTER if wanted is None else wanted
        matching = (each for each in entries if each.get("type", self.kind) == self.kind)
        return not next(matching, {"exclude": True}).get("exclude")


@dataclass(slots=True)
class AutoAttach:
    filter: list[Json] | None
    waits_for_debugger: bool


@dataclass(slots=True, eq=False)
class Attachment:
    id: str
    """Empty for the connection itself."""
    target: Target
    send: Callable[[Json], None]
    parent: Attachment | None = None
    enabled: set[str] = field(default_factory=set)
    """The domains whose events it gets."""
    auto_attach: AutoAttach | None = None

    def emit(self, event: str, **params: object) -> None:
        given = {name: value for name, value in params.items() if value is not None}
        self.send({"method": event, "params": given} | ({"sessionId": self.id} if self.id else {}))


class BrowserTarget(Target):
    expects_files = False
    """Whether the client has asked for downloads to be saved on its disk."""
