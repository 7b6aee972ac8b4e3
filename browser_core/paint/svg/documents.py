"""SVG files as documents, in which nothing runs and nothing is fetched."""

from browser_core.css.cascade import sheets
from browser_core.dom import namespaces
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Document, DocumentHost, Element, NodeTable
from browser_core.dom.traversal import document_element
from browser_core.dom.xml_parser import parse_xml_document
from browser_core.html.images.formats import ImageFile
from browser_core.net.encoding import decode
from browser_core.paint.context import Context

_MAX_BYTES = 1024 * 1024
_MAX_NODES = 8000


class _Host(DocumentHost):
    def max_nodes(self) -> int:
        return _MAX_NODES


def root_of(context: Context, image: ImageFile) -> Element | None:
    if image not in context.pictures:
        context.pictures[image] = _parse(image)
    if (root := context.pictures[image]) is None:
        context.needs.broken_images.add(image.url)
    return root


def _parse(image: ImageFile) -> Element | None:
    if image.data is None or len(image.data) > _MAX_BYTES:
        return None
    document = Document(NodeTable(), _Host())
    document.is_html, document.content_type = False, "image/svg+xml"
    try:
        parse_xml_document(document, decode(bytes(image.data), None))
    except DOMException:
        return None
    sheets.install(document)
    root = document_element(document)
    return root if root is not None and root.namespace == namespaces.SVG else None
