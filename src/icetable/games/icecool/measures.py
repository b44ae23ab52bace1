"""What a balance report says of ICECOOL2's rounds."""

from icetable.core.game import Measure, Played
from icetable.games.icecool.referee.position import Next, Position
from icetable.games.icecool.referee.rules import verdict_on
from icetable.games.icecool.referee.steps import Landed


def last_flicks(steps: list[Played[Position]]) -> list[Played[Position]]:
    """The landing that ended each round."""
    return [s for s in steps if isinstance(s.move, Landed) and s.after.then == Next.NEXT_ROUND]


def caught_everyone(last_flick: Played[Position]) -> bool:
    # Judged from the table before: with no cards to draw, the next round has already begun after.
    position = last_flick.before
    caught = verdict_on(position, last_flick.move).caught
    return all(
        position.catches[s] + (s in caught) == position.catches_needed for s in position.runners
    )


def catchers_rounds(steps: list[Played[Position]]) -> tuple[int, int]:
    rounds = last_flicks(steps)
    return sum(map(caught_everyone, rounds)), len(rounds)


def flicks_each(steps: list[Played[Position]]) -> tuple[int, int]:
    tables = [step.before for step in last_flicks(steps)]
    return sum(position.flicks + 1 for position in tables), sum(
        position.players for position in tables
    )


MEASURES = (
    Measure("catcher_rounds", "Rounds ended by the Catcher", catchers_rounds, is_share=True),
    Measure("round_flicks", "Flicks for each player in a round", flicks_each),
)
