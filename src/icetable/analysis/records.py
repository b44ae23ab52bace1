"""A record's review as plain data: what `icetable.review` gives, and `icetable review` prints."""

import os
from dataclasses import dataclass, replace

from icetable.analysis.review import Decision, Review, Summary, Verdict, review_of
from icetable.core.errors import RecordError
from icetable.core.match import Match
from icetable.core.record import names_in, replay, write_record
from icetable.core.state import State
from icetable.core.text.words import kind_of, quoted

LONGEST_PATH = 4_096


@dataclass(frozen=True)
class ReviewedDecision:
    step: int
    turn: int
    seat: int
    move: str
    best: str
    reason: str
    cost: float
    verdict: Verdict


@dataclass(frozen=True)
class ReviewedRecord:
    """`docs/review.md` says what the fields mean."""

    game: str
    names: list[str]
    solo: bool
    over: bool
    lucky_guess: bool
    chances: list[list[float]]
    decisions: list[ReviewedDecision]
    worst: list[ReviewedDecision]
    seats: list[Summary]


def review(record: str | bytes | State | Match) -> ReviewedRecord:
    """Judge each move of a game, finished or not. One game gets the same review each time."""
    if isinstance(record, State | Match):
        record = write_record(record.state if isinstance(record, Match) else record)
    if not isinstance(record, str | bytes):
        raise RecordError(f"a record is text or bytes, not {kind_of(record)}: read the file first")
    if len(record) < LONGEST_PATH and os.path.isfile(record):  # noqa: PTH113 (which never raises)
        raise RecordError(f"{quoted(record)} names a file: give the text that is in it")
    state = replay(record)
    return as_data(state, review_of(state), names_in(record, state.players))


def as_data(state: State, found: Review, names: list[str]) -> ReviewedRecord:
    def plain(decision: Decision) -> ReviewedDecision:
        return replace(ReviewedDecision(**vars(decision)), reason=str(decision.reason))

    return ReviewedRecord(
        game=state.game.name,
        names=names,
        solo=found.solo,
        over=found.over,
        lucky_guess=found.lucky_guess,
        chances=list(map(list, found.chances)),
        decisions=list(map(plain, found.decisions)),
        worst=list(map(plain, found.worst)),
        seats=list(found.seats),
    )
