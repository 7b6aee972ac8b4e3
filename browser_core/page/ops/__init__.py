"""Ops for the global object: timers, history, frames, scripts and workers."""
