import pytest

from browser_core.dom.exceptions import DOMException
from browser_core.dom.xpath.evaluation import Evaluator
from browser_core.dom.xpath.functions import Context
from browser_core.dom.xpath.model import string_value, to_string
from browser_core.dom.xpath.syntax import Parser

PAGE = """<ul id=list><li class=a>1<li data-on-x>2<li class=a>3</ul><div> x  <b>y</b></div
><svg><g>in svg</g></svg><!--note-->"""


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("//LI[@class='a']", ["1", "3"]),
        ("//li[last()]/preceding-sibling::*[1]", ["2"]),
        ("(//b | //li)[position() > 2]", ["3", "y"]),
        (".//*[@*[starts-with(name(), 'data-on')]]", ["2"]),
        ("//b/preceding::li/@class", ["a", "a"]),
        ("id('list')/following::comment()", ["note"]),
        ("//g", []),
        ("//s:g/text()", ["in svg"]),
        ("sum(//li) div count(//li) * -2", "-4"),
        ("//div div 2", "NaN"),
        ("1 div 0", "Infinity"),
        ("5 mod 2 + 0.25", "1.25"),
        ("//li = 2 and //li != 2 and not(//li > 3)", "true"),
        ("normalize-space(//div)", "x y"),
        ("substring('12345', 1.5, 2.6)", "234"),
        ("translate('--aaa--', 'abc-', 'ABC')", "AAA"),
        ("concat(name(/*), count(/), substring-before('a/b', '/'))", "html1a"),
    ],
)
def test_expressions(parse, expression, expected):
    document = parse(PAGE)
    evaluator = Evaluator({"s": "http://www.w3.org/2000/svg"})
    value = evaluator.evaluate(Parser(expression).parse(), Context(document, 1, 1))
    found = [string_value(item) for item in value] if isinstance(value, list) else to_string(value)
    assert found == expected


@pytest.mark.parametrize("text", ["", "//", "a[", "f(1)", "count()", "$x", "a b", "(" * 5000, "@"])
def test_bad_expressions_are_syntax_errors(text):
    with pytest.raises(DOMException, match="SyntaxError"):
        Parser(text).parse()
