"""For the examples in the docs."""

from importlib.util import find_spec

# OpenSpiel has no build for the newest Pythons.
collect_ignore = [] if find_spec("pyspiel") else ["docs/research.md"]
