"""Only V8's collector frees a dead WebAssembly instance.

Cloudflare runs it as an isolate nears its limit. Local workerd has no limit and lets the dead pile
up, so it lends us `gc`.
"""

import asyncio

import js

_COLLECT_AFTER_BYTES = 16 * 1024 * 1024

_dead_bytes = 0


def note(size: int) -> None:
    global _dead_bytes
    _dead_bytes += size
    if _dead_bytes > _COLLECT_AFTER_BYTES and hasattr(js, "gc"):
        _dead_bytes = 0
        asyncio.get_running_loop().call_soon(js.gc)  # The instance may still be on the stack.
