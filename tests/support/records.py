"""A store in memory, for tests that need no script."""


class Records(dict):
    rows_written = 0
    put = dict.__setitem__

    def sessions(self):
        return [key.session for key in self if key.kind == "session"]

    def delete(self, *prefix):
        for key in [key for key in self if key[: len(prefix)] == prefix]:
            del self[key]

    def transaction(self, work):
        work()
