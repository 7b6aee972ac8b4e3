"""After any changes, the outline that is kept equals one made afresh, and costs what changed."""

import random

import pytest

from browser_core import work
from browser_core.agent.changes import Scene, changes
from browser_core.agent.live_outline import current_outline
from browser_core.agent.outline import outline
from browser_core.dom import mutation, traversal
from browser_core.dom.nodes import Text
from browser_core.dom.slots import attach_shadow
from browser_core.errors import LimitExceeded
from browser_core.html import forms
from browser_core.html.forms.checkedness import set_checked
from browser_core.html.parser import parse_fragment
from browser_core.html.states import set_hovered
from tests.css import pages

STYLE = """<style>
    body { counter-reset: n } .gone { display: none } .unseen { visibility: hidden }
    .inline { display: inline } .box { display: inline-block } .contents { display: contents }
    .struck { text-decoration: line-through } .pointer { cursor: pointer } .flex { display: flex }
    .count::before { counter-increment: n; content: counter(n) ". " }
    .note::after { content: attr(data-note) } .tall:hover > * { display: none }
    .outer .inner { display: none } input:checked + label { text-decoration: line-through }
</style>"""
CLASSES = "gone unseen inline box contents struck pointer flex count note tall outer inner"
PIECES = (
    "<div>{}{}</div>", "<div>{}{}{}</div>", "<p>a <b>b</b> c</p>", "<span>{}</span>", "word ",
    "<ul><li>{}<li>{}</ul>", "<ul onclick=''><li>one<li>two</ul>", "<a href=/>{}</a>",
    "<table><tr><th>h<td>{}<tr><td>c<td>{}</table>", "<button>go</button>", "<input value=v>",
    "<div onclick=''>{}</div>", "<div onmousedown=''>{}{}</div>", "<div tabindex=0>{}</div>",
    "<label>{}<input type=checkbox hidden></label>", "<label for=box>far</label>", "<q>{}</q>",
    "<input type=checkbox id=box class=gone><label for=box>near</label>", "<h2>{}</h2>",
    "<details><summary>more</summary>{}</details>", "<fieldset>{}<input></fieldset>",
    "<select><option>a<option>b</select>", "<div contenteditable>{}</div>", "<p>1<sup>2</sup>",
    "<progress value=1></progress>", "<img alt=picture>", "<header>{}</header>",
)  # fmt: skip
ATTRIBUTES = (
    ("hidden", ""), ("aria-hidden", "true"), ("inert", ""), ("open", ""), ("disabled", ""),
    ("role", "button"), ("role", "main"), ("role", "grid"), ("role", "listitem"), ("id", "box"),
    ("aria-expanded", "true"), ("data-note", "new"), ("onclick", ""), ("tabindex", "0"),
    ("slot", "s"), ("value", "2"), ("aria-label", "label"),
)  # fmt: skip


class Page(pages.Page):
    """With what an outline asks of a page that has no frames."""

    refs = 0

    def documents(self):
        return [self.document]

    def content_document(self, container):
        return None

    def frame_element(self, document):
        return None

    def next_ref(self):
        self.refs += 1
        return self.refs


def markup(chance, depth):
    if not depth:
        return chance.choice(["text", "", "7"])
    return chance.choice(PIECES).format(*(markup(chance, depth - 1) for _ in range(3)))


def mutate(page, chance):
    elements = traversal.shadow_including_elements(page["body"])
    element, other = chance.choice(elements), chance.choice(elements)
    match chance.randrange(13):
        case 0 | 1 | 2 if element.tag != "body":
            classes = chance.sample(CLASSES.split(), chance.randrange(3))
            mutation.set_attribute(element, "class", " ".join(classes))
        case 3 | 4 if element.tag != "body":
            name, value = chance.choice([*ATTRIBUTES, *list(element.attributes.items()) * 4])
            if name in element.attributes:
                mutation.remove_attribute(element, name)
            else:
                mutation.set_attribute(element, name, value)
        case 5 | 6:
            before = chance.choice([None, *traversal.children(element)])
            mutation.insert(parse_fragment(element, markup(chance, 2)), element, before)
        case 7 if element.tag != "body":
            mutation.remove(element)
        case 8 if not traversal.is_shadow_including_ancestor(element, other):
            mutation.insert(element, other)
        case 9:
            set_hovered(page.document, element)
        case 10 if isinstance(element.first_child, Text):
            mutation.set_data(element.first_child, chance.choice(["", "new", "long " * 70]))
        case 11 if boxes := [each for each in elements if forms.input_type(each) == "checkbox"]:
            box = chance.choice(boxes)
            set_checked(box, not forms.checked(box))
        case 12 if element.shadow_root is None and element.tag == "div":
            html = f"<p><slot name=s></slot></p>{markup(chance, 1)}<slot></slot>"
            mutation.insert(parse_fragment(element, html), attach_shadow(element, "open"))


def facts(found):
    return [
        {name: getattr(entry, name) for name in entry.__slots__}
        | {"parent": entry.parent and found.entries.index(entry.parent)}
        for entry in found.entries
    ]


def within_work(limit, action):
    work.select(meter := work.Meter(limit))
    try:
        return action(), meter.spent
    except LimitExceeded:
        return None, meter.spent
    finally:
        work.select(work.Meter())


@pytest.mark.parametrize("seed", range(40))
def test_the_outline_that_is_kept_equals_a_fresh_one(seed):
    chance = random.Random(seed)
    page = Page(STYLE + "<body>" + "".join(markup(chance, 4) for _ in range(8)))
    for _ in range(40):
        before = Scene(page)
        for _ in range(chance.randrange(1, 4)):
            mutate(page, chance)
        if chance.random() < 0.05:
            within_work(chance.randrange(100), lambda: current_outline(page))
        assert sum(map(len, changes(page, before, None, 1000))) <= 1000
        for kept, fresh in zip(facts(current_outline(page)), facts(outline(page)), strict=True):
            assert kept == fresh


def test_a_report_costs_the_same_work_among_many_rows_as_among_few():
    def cost(rows):
        page = Page("<table>" + "<tr><td>Row<td><i>Open</i><td><button>Close</button>" * rows)
        mutation.set_text_content(page["i"], "Due")
        before = Scene(page)
        mutation.set_text_content(page["tr:nth-child(20) i"], "Closed")
        return within_work(1e9, lambda: changes(page, before, None, 1000))

    assert cost(2000) == cost(40)
    assert cost(40)[0] == ["Appeared:", '- text "Closed"']
