"""Frees the detached trees that no script can reach.

Wrappers hold listeners and the page's own properties, and from any node a script can walk to the
rest of its tree. So a tree lives or dies whole, as the engine's collector finds of its wrappers.
"""

from collections.abc import Iterable

from browser_core.bindings.dom.documents import ScriptMade
from browser_core.bindings.dom.handles import Handles
from browser_core.bindings.host import PageHost
from browser_core.dom.hooks import HookCaller, hook
from browser_core.dom.nodes import Attr, Document, DocumentFragment, Node
from browser_core.dom.observer import observers_of
from browser_core.dom.templates import inert_document

MINIMUM_GROWTH = 2000
REALMS_WORTH_COLLECTING = 3


@hook
def _find_live_trees(
    window: HookCaller, ids: list[int], sizes: list[int], links: list[tuple[int, int]]
) -> list[int] | None: ...


class _Schedule:
    def __init__(self, document: Document) -> None:
        self.survivors = 0
        self.released_realms = 0

    def is_due(self, nodes: int) -> bool:
        grown = nodes - self.survivors >= max(MINIMUM_GROWTH, self.survivors // 3)
        return grown or self.released_realms >= REALMS_WORTH_COLLECTING


def note_released_realm(window: PageHost) -> None:
    """One wrapper of a removed frame's document keeps its whole realm, over a megabyte."""
    window.extra(_Schedule).released_realms += 1


def collect(window: PageHost, in_use: Iterable[Node] = ()) -> None:
    """Call between tasks. Does nothing until the nodes have grown by a third since last time.

    `in_use` are those that a queued task or a pending load will need. It is read only if need be.
    """
    table, schedule = window.document.table, window.extra(_Schedule)
    if not schedule.is_due(len(table.nodes)) or _is_parsing(window.document):
        return
    documents = [node for node in table.nodes.values() if isinstance(node, Document)]
    if any(map(_is_parsing, documents)):
        return
    lasting = {document for document in documents if ScriptMade not in document.extras}
    roots = _roots(
        [node for node in table.nodes.values() if not (node.connected and node.document in lasting)]
    )
    held = [node for document in lasting for node in _held_by_handles(document)]
    kept = {roots[node] for node in [*in_use, *held] if node in roots}
    kept.update([node.document for node, root in roots.items() if root in kept])
    trees: dict[Node, list[Node]] = {}
    for node, root in roots.items():
        if root not in kept:
            trees.setdefault(root, []).append(node)
    if trees:
        _free(window, _unreachable(window, trees))
    schedule.survivors, schedule.released_realms = len(table.nodes), 0


def _is_parsing(document: Document) -> bool:
    """Then the parser holds detached trees, which it has yet to attach."""
    return document.ready_state == "loading" and document.host.shows(document)


def _holder(node: Node) -> Node | None:
    if isinstance(node, DocumentFragment):
        return node.host
    return node.owner if isinstance(node, Attr) else None


def _roots(nodes: list[Node]) -> dict[Node, Node]:
    """The top of each node's tree, of which shadow trees, templates and attributes are part."""
    roots: dict[Node, Node] = {}
    for node in nodes:
        if node.connected:
            roots[node] = node.document
            continue
        path = []
        while node not in roots:
            path.append(node)
            if (above := node.parent or _holder(node)) is None:
                roots[node] = node
            else:
                node = above
        for each in path:
            roots[each] = roots[node]
    return roots


def _held_by_handles(document: Document) -> list[Node]:
    handles = document.find_extra(Handles)
    return [node for held in handles.objects.values() for node in held.nodes()] if handles else []


def _unreachable(window: PageHost, trees: dict[Node, list[Node]]) -> list[Node]:
    documents = {root: at for at, root in enumerate(trees) if isinstance(root, Document)}
    links = {
        (position, documents[node.document])
        for position, nodes in enumerate(trees.values() if documents else ())
        for node in nodes
        if node.document in documents and not node.connected
    }
    ids = [node.id for nodes in trees.values() for node in nodes]
    live = _find_live_trees(window, ids, list(map(len, trees.values())), list(links))
    if live is None:
        return []
    survivors = set(live)
    return [
        node for at, nodes in enumerate(trees.values()) if at not in survivors for node in nodes
    ]


def _free(window: PageHost, nodes: list[Node]) -> None:
    freed = set(nodes)
    for document in {node.document for node in nodes}:
        if document not in freed:
            for observer in observers_of(document):
                observer.freeing(freed)
        elif (inert := inert_document(document)) is not document:
            inert.extra(ScriptMade)
    window.document.table.free(nodes)
