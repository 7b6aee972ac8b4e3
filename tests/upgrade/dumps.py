"""A state folder as text: each SQLite file is the SQL that makes it again, under its own name."""

import json
import re
import sqlite3
import time
from contextlib import closing

_DAY = 86_400


def save(state, folder, notes):
    """`notes` say what a client held, and give the origins that the data names as `origins`."""
    for file in state.rglob("*.sqlite"):
        target = folder / f"{file.relative_to(state)}.sql"
        target.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(file)) as database:
            statements = (re.sub(r"X'(\w+)'", _readable, line) for line in database.iterdump())
            target.write_text("\n".join(statements) + "\n", "utf-8")
    notes = {**notes, "owner_key": (state / "owner-key").read_text(), "time": int(time.time())}
    (folder / "notes.json").write_text(json.dumps(notes, indent=2) + "\n")


def _readable(blob):
    text = bytes.fromhex(blob[1]).decode(errors="replace")
    if "\ufffd" in text or not text.isprintable():
        return blob[0]
    return "CAST('{}' AS BLOB)".format(text.replace("'", "''"))


def restore(folder, state, origins):
    """As if it had been written a moment ago, under these origins. Gives the notes."""
    notes = json.loads((folder / "notes.json").read_text())
    renamed = dict(zip(notes["origins"], origins, strict=True))
    age = int(time.time()) - notes["time"]

    def update(match):
        if match[0] in renamed:
            return renamed[match[0]]
        unit = 1000 ** ((len(match[0]) - 10) // 3)
        is_a_time = -_DAY < int(match[0]) / unit - notes["time"] < 400 * _DAY
        return str(int(match[0]) + age * unit) if is_a_time else match[0]

    changing = "|".join([*map(re.escape, renamed), r"\b\d{10}(?:\d{3})*\b"])
    for dump in folder.rglob("*.sql"):
        file = state / dump.relative_to(folder).with_suffix("")
        file.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(file)) as database:
            database.executescript(re.sub(changing, update, dump.read_text("utf-8")))
    (state / "owner-key").touch(0o600)
    (state / "owner-key").write_text(notes["owner_key"])
    return notes
