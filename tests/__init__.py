"""A package, or the `tests` that a benchmark's peer installs would take its name."""
