"""The promises of a game's rules and notation. Each function's name is its promise."""

import copy
import pickle
from collections import Counter
from itertools import pairwise
from math import sqrt
from typing import Final

from icetable.bots.levels import new_bot
from icetable.compiled.bitset import all_below
from icetable.compiled.position import CHANCE
from icetable.contract.samples import Samples, expect
from icetable.core.errors import IllegalMove
from icetable.core.match import Match
from icetable.core.record import replay, write_record
from icetable.core.seeds import new_rng
from icetable.core.state import State

DRAWS: Final = 20_000
DEVIATIONS: Final = 5  # that a count of outcomes may be off
GAMES_SAMPLED: Final = 5
STATES_PROBED: Final = 4  # in each game, with every step of the notation
STEPS_BY_BOTS: Final = 300
BOTS: Final = ("random", "easy")


def summary(state: State) -> tuple[object, ...]:
    views = [state.view(seat) for seat in [None, *range(state.players)]]
    return state.to_move, state.legal_moves(), state.scores, state.winners, state.history, views


def accepts(state: State, move: str) -> bool:
    """Play the move if it can be played."""
    try:
        state.play(move)
    except IllegalMove:
        return False
    return True


def check_invariant(samples: Samples, before: State, after: State) -> None:
    if samples.invariant:
        verdict = samples.invariant(before.position(), after.position())
        expect(verdict is None or verdict, "it gave False")


def every_step_keeps_the_invariant(samples: Samples) -> None:
    for states in samples.games:
        for before, after in pairwise(samples.watch(states)):
            check_invariant(samples, before, after)


def each_outcome_is_listed_once_and_can_happen(samples: Samples) -> None:
    for state in samples.states():
        if state.to_move == CHANCE and not state.is_open:
            expect(len(set(state.legal)) == len(state.legal), "an outcome is listed twice")
            ways = (state.game.rules.weight_in(state.stored, move) for move in state.legal)
            expect(min(ways) > 0, "an outcome is listed that cannot happen")


def chance_is_sampled_by_its_odds(samples: Samples) -> None:
    rng = new_rng(samples.seed)
    for states in samples.games[:GAMES_SAMPLED]:
        by_chance = [state for state in states if state.chances()]
        for state in samples.watch(by_chance[:1] + by_chance[-1:]):
            chances = state.chances()
            counts = Counter(state.write(state.sample(rng)) for _ in range(DRAWS))
            for outcome in [*chances, *counts]:
                count, due = counts[outcome], chances.get(outcome, 0) * DRAWS
                is_near = abs(count - due) <= DEVIATIONS * sqrt(due)
                expect(is_near, f"{outcome!r} came {count} times, and not about {due:.0f}")


def every_listed_move_plays_and_no_other_does(samples: Samples) -> None:
    for states in samples.games:
        for state in samples.watch(samples.random.choices(states, k=STATES_PROBED)):
            legal = state.legal_moves()
            expect(len(set(legal)) == len(legal), "a move is listed twice")
            expect(not any(move.startswith("resign ") for move in legal), "resign is listed")
            for move in state.game.notation.vocabulary():
                if not accepts(trial := state.copy(), move):
                    expect(move not in legal, f"{move!r} is listed, and was refused")
                elif move not in legal:
                    is_continuous = state.is_open and move.split()[0] in samples.continuous
                    longer = [full for full in legal if full.startswith(f"{move} ")]
                    is_shorthand = longer == trial.history[-1:]
                    is_fine = is_continuous or is_shorthand or move in state.game.interruptions
                    expect(is_fine, f"{move!r} is not listed, and was played")


def a_copy_or_a_pickle_goes_on_identically_and_alone(samples: Samples) -> None:
    for middle, end in samples.middles():
        before, pickled = summary(middle), pickle.loads(pickle.dumps(middle))
        for twin in (middle.copy(), copy.copy(middle), copy.deepcopy(middle), pickled):
            for step in end.history[middle.steps :]:
                twin.play(step)
            expect(summary(twin) == summary(end), "the same steps led somewhere else")
            expect(twin.events(0) == end.events(0), "the same steps were told otherwise")
            expect(summary(middle) == before, "playing on a copy changed the original")


def a_record_round_trips_wherever_it_stops(samples: Samples) -> None:
    for pair in samples.middles():
        for state in samples.watch(pair):
            again = replay(text := write_record(state))
            is_same = (summary(again), write_record(again)) == (summary(state), text)
            expect(is_same, "its record leads somewhere else")


def a_game_ends_with_its_winners_and_a_reason(samples: Samples) -> None:
    for state in samples.states():
        winners = state.position().winners
        if state.to_move is not None:
            expect(state.to_move in (CHANCE, *range(state.players)), f"to_move is {state.to_move}")
            expect(not winners, "it has winners before its end")
            continue
        expect(0 <= winners <= all_below(state.players), "a winner has no seat")
        expect(state.players > 1 or not winners, "a solo game has a winner")
        expect(state.view()["ending"], "the ending is blank")


def a_seeded_bot_plays_a_full_table_legally_and_repeats(samples: Samples) -> None:
    def record(level: str) -> str:
        match = Match(samples.game.name, seed=samples.seed, players=samples.game.seats[-1])
        bot = new_bot(level, seed=samples.seed)
        while match.state.to_move is not None and match.state.steps < STEPS_BY_BOTS:
            match.play(bot.choose(next(samples.watch([match.state]))))
        return match.record()

    for level in BOTS:
        expect(record(level) == record(level), f"the {level} bot played two different games")


CHECKS: Final = (
    every_step_keeps_the_invariant,
    each_outcome_is_listed_once_and_can_happen,
    chance_is_sampled_by_its_odds,
    every_listed_move_plays_and_no_other_does,
    a_copy_or_a_pickle_goes_on_identically_and_alone,
    a_record_round_trips_wherever_it_stops,
    a_game_ends_with_its_winners_and_a_reason,
    a_seeded_bot_plays_a_full_table_legally_and_repeats,
)
