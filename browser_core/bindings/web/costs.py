"""What it costs a script to leave data with the browser."""

from browser_core.work import charge

_UNITS_PER_ITEM = 20
_BYTES_PER_UNIT = 256


def charge_for_keeping(size: int) -> None:
    """The budget checks memory as work is done, so a flood of large values is stopped in time."""
    charge(_UNITS_PER_ITEM + size // _BYTES_PER_UNIT)
