"""What a player can say with one tap. A table has no chat."""

from icetable.core.game import AnyGame

PHRASES = ("Good luck!", "Well played!", "Oops.", "One moment…", "Good game!")


def phrases_of(game: AnyGame) -> list[str]:
    return [*game.about.phrases, *PHRASES]
