"""One game, played and measured."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, TypeAlias

import numpy as np

from icetable.bots.agents import AgentError, names_an_agent
from icetable.bots.levels import Bot, strategy_for
from icetable.core.errors import SetupError
from icetable.core.match import Match
from icetable.core.record import write_record
from icetable.core.resampling import past_of
from icetable.core.seeds import new_rng
from icetable.core.state import Resign, State
from icetable.core.text.words import one_line
from icetable.lab.job import Fixture, Job, bot_seed
from icetable.lab.rows import Ending, Outcome, Row

LOADING_SECONDS = 60.0  # for an agent's factory, which may have a model to read
CLEAR_LEAD = 0.1  # in the chance of winning, over every other seat
MOST_LOOKS = 200  # at the lead in one game


class Forfeit(NamedTuple):
    moves: list[str]
    """All the players' moves before it. The seed gives the rest."""
    seat: int
    cause: str


# Told the moves so far, a seat and its seconds, it stands guard while that seat's agent runs.
Guard: TypeAlias = Callable[[list[str], int, float], AbstractContextManager[None]]


class Bout:
    """A game in progress, and its counts so far."""

    def __init__(self, job: Job, fixture: Fixture) -> None:
        self.job, self.fixture = job, fixture
        options = job.variants[fixture.seating.variant].options
        self.match = Match(job.game.name, fixture.seed, **options)
        self.state = self.match.state
        self.cutoff = job.game.cutoff(self.state.options)
        self.moves: list[str] = []
        self.decisions = self.listed_decisions = self.listed_moves = 0

    def play(self, guard: Guard) -> Outcome:
        names = [self.job.bots[bot] for bot in self.fixture.seating.bots]
        agents = {seat for seat, name in enumerate(names) if names_an_agent(name)}
        bots, seconds = [], self.job.move_seconds
        for seat, name in enumerate(names):
            seed = bot_seed(self.fixture, seat)
            if seat not in agents:
                bots.append(Bot(name, seed))
                continue
            # So that an agent that draws from the global generators repeats too.
            random.seed(seed)
            np.random.seed(seed)
            try:
                with guard(self.moves, seat, max(seconds, LOADING_SECONDS)):
                    bots.append(Bot(name, seed))
            except SetupError as error:
                return self.forfeited(seat, str(error))
        while (mover := self.state.to_move) is not None and not self.is_cut_off:
            if mover not in agents:
                self.make(bots[mover].choose(self.state))
                continue
            try:
                with guard(self.moves, mover, seconds):
                    move = bots[mover].choose(self.state)
            except AgentError as error:
                return self.forfeited(mover, str(error))
            self.make(move)
        return self.outcome(self.ending())

    def settle(self, forfeit: Forfeit) -> Outcome:
        """Finish a game whose worker an agent took down with it."""
        for move in forfeit.moves:
            self.make(move)
        return self.forfeited(forfeit.seat, forfeit.cause)

    @property
    def is_cut_off(self) -> bool:
        # No game has more turns than steps, and the steps are much quicker to read.
        if self.cutoff is None or self.state.steps < self.cutoff:
            return False
        return bool(self.state.position().turn > self.cutoff)

    def make(self, move: str) -> None:
        if self.state.is_open:
            self.decisions += 1
        elif (offered := len(self.state.legal)) > 1:
            self.decisions += 1
            self.listed_decisions += 1
            self.listed_moves += offered
        self.match.play(move)
        self.moves.append(move)

    def ending(self) -> Ending:
        if self.state.to_move is not None:
            return Ending.CUT_OFF
        if self.state.position().is_cut_short:
            return Ending.TURN_CAP
        if self.state.players == 1:
            return Ending.SCORE
        return Ending.WIN if len(self.state.winners) == 1 else Ending.DRAW

    def forfeited(self, seat: int, cause: str) -> Outcome:
        self.state.apply(Resign(seat))
        printable = one_line(cause.encode(errors="replace").decode())
        return self.outcome(Ending.FORFEIT, seat, printable)

    def outcome(self, ending: Ending, forfeiter: int | None = None, cause: str = "") -> Outcome:
        state, turn = self.state, self.state.position().turn
        measures = state.game.measures
        past = past_of(state.rewound(state.steps - (forfeiter is not None))) if measures else []
        is_watched = self.fixture.seating.is_watched
        row = Row(
            ending,
            state.winners,
            state.scores,
            turns=min(turn, self.cutoff or turn),
            decisions=self.decisions,
            listed_decisions=self.listed_decisions,
            listed_moves=self.listed_moves,
            lead_changes=lead_changes(chances_in(state, self.fixture.seed)) if is_watched else None,
            counts=tuple(measure.count(past) for measure in measures),
            forfeiter=forfeiter,
            cause=cause,
        )
        is_kept = self.job.keeps_records or ending == Ending.FORFEIT
        return Outcome(row, self.record(row) if is_kept else None)

    def record(self, row: Row) -> str:
        names = [self.job.names[bot] for bot in self.fixture.seating.bots]
        title = f"{self.job.command} game {self.fixture.number + 1}, seed {self.fixture.seed}"
        remarks = {
            Ending.FORFEIT: f"# Forfeit: {row.cause}\n",
            Ending.CUT_OFF: f"# Cut off after {row.turns} turns.\n",
        }
        return write_record(self.state, names, {"title": title}) + remarks.get(row.ending, "")


def chances_in(state: State, seed: int) -> Iterator[Sequence[float]]:
    """Each seat's chance of winning as each turn begins, and then who won."""
    position_in, starts, turn = state.game.rules.position_in, [], 0
    for before, link in state.steps_since(0):
        if (now := position_in(before).turn) > turn:
            starts.append(link.steps - 1)
            turn = now
    rng, forecast = new_rng(seed, purpose="lead"), strategy_for(state.game.name).forecast
    for steps in starts[:: 1 + len(starts) // (MOST_LOOKS + 1)]:
        yield forecast(state.rewound(steps), rng)
    yield [float(seat in state.winners) for seat in range(state.players)]


def lead_changes(chances: Iterator[Sequence[float]]) -> int:
    """A leader stays the leader until another seat is clearly ahead, so noise counts for little."""
    leader, changes = None, 0
    for look in chances:
        first, second = sorted(range(len(look)), key=lambda seat: -look[seat])[:2]
        if look[first] - look[second] >= CLEAR_LEAD and first != leader:
            changes += leader is not None
            leader = first
    return changes
