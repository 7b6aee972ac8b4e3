"""What kind of place a host is. Hosts come from the URL parser, so each has one spelling."""

from ipaddress import ip_address, ip_network

from browser_core.net.url import URL

# https://www.iana.org/assignments/iana-ipv4-special-registry/ and its IPv6 twin
_SPECIAL_NETWORKS = tuple(
    ip_network(network)
    for network in (
        *("0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16"),
        *("172.16.0.0/12", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24", "192.168.0.0/16"),
        *("198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "224.0.0.0/3"),
        "168.63.129.16/32",  # Azure's platform services answer at this public address.
        *("2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20"),
    )
)
# Every form that wraps an IPv4 address lies outside this block, or is special within it.
_GLOBAL_IPV6 = ip_network("2000::/3")
_LOCAL_SUFFIXES = (".localhost", ".localdomain", ".local", ".internal", ".home.arpa")


def is_ip_address(host: str) -> bool:
    return host.startswith("[") or host.rpartition(".")[2].isdigit()


def is_public(host: str) -> bool:
    if not is_ip_address(host):
        name = host.rstrip(".")
        # A name of one label is completed by the resolver's search list, into a local one.
        return "." in name and not name.endswith(_LOCAL_SUFFIXES) and not is_ip_address(name)
    address = ip_address(host.strip("[]"))
    if address.version == 6 and address not in _GLOBAL_IPV6:
        return False
    return not any(address in network for network in _SPECIAL_NETWORKS)


def is_trustworthy(url: URL) -> bool:
    """https://w3c.github.io/webappsec-secure-contexts/#is-origin-trustworthy"""
    host = url.host.removesuffix(".")
    return (
        url.scheme == "https"
        or host in ("localhost", "[::1]")
        or host.endswith(".localhost")
        or (host.startswith("127.") and is_ip_address(host))
    )
