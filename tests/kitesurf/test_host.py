"""The local host is as strict as Cloudflare's, and outlives what its Worker does."""

import ssl
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import pytest
import trustme

from kitesurf import wrangler_config
from kitesurf.build.bundle import assemble
from kitesurf.build.programs import npm_version
from kitesurf.client.http import Unreachable, request
from kitesurf.errors import CommandError
from kitesurf.host.server import Options, serve
from tests.support.site import Site

PROBE = Path(__file__).with_name("probe_worker.py").read_bytes()
AWKWARD_TEXT = 'a "quoted" \\ $value\nwith é'


def bundle_with(entry):
    bundle = assemble()
    return replace(bundle, files={**bundle.files, "entry.py": entry})


def tls_site(authority):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    return Site(context)


class Host:
    def __init__(self, stack, folder):
        authority = trustme.CA()
        authority.cert_pem.write_to_path(folder / "authority.pem")
        stack.enter_context(pytest.MonkeyPatch.context()).setenv(
            "SSL_CERT_FILE", str(folder / "authority.pem")
        )
        sites = [Site(), Site(), tls_site(authority), tls_site(trustme.CA())]
        self.forbidden, self.allowed, self.trusted, self.untrusted = map(stack.enter_context, sites)
        variables = {
            "ALLOWED_LOCAL_ORIGINS": ", ".join(site.origin for site in sites[1:]),
            "AWKWARD": AWKWARD_TEXT,
        }
        options = Options(folder, variables=variables, freeze_clock=True, cpu_limit=3)
        self.origin = stack.enter_context(serve(options, lambda: bundle_with(PROBE))).origin

    def ask(self, probe, argument=""):
        return request(f"{self.origin}/{probe}?{quote(argument)}").json()


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with ExitStack() as stack:
        yield Host(stack, tmp_path_factory.mktemp("host"))


def test_entropy_is_for_requests_only(host):
    first, second = host.ask("entropy"), host.ask("entropy")
    assert first["import"] == "refused"
    assert first["request"] != second["request"]


def test_our_modules_and_the_packages_come_as_bytecode(host):
    assert host.ask("compiled_on_import", "oauth.flows") == []


def test_pyodide_is_the_one_that_the_compatibility_date_gets():
    """With another date, see which version `wrangler dev` downloads, and pin that."""
    date = wrangler_config.read()["compatibility_date"]
    assert (date, npm_version("pyodide")) == ("2026-12-01", "314.0.6")


def test_a_variable_arrives_as_it_was_given(host):
    assert host.ask("variable", "AWKWARD") == AWKWARD_TEXT


def test_a_frozen_clock_moves_only_while_code_waits(host):
    before, after_work, after_sleep = host.ask("clocks")
    assert after_work == before
    assert all(later >= now + 0.049 for now, later in zip(before, after_sleep, strict=True))


def test_only_the_exact_allowed_origin_is_reached(host):
    assert host.ask("get", host.allowed.page("/", "welcome")) == [200, "welcome"]
    assert "not allowed" in host.ask("get", host.forbidden.url())
    assert host.forbidden.requests == []


def test_a_name_that_resolves_to_a_private_address_is_refused(host):
    assert "not allowed" in host.ask("get", f"http://localhost:{host.allowed.port}/by-name")
    assert host.allowed.requests_to("/by-name") == []


def test_an_allowed_origin_cannot_redirect_to_another(host):
    url = host.allowed.page("/away", "", status=302, headers={"Location": host.forbidden.url()})
    assert "not allowed" in host.ask("get", url)
    assert host.forbidden.requests == []


def test_https_works_and_checks_the_certificate(host):
    assert host.ask("get", host.trusted.page("/", "secure")) == [200, "secure"]
    assert host.ask("get", host.untrusted.page("/", "forged")).startswith("failed")
    assert host.untrusted.requests == []


def test_an_exception_is_an_error_reply(host):
    assert request(f"{host.origin}/fail").status == 500


@pytest.mark.parametrize("probe", ["spin", "overflow"])
def test_a_worker_that_hangs_or_dies_is_replaced(host, probe):
    with suppress(Unreachable):
        assert request(f"{host.origin}/{probe}").status == 500
    assert host.ask("variable", "AWKWARD") == AWKWARD_TEXT


def test_a_failed_import_is_reported_with_its_traceback(tmp_path):
    with (
        pytest.raises(CommandError, match=r"(?s)did not start.*No module named 'no_such_module'"),
        serve(Options(tmp_path), lambda: bundle_with(b"import no_such_module")),
    ):
        pass
