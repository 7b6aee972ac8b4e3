"""Python's side of freeing nodes."""

import asyncio
import gc
from collections import deque
from collections.abc import Iterator
from dataclasses import is_dataclass
from types import MethodType
from typing import Any

from browser_core.css.syntax.caching import clear_text_caches
from browser_core.dom.nodes import Document, Element, Node, NodeTable, ShadowRoot
from browser_core.page.memory import Memory

_CONTAINERS = (list, tuple, dict, set, deque, MethodType)
_NODES_WORTH_COLLECTING = 3000
_SCRIPT_BYTES_WORTH_COLLECTING = 8 * 1024 * 1024


def collect_after_freeing(nodes: int) -> None:
    """Boxes refer to each other, and what comes next should reuse their memory."""
    if nodes > _NODES_WORTH_COLLECTING:
        gc.collect()


def collect_after_application(memory: Memory, script_bytes: int) -> None:
    """Its sheets and styles can be large, however few its nodes. They go once its page has."""
    if script_bytes > 2 * _SCRIPT_BYTES_WORTH_COLLECTING:
        clear_text_caches()  # What they kept would lie scattered, and leave no large block free.
    if script_bytes > _SCRIPT_BYTES_WORTH_COLLECTING:
        asyncio.get_running_loop().call_soon(memory.collect)


def drop_caches(table: NodeTable) -> None:
    """Styles, boxes and the like, which are rebuilt when they are next needed."""
    for node in table.nodes.values():
        node.box = None
        if isinstance(node, Element):
            node.style = None
            node.extras = _lasting(node.extras) if node.extras else None
        elif isinstance(node, ShadowRoot):
            node.assignments = None
        elif isinstance(node, Document):
            node.extras = _lasting(node.extras)
            node.observers = [each for each in node.observers if not _is_transient(each)]
    collect_after_freeing(len(table.nodes))


def _is_transient(value: object) -> bool:
    return getattr(value, "transient", False) is True


def _lasting(extras: dict[Any, Any]) -> dict[Any, Any]:
    return {kind: extra for kind, extra in extras.items() if not _is_transient(extra)}


def nodes_named_by(*holders: object) -> Iterator[Node]:
    """Those that Python still has a use for, such as a removed script that is loading.

    Looks through the holders' plain data, and not into the other objects that they refer to.
    """
    pending = gc.get_referents(*holders)
    seen: set[int] = set()
    while pending:
        value = pending.pop()
        if isinstance(value, Node):
            yield value
        elif id(value) not in seen and _is_plain(value):
            seen.add(id(value))
            pending += gc.get_referents(value)


def _is_plain(value: object) -> bool:
    return isinstance(value, _CONTAINERS) or (is_dataclass(value) and not isinstance(value, type))
