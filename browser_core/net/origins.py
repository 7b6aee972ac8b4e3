"""The headers and HTTP credentials that a session has for single origins, and for no other."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from browser_core.net.authentication import Challenge, challenge_in
from browser_core.net.hops import Hop
from browser_core.net.messages import HeaderList, Response
from browser_core.net.url import parse_url
from browser_core.settings import Secret


@dataclass(frozen=True, slots=True)
class OriginSettings:
    """It is stored by field name."""

    headers: dict[str, str] = field(default_factory=dict)
    username: str | None = None
    password: str = ""
    secret: str | None = None
    """The name of the owner's secret that stands for the password."""


def origins_of(secret: Secret) -> set[str]:
    return {url.origin for each in secret.origins if (url := parse_url(each)) and url.is_http}


class Origins:
    def __init__(self, secrets: Mapping[str, Secret] | None = None) -> None:
        self.by_origin: dict[str, OriginSettings] = {}
        self._secrets = secrets or {}
        self._challenges: dict[str, Challenge] = {}
        """The last from each origin, which later requests answer unasked."""

    @classmethod
    def from_json(cls, stored: dict[str, Any], secrets: Mapping[str, Secret]) -> Self:
        origins = cls(secrets)
        origins.by_origin = {key: OriginSettings(**fields) for key, fields in stored.items()}
        return origins

    def to_json(self) -> dict[str, Any]:
        return {origin: asdict(settings) for origin, settings in self.by_origin.items()}

    def set(self, origin: str, settings: OriginSettings) -> None:
        self._challenges.pop(origin, None)
        self.by_origin[origin] = settings
        if settings == OriginSettings():
            del self.by_origin[origin]

    def has_credentials(self, origin: str) -> bool:
        return self._credentials(origin) is not None

    def _credentials(self, origin: str) -> tuple[str, str] | None:
        settings = self.by_origin.get(origin)
        if settings is None or settings.username is None:
            return None
        if settings.secret is None:
            return settings.username, settings.password
        # The owner may since have removed the secret, or this origin from it.
        secret = self._secrets.get(settings.secret)
        return (
            (settings.username, secret.value) if secret and origin in origins_of(secret) else None
        )

    def add_to(self, headers: HeaderList, hop: Hop) -> HeaderList:
        origin = hop.url.origin
        if (settings := self.by_origin.get(origin)) is None:
            return headers
        merged = dict(headers) | settings.headers
        challenge, credentials = self._challenges.get(origin), self._credentials(origin)
        if challenge and credentials and hop.sends_credentials and "authorization" not in merged:
            target = "/" + hop.url.bare.split("/", 3)[3]
            merged["authorization"] = challenge.answer(*credentials, hop.request.method, target)
        return list(merged.items())

    def accept_challenge(self, hop: Hop, response: Response) -> bool:
        """Whether the request is worth sending again, with an answer."""
        origin = hop.url.origin
        if not (hop.sends_credentials and self.has_credentials(origin)):
            return False
        if (challenge := challenge_in(response)) is None:
            return False
        self._challenges[origin] = challenge
        return all(name != "authorization" for name, _ in hop.request.headers)
