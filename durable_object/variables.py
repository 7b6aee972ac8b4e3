"""The Worker's variables, which the entry Worker and both objects read in this one way."""

import js
from workers import import_from_javascript

from browser_core.settings import variables_in


def read_variables() -> dict[str, str]:
    """Not cached: Cloudflare may keep an isolate when only its variables have changed."""
    env = import_from_javascript("cloudflare:workers").env
    return variables_in(dict(js.Object.entries(env).to_py()))
