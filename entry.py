"""The Worker's main module: the runtime finds the entrypoint and the object classes here."""

from durable_object import python_heap

python_heap.begin_imports("pydantic_core._pydantic_core", "lexbor")

from durable_object.browser import Browser
from durable_object.grants import Grants
from durable_object.logins import Logins
from durable_object.wiring import prepare_interpreter
from worker.entrypoint import Default

__all__ = ["Browser", "Default", "Grants", "Logins"]

prepare_interpreter()
