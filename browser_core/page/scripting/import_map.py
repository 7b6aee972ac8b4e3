"""https://html.spec.whatwg.org/multipage/webappapis.html#import-maps"""

import json

from browser_core.dom.exceptions import DOMException
from browser_core.json_depth import is_too_deep
from browser_core.net.security.integrity import Digest, parse_metadata
from browser_core.net.url import parse_url

SpecifierMap = dict[str, str | None]


class ImportMap:
    def __init__(self) -> None:
        self._scopes: dict[str, SpecifierMap] = {"": {}}
        self.integrity: dict[str, frozenset[Digest]] = {}

    def register(self, text: str, base: str) -> None:
        """Adds the rules of one more map. Earlier rules win."""
        try:
            parsed = None if is_too_deep(text) else json.loads(text)
        except ValueError as error:
            raise DOMException("SyntaxError", f"The import map is not JSON: {error}") from None
        members = _members(parsed)
        self._add("", members.get("imports", {}), base)
        for prefix, rules in _members(members.get("scopes", {})).items():
            if url := parse_url(prefix, base):
                self._add(url.href, rules, base)
        for key, metadata in _members(members.get("integrity", {})).items():
            if (address := _url_like(key, base)) and isinstance(metadata, str):
                self.integrity.setdefault(address, parse_metadata(metadata))

    def _add(self, scope: str, rules: object, base: str) -> None:
        known = self._scopes.setdefault(scope, {})
        for key, value in _members(rules).items():
            address = _url_like(value, base) if isinstance(value, str) else None
            if address and key.endswith("/") and not address.endswith("/"):
                address = None
            if key:
                known.setdefault(_url_like(key, base) or key, address)

    def resolve(self, specifier: str, base: str) -> str:
        """https://html.spec.whatwg.org/multipage/webappapis.html#resolve-a-module-specifier"""
        as_url = _url_like(specifier, base)
        for scope in sorted(self._scopes, reverse=True):
            applies = scope in ("", base) or (scope.endswith("/") and base.startswith(scope))
            if applies and (found := _match(as_url or specifier, self._scopes[scope])):
                return found
        if as_url is None:
            raise _unresolved(specifier, 'relative references must start with "/", "./" or "../"')
        return as_url


def _members(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise DOMException("TypeError", "An import map and its parts must be JSON objects.")
    return value


def _url_like(specifier: str, base: str) -> str | None:
    url = parse_url(specifier, base if specifier.startswith(("/", "./", "../")) else None)
    return url.href if url else None


def _match(specifier: str, rules: SpecifierMap) -> str | None:
    keys = (k for k in rules if k == specifier or (k.endswith("/") and specifier.startswith(k)))
    if (key := max(keys, key=len, default=None)) is None:
        return None
    address = rules[key]
    if address is not None and key == specifier:
        return address
    url = parse_url(specifier.removeprefix(key), address) if address else None
    if url is None or not url.href.startswith(address or ""):
        raise _unresolved(specifier, "the import map blocks it")
    return url.href


def _unresolved(specifier: str, why: str) -> DOMException:
    return DOMException("TypeError", f'Failed to resolve module specifier "{specifier}": {why}.')
