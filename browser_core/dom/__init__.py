"""The node tree. Every change to it passes through `mutation`."""
