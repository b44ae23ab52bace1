"""The errors that a user can cause. Each message is one line that names the cause."""

from typing import Self

from icetable.core.text.messages import Message
from icetable.core.text.words import quoted


class Error(Exception):
    """The base of every error that a user can cause. Its argument is text, or a `Message`."""

    @property
    def message(self) -> Message:
        """The cause, for a player to read."""
        cause = self.args[0] if self.args else ""
        return cause if isinstance(cause, Message) else Message.verbatim(str(cause))


class SetupError(Error, ValueError):
    """An unknown game, option or bot, or a value that it cannot take."""


class IllegalMove(Error, ValueError):
    """A move that cannot be played now. The state is as it was."""

    typed: str | None = None
    """The move as it was given. `message` lacks it, as a player at a board never saw it."""

    def __str__(self) -> str:
        rule = super().__str__()
        return rule if self.typed is None else f"cannot play {quoted(self.typed)}: {rule}"

    def of_move(self, typed: str) -> Self:
        self.typed = typed
        return self


class MalformedMove(IllegalMove):
    """Text that is no move in the game's notation."""


class AmbiguousMove(IllegalMove):
    """A shorthand that stands for more than one legal move."""


class RecordError(Error, ValueError):
    """A record that cannot be read. `line` counts from 1, and is None for the whole file."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.line = line


class AgentError(Error):
    """A user's agent failed, or chose a move that it may not play. `__cause__` has the details."""
