"""The batch call for flicks gives what the game's simulator gives, one flick at a time."""

import numpy as np
import pytest

import icetable
from icetable import envs
from icetable.core.seeds import new_rngs
from icetable.games.icecool.physics import Flick, Kind, simulate
from icetable.games.icecool.physics.flick import HIGHEST, LOWEST
from icetable.games.icecool.referee.position import Phase

FLICKS = np.random.default_rng(0).integers(LOWEST, HIGHEST, (150, 4), endpoint=True)


@pytest.fixture(scope="module")
def states():
    """Before each of the first flicks of a game."""
    match, bot, found = (
        icetable.Match("icecool", seed=1, players=3),
        icetable.new_bot("random", 1),
        [],
    )
    while len(found) < 10:
        if match.state.position().phase == Phase.AIMING:
            found.append(match.state.copy())
        match.play(bot.choose(match.state))
    return found


def test_each_row_is_the_single_flick_with_the_same_error(states):
    starts = states * (len(FLICKS) // len(states))
    shots = envs.simulate_flicks(starts, FLICKS, seed=2)
    for row, (state, rng) in enumerate(zip(starts, new_rngs(len(FLICKS), 2), strict=True)):
        table = state.position()
        shot = simulate(table.board, table.places, table.player, Flick(*FLICKS[row]), rng)
        assert tuple(shots.flicks[row]) == shot.flick
        assert tuple(shots.outside[row]) == shot.outside
        for seat, place in enumerate(shot.places):
            stands = place is not None and not shot.outside[seat]
            assert tuple(shots.places[row, seat]) == (place if stands else (-1, -1))
        pairs = {kind: {(e.penguin, e.a) for e in shot.events if e.kind == kind} for kind in Kind}
        assert set(map(tuple, np.argwhere(shots.doors[row]))) == pairs[Kind.DOOR]
        assert set(map(tuple, np.argwhere(np.triu(shots.touches[row])))) == pairs[Kind.TOUCH]
        for flags, kind in ((shots.bounced, Kind.WALL), (shots.jumped, Kind.JUMP)):
            assert set(np.flatnonzero(flags[row])) == {seat for seat, _ in pairs[kind]}
    assert all(array.any() for array in shots)


def test_one_seed_gives_one_result_on_any_threads_and_no_error_needs_no_seed(states):
    def result(**given):
        return b"".join(map(np.ndarray.tobytes, envs.simulate_flicks(states[-1], FLICKS, **given)))

    assert result(seed=1, threads=1) == result(seed=1, threads=3) != result(seed=2)
    assert result(error=False) == result(error=False)
    assert np.array_equal(envs.simulate_flicks(states[0], FLICKS, error=False).flicks, FLICKS)


def test_bad_flicks_and_states_are_refused_with_the_cause(states):
    for given, flicks, cause in [
        (states[0], [[0, 50, 0, 0], [0, 101, 0, 0]], "row 1: a flick's power is a whole number"),
        (states[0], [0, 50, 0, 0], "rows of four whole numbers"),
        (states[0], [[0.5, 50, 0, 0]], "not float64"),
        (states[:2], FLICKS[:3], "not 2 states for 3 flicks"),
        (icetable.new_state("icecool"), FLICKS, "nobody is about to flick"),
        (icetable.new_state("icedice"), FLICKS, "not one of icedice"),
        (None, FLICKS, "not NoneType"),
    ]:
        with pytest.raises(icetable.Error, match=cause):
            envs.simulate_flicks(given, flicks)
