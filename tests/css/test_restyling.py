"""Restyling after mutations gives what styling afresh gives, and touches little else."""

import random

import pytest

from browser_core import work
from browser_core.css.cascade.engine import StyleEngine
from browser_core.css.selectors.queries import select
from browser_core.css.styles import computed_style, is_rendered, pseudo_style, take_restyled
from browser_core.dom import mutation, traversal
from browser_core.dom.nodes import Text
from browser_core.dom.slots import attach_shadow
from browser_core.errors import LimitExceeded
from browser_core.html.parser import parse_fragment
from browser_core.html.states import set_hovered, set_target
from tests.css.generators import random_classes, random_markup, random_selector
from tests.css.pages import Page

DECLARATIONS = (
    "order: {}", "z-index: {}", "z-index: {} !important", "z-index: inherit", "orphans: {}",
    "--n: {}", "widows: var(--n)", "font-size: 1.{}em", "display: flex", "display: contents",
    "content: '{}'", "margin-top: {}em",
)  # fmt: skip
PROPERTIES = ("order", "z-index", "orphans", "widows", "font-size", "display", "margin-top")


def random_rules(chance, count, in_shadow=False):
    rules = []
    for _ in range(count):
        selector = random_selector(chance)
        forms = ["{}"] * 6 + [
            "{}::before",
            "{}::part(p)",
            "@layer {{ {}",
            ".a {{ {}",
            "@scope (.a) to (.b) {{ {}",
        ]
        if in_shadow:
            forms += [
                ":host(.a)",
                ":host(.b) {}",
                "::slotted(.a)",
                "{} ::slotted(*)",
                ":host-context(.c) {}",
            ]
        form = chance.choice(forms)
        declaration = chance.choice(DECLARATIONS).format(chance.randrange(1, 99))
        rules.append(f"{form.format(selector)} {{ {declaration} }}" + "}" * ("{{" in form))
    return "\n".join(rules)


def mutate(page, chance):
    elements = traversal.shadow_including_elements(page["body"])
    element = chance.choice([each for each in elements if each.tag != "style"])
    other = chance.choice(elements)
    is_inner = element.tag != "body"
    match chance.randrange(14):
        case 0 | 1 | 2:
            mutation.set_attribute(element, "class", random_classes(chance))
        case 3:
            name, value = chance.choice(
                [("title", "x"), ("hidden", ""), ("slot", "s"), ("part", "p")]
            )
            if name in element.attributes:
                mutation.remove_attribute(element, name)
            else:
                mutation.set_attribute(element, name, value)
        case 4:
            mutation.set_attribute(element, "style", chance.choice(DECLARATIONS).format(7))
        case 5 | 6:
            before = chance.choice([None, *traversal.children(element)])
            mutation.insert(parse_fragment(element, random_markup(chance, 3)), element, before)
        case 7 if is_inner:
            mutation.remove(other if other.tag == "style" else element)
        case 8 if is_inner and other.tag != "style":
            if not traversal.is_shadow_including_ancestor(element, other):
                mutation.insert(element, other)
        case 9:
            chance.choice([set_hovered, set_target])(page.document, element)
        case 10:
            style = parse_fragment(element, f"<style>{random_rules(chance, 2)}</style>")
            mutation.insert(style, page["head"], chance.choice([None, page["head"].first_child]))
        case 13:
            style = chance.choice(select(page.document, "style"))
            if chance.random() < 0.5:
                mutation.set_attribute(style, "media", chance.choice(["print", "all"]))
            else:
                mutation.set_text_content(style, random_rules(chance, 5))
        case 11:
            parent = chance.choice([page["style"], element])
            mutation.insert(Text(page.document, random_rules(chance, 1)), parent)
        case 12 if element.shadow_root is None and element.tag != "slot":
            html = f"<style>{random_rules(chance, 6, True)}</style>"
            html += "<div class=a part=p><slot></slot></div>"
            html += "<slot name=s><span class=b></span></slot>" + random_markup(chance, 3)
            mutation.insert(parse_fragment(element, html), attach_shadow(element, "open"))


def observe(elements):
    return {
        element: (
            is_rendered(element),
            [computed_style(element)[name] for name in PROPERTIES],
            (before := pseudo_style(element, "before")) and before["content"],
        )
        for element in elements
    }


