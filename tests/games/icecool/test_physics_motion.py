"""How a penguin moves on an open floor, against reference figures and against MuJoCo."""

from dataclasses import replace
from itertools import pairwise
from math import atan2, degrees, hypot

import pytest

from benchmarks.speed.mujoco_peer import FINE_STEP, Peer
from icetable.core.seeds import new_rng
from icetable.games.icecool.board import load_board
from icetable.games.icecool.board.geometry import Circle, Door, Room
from icetable.games.icecool.physics import (
    DEAD_ZONE,
    Flick,
    Kind,
    check_flick,
    events_of,
    new_run,
    packed,
    simulate,
    with_error,
    world_of,
)
from icetable.games.icecool.physics.body import BASE_RADIUS, PENGUINS
from icetable.games.icecool.physics.engine import strike
from icetable.games.icecool.physics.flick import Impulse, impulse_of

SCHOOL = load_board("school")
# A vast hall, with a wall along x = 2500.
HALL = replace(
    SCHOOL,
    rooms=(
        Room("Hall", 0, 0, 2500, 3000),
        Room("North", 2500, 0, 3000, 2800),
        Room("South", 2500, 2800, 3000, 3000),
    ),
    doors=(
        Door((0, 1), 2500, 100, 56, True),
        Door((0, 2), 2500, 2900, 56, True),
        Door((1, 2), 2750, 2800, 56, True),
    ),
    circle=Circle(100, 100, 25),
    wall_height=45,
    wall_thickness=4,
)
MIDDLE = (1250, 1500)


def eastward(speed, offset, height):
    return Impulse(1.0, 0.0, float(speed), float(offset), float(height))


def struck(impulse, places=(MIDDLE,)):
    run = new_run(frame_rate=200)
    strike(world_of(HALL), run, *packed(places), 0, impulse)
    return run


def measures(east, south, jump):
    return {"distance": hypot(east, south), "bearing": degrees(atan2(south, east)), "jump": jump}


def ours(impulse):
    run = struck(impulse)
    top = run.film.centre[: run.totals[0].frames * PENGUINS : PENGUINS, 2].max()
    return measures(run.rest[0].x - MIDDLE[0], run.rest[0].y - MIDDLE[1], top - BASE_RADIUS)


def mujocos(impulse):
    outcome = Peer([], 1).strike([(0, 0)], 0, impulse)
    return measures(*outcome.places[0], outcome.jump)


def jumps(start, impulse):
    return any(event.kind == Kind.JUMP for event in events_of(struck(impulse, [start])))


# From a separate prototype of the same model.
REFERENCE = [
    (eastward(1000, 0, 10), "distance", 180),
    (eastward(1500, 0, 10), "distance", 430),
    (eastward(2000, 0, 10), "distance", 790),
    (eastward(1000, 2, 13.5), "bearing", 50),
    (eastward(1000, 4, 13.5), "bearing", 34),
    (eastward(1000, 6, 13.5), "bearing", 25),
    (eastward(500, 0, 33), "jump", 34),
    (eastward(700, 0, 33), "jump", 79),
    (eastward(1000, 0, 33), "jump", 160),
]


@pytest.mark.parametrize(("impulse", "measure", "expected"), REFERENCE)
def test_slides_curves_and_jumps_match_the_reference(impulse, measure, expected):
    assert ours(impulse)[measure] == pytest.approx(expected, rel=0.15)


@pytest.mark.parametrize(("impulse", "measure"), [row[:2] for row in REFERENCE])
def test_mujoco_agrees_on_the_same_flicks(impulse, measure):
    # MuJoCo's soft floor returns less of a hard blow.
    tolerance = 0.25 if measure == "jump" else 0.15
    assert ours(impulse)[measure] == pytest.approx(mujocos(impulse)[measure], rel=tolerance)


