"""A flick as the table shows it. The film is made again from the record, and never stored."""

from collections.abc import Sequence
from functools import lru_cache

from typing_extensions import TypedDict

from icetable.games.icecool.board import Board
from icetable.games.icecool.chance import outcome_of, standing
from icetable.games.icecool.physics import Flick, Kind, Point, Shot, simulate
from icetable.games.icecool.physics.events import NOTHING
from icetable.games.icecool.physics.world import LONGEST_STEP
from icetable.games.icecool.referee.steps import Landed

FRAME_RATE = 60  # a second: enough for slow motion
STEPS_IN_RECORDS = (LONGEST_STEP, 0.004)  # s: today's, and that of games that 0.1.0 stored


class IceCoolMoment(TypedDict):
    kind: str  # door, wall, jump, touch or out
    seat: int
    time: float  # seconds
    detail: int | None  # the door, the room that was left, or the other seat


class IceCoolFilm(TypedDict):
    frame_rate: int
    seconds: float
    tracks: list[list[list[float]]]  # by seat: the frames of a `Film`, or none if it stood still
    moments: list[IceCoolMoment]


def film_of(shot: Shot) -> IceCoolFilm:
    assert shot.film
    tracks = [shot.film.tracks.get(seat, []) for seat in range(len(shot.places))]
    return IceCoolFilm(
        frame_rate=shot.film.frame_rate,
        seconds=round(max(map(len, tracks)) / shot.film.frame_rate, 2),
        tracks=[list(map(list, track)) for track in tracks],
        moments=[
            IceCoolMoment(
                kind=Kind(event.kind).name.lower(),
                seat=event.penguin,
                time=event.time,
                detail=None if event.a == NOTHING else event.a,
            )
            for event in shot.events
        ],
    )


@lru_cache(maxsize=512)
def filmed(
    board: Board, places: tuple[Point | None, ...], seat: int, flick: Flick, step: float
) -> Shot:
    return simulate(board, places, seat, flick, film=True, frame_rate=FRAME_RATE, longest_step=step)


def film_again(
    board: Board, places: Sequence[Point | None], seat: int, landed: Landed
) -> IceCoolFilm | None:
    """None if this simulator's outcome differs from the record's, which is what counts."""
    if landed.struck is None:
        return None
    starts = tuple(standing(board, places))
    shots = (filmed(board, starts, seat, landed.struck, step) for step in STEPS_IN_RECORDS)
    return next((film_of(s) for s in shots if outcome_of(board, starts, s) == landed), None)
