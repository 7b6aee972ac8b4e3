import random

import pytest

from browser_core.dom import mutation, slots, text
from browser_core.dom.cloning import clone
from browser_core.dom.comparison import are_equal
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Element, Text
from browser_core.dom.observer import DocumentObserver
from browser_core.dom.traversal import (
    children,
    descendant_elements,
    element_by_id,
    precedes,
    shadow_including_nodes,
    text_content,
)
from browser_core.dom.xml_serializer import serialize_xml
from browser_core.html.documents import body
from browser_core.html.serializer import inner_html


@pytest.mark.parametrize("seed", range(5))
def test_random_mutations_keep_links_connectedness_order_and_ids_true(parse, seed):
    choose = random.Random(seed)
    document = parse("")
    elements = [Element(document, "div", attributes={"id": f"n{n % 7}"}) for n in range(25)]
    parents = [body(document), *elements, *(slots.attach_shadow(e, "open") for e in elements[:4])]
    for _ in range(300):
        node, parent = choose.choice(elements), choose.choice(parents)
        child = choose.choice([None, *children(parent)])
        try:
            if choose.random() < 0.2:
                mutation.remove(node)
            elif choose.random() < 0.2:
                mutation.set_attribute(node, "id", f"n{choose.randrange(7)}")
            elif child and choose.random() < 0.3:
                mutation.replace(child, node, parent)
            else:
                mutation.pre_insert(node, parent, child)
        except DOMException as error:
            assert error.name == "HierarchyRequestError"

        order = shadow_including_nodes(document)
        assert {each for each in parents if each.connected} == set(parents) & set(order)
        a, b = choose.choice(order), choose.choice(order)
        assert precedes(a, b) == (order.index(a) < order.index(b))
        nodes = list(children(parent))
        assert [each.previous for each in nodes] == [None, *nodes][:-1]
        assert parent.last_child is (nodes[-1] if nodes else None)
        wanted = node.attributes["id"]
        matching = [e for e in descendant_elements(document) if e.attributes.get("id") == wanted]
        assert element_by_id(document, wanted) is (matching[0] if matching else None)


@pytest.mark.parametrize("from_the_leaves", [False, True])
def test_a_very_deep_tree_is_built_read_copied_and_freed(parse, from_the_leaves):
    document = parse("")
    chain = [*(Element(document, "b") for _ in range(20_000)), Text(document, "leaf")]
    pairs = list(zip(chain[1:], chain, strict=False))
    for node, parent in reversed(pairs) if from_the_leaves else pairs:
        mutation.pre_insert(node, parent)
    mutation.pre_insert(chain[0], body(document))

    assert chain[-1].connected
    assert text_content(chain[0]) == "leaf"
    assert are_equal(clone(chain[0], True), chain[0])
    assert serialize_xml(chain[0], well_formed=True).count("</b>") == 20_000
    document.table.free(list(document.table.nodes.values()))
    assert not document.table.nodes


def test_offsets_count_utf16_code_units(parse):
    node = body(parse("a🌠b")).first_child
    rest = text.split(node, 2)
    assert (node.data, rest.data) == ("a\ud83c", "\udf20b")
    text.normalize(node.parent)
    assert inner_html(node.parent) == "a🌠b"


def test_template_contents_follow_their_element_to_another_document(parse):
    document = parse("<body><template><p>x</p></template>")
    template = body(document).first_child
    other = type(document)(document.table, document.host)
    old_owner = template.content.document
    mutation.adopt(template, other)
    assert template.content.first_child.document not in (old_owner, other)


class SignalledSlots(DocumentObserver):
    def __init__(self, document):
        self.names = []

    def slot_signalled(self, slot):
        self.names.append(slot.attributes["id"])


def test_slots_are_assigned_by_name_and_signalled_when_that_changes(parse):
    document = parse("""<div id=host><template shadowrootmode=open
        ><slot id=first name=a></slot><slot id=second name=a></slot><slot id=rest></slot
        ></template><i slot=a></i><b></b></div>""")
    host = element_by_id(document, "host")
    first, second, rest = children(host.shadow_root)
    italic, bold = children(host)
    signalled = document.extra(SignalledSlots).names
    assert [slots.flat_children(slot) for slot in (first, second, rest)] == [[italic], [], [bold]]

    mutation.remove(first)
    assert (slots.flat_parent(italic), signalled) == (second, ["second", "first"])

    signalled.clear()
    mutation.set_attribute(bold, "slot", "missing")
    assert (slots.flat_parent(bold), signalled) == (None, ["rest"])
