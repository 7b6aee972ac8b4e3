"""Every method, and what its failures say."""

import importlib
import pkgutil
import traceback

from browser_core.cdp import domains
from browser_core.cdp.errors import METHOD_NOT_FOUND, ProtocolError
from browser_core.cdp.methods import METHODS, Method
from browser_core.dom.exceptions import DOMException
from browser_core.errors import BrowserError, LimitExceeded

for _module in pkgutil.iter_modules(domains.__path__, f"{domains.__name__}."):
    importlib.import_module(_module.name)

ALL_METHODS = METHODS


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise ProtocolError(f"'{name[:100]}' wasn't found", METHOD_NOT_FOUND)
    return METHODS[name]


def as_protocol_error(error: BaseException) -> ProtocolError:
    if isinstance(error, ProtocolError):
        return error
    if isinstance(error, LimitExceeded):
        return ProtocolError(f"The browser reached its limit of {error.limit.name.lower()}.")
    if isinstance(error, BrowserError | DOMException):
        return ProtocolError(str(error) or type(error).__name__)
    traceback.print_exception(error)
    return ProtocolError(f"The browser failed with {type(error).__name__}; its log says why.")
