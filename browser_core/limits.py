"""The limits that a page can meet."""

from enum import Enum, auto

MAX_FILE_BYTES = 25 * 1024 * 1024
MAX_BYTES_OF_FILES = 4 * MAX_FILE_BYTES
MAX_FILES = 500


class Limit(Enum):
    DOWNLOADS = auto()
    FRAME_DEPTH = auto()
    FILE_SIZE = auto()
    FILES = auto()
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
