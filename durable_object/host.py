"""What the browser takes from the Workers runtime, once for each isolate."""

import json
from functools import cache
from typing import Any

from workers import import_from_javascript

from browser_core.net.url import use_parser
from browser_core.page.op_table import OPS
from durable_object import python_heap, timers

_OP_TABLE = json.dumps([(op.name, op.result_kind) for op in OPS])


@cache
def connect() -> Any:
    """Gives the bridge. JavaScript modules can be imported only inside a request."""
    bridge = import_from_javascript("durable_object/bridge.js")
    bridge.declareOps(_OP_TABLE)
    use_parser(bridge.services.parseUrl)
    timers.make_cancellable()
    python_heap.tune()
    return bridge
