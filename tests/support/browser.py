"""A conversation with the real server, in the few words that tests need."""

import itertools

from kitesurf.client.mcp import Conversation

# The arguments that the short forms take by position.
_POSITIONAL = {
    "dialog": ("accept", "text"),
    "extract": ("container", "fields"),
    "fill": ("selector", "text"),
    "fill_form": ("fields",),
    "fill_secret": ("selector", "name"),
    "find": ("text",),
    "open": ("url",),
    "press": ("key",),
    "read": ("url",),
    "select": ("selector", "values"),
    "set_content": ("html",),
    "tab_close": ("tab",),
    "tab_new": ("url",),
    "tab_switch": ("tab",),
    "type": ("selector", "text"),
    "upload": ("selector", "files"),
    "wait_for_function": ("expression",),
    "wait_for_load": ("state",),
    "wait_for_text": ("text",),
    "wait_ms": ("ms",),
}


class Browser(Conversation):
    """`browser.click("#go")` is `browser.call("click", selector="#go")`, but raises on failure."""

    def __init__(self, connection, site, name=None):
        super().__init__(connection, name)
        self.site = site
        self._paths = (f"/page-{number}.html" for number in itertools.count(1))

    def show(self, html, path=None, **arguments):
        """Serves the markup, exactly as given, and opens it."""
        return self.do("open", url=self.site.page(path or next(self._paths), html), **arguments)

    def __getattr__(self, tool):
        if tool.startswith("_"):
            raise AttributeError(tool)
        names = _POSITIONAL.get(tool, ("selector",))

        def short_form(*values, **arguments):
            given = dict(zip(names[: len(values)], values, strict=True))
            return self.do(tool, **given, **arguments)

        return short_form
