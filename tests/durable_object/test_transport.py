"""What Cloudflare's `fetch` does unlike a browser's."""

import pytest


@pytest.mark.parametrize("path", ["/export.csv", "/app.js"])
def test_no_request_may_be_answered_from_cloudflare_s_cache(browser, site, path):
    site.file(path, "1", "text/plain")
    browser.show("<p>")
    browser.eval(f"fetch('{path}').then((response) => response.text())")
    browser.open(site.url(path))
    # These are what workerd adds to a request that it keeps out of the cache.
    marks = [(r.headers["Cache-Control"], r.headers["Pragma"]) for r in site.requests_to(path)]
    assert marks == [("no-cache", "no-cache")] * 2


def test_status_530_is_a_host_that_was_not_found(browser, site):
    url = site.page("/unresolved", "error code: 1016", status=530)
    browser.show("<p>")
    assert browser.eval(f"fetch('{url}').catch((error) => error.name)") == "TypeError"
    for tool in ("read", "open"):
        result = browser.call(tool, url=url)
        assert result.is_error
        assert "host not found" in result.text
