"""What a player can say with one tap. A table has no chat."""

from typing import Any

from icetable.core.game import Game

PHRASES = ("Good luck!", "Well played!", "Oops.", "One moment…", "Good game!")


def phrases_of(game: Game[Any]) -> list[str]:
    return [*game.about.phrases, *PHRASES]
