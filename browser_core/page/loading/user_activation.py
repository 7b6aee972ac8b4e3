"""https://html.spec.whatwg.org/multipage/interaction.html#tracking-user-activation"""

from dataclasses import dataclass

_TRANSIENT_MS = 5000


@dataclass(slots=True)
class UserActivation:
    """Whether the user has clicked or typed in a window."""

    last_at: float | None = None

    @property
    def is_sticky(self) -> bool:
        return self.last_at is not None

    def is_transient(self, now: float) -> bool:
        return self.last_at is not None and now < self.last_at + _TRANSIENT_MS
