"""A store in memory, for tests that need no script."""


class Records(dict):
    rows_written = 0
    put = dict.__setitem__

    def get_lines(self, key):
        return self.get(key, b"").splitlines()

    def put_lines(self, key, lines):
        self[key] = b"".join(lines)

    def sessions(self):
        return [key.session for key in self if key.kind == "session"]

    def delete(self, *prefix):
        for key in [key for key in self if key[: len(prefix)] == prefix]:
            del self[key]

    def transaction(self, work):
        work()
