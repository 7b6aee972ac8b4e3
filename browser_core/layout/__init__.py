"""Layout: from styled nodes to boxes with sizes and places, and the geometry read from them.

`tree` keeps a document's boxes current, `construction` makes them, and `engine` runs each box's
formatting mode (`block`, `inline`, `flex`, `grid`, `table` ...) and caches the result. Other layers
use `geometry`, `scrolling` and `hit_testing`.

Every mode is written as if text ran left to right and top to bottom: `flow` translates.
"""
