"""https://html.spec.whatwg.org/multipage/workers.html"""

from browser_core.bindings.ops import op
from browser_core.dom.exceptions import DOMException
from browser_core.net.policy import quote_url
from browser_core.net.url import parse_url
from browser_core.page.ops.location import resolve_or_throw
from browser_core.page.scripting.scope import GlobalScope
from browser_core.page.scripting.worker import Worker

MAX_WORKERS = 4


def _owned(scope: GlobalScope, worker_id: int) -> Worker | None:
    worker = scope.workers.get(worker_id)
    return worker if isinstance(worker, Worker) else None


def _as_worker(scope: GlobalScope) -> Worker:
    if not isinstance(scope, Worker):
        raise DOMException("TypeError", "Only a worker can do that.")
    return scope


@op
def start_worker(scope: GlobalScope, text: str, name: str, is_module: bool) -> int:
    page, url = scope.page, parse_url(resolve_or_throw(scope, text))
    assert url is not None
    if url.scheme != "data" and url.origin != scope.origin:
        raise DOMException("SecurityError", f"{quote_url(url)} is of another origin.")
    if sum(isinstance(each, Worker) for each in page.vms.scopes()) >= MAX_WORKERS:
        raise DOMException("QuotaExceededError", f"A tab may have {MAX_WORKERS} workers.")
    worker = Worker(scope, page.next_id(), url.href, name, is_module=is_module)
    scope.workers[worker.id] = worker
    worker.start()
    return worker.id


@op
def post_to_worker(scope: GlobalScope, worker_id: int, message: str) -> None:
    if worker := _owned(scope, worker_id):
        worker.receive(message)


@op
def terminate_worker(scope: GlobalScope, worker_id: int) -> None:
    if worker := _owned(scope, worker_id):
        worker.discard()


@op
def post_to_owner(scope: GlobalScope, message: str) -> None:
    _as_worker(scope).tell_owner("message", message)


@op
def close_worker(scope: GlobalScope) -> None:
    scope.queue_task(_as_worker(scope).discard)


@op
def import_script(scope: GlobalScope, text: str) -> None:
    _as_worker(scope).import_script(resolve_or_throw(scope, text))


@op
def fetch_import(scope: GlobalScope, text: str) -> int:
    return _as_worker(scope).fetch_import(resolve_or_throw(scope, text))
