"""The IETF working group's cookie cases, which predate RFC 6265bis."""

import json
from datetime import UTC, datetime

from browser_core.net.cookies import CookieJar
from browser_core.net.url import parse_url
from tests.support.shared import SHARED, needs_shared

NOW = datetime(2012, 1, 1, tzinfo=UTC).timestamp()
ORIGIN = "http://home.example.org:8888"

# Each case in which today's browsers differ, with the Cookie header that they send.
EXCEPTIONS = {
    "a cookie may have no name": {
        **dict.fromkeys(("0004", "0023", "0024", "0025", "0026", "0028", "NAME0023"), "foo"),
        "0021": "a=b; x; c=d",
        "0027": "bar",
        "CHROMIUM0009": "BLAHHH",
        "CHROMIUM0010": r'"BLA\"HHH"',
        "CHROMIUM0012": "ABC",
        "MOZILLA0012": 'test="fubar! = foo; five',
        "MOZILLA0014": "six",
        "MOZILLA0015": "seven",
        "MOZILLA0016": "eight",
        "MOZILLA0017": "eight; test=six",
        "NAME0028": "a",
        "NAME0031": '"foo',
        "NAME0032": r'"foo\"bar',
        "NAME0033": "aaa",
    },
    "a control character voids the cookie instead of ending it": {
        "DISABLED_CHROMIUM0022": "",
        "DISABLED_CHROMIUM0023": "",
    },
    "paths are compared without decoding their escapes": {"DISABLED_PATH0029": ""},
    "an empty Domain counts, and makes the cookie host-only": {"OPTIONAL_DOMAIN0042": "foo=bar"},
}


def run(case):
    jar = CookieJar(lambda: NOW)
    for header in case["received"]:
        jar.store(parse_url(f"{ORIGIN}/cookie-parser"), header)
    return jar.header(parse_url(case.get("sent-to", "/cookie-parser-result"), ORIGIN))


@needs_shared
def test_http_state():
    cases = json.loads((SHARED / "data/http-state/parser.json").read_text())
    differing = {
        case["test"]: sent
        for case in cases
        if (sent := run(case)) != "; ".join(f"{c['name']}={c['value']}" for c in case["sent"])
    }
    assert len(cases) == 222
    assert differing == {
        name: sent for group in EXCEPTIONS.values() for name, sent in group.items()
    }
