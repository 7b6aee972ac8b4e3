"""https://html.spec.whatwg.org/multipage/browsers.html#policy-containers"""

from dataclasses import dataclass, replace

from browser_core.net.security.csp import Policy, parse_policies
from browser_core.net.security.sandbox import NO_SANDBOX, Permission, Sandbox, parse_sandbox
from browser_core.net.url import URL


@dataclass(frozen=True, slots=True)
class PolicyContainer:
    """The rules of one document or worker. A `meta` element can add to them; nothing takes away."""

    csp: tuple[Policy, ...] = ()
    self_origin: str = "null"
    sandbox: Sandbox = NO_SANDBOX
    upgrades_insecure_requests: bool = False

    def allows(self, permission: Permission) -> bool:
        return permission not in self.sandbox

    def adding(self, policies: tuple[Policy, ...]) -> "PolicyContainer":
        sandbox, upgrades = self.sandbox, self.upgrades_insecure_requests
        for directives in (policy.directives for policy in policies if policy.is_enforced):
            upgrades |= "upgrade-insecure-requests" in directives
            if "sandbox" in directives:
                sandbox |= parse_sandbox(directives["sandbox"].value)
        return PolicyContainer(self.csp + policies, self.self_origin, sandbox, upgrades)

    def adding_meta(self, content: str) -> "PolicyContainer":
        return self.adding(parse_policies(content, self.self_origin, is_from_meta=True))

    def for_frame(self, sandbox_attribute: str | None) -> "PolicyContainer":
        """What is imposed on every document of a frame in this one, wherever that comes from."""
        return PolicyContainer(
            sandbox=self.sandbox | parse_sandbox(sandbox_attribute),
            upgrades_insecure_requests=self.upgrades_insecure_requests,
        )

    def for_popup(self) -> "PolicyContainer":
        """What is imposed on every document of a tab that this one opens."""
        escapes = self.allows("popups-to-escape-sandbox")
        return NO_POLICIES if escapes else PolicyContainer(sandbox=self.sandbox)

    def for_response(
        self, url: URL | None, headers: list[tuple[str, str]], initiator: "PolicyContainer"
    ) -> "PolicyContainer":
        """Adds those of the response, or of its initiator if it did not come from a server.

        https://html.spec.whatwg.org/multipage/browsers.html#determining-navigation-params-policy-container
        """
        if url is None or not url.is_http:
            return replace(self, self_origin=initiator.self_origin).adding(initiator.csp)
        policies = [
            policy
            for name, value in headers
            if name in ("content-security-policy", "content-security-policy-report-only")
            for policy in parse_policies(value, url.origin, is_enforced=not name.endswith("-only"))
        ]
        return replace(self, self_origin=url.origin).adding(tuple(policies))


NO_POLICIES = PolicyContainer()
