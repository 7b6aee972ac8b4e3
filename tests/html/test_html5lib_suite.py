"""The parser against the html5lib tests in ../shared."""

import re

from browser_core.dom.namespaces import HTML, MATHML, SVG
from browser_core.dom.nodes import DocumentHost, NodeTable
from browser_core.html.documents import create_document, create_element
from browser_core.html.parser import parse_document, parse_fragment
from browser_core.html.sniffing import sniff_encoding
from tests.html.pages import Window, outline
from tests.support.shared import SHARED, needs_shared

pytestmark = needs_shared

SUITE = SHARED / "data/html5lib-tests"
SECTION = re.compile(
    r"^#(data|errors|new-errors|document-fragment|script-o(?:n|ff)|document)\n", re.M
)

INSTRUCTIONS = "The standard now parses processing instructions, which these tests predate."
EXCEPTIONS = dict.fromkeys(
    ["html5test-com:12", "tests1:40", "tests1:44", "tests1:47"], INSTRUCTIONS
)


def tree_cases():
    for path in sorted((SUITE / "tree-construction").glob("*.dat")):
        text = path.read_bytes().decode()
        for number, case in enumerate(re.split(r"(?:\A|\n)(?=#data\n)", text)[1:], 1):
            parts = SECTION.split(case)
            yield f"{path.stem}:{number}", dict(zip(parts[1::2], parts[2::2], strict=True))


def build(case):
    scripting = "script-on" in case
    document = create_document(NodeTable(), Window() if scripting else DocumentHost())
    markup = case["data"].removesuffix("\n")
    if "document-fragment" not in case:
        parse_document(document, markup, scripting=scripting, shadow_roots=False)
        return outline(document)
    prefix, _, name = case["document-fragment"].strip().rpartition(" ")
    context = create_element(document, name, {"": HTML, "svg": SVG, "math": MATHML}[prefix])
    return outline(parse_fragment(context, markup))


def test_tree_construction():
    cases = dict(tree_cases())
    wrong = {name for name, case in cases.items() if build(case) != case["document"].rstrip("\n")}
    for name in sorted(wrong - set(EXCEPTIONS)):
        print(name, *cases[name].values(), build(cases[name]), sep="\n")
    assert len(cases) > 1500
    assert wrong == set(EXCEPTIONS)


def test_encodings():
    wrong, count = set(), 0
    for path in sorted((SUITE / "encoding").glob("*.dat")):
        for number, case in enumerate(path.read_bytes().split(b"#data\n")[1:], 1):
            markup, expected = case.split(b"\n#encoding\n")
            count += 1
            if sniff_encoding(markup, None).lower() != expected.decode().strip().lower():
                wrong.add(f"{path.stem}:{number}")
                print(markup[-300:], expected)
    assert count > 70
    assert wrong == set()
