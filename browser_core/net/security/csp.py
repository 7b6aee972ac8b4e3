"""Content Security Policy. https://w3c.github.io/webappsec-csp/

A *directive* in an argument is the effective one, such as `script-src-elem`. Each check gives the
violations, of which those of report-only policies block nothing.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from browser_core import work
from browser_core.net.security.integrity import Digest
from browser_core.net.security.sources import SourceList
from browser_core.net.url import URL

_SAMPLE_LENGTH = 40
_HEADER_ONLY = ("frame-ancestors", "sandbox")
_SCRIPT_LIKE = ("script-src-elem", "script-src-attr", "worker-src")
# https://w3c.github.io/webappsec-csp/#directive-fallback-list
_FALLBACKS = {
    "base-uri": (),
    "form-action": (),
    "frame-ancestors": (),
    "frame-src": ("child-src", "default-src"),
    "script-src-attr": ("script-src", "default-src"),
    "script-src-elem": ("script-src", "default-src"),
    "style-src-attr": ("style-src", "default-src"),
    "style-src-elem": ("style-src", "default-src"),
    "worker-src": ("child-src", "script-src", "default-src"),
}


@dataclass(frozen=True, slots=True)
class Directive:
    name: str
    value: str
    sources: SourceList


@dataclass(frozen=True, slots=True)
class Policy:
    text: str
    directives: dict[str, Directive]
    self_origin: str
    """What 'self' means. It stays when a document inherits the policy, or is sandboxed."""
    is_enforced: bool
    is_from_meta: bool

    def governing(self, directive: str) -> Directive | None:
        names = (directive, *_FALLBACKS.get(directive, ("default-src",)))
        return next((self.directives[name] for name in names if name in self.directives), None)


@dataclass(frozen=True, slots=True)
class Violation:
    policy: Policy
    directive: str
    resource: str
    """A URL as the page may know it, or `inline`, `eval` or `wasm-eval`."""
    sample: str = ""


def parse_policies(
    header: str | None, self_origin: str, *, is_enforced: bool = True, is_from_meta: bool = False
) -> tuple[Policy, ...]:
    """https://w3c.github.io/webappsec-csp/#parse-serialized-policy"""
    work.owe(len(header or ""))
    policies = []
    for text in (header or "").split(","):
        directives: dict[str, Directive] = {}
        for name, *tokens in (each.split() for each in text.split(";") if each.strip()):
            name, value = name.lower(), " ".join(tokens)
            if value.isascii() and not (is_from_meta and name in _HEADER_ONLY):
                directives.setdefault(name, Directive(name, value, SourceList.parse(tokens)))
        if directives:
            policies.append(
                Policy(text.strip(), directives, self_origin, is_enforced, is_from_meta)
            )
    return tuple(policies)


def blocks(violations: Iterable[Violation]) -> bool:
    return any(violation.policy.is_enforced for violation in violations)


@dataclass(frozen=True, slots=True)
class Requester:
    """What vouches for a script or a style sheet, other than its URL."""

    nonce: str = ""
    is_parser_inserted: bool = False


ANONYMOUS = Requester()


def check_url(
    policies: Iterable[Policy],
    directive: str,
    url: URL,
    requester: Requester = ANONYMOUS,
    integrity: frozenset[Digest] = frozenset(),
    redirected_from: URL | None = None,
) -> list[Violation]:
    """https://w3c.github.io/webappsec-csp/#should-block-request"""

    def allows(sources: SourceList, policy: Policy) -> bool:
        if requester.nonce in sources.nonces:
            return True
        if directive in _SCRIPT_LIKE:
            if integrity and integrity <= sources.digests:
                return True
            if "strict-dynamic" in sources.keywords:
                return not requester.is_parser_inserted
        return sources.matches_url(url, policy.self_origin, redirected=redirected_from is not None)

    return _check(policies, directive, allows, url_for_reports(redirected_from or url))


def check_inline(
    policies: Iterable[Policy], directive: str, source: str, element: Requester | None
) -> list[Violation]:
    """`element` is None for an attribute or a `javascript:` URL.

    https://w3c.github.io/webappsec-csp/#match-element-to-source-list
    """

    def allows(sources: SourceList, policy: Policy) -> bool:
        is_dynamic = directive in _SCRIPT_LIKE and "strict-dynamic" in sources.keywords
        if not (sources.nonces or sources.digests or is_dynamic):
            return "unsafe-inline" in sources.keywords
        if element is None:
            return "unsafe-hashes" in sources.keywords and sources.has_digest_of(source)
        return (
            element.nonce in sources.nonces
            or (is_dynamic and not element.is_parser_inserted)
            or sources.has_digest_of(source)
        )

    return _check(policies, directive, allows, "inline", source)


def check_compilation(policies: Iterable[Policy], kind: str, source: str = "") -> list[Violation]:
    """`kind` is `eval` or `wasm-eval`. https://w3c.github.io/webappsec-csp/#can-compile-strings"""
    keywords = {"unsafe-eval", "wasm-unsafe-eval"} if kind == "wasm-eval" else {"unsafe-eval"}

    def allows(sources: SourceList, policy: Policy) -> bool:
        return not keywords.isdisjoint(sources.keywords)

    return _check(policies, "script-src", allows, kind, source)


def _check(
    policies: Iterable[Policy],
    directive: str,
    allows: Callable[[SourceList, Policy], bool],
    resource: str,
    source: str = "",
) -> list[Violation]:
    violations = []
    for policy in policies:
        work.owe(2)
        if (governing := policy.governing(directive)) and not allows(governing.sources, policy):
            has_sample = "report-sample" in governing.sources.keywords
            sample = source.strip()[:_SAMPLE_LENGTH] if has_sample else ""
            violations.append(Violation(policy, directive, resource, sample))
    return violations


def url_for_reports(url: URL) -> str:
    """https://w3c.github.io/webappsec-csp/#strip-url-for-use-in-reports"""
    return url.bare if url.scheme in ("http", "https", "ws", "wss") else url.scheme
