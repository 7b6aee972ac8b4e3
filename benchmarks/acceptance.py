"""The acceptance suite in ../shared, whose sites and journeys some benchmarks borrow."""

import argparse
import importlib
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from tests.support.server import Server
from tests.support.shared import SHARED

_FOLDER = SHARED / "acceptance"


def runner(module: str) -> ModuleType:
    if not _FOLDER.is_dir():
        sys.exit(f"This needs {_FOLDER}, which is not part of the project.")
    if str(_FOLDER) not in sys.path:
        sys.dont_write_bytecode = True
        sys.path.append(str(_FOLDER))
    return importlib.import_module(f"runner.{module}")


def installed_suite() -> Any:
    suite = runner("suite").load_suite(_FOLDER)
    runner("install").install_suite(suite)
    return suite


def options_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--base-port", type=int, default=18400, help="the sites' first port")
    parser.add_argument("--verbose", action="store_true", help="print the details")
    return parser


@contextmanager
def server_for(origins: Iterable[str]) -> Iterator[Server]:
    variables = {"ALLOWED_LOCAL_ORIGINS": ",".join(origins)}
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), [], variables) as server:
        yield server
