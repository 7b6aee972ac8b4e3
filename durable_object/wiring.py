"""The one place where the browser is joined to the Workers runtime."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import js
import pyodide_js

from browser_core.net.url import use_parser
from browser_core.page.op_table import OPS
from browser_core.session.login_port import LoginStore
from browser_core.session.ports import Ports
from durable_object import python_heap, timers
from durable_object.bridge_module import bridge_module
from durable_object.buffers import HostBuffer
from durable_object.governor import Governor
from durable_object.painting import HarfBuzz, Pdfium, Skia
from durable_object.quickjs import QuickJS
from durable_object.store import SqliteStore
from durable_object.transport import WorkersTransport

_BUILD = Path(__file__).with_name("build-id.txt").read_text().strip()
_OP_TABLE = json.dumps([(op.name, op.result_kind, op.is_reading) for op in OPS])


def prepare_interpreter() -> None:
    """The last step of the top level, whose effects the snapshot holds."""
    timers.install()
    python_heap.end_imports()


class Isolate:
    """What the objects of one isolate share. No snapshot holds it, as part of it is JavaScript."""

    def __init__(self) -> None:
        bridge = bridge_module()
        bridge.declareOps(_OP_TABLE)
        bridge.growInSmallSteps(pyodide_js._module.memory)
        use_parser(bridge.services.parseUrl)
        self.engine = QuickJS(bridge)
        self.rasteriser = Skia()
        self.governor = Governor(self.engine)
        self.transport = WorkersTransport()

    def ports(self, storage: Any, logins: LoginStore) -> Ports:
        now = js.Date.now  # Python's own clock drifts when the host's stands still.
        store = SqliteStore(storage, self.engine)
        return Ports(
            self.transport,
            HostBuffer,
            self.engine,
            store,
            logins,
            self.governor,
            python_heap,
            now,
            _BUILD,
            self.rasteriser,
            HarfBuzz(),
            Pdfium(),
        )


def this_isolate() -> Isolate:
    """Only inside a request."""
    # The first import lets other requests run, so it is over before one of them builds anything.
    bridge_module()
    return _only_isolate()


_only_isolate = cache(Isolate)
