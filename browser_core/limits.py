"""The limits that a page can meet."""

from enum import Enum, auto


class Limit(Enum):
    DOWNLOADS = auto()
    FRAME_DEPTH = auto()
    FRAMES = auto()
    MEMORY = auto()
    NAVIGATIONS = auto()
    NODES = auto()
    SCRIPT_MEMORY = auto()
    SHARED_MEMORY = auto()
    STACK = auto()
    STYLE_RULES = auto()
    TABS = auto()
    WORK = auto()
