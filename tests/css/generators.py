"""Seeded random pages and selectors over a vocabulary so small that they often match."""

TAGS = ("div", "span", "section")
CLASSES = ("a", "b", "c")
_POSITIONS = (
    ":first-child", ":last-child", ":only-child", ":empty", ":first-of-type", ":last-of-type",
    ":nth-child(2n)", ":nth-child(-n+2)", ":nth-last-child(2)", ":nth-of-type(odd)",
)  # fmt: skip


def random_classes(chance):
    return " ".join(chance.sample(CLASSES, chance.randrange(3)))


def random_markup(chance, size):
    parts, open_tags = [], []
    for number in range(size):
        while open_tags and chance.random() < 0.5:
            parts.append(f"</{open_tags.pop()}>")
        open_tags.append(chance.choice(TAGS))
        title = chance.choice(["", "", " title='x'", " title='x-y z'"])
        parts.append(f"<{open_tags[-1]} id='e{number}' class='{random_classes(chance)}'{title}>")
    return "".join(parts + [f"</{tag}>" for tag in reversed(open_tags)])


def random_compound(chance, depth, portable, in_has):
    compound = chance.choice(["", "", *TAGS])
    roll = chance.random()
    if roll < 0.03:
        return compound + "#e" + str(chance.randrange(8))
    if roll < 0.45 or (not compound and roll > 0.9):
        return f"{compound}.{chance.choice(CLASSES)}"
    if roll < 0.55:
        return compound + chance.choice(["[title]", "[title=x]", "[title|=x]", "[title~=z]"])
    if roll < 0.7:
        return compound + chance.choice(_POSITIONS + (() if portable else (":hover", ":target")))
    if roll < 0.9 and depth < 2:
        kinds = ["is", "not"] if portable else ["is", "not", "where", "nth-child", "has", "has"]
        kind = chance.choice(kinds[:4] if in_has else kinds)
        lead = {"has": chance.choice(["", "> ", "+ ", "~ "]), "nth-child": "odd of "}.get(kind, "")
        inner = random_selector(chance, depth + 1, portable, in_has or kind == "has")
        return f"{compound}:{kind}({lead}{inner})"
    return compound or "*"


def random_selector(chance, depth=0, portable=False, in_has=False):
    """A portable one keeps to what cssselect2 gets right."""
    selector = random_compound(chance, depth, portable, in_has)
    for _ in range(chance.randrange(2 if depth else 4)):
        selector += chance.choice([" ", " ", " > ", " + ", " ~ "])
        selector += random_compound(chance, depth, portable, in_has)
    return selector
