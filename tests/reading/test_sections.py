import pytest

from browser_core.agent.reading.sections import select

GUIDE = """\
---
title: Guide
---
Preface

# Guide
## Repairs
Use **patch** tape, from [the shop](https://k.example/storage).
```sh
# Storage is not a heading here
```
### [Valves](https://k.example/valves)
Glue.

Storage
-------
Dry.
""".splitlines()


def test_the_outline():
    expected = "# Guide\n## Repairs\n### Valves\n## Storage"
    assert select(GUIDE, outline=True, text=None) == expected


@pytest.mark.parametrize(
    ("text", "first_lines"),
    [
        ("REPAIRS", ["## Repairs", "### [Valves](https://k.example/valves)"]),
        ("patch tape, from the shop", ["## Repairs"]),
        ("example/storage", ["## Repairs"]),
        ("dry", ["Storage"]),
        ("preface", ["---"]),
        ("https", []),
    ],
)
def test_a_filter_keeps_sections(text, first_lines):
    kept = select(GUIDE, outline=False, text=text)
    assert [part.split("\n")[0] for part in kept.split("\n\n") if part] == first_lines


def test_an_outline_ignores_matches_in_bodies():
    assert select(GUIDE, outline=True, text="repairs") == "## Repairs\n### Valves"
    assert select(GUIDE, outline=True, text="glue") == ""
