"""What a balance report says of ICECOOL2's rounds."""

from icetable.core.game import Measure, Played
from icetable.games.icecool.referee.position import Next, Position
from icetable.games.icecool.referee.rules import verdict_on
from icetable.games.icecool.referee.steps import Landed, Step


def last_flicks(steps: list[Played[Position, Step]]) -> list[Played[Position, Landed]]:
    """The landing that ended each round."""
    return [
        Played(before, move, after)
        for before, move, after in steps
        if isinstance(move, Landed) and after.then == Next.NEXT_ROUND
    ]


def caught_everyone(last_flick: Played[Position, Landed]) -> bool:
    # The position after may already be in the next round, if there are no cards to draw.
    position = last_flick.before
    caught = verdict_on(position, last_flick.move).caught
    return all(
        position.catches[s] + (s in caught) == position.catches_needed for s in position.runners
    )


def catchers_rounds(steps: list[Played[Position, Step]]) -> tuple[int, int]:
    rounds = last_flicks(steps)
    return sum(map(caught_everyone, rounds)), len(rounds)


def flicks_each(steps: list[Played[Position, Step]]) -> tuple[int, int]:
    ends = [step.before for step in last_flicks(steps)]
    return sum(end.flicks + 1 for end in ends), sum(end.players for end in ends)


MEASURES = (
    Measure("catcher_rounds", "Rounds ended by the Catcher", catchers_rounds, is_share=True),
    Measure("round_flicks", "Flicks for each player in a round", flicks_each),
)
