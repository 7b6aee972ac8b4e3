"""The ordered map under IndexedDB, against a plain dictionary."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from browser_core.dom.exceptions import DOMException
from browser_core.storage.bucket import Bucket
from browser_core.storage.changes import Changes, Draft, Span


class Rows(dict):
    reads = writes = 0

    def sizes(self):
        return {name: len(value) for name, value in self.items()}

    def get(self, name):
        self.reads += 1
        return super().get(name)

    def put(self, name, value):
        self.writes += 1
        self.pop(name, None) if value is None else self.update({name: value})

    def transaction(self, work):
        work()


def commit(bucket, entries):
    changes = Changes()
    for key, value in entries.items():
        changes.set(key, value)
    bucket.commit(changes, is_strict=True)


keys = st.text("ab\x01é\ud7ff", max_size=3)
values = st.none() | st.sampled_from([0, 3, 15_000, 15_001, 20_000]).map(lambda size: "v" * size)
batches = st.lists(st.dictionaries(keys, values, min_size=1, max_size=30), min_size=1, max_size=5)


@settings(max_examples=60)
@given(batches, keys, keys, st.booleans())
def test_it_reads_as_a_sorted_dictionary(batches, low, high, is_reversed):
    rows, expected = Rows(), {}
    *committed, pending = batches
    for batch in committed:
        commit(Bucket(rows, 2**30), batch)
    draft = Draft(Bucket(rows, 2**30), Changes())
    for key, value in pending.items():
        draft.set(key, value)
    for batch in batches:
        expected |= batch
    present = [key for key, value in expected.items() if value is not None and low <= key < high]
    assert list(draft.scan(Span(low, high, is_reversed))) == sorted(present, reverse=is_reversed)
    assert {key: draft.get(key) for key in expected} == expected
    commit(Bucket(rows, 2**30), dict.fromkeys(expected))
    assert rows == {}


def test_many_records_share_a_row_and_a_scan_reads_only_its_own():
    rows = Rows()
    commit(Bucket(rows, 2**30), {f"{number:05}": "v" * 100 for number in range(10_000)})
    assert rows.writes < 20
    rows.reads = 0
    assert list(Bucket(rows, 2**30).scan(Span("05000", "05002"))) == ["05000", "05001"]
    assert rows.reads == 1


def test_a_full_bucket_takes_nothing_more_but_can_be_rewritten():
    bucket = Bucket(Rows(), 1000)
    commit(bucket, {"a": "v" * 900})
    with pytest.raises(DOMException, match="MAX_DATABASE_BYTES"):
        commit(bucket, {"b": "v", "c": "v" * 200})
    commit(bucket, {"a": None, "d": "v" * 900})
    assert list(bucket.scan()) == ["d"]
