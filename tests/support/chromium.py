"""Chromium, for our own pages."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")


@contextmanager
def launched():
    if not CHROMIUM:
        pytest.skip("needs chromium on PATH, or CHROMIUM set")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM)
        yield chromium
        chromium.close()


def press(page, name):
    """A button, or a link that looks like one."""
    with page.expect_navigation():
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).click()


def sign_in(page, server, url=None):
    page.goto(url or server.origin)
    page.get_by_label("Owner key").fill(server.owner_key)
    press(page, "Sign in")
