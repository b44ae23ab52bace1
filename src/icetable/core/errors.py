"""The errors that a user can cause. Each message is one line that names the cause."""


class Error(Exception):
    """The base of every error that a user can cause."""


class SetupError(Error, ValueError):
    """An unknown game, option or bot, or a value that it cannot take."""


class IllegalMove(Error, ValueError):
    """A move that cannot be played now. The state is as it was."""


class MalformedMove(IllegalMove):
    """Text that is no move in the game's notation."""


class AmbiguousMove(IllegalMove):
    """A shorthand that stands for more than one legal move."""


class RecordError(Error, ValueError):
    """A record that cannot be read. `line` counts from 1, and is None for the whole file."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.line = line
