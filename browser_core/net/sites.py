"""Public suffixes, sites and known trackers.

Each list is held as one run of lines and searched in place: as a set of strings, the suffixes
alone would take a megabyte.
"""

from collections.abc import Iterator
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from browser_core.net.addresses import is_ip_address
from browser_core.net.url import parse_url

_LONGEST_DOMAIN = 253


def _ascii_label(label: str) -> bytes:
    return label.encode() if label.isascii() else b"xn--" + label.encode("punycode")


def _read_domains(path: Path) -> bytes:
    domains = bytearray(b"\n")
    with path.open("rb") as lines:
        for line in lines:
            if (domain := line.strip()) and not domain.startswith(b"//"):
                if not domain.isascii():
                    domain = b".".join(map(_ascii_label, domain.decode().split(".")))
                domains += domain + b"\n"
    return bytes(domains)


def _read_suffix_rules() -> bytes:
    package = find_spec("publicsuffixlist")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("publicsuffixlist")
    return _read_domains(Path(package.origin).with_name("public_suffix_list.dat"))


_SUFFIX_RULES = _read_suffix_rules()
# `kitesurf build` makes this list, so a source tree has none.
_TRACKERS_PATH = Path(__file__).with_name("trackers.txt")
_TRACKERS = _read_domains(_TRACKERS_PATH) if _TRACKERS_PATH.exists() else b""


def _lists(domains: bytes, domain: str) -> bool:
    return f"\n{domain}\n".encode() in domains


def domain_and_parents(host: str) -> Iterator[str]:
    """`a.b.c`, `b.c`, `c`; an IP address has no parents."""
    yield host
    if not is_ip_address(host):
        rest = host[-_LONGEST_DOMAIN:]
        while rest := rest.partition(".")[2]:
            yield rest


def public_suffix(host: str) -> str:
    """https://github.com/publicsuffix/list/wiki/Format#algorithm"""
    name = host.rstrip(".")
    return _public_suffix(name[-_LONGEST_DOMAIN:]) + host[len(name) :]


@lru_cache(maxsize=256)
def _public_suffix(host: str) -> str:
    for domain in domain_and_parents(host):
        parent = domain.partition(".")[2]
        if not parent or _lists(_SUFFIX_RULES, domain):
            break
        if _lists(_SUFFIX_RULES, f"*.{parent}"):
            return parent if _lists(_SUFFIX_RULES, f"!{domain}") else domain
    return domain


def registrable_domain(host: str) -> str:
    """An IP address or a public suffix stands for itself."""
    suffix = public_suffix(host)
    if suffix == host:
        return host
    return host[: -len(suffix) - 1].rpartition(".")[2] + "." + suffix


def site_of(origin: str) -> str:
    """https://html.spec.whatwg.org/multipage/browsers.html#obtain-a-site"""
    url = parse_url(origin)
    return f"{url.scheme}://{registrable_domain(url.host)}" if url and url.host else "null"


def is_same_site(origin: str, other: str) -> bool:
    """https://html.spec.whatwg.org/multipage/browsers.html#same-site"""
    return origin != "null" if origin == other else site_of(origin) == site_of(other) != "null"


def is_tracker(host: str) -> bool:
    return any(_lists(_TRACKERS, domain) for domain in domain_and_parents(host.rstrip(".")))
