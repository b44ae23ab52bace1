"""What a game hides stays hidden: from views, events, observations, bots and agents."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import chain, islice
from operator import eq
from random import Random
from typing import Final, TypeAlias, cast

import numpy as np
from typing_extensions import TypeVar

from icetable.compiled.bitset import members_of
from icetable.contract.lookalikes import Pair, lookalikes, perception, play_differently
from icetable.contract.rules import check_invariant
from icetable.contract.samples import GAMES_SHOWN, Samples, expect
from icetable.core.errors import IllegalMove
from icetable.core.resampling import past_of
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rng
from icetable.core.state import State
from icetable.envs.encoders import encoder_for

# Where a number lies in a position or a history, and what it is.
Feature: TypeAlias = tuple[Hashable, ...]
Key = TypeVar("Key", str, int)  # a field of a position, or a place in a history
Guess: TypeAlias = Callable[
    [State, int, int], Mapping[Key, object]
]  # of a state, a seat and a seed

STATES_RESAMPLED: Final = 3  # in each game
PAIRS_COMPARED: Final = 6  # by their odds, which takes many guesses
TRIES: Final = 30  # too many for an honest `resample` to hit the truth in all
REDRAWS: Final = 2_000
RESAMPLES: Final = 300
DECLARE_IT: Final = "declare the secret with `Hidden`, which gives one"
HIDE_IT: Final = "hide it in `layout` or `draw`, unless `Hidden` or `redraw` changes what is known"
DEVIATIONS: Final = 5.5  # by which the counts of a feature may differ


def redrawn(state: State, seat: int, seed: int) -> State:
    return state.with_position(state.game.rules.redrawn(state.stored, seat, new_rng(seed)))


def resampled_moves(state: State, seat: int, seed: int) -> list[Move]:
    assert state.game.resample
    return state.game.resample(past_of(state), seat, Random(seed))


def redrawn_pairs(samples: Samples) -> Iterator[Pair]:
    for state in samples.states(GAMES_SHOWN if samples.game.rules.has_secrets else 0, every=3):
        for seat in range(0 if state.to_move is None else state.players):
            yield Pair(state, redrawn(state, seat, seed=1), seat)


def resampled_pairs(samples: Samples) -> Iterator[Pair]:
    for *running, _ in samples.games[: GAMES_SHOWN if samples.game.resample else 0]:
        for state in samples.watch(samples.random.choices(running, k=STATES_RESAMPLED)):
            for seat in range(state.players):
                twin = state.rewound(0)
                for move in resampled_moves(state, seat, samples.random.getrandbits(32)):
                    try:
                        twin.play(twin.write(move))
                    except IllegalMove as refusal:
                        expect(False, f"`resample` gave a history that is not legal: {refusal}")
                yield Pair(state, twin, seat)


def observed(state: State, seat: int) -> object:
    if state.game.rules.encoding is None:
        return None
    encoder = encoder_for(state.game)
    mask = encoder.mask(state) if seat == state.to_move else ()
    return encoder.observation(state, seat).tobytes(), np.array(mask).tobytes()


def a_game_that_hides_anything_has_redraw_and_resample(samples: Samples) -> None:
    game = samples.game
    if game.rules.has_secrets:
        expect(game.resample, "it has a `redraw`, and needs a `resample` too, for users' agents")
        return

    def board(state: State, seat: int | None) -> str:
        return game.presentation.draw(state.board(seat))

    private = (
        Pair(state, twin, seat)
        for state, twin, seat in lookalikes(samples, board)
        if board(state, None) == board(twin, None)
        and any(board(state, other) != board(twin, other) for other in range(state.players))
    )
    for state, twin, seat in chain(lookalikes(samples), private):
        real, other = next(p for p in zip(state.history, twin.history, strict=True) if p[0] != p[1])
        hidden = f"seat {seat + 1} is not shown whether {real!r} or {other!r} was played"
        expect(False, f"{hidden}, and without a `redraw` the bots would know: {DECLARE_IT}")


def redrawn_secrets_look_the_same_to_the_seat(samples: Samples) -> None:
    for state, twin, seat in redrawn_pairs(samples):
        check_invariant(samples, twin, twin)
        for viewer, name in ((seat, f"the view of seat {seat + 1}"), (None, "a spectator's view")):
            is_alike = twin.view(viewer) == state.view(viewer)
            expect(is_alike, f"{name} shows a secret: {HIDE_IT}")
        is_alike = observed(twin, seat) == observed(state, seat)
        expect(is_alike, f"the observation or the mask of seat {seat + 1} shows a secret")


def a_resampled_game_is_legal_and_looks_the_same_to_the_seat(samples: Samples) -> None:
    for state, twin, seat in resampled_pairs(samples):
        cause = "shows a secret, or `resample` changes what is known"
        expect(twin.steps == state.steps, "`resample` gave another number of steps")
        changed = [n for n, same in enumerate(map(eq, state.history, twin.history)) if not same]
        for step in range(min(changed, default=state.steps), state.steps):
            pair = state.rewound(step + 1), twin.rewound(step + 1)
            real, other = ([each.events(seat, step), each.events(None, step)] for each in pair)
            expect(real == other, f"an event for seat {seat + 1}, or for everyone, {cause}")
            shown = [(perception(each, seat), observed(each, seat)) for each in pair]
            expect(shown[0] == shown[1], f"a view or an observation of seat {seat + 1} {cause}")


def redrawn_secrets_are_independent_of_the_truth(samples: Samples) -> None:
    def guess(state: State, seat: int, seed: int) -> dict[str, object]:
        return dict(vars(redrawn(state, seat, seed).position()))

    if not samples.game.rules.has_secrets:
        return
    for pairs in (lookalikes(samples), redrawn_pairs(samples)):
        for pair, fields in dependences(pairs, guess, REDRAWS):
            changed = with_fields_of(pair.twin, pair.state, fields)
            cause = f"what `redraw` leaves in {', '.join(fields)} depends on what is really there"
            expect(not play_differently(pair.state, changed), f"for seat {pair.seat + 1}, {cause}")


def a_resampled_game_is_independent_of_the_truth(samples: Samples) -> None:
    def guess(state: State, seat: int, seed: int) -> dict[int, str]:
        return dict(enumerate(map(state.write, resampled_moves(state, seat, seed))))

    if not samples.game.resample:
        return
    resampled = list(resampled_pairs(samples))
    if all(state.history == twin.history for state, twin, _ in resampled):
        secrets = (p for p in redrawn_pairs(samples) if play_differently(p.state, p.twin))
        is_true = [
            guess(state, seat, seed) == dict(enumerate(state.history))
            for state, _, seat in islice(secrets, PAIRS_COMPARED)
            for seed in range(TRIES)
        ]
        expect(not is_true or not all(is_true), "`resample` gives the true history")
    for pairs in (lookalikes(samples), resampled):
        for (state, _, seat), steps in dependences(pairs, guess, RESAMPLES):
            next(samples.watch([state]))
            cause = f"what `resample` puts for {state.history[steps[0]]!r} depends on that step"
            expect(False, f"for seat {seat + 1}, {cause}")


def with_fields_of(source: State, state: State, fields: list[str]) -> State:
    taken = {field: getattr(source.position(), field) for field in fields}
    return state.with_position(
        state.game.rules.changed(state.stored, lambda position: vars(position).update(taken))
    )


def dependences(
    pairs: Iterable[Pair], guess: Guess[Key], draws: int
) -> Iterator[tuple[Pair, list[Key]]]:
    """The pairs for whose two games the guesses have other odds, with the keys that do."""
    # Most guesses are even equal for one seed. An honest shuffle in place is not.
    unequal = (p for p in pairs if guess(p.state, p.seat, 2) != guess(p.twin, p.seat, 2))
    for pair in islice(unequal, PAIRS_COMPARED):
        first, second = (
            feature_counts(guess(state, pair.seat, 2 * draw + side) for draw in range(draws))
            for side, state in enumerate((pair.state, pair.twin))
        )
        uneven = {cast(Key, f[0]) for f in first | second if is_uneven(first[f], second[f], draws)}
        if uneven:
            yield pair, sorted(uneven, key=str)


def is_uneven(first: int, second: int, draws: int) -> bool:
    """A z-test of two proportions."""
    variance = (first + second) * (1 - (first + second) / (2 * draws))
    return (first - second) ** 2 > DEVIATIONS**2 * variance


def feature_counts(guesses: Iterable[object]) -> Counter[Feature]:
    """A number may be a set, so each of its bits is a feature too."""
    counts = Counter(chain.from_iterable(map(features, guesses)))
    for (*place, value), count in list(counts.items()):
        for member in members_of(value) if isinstance(value, int) else ():
            counts[*place, "has", member] += count
    return counts


def features(value: object, place: Feature = ()) -> Iterator[Feature]:
    if isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from features(item, (*place, key))
    else:
        yield *place, value


CHECKS: Final = (
    a_game_that_hides_anything_has_redraw_and_resample,
    redrawn_secrets_look_the_same_to_the_seat,
    a_resampled_game_is_legal_and_looks_the_same_to_the_seat,
    redrawn_secrets_are_independent_of_the_truth,
    a_resampled_game_is_independent_of_the_truth,
)
