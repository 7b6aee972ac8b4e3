"""https://drafts.csswg.org/css-tables/"""

from browser_core.layout.table.borders import collapse_borders
from browser_core.layout.table.layout import TABLE, TABLE_PART
from browser_core.layout.table.structure import ROW_GROUPS

__all__ = ["ROW_GROUPS", "TABLE", "TABLE_PART", "collapse_borders"]
