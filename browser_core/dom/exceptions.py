class DOMException(Exception):
    """https://webidl.spec.whatwg.org/#idl-DOMException

    An op that raises this throws it in the page. The names `TypeError` and `RangeError` stand for
    JavaScript's own errors.
    """

    def __init__(self, name: str, message: str) -> None:
        super().__init__(name, message)
        self.name = name
        self.message = message

    def __str__(self) -> str:
        return f"{self.name}: {self.message}"
