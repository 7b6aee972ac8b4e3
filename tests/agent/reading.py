"""Reads results as an agent does."""

import re


def plain(result):
    """Its lines, without refs."""
    return re.sub(r" \[ref=e\d+\]", "", result.text).splitlines()


def news(report):
    """A report's lines after the URL and the title, without refs."""
    return [line for line in plain(report) if not line.startswith(("url: ", "title: "))]


def ref(result, words):
    """The ref on the one line that has these words."""
    (line,) = [line for line in result.text.splitlines() if words in line]
    return "@" + re.search(r"\[ref=(e\d+)\]", line)[1]


def refusal(browser, tool, **arguments):
    result = browser.call(tool, **arguments)
    assert result.is_error, result.text
    return result.text