def observe_afresh(page, elements):
    """With a second engine, leaving the first as it was."""
    document = page.document
    engine, observers = document.extras.pop(StyleEngine), list(document.observers)
    everything = traversal.shadow_including_elements(document)
    records = [element.style for element in everything]
    for element in everything:
        element.style = None
    result = observe(elements)
    for element, record in zip(everything, records, strict=True):
        element.style = record
    document.extras[StyleEngine], document.observers = engine, observers
    engine.trees.sheets.listener = engine
    return result


@pytest.mark.parametrize("seed", range(15))
def test_restyling_equals_styling_afresh(seed):
    chance = random.Random(seed)
    page = Page(f"<style>{random_rules(chance, 14)}</style><body>{random_markup(chance, 25)}")
    take_restyled(page.document)
    known = {}
    for _ in range(25):
        for _ in range(chance.randrange(1, 4)):
            mutate(page, chance)
        if chance.random() < 0.2:
            interrupt_restyle(page, chance.randrange(400))
        elements = traversal.shadow_including_elements(page.document)
        some = chance.sample(elements, chance.choice([2, len(elements)]))
        known = {each: value for each, value in known.items() if each.style is not None}
        restyled = take_restyled(page.document)
        current = observe([*some, *known])
        assert current == observe_afresh(page, list(current))
        assert {each for each in known if known[each][1:] != current[each][1:]} <= set(restyled)
        known = current


def interrupt_restyle(page, limit):
    work.select(work.Meter(limit))
    try:
        computed_style(page["body"])
    except LimitExceeded:
        pass
    finally:
        work.select(work.Meter())


def restyled_by(page, change):
    observe(traversal.shadow_including_elements(page.document))
    take_restyled(page.document)
    work.select(meter := work.Meter())
    change()
    return list(take_restyled(page.document)), meter.spent


def test_a_class_restyles_only_the_descendants_that_rules_name():
    page = Page("<style>.on b { color: red }</style><div>" + "<p>x</p>" * 500 + "<b></b></div>")
    restyled, spent = restyled_by(page, lambda: mutation.set_attribute(page["div"], "class", "on"))
    assert restyled == [page["b"]]
    assert spent < 1500


def test_a_property_that_is_not_inherited_stops_at_its_element():
    page = Page("<div style='color: red'>" + "<p>x</p>" * 500)
    restyled, spent = restyled_by(
        page, lambda: mutation.set_attribute(page["div"], "style", "color: red; width: 1px")
    )
    assert restyled == [page["div"]]
    assert spent < 500


def test_equal_elements_share_a_style():
    page = Page("<p id=a></p><div><p id=b></p></div>")
    assert computed_style(page["#a"]) is computed_style(page["#b"])


@pytest.mark.parametrize("grow", ["elements", "text"])
def test_sheets_that_grow_rule_by_rule_cost_linear_work(grow):
    def cost(count):
        page = Page("<style></style><body>")
        body = page["body"]
        work.select(meter := work.Meter())
        for number in range(count):
            rule = f".c{number} {{ orphans: {number + 1} }} .c{number}:hover .icon {{ order: 1 }}"
            page.append(
                *(("head", f"<style>{rule}</style>") if grow == "elements" else ("style", rule))
            )
            mutation.insert(parse_fragment(body, f"<p class=c{number}><b>"), body)
            added = body.last_child.first_child
            assert computed_style(added)["orphans"] == number + 1
        return meter.spent

    assert cost(200) < 5 * cost(50)


@pytest.mark.parametrize("seed", range(10))
def test_the_index_finds_every_rule_that_matches(seed):
    chance = random.Random(seed)
    selectors = [random_selector(chance) for _ in range(80)]
    css = "".join(f"{selector} {{ --rule{n}: yes }}" for n, selector in enumerate(selectors))
    resets = "".join(f"--rule{n}: no;" for n in range(len(selectors)))
    page = Page(f"<style>@layer {{ * {{ {resets} }} }} {css}</style>{random_markup(chance, 60)}")
    elements = select(page.document, "*")
    for n, selector in enumerate(selectors):
        styled = [each for each in elements if computed_style(each).variable(f"--rule{n}") == "yes"]
        assert styled == select(page.document, selector), selector
