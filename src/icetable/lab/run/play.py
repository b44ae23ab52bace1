"""One game, played and measured."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np

from icetable.bots.agents.agent import Agent
from icetable.bots.agents.names import names_a_program, names_an_agent
from icetable.bots.agents.programs import program_for
from icetable.bots.levels import Bot
from icetable.bots.strategies.registry import strategy_for
from icetable.compiled.bitset import has
from icetable.core.errors import AgentError, SetupError
from icetable.core.match import Match
from icetable.core.record import write_record
from icetable.core.resampling import past_of
from icetable.core.seeds import new_rng
from icetable.core.state import Resign, State
from icetable.core.text.words import one_line
from icetable.lab.game_result import Ending, Forfeit, GameResult
from icetable.lab.job import FORFEITS, RECORDS, Job, ScheduledGame
from icetable.lab.run.kinds import KindCounter

LOADING_SECONDS = 60.0  # at least, for an agent's import or factory, which may have a model to read
STAND_IN = "random"  # plays on for a bot that has forfeited
CLEAR_LEAD = 0.1  # in the chance of winning, over every other seat
MOST_FORECASTS = 200  # in one game


shared_program = cache(program_for)  # a worker starts each just once, for all its games


class GameSoFar(NamedTuple):
    """With the seed, enough to go on with a game in another process."""

    moves: list[str]
    forfeits: list[Forfeit]


class PlayedGame(NamedTuple):
    result: GameResult
    records: dict[str, str]  # by their paths in the run's folder
    example: str = ""  # its record, if it may turn out to be typical or odd


# Given the game, a seat and its seconds, it times that seat's agent.
Timer: TypeAlias = Callable[[GameSoFar, int, float], AbstractContextManager[None]]


class LabGame:
    """A bot that forfeits is out, in all its seats, and cannot win.

    If two or more other bots are left, they play on with a stand-in. To share the win among them
    would cost the stronger one, and pay another broken agent that had yet to move.
    """

    def __init__(self, job: Job, scheduled: ScheduledGame, so_far: GameSoFar | None = None) -> None:
        self._job, self._scheduled, self._seated = job, scheduled, scheduled.seating.bots
        variant = job.variants[scheduled.seating.variant]
        self._match = Match(variant.game.name, scheduled.seed, **variant.options)
        self._state = self._match.state
        self._cutoff = variant.game.cutoff(self._state.options)
        self._so_far = GameSoFar([], [])
        self._decisions = self._listed_decisions = self._listed_moves = 0
        self._kinds = KindCounter() if scheduled.seating.is_of_equals else None
        self._steps = [self._state.steps]  # after each number of moves
        self._players: dict[int, Bot | Agent] = {}
        self._seats_left, self._is_walkover = list(range(len(self._seated))), False
        if so_far:
            for move in so_far.moves:
                self._move(move)
            for forfeit in so_far.forfeits:
                self._forfeit(forfeit)

    def play(self, timer: Timer) -> PlayedGame:
        for each in range(len(self._seated)):
            if each in self._seats_left and not self._is_walkover:
                self._seat(each, timer)
        state, so_far = self._state, self._so_far
        while (seat := state.to_move) is not None and not self._is_stopped:
            if not isinstance(player := self._players[seat], Agent):
                self._move(player.choose(state))
                continue
            try:
                self._move(player.choose(state, seat, timer(so_far, seat, self._job.move_seconds)))
            except AgentError as error:
                self._forfeit(Forfeit(seat, one_line(str(error)), len(so_far.moves)))
        result = self._result()
        example = self._record_of(state) if self._kinds and not result.forfeits else ""
        return PlayedGame(result, dict(self._records(result)), example)

    def _seat(self, seat: int, timer: Timer) -> None:
        name, seed = self._job.bots[self._seated[seat]], self._scheduled.bot_seed(seat)
        if not names_an_agent(name):
            self._players[seat] = Bot(name, seed)
            return
        if names_a_program(name):
            self._players[seat] = Agent(name, seed, shared_program(name, self._job.move_seconds))
            return
        # So that an agent that draws from the global generators repeats too.
        random.seed(seed)
        np.random.seed(seed)
        try:
            with timer(self._so_far, seat, max(self._job.move_seconds, LOADING_SECONDS)):
                self._players[seat] = Agent(name, seed)
        except SetupError as error:
            self._forfeit(Forfeit(seat, one_line(str(error)), len(self._so_far.moves)))

    def _forfeit(self, forfeit: Forfeit) -> None:
        self._so_far.forfeits.append(forfeit)
        for seat, bot in enumerate(self._seated):
            if bot == self._seated[forfeit.seat]:
                self._seats_left.remove(seat)
                self._players[seat] = Bot(STAND_IN, self._scheduled.bot_seed(seat))
        self._is_walkover = len({self._seated[seat] for seat in self._seats_left}) < 2

    @property
    def _is_stopped(self) -> bool:
        # No game has more turns than steps, and the steps are much quicker to read.
        if self._is_walkover or self._cutoff is None or self._state.steps < self._cutoff:
            return self._is_walkover
        return bool(self._state.position().turn > self._cutoff)

    def _move(self, move: str) -> None:
        if self._state.is_open:
            self._decisions += 1
        elif (offered := len(self._state.legal)) > 1:
            self._decisions += 1
            self._listed_decisions += 1
            self._listed_moves += offered
        if self._kinds:
            self._kinds.note(self._state, move)
        self._match.play(move)
        self._so_far.moves.append(move)
        self._steps.append(self._state.steps)

    def _ending(self) -> Ending:
        if self._so_far.forfeits:
            return Ending.FORFEIT
        if self._state.to_move is not None:
            return Ending.CUT_OFF
        if self._state.position().is_cut_short:
            return Ending.TURN_CAP
        if self._state.players == 1:
            return Ending.SCORE
        return Ending.WIN if len(self._state.winners) == 1 else Ending.DRAW

    def _result(self) -> GameResult:
        state, forfeits = self._state, tuple(self._so_far.forfeits)
        turn, winners, lead = state.position().turn, state.winners, None
        seats_out, left = state.position().seats_out, self._seats_left
        if forfeits:
            standing = [seat for seat in left if not has(seats_out, seat)]
            winners = tuple([seat for seat in winners if seat in left] or standing or left)
        elif self._scheduled.seating.tracks_lead:
            lead = lead_changes(forecasts(state, self._scheduled.seed))
        past = past_of(state) if state.game.measures else []
        return GameResult(
            self._ending(),
            winners,
            state.scores,
            seats_out,
            turns=min(turn, self._cutoff or turn),
            decisions=self._decisions,
            listed_decisions=self._listed_decisions,
            listed_moves=self._listed_moves,
            lead_changes=lead,
            measures=tuple(measure.count(past) for measure in state.game.measures),
            forfeits=forfeits,
            kinds=self._kinds.uses(state) if self._kinds else None,
        )

    def _records(self, result: GameResult) -> Iterator[tuple[str, str]]:
        job, number, state = self._job, self._scheduled.number, self._state
        remarks = [f"# Forfeit: {forfeit.cause}\n" for forfeit in result.forfeits]
        if result.ending == Ending.CUT_OFF:
            remarks.append(f"# Cut off after {result.turns} turns.\n")
        states = {RECORDS: state} if job.keeps_records else {}
        if result.forfeits:
            states[FORFEITS] = state.rewound(self._steps[result.forfeits[0].moves])
            states[FORFEITS].apply(Resign(result.forfeits[0].seat))
            if self._so_far.moves[result.forfeits[0].moves :] or not self._is_walkover:
                remarks.append("# A stand-in played on from there, and could not win.\n")
            else:
                states = dict.fromkeys(states, states[FORFEITS])
        for folder, shown in states.items():
            yield job.record_path(folder, number), self._record_of(shown) + "".join(remarks)

    def _record_of(self, state: State) -> str:
        job, scheduled = self._job, self._scheduled
        title = f"{job.command} game {scheduled.number + 1}, seed {scheduled.seed}"
        return write_record(state, [job.names[bot] for bot in self._seated], {"title": title})


def forecasts(state: State, seed: int) -> Iterator[Sequence[float]]:
    """Each seat's chance of winning as each turn begins, and then who won."""
    position_in, starts, turn = state.game.rules.position_in, [], 0
    for before, link in state.steps_since(0):
        if (now := position_in(before).turn) > turn:
            starts.append(link.steps - 1)
            turn = now
    rng, forecast = new_rng(seed, purpose="lead"), strategy_for(state.game.name).forecast
    for steps in starts[:: 1 + len(starts) // (MOST_FORECASTS + 1)]:
        yield forecast(state.rewound(steps), rng)
    yield [float(seat in state.winners) for seat in range(state.players)]


def lead_changes(forecasts: Iterator[Sequence[float]]) -> int:
    """A leader stays the leader until another seat is clearly ahead, so noise counts for little."""
    leader, changes = None, 0
    for chances in forecasts:
        first, second = sorted(range(len(chances)), key=lambda seat: -chances[seat])[:2]
        if chances[first] - chances[second] >= CLEAR_LEAD and first != leader:
            changes += leader is not None
            leader = first
    return changes
