"""Gathers and checks the settings of a deployment before anything is uploaded."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from browser_core.settings import variables_in
from kitesurf import variables
from kitesurf.errors import CommandError
from oauth.settings import NAMES

_SECRETS = ("OWNER_KEY_HASH", "BROWSER_SECRETS")


@dataclass(frozen=True)
class Deployment:
    variables: dict[str, str]
    """Plain settings that take precedence over those of `wrangler.jsonc`."""
    secrets: dict[str, str]
    origin: str | None


def plan(config: dict[str, Any], environment: Mapping[str, str], is_dry_run: bool) -> Deployment:
    _check_config(config)
    given = {name: environment.get(name, "").strip() for name in NAMES}
    given = {name: value for name, value in given.items() if value}
    configured = variables_in(config.get("vars", {}))
    variables.warn_of_unknown(configured)
    settings = configured | given
    variables.check({name: "" for name in environment if name not in NAMES} | settings)
    if "OWNER_KEY_HASH" not in given and not is_dry_run:
        raise CommandError(
            "OWNER_KEY_HASH is not set. Run `kitesurf key`, keep the key, and put the "
            "OWNER_KEY_HASH line in .env or the environment."
        )
    origin = settings.get("PUBLIC_ORIGIN")
    if origin and not origin.lower().startswith("https://"):
        raise CommandError(f"A deployment's PUBLIC_ORIGIN must start with https://, not {origin}.")
    secrets = {name: given.pop(name) for name in _SECRETS if name in given}
    return Deployment(given, secrets, origin)


def _check_config(config: dict[str, Any]) -> None:
    for section in (config, *config.get("env", {}).values()):
        if "limits" in section:
            raise CommandError(
                'wrangler.jsonc has a "limits" block, which the Free plan rejects. Remove it.'
            )
        for name in _SECRETS:
            if name in section.get("vars", {}):
                raise CommandError(
                    f"{name} is a secret. Move it from wrangler.jsonc to .env or the environment."
                )
