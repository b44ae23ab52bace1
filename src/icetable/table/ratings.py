"""Ratings, by OpenSkill's Bradley-Terry model on the Elo scale. The bots' never change."""

from collections.abc import Sequence
from math import log, sqrt
from typing import Final, NamedTuple

from openskill.models import BradleyTerryFull

from icetable.bots.ladder import ratings_for

FIRST_LEVEL: Final = 3  # whose rating a new player starts with
WITHOUT_A_LADDER: Final = 1500
FIRST_DEVIATION, BOTS_DEVIATION = 350.0, 1.0
PROVISIONAL_DEVIATION: Final = 150  # and above
DRIFT: Final = 6.0  # added to the deviation at each game, as players improve
ELO_SCALE: Final = 400 / log(10)  # points for each unit of log-odds

MODEL = BradleyTerryFull(beta=ELO_SCALE / sqrt(2), tau=DRIFT)


class Rating(NamedTuple):
    mean: float
    deviation: float

    @property
    def is_provisional(self) -> bool:
        return self.deviation >= PROVISIONAL_DEVIATION


def first_rating(game: str) -> Rating:
    ladder = ratings_for(game)
    return Rating(ladder[FIRST_LEVEL - 1] if ladder else WITHOUT_A_LADDER, FIRST_DEVIATION)


def bots_rating(game: str, level: int) -> Rating:
    return Rating(ratings_for(game)[level - 1], BOTS_DEVIATION)


def rated(before: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    """After one game. Each pair of seats counts as a win, a draw or a loss, by their places."""
    teams = [[MODEL.rating(*rating)] for rating in before]
    after = MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Rating(each.mu, each.sigma) for [each] in after]
