"""The one way by which a page's asking for a missing API becomes known."""

from browser_core.bindings.ops import op
from browser_core.dom.nodes import Document
from browser_core.gaps import FEATURE_OF
from browser_core.page.scripting.scope import GlobalScope


class _Reported:
    def __init__(self, document: Document) -> None:
        self.features: set[str] = set()


@op
def missing_names(scope: GlobalScope) -> list[str]:
    return list(FEATURE_OF)


@op
def report_missing(scope: GlobalScope, name: str) -> None:
    reported = scope.extra(_Reported).features
    if (feature := FEATURE_OF.get(name)) and feature not in reported:
        reported.add(feature)
        scope.log("warn", f"{name} is absent: this browser lacks {feature}.")
        scope.page.journal.note_missing(feature)
