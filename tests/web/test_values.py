import json
import re
from pathlib import Path

import pytest

CHECKS = Path(__file__).with_name("values.js").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", re.findall(r'^check\(\s*"([^"]+)"', CHECKS, re.MULTILINE))
def test_value(browser, name):
    browser.show(f"<!doctype html><body><script>{CHECKS}</script>")
    outcome = browser.eval(f"checks.get({json.dumps(name)})()")
    assert outcome["actual"] == outcome["expected"]
