"""Timers, and work that is too slow for the event loop."""
