"""Clients match some messages against Chromium's, so those keep its words."""

INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
SERVER_ERROR = -32000
SESSION_NOT_FOUND = -32001


class ProtocolError(Exception):
    def __init__(self, message: str, code: int = SERVER_ERROR) -> None:
        super().__init__(message)
        self.code = code


def unsupported(feature: str) -> ProtocolError:
    return ProtocolError(f"This browser does not support {feature}.")
