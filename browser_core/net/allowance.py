"""The subrequests that one call may make."""

from browser_core.net.messages import NetworkError


class AllowanceSpent(NetworkError):
    """No subrequest is left. The request can safely be made again in the next call."""


class Allowance:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.remaining = limit

    def refill(self) -> None:
        self.remaining = self.limit

    def spend(self, *, can_wait: bool = True) -> None:
        """`can_wait` is false for a request that has had effects, and so must not be repeated."""
        if self.remaining <= 0:
            raise (AllowanceSpent if can_wait else NetworkError)(
                f"This call has made all its {self.limit} requests (MAX_SUBREQUESTS). "
                "The next call can make more."
            )
        self.remaining -= 1
