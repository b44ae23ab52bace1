"""Catches a seat's number given to `finish` in place of a set, which makes another seat win."""

import dis
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from types import FrameType
from typing import Final, cast

from icetable.compiled.bitset import has, only
from icetable.compiled.position import Position
from icetable.compiled.turns import finish
from icetable.contract.samples import MOST_STEPS, Samples, expect
from icetable.core.rules.plain_rules import PlainRules
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rng
from icetable.core.state import State

LEAST_GAMES: Final = 20
MOST_GAMES: Final = 500  # in which the last seat has the chance to win one
CURE: Final = "`finish` takes a set of seats, as in finish(position, only(seat))"


class LastStep:
    """How the step that ended a game set its winners, seen by running it as plain Python."""

    def __init__(self, end: State) -> None:
        self.winners: int = end.position().winners
        self.uses_only = self.is_literal_one = False
        self._latest_set = 0
        rules = cast(PlainRules[Position, Move], end.game.rules)  # `Rules` has an `apply` too
        before, profiler = end.rewound(end.steps - 1).stored, sys.getprofile()
        sys.setprofile(self._notice)
        with suppress(Exception):  # not all compiled code also runs on plain objects
            end.game.rules.changed(before, lambda position: rules.apply(position, end.last_move))
        sys.setprofile(profiler)

    def _notice(self, frame: FrameType, event: str, result: object) -> None:
        if frame.f_code is only.__code__ and event == "return":
            self._latest_set = cast(int, result)
        elif frame.f_code is finish.__code__ and event == "call" and (caller := frame.f_back):
            self.uses_only = bool(self._latest_set & self.winners)
            steps = dis.get_instructions(caller.f_code)
            *_, last = (s for s in steps if s.offset < caller.f_lasti and "CALL" not in s.opname)
            is_constant = last.opname in ("LOAD_CONST", "LOAD_SMALL_INT") and last.argval == 1
            self.is_literal_one = is_constant and self.winners == 1 and not self.uses_only


def endings(samples: Samples, players: int) -> Iterator[State]:
    start, rng = State(samples.game, {"players": players}), new_rng(samples.seed)
    while True:
        state = start.copy()
        while state.to_move is not None and state.steps < MOST_STEPS:
            state.apply(state.sample(rng))
        yield state


def winners_are_a_set_of_seats(samples: Samples) -> None:
    if any(state.is_open for state in samples.games[0]):
        return  # continuous moves make so many games too slow
    for players in sorted({samples.game.seats[0], samples.game.seats[-1]} - {1}):
        suspects, last_seat_won = [], False
        for played, end in enumerate(samples.watch(islice(endings(samples, players), MOST_GAMES))):
            last_seat_won |= has(end.position().winners, players - 1)
            if 0 < end.position().winners < players and not (step := LastStep(end)).uses_only:
                expect(not step.is_literal_one, f"a plain 1 crowns the first seat: {CURE}")
                suspects.append(end)
            if played >= LEAST_GAMES and (last_seat_won or not suspects):
                break
        for _ in samples.watch(suspects[:1]):
            expect(last_seat_won, f"seat {players} never wins: {CURE}")


CHECKS: Final = (winners_are_a_set_of_seats,)
