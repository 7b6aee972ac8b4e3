"""Lists the domains of advertising and analytics services, from npm's third-party-web."""

import json

from kitesurf.build.programs import node_modules

_CATEGORIES = {"ad", "analytics"}


def tracker_list() -> bytes:
    """One domain a line; each stands for its subdomains too."""
    source = node_modules() / "third-party-web" / "dist" / "entities-nostats.json"
    trackers: set[str] = set()
    others: set[str] = set()
    for entity in json.loads(source.read_bytes()):
        domains = trackers if entity["category"] in _CATEGORIES else others
        domains.update(domain.removeprefix("*.").lower() for domain in entity["domains"])
    # A domain that also serves something else, at any depth, may be one that a site needs.
    shared = {domain.split(".", cut)[-1] for domain in others for cut in range(domain.count("."))}
    return "".join(f"{domain}\n" for domain in sorted(trackers - shared)).encode()
