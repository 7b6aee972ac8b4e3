import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture
def remote(server):
    """Playwright, connected to our browser."""
    known = len(server.log)
    with sync_playwright() as playwright:
        headers = {"Authorization": f"Bearer {server.token}"}
        browser = playwright.chromium.connect_over_cdp(server.origin, headers=headers)
        yield browser
        browser.close()
    assert "Traceback" not in server.log[known:]


@pytest.fixture
def page(remote):
    context = remote.new_context()
    context.set_default_timeout(15_000)
    return context.new_page()
