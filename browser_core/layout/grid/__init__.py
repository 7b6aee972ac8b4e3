"""https://drafts.csswg.org/css-grid/"""

from browser_core.layout.grid.areas import containing_area, track_bounds, used_tracks
from browser_core.layout.grid.layout import GRID

__all__ = ["GRID", "containing_area", "track_bounds", "used_tracks"]
