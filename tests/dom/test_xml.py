import pytest

from browser_core.dom.nodes import Document, DocumentHost, NodeTable
from browser_core.dom.traversal import document_element, text_content
from browser_core.dom.xml_parser import parse_xml_document
from browser_core.dom.xml_serializer import serialize_xml


def parse_xml(text):
    document = Document(NodeTable(), DocumentHost())
    document.is_html = False
    parse_xml_document(document, text)
    return document


@pytest.mark.parametrize(
    "text",
    [
        '<a xmlns="urn:a"><b xmlns=""/><c d="&lt;&quot;&#10;">&amp;</c></a>',
        '<p:a xmlns:p="urn:p" p:b="1" xml:lang="en"><p:c/><![CDATA[<>]]></p:a>',
        '<!DOCTYPE a PUBLIC "p" "s"><?style x?><a><!--c--></a>',
        '<html xmlns="http://www.w3.org/1999/xhtml"><br /><template><p></p></template></html>',
    ],
)
def test_xml_survives_a_round_trip(text):
    assert serialize_xml(parse_xml(text), well_formed=True) == text


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "<a>",
        "<a></b>",
        "<p:a/>",
        f'<!DOCTYPE a [<!ENTITY e0 "ha ha ha ha">{LAUGHS}]><a>&e9;</a>',
    ],
    ids=["empty", "unclosed", "mismatched", "unbound prefix", "entity bomb"],
)
def test_ill_formed_xml_gives_a_parser_error(text):
    assert document_element(parse_xml(text)).local_name == "parsererror"


def test_an_external_entity_is_not_read(tmp_path):
    (file := tmp_path / "entity").write_text("private")
    document = parse_xml(f'<!DOCTYPE a [<!ENTITY e SYSTEM "{file.as_uri()}">]><a>&e;</a>')
    assert text_content(document) == ""
