"""Parsed selectors: https://drafts.csswg.org/selectors-4/#structure"""

from __future__ import annotations

from dataclasses import dataclass

ANY_NAMESPACE = "*"

ID_SPECIFICITY = 1 << 32
CLASS_SPECIFICITY = 1 << 16
TYPE_SPECIFICITY = 1


@dataclass(slots=True, eq=False)
class Test:
    """An attribute selector or a pseudo-class.

    `kind` is attribute, nth, state (one that `html.states` knows), is (also for `:where` and `&`),
    or the name of any other pseudo-class.
    """

    kind: str
    name: str = ""
    selectors: tuple[Selector, ...] = ()
    arguments: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class AttributeTest(Test):
    lower_name: str = ""
    namespace: str | None = None
    operator: str = ""
    value: str = ""
    flag: str = ""


@dataclass(slots=True, eq=False)
class NthTest(Test):
    step: int = 0
    offset: int = 1
    from_end: bool = False
    of_type: bool = False


@dataclass(slots=True, eq=False)
class Compound:
    combinator: str = ""
    """How it is joined to the compound on its left, or in a relative selector, to the anchor."""
    name: str = ""
    lower_name: str = ""
    namespace: str | None = ANY_NAMESPACE
    ids: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    tests: tuple[Test, ...] = ()


@dataclass(slots=True, eq=False)
class Selector:
    compounds: tuple[Compound, ...] = ()
    """From right to left. With `::slotted` or `::part`, they select the slot or the host."""
    specificity: int = 0
    depth: int = 0
    """How many selectors deep it goes, through those that `&` stands for too."""
    text: str = ""
    """Serialised."""
    pseudo_element: str = ""
    slotted: Selector | None = None
    parts: tuple[str, ...] = ()
    part_tests: tuple[Test, ...] = ()
    """The pseudo-classes after `::part`."""


SelectorList = tuple[Selector, ...]


def serialize_selectors(selectors: SelectorList) -> str:
    return ", ".join([selector.text for selector in selectors])
