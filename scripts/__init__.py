"""Tools for building the package and for training its bots."""
