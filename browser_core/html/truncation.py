"""Whether a document holds all of its markup."""

from browser_core.dom.nodes import Document


class Truncation:
    """A document extra."""

    def __init__(self, document: Document) -> None:
        self.limit: int | None = None
        """The number of nodes at which parsing stopped, if it did."""
