"""`icetable review`."""

from icetable.core.errors import Error


def review() -> None:
    """Judge each move of a record."""
    raise Error("this version cannot review a game")
