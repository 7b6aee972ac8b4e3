"""https://html.spec.whatwg.org/multipage/browsers.html#cross-origin-opener-policies"""

from dataclasses import dataclass

from browser_core.net.addresses import is_trustworthy
from browser_core.net.messages import Response, get_header
from browser_core.net.url import parse_url

_VALUES = ("same-origin", "same-origin-allow-popups", "noopener-allow-popups")


@dataclass(frozen=True, slots=True)
class OpenerPolicy:
    value: str = "unsafe-none"
    origin: str = ""
    """That of its document. Empty for `unsafe-none`, so that policies match if they are equal."""

    @classmethod
    def of(cls, response: Response) -> "OpenerPolicy":
        header = get_header(response.headers, "cross-origin-opener-policy") or ""
        value, url = header.partition(";")[0].strip(), parse_url(response.url)
        return cls(value, url.origin) if value in _VALUES and url and is_trustworthy(url) else cls()

    def parts_from(self, new: "OpenerPolicy", *, is_popup: bool) -> bool:
        """Whether a tab that goes from this policy to that loses its opener and its popups.

        https://html.spec.whatwg.org/multipage/browsers.html#check-browsing-context-group-switch-coop-value
        """
        if is_popup and new.value == "noopener-allow-popups":
            return True
        if is_popup and self.value.endswith("allow-popups") and new == OpenerPolicy():
            return False
        return self != new
