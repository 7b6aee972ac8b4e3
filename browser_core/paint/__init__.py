"""Painting: from boxes to a display list, which screenshots, PDF and canvases all read.

`painter` walks the boxes in painting order. `display_list` is the format, and `rasteriser` the port
that turns it into pixels. Only those two are imported before a picture is asked for.
"""
