"""Blob URLs. A blob's bytes stay in the guest until it is given one.

https://w3c.github.io/FileAPI/#url
"""

from uuid import uuid4

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.exceptions import DOMException

MAX_BLOB_URL_BYTES = 8 * 1024 * 1024
MAX_BLOB_URLS = 2000


@op
def create_blob_url(window: PageHost, content_type: str, content: bytes) -> str:
    store = window.blob_urls()
    size = len(content_type) + len(content)
    if size > MAX_BLOB_URL_BYTES:
        raise DOMException(
            "QuotaExceededError", f"A blob URL can hold at most {MAX_BLOB_URL_BYTES:,} bytes."
        )
    # Pages seldom revoke their URLs.
    size += sum(len(kind) + len(data) for kind, data in store.values())
    while size > MAX_BLOB_URL_BYTES or len(store) >= MAX_BLOB_URLS:
        size -= sum(map(len, store.pop(next(iter(store)))))
    url = f"blob:{window.origin}/{uuid4()}"
    store[url] = (content_type, content)
    return url


@op
def revoke_blob_url(window: PageHost, url: str) -> None:
    if url.startswith(f"blob:{window.origin}/"):
        window.blob_urls().pop(url, None)