@pytest.mark.parametrize("speed", [1200, 1600, 2000])
def test_mujoco_agrees_on_a_collision(speed):
    places, impulse = [MIDDLE, (MIDDLE[0] + 35, MIDDLE[1])], eastward(speed, 0, 10)
    theirs = Peer([], 2, FINE_STEP).strike(places, 0, impulse).places[1][0] - places[1][0]
    assert struck(impulse, places).rest[1].x - places[1][0] == pytest.approx(theirs, rel=0.25)


@pytest.mark.parametrize("speed", [1200, 1600, 2000])
def test_mujoco_roughly_agrees_on_a_bounce(speed):
    places, impulse = [(2460, 1500)], eastward(speed, 0, 10)
    theirs = 2500 - Peer(HALL.boxes, 1, FINE_STEP).strike(places, 0, impulse).places[0][0]
    # Only roughly: MuJoCo's springs stand in for restitution, and its walls are livelier.
    assert 2500 - struck(impulse, places).rest[0].x == pytest.approx(theirs, rel=0.35)


@pytest.mark.parametrize(("gap", "clears"), [(20, 0), (50, 1), (100, 1), (150, 1), (200, 0)])
def test_a_wall_is_cleared_from_5_to_15_cm(gap, clears):
    assert jumps((2500 - gap, 1500), eastward(700, 0, 33)) == clears


@pytest.mark.parametrize("power", [55, 65, 75])
def test_a_jump_at_middling_power_clears_a_wall(power):
    impulse = impulse_of(Flick(900, power, 0, 100))
    assert all(jumps((2500 - gap, 1500), impulse) for gap in range(50, 151, 10))


@pytest.mark.parametrize("power", [5, 10, 25, 50, 75, 100])
def test_a_slide_goes_9_mm_for_each_unit_of_power(power):
    assert ours(impulse_of(Flick(900, power)))["distance"] == pytest.approx(9 * power, abs=20)


@pytest.mark.parametrize("direction", [0, 1, 450, 1234, 1800, 2700, 3599])
@pytest.mark.parametrize("side", [-DEAD_ZONE, 0, DEAD_ZONE])
def test_a_flick_in_the_dead_zone_goes_straight_clockwise_from_north(direction, side):
    x, y = simulate(HALL, [MIDDLE], 0, Flick(direction, 100, side)).places[0]
    bearing = degrees(atan2(x - MIDDLE[0], MIDDLE[1] - y))
    assert (bearing - direction / 10 + 180) % 360 == pytest.approx(180, abs=0.1)


@pytest.mark.parametrize("power", [15, 25, 35, 55, 75, 100])
def test_more_side_curves_more_toward_that_side(power):
    sides = (-100, -70, -40, -15, 0, 15, 40, 70, 100)
    bearings = [ours(impulse_of(Flick(900, power, side)))["bearing"] for side in sides]
    assert all(left < right for left, right in pairwise(bearings))
    assert bearings[-1] == pytest.approx(-bearings[0], abs=0.5)
    assert bearings[-1] > 35


@pytest.mark.parametrize(
    "flick", [Flick(0, 1, 10, 0), Flick(3599, 100, -11, 100), Flick(5, 50, 100, 1)]
)
def test_error_keeps_a_flick_in_range_and_of_its_kind(flick):
    rng = new_rng(1)
    made = [with_error(flick, rng, 5.0) for _ in range(300)]
    assert len(set(made)) > 100
    for each in made:
        check_flick(each)
        assert (each.side > DEAD_ZONE) == (flick.side > DEAD_ZONE)
        assert (each.side < -DEAD_ZONE) == (flick.side < -DEAD_ZONE)
        assert flick.height > 0 or each.height == 0
    assert with_error(flick, rng, 0.0) == flick


def test_a_door_15_cm_ahead_is_passed_despite_the_usual_error_but_not_a_large_one():
    def passes(error):
        rng, start = new_rng(2), (2500 - 150, 100)
        shots = (simulate(HALL, [start], 0, Flick(900, 30), rng, error=error) for _ in range(200))
        return sum(any(event.kind == Kind.DOOR for event in shot.events) for shot in shots)

    assert passes(1.0) >= 195
    assert passes(8.0) < 170
