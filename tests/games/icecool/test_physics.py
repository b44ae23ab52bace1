"""What the simulator reports, and the faults that it must be free of."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise, product
from math import dist, hypot

import numpy as np
import pytest

from benchmarks.speed.random_flicks import Trial, faults, play, played_trials
from icetable.compiled.jit import compiled
from icetable.core.errors import IllegalMove, SetupError
from icetable.core.seeds import new_rng
from icetable.games.icecool.board import Board
from icetable.games.icecool.board.geometry import Circle, Door, Room
from icetable.games.icecool.physics import (
    Flick,
    Kind,
    events_of,
    new_run,
    packed,
    shoot,
    simulate,
    with_error,
    world_of,
)
from icetable.games.icecool.physics.contacts import WALL
from icetable.games.icecool.physics.events import MOST_REPEATS, watch_contact

#  +-------------+-------+    A plan of its own, so that the bundled one is free to change.
#  |   room 0  door 0    |
#  +---door 1----+ room 1|
#  |   room 2  door 2    |
#  +-------------+-------+
BOARD = Board(
    rooms=(Room("A", 0, 0, 300, 200), Room("B", 300, 0, 500, 400), Room("C", 0, 200, 300, 400)),
    doors=(
        Door((0, 1), 300, 100, 56, True),
        Door((0, 2), 150, 200, 56, True),
        Door((1, 2), 300, 300, 56, True),
    ),
    circle=Circle(150, 100, 25),
    wall_height=45,
    wall_thickness=4,
    door_height=42,
    line_inset=35,
)
NORTH, EAST, SOUTH, WEST = 0, 900, 1800, 2700


def shot(flick, *places, **options):
    return simulate(BOARD, places, 0, flick, **options)


def seen(kind, flick, *places):
    return [event[1:4] for event in shot(flick, *places).events if event.kind == kind]


def doors(flick, *places):
    return [door for _, door, _ in seen(Kind.DOOR, flick, *places)]


def touches(flick, *places):
    return [event[:2] for event in seen(Kind.TOUCH, flick, *places)]


def test_events_come_in_order_with_their_times():
    events = shot(Flick(EAST, 50), (200, 100)).events
    assert [event.kind for event in events[:2]] == [Kind.DOOR, Kind.WALL]
    assert 0.07 < events[0].time < 0.11 < events[1].time  # 115 mm at under 1.5 m/s


def test_stopping_in_the_frame_does_not_pass_the_door():
    outcome = shot(Flick(EAST, 7), (240, 100))
    assert abs(outcome.places[0][0] - 300) < 15
    assert outcome.events == ()


def test_rolling_back_into_the_frame_does_not_undo_a_door():
    outcome = shot(Flick(EAST, 10), (235, 100))
    assert abs(outcome.places[0][0] - 300) < 15
    assert [event.kind for event in outcome.events] == [Kind.DOOR]


@pytest.mark.parametrize("x", [285, 300, 315])
def test_leaving_a_frame_is_not_passing_the_door(x):
    assert shot(Flick(EAST, 15), (x, 100)).places[0][0] > 380
    assert doors(Flick(EAST, 15), (x, 100)) == []


def test_a_penguin_from_the_frame_passes_when_it_comes_back_through():
    narrow = replace(BOARD, rooms=(BOARD.rooms[0], BOARD.rooms[1]._replace(x1=400), BOARD.rooms[2]))
    outcome = simulate(narrow, [(300, 100)], 0, Flick(EAST, 100))
    assert outcome.places[0][0] < 285
    assert [event.kind for event in outcome.events] == [Kind.WALL, Kind.DOOR]


def test_a_penguin_just_clear_of_the_frame_passes():
    assert doors(Flick(EAST, 15), (284, 100)) == [0]


def test_a_curve_rounds_a_corner_into_a_door():
    assert doors(Flick(EAST, 20, 90), (20, 110)) == [1]
    assert doors(Flick(EAST, 20), (20, 110)) == []


def test_a_pushed_penguin_passes_a_door():
    assert seen(Kind.DOOR, Flick(EAST, 25), (180, 100), (250, 100))[0][:2] == (1, 0)


def test_going_over_a_door_is_a_jump_and_not_a_pass():
    first, *rest = shot(Flick(EAST, 55, 0, 100), (200, 100)).events
    assert first[:4] == (Kind.JUMP, 0, 0, 1)
    assert Kind.DOOR not in [event.kind for event in rest]


def test_a_hop_within_a_room_is_no_jump():
    assert seen(Kind.JUMP, Flick(SOUTH, 40, 0, 100), (400, 30)) == []


def test_jumping_the_outer_wall_leaves_the_boxes():
    outcome = shot(Flick(NORTH, 65, 0, 100), (100, 100), (200, 100))
    assert outcome.outside == (True, False)
    assert [event.kind for event in outcome.events] == [Kind.OUT]


def test_resting_on_a_wall_is_outside():
    board = replace(BOARD, wall_thickness=20)
    jumps = (Flick(d, p, 0, 100) for d in range(1500, 1800, 3) for p in range(10, 60, 2))
    trials = ((board, [(260, 30)], 0, flick) for flick in jumps)
    trial = next(each for each in trials if dist(simulate(*each).places[0], (300, 200)) < 9)
    perched = simulate(*trial, film=True)
    assert perched.film.tracks[0][-1][1] == pytest.approx(board.wall_height + 13.5, abs=0.5)
    assert perched.outside == (True,)
    assert perched.events[-1].kind == Kind.OUT


def test_a_bounce_is_a_wall_and_sliding_beside_one_is_not():
    assert len(seen(Kind.WALL, Flick(NORTH, 40), (50, 40))) == 1
    assert seen(Kind.WALL, Flick(EAST, 15), (30, 16)) == []


def test_a_door_frame_is_a_wall():
    assert shot(Flick(EAST, 20), (200, 120)).events[0].kind == Kind.WALL


def test_a_graze_touches_and_a_near_miss_does_not():
    assert touches(Flick(EAST, 25), (30, 60), (100, 86)) == [(0, 1)]
    assert touches(Flick(EAST, 25), (30, 60), (100, 88)) == []


def test_a_penguin_off_the_board_is_not_there():
    assert shot(Flick(EAST, 25), (30, 60), None, (99, 150)).places[1:] == (None, (99, 150))


def test_penguins_that_start_together_do_not_touch_by_that_alone():
    assert touches(Flick(WEST, 10), (200, 60), (227, 60)) == []
    assert touches(Flick(SOUTH, 10), (200, 60), (227, 60)) == []
    assert touches(Flick(WEST, 10), (200, 60), (100, 160), (127, 160)) == []


def test_penguins_that_start_together_touch_when_struck_or_on_meeting_again():
    assert touches(Flick(EAST, 1), (200, 60), (227, 60))[:1] == [(0, 1)]
    assert touches(Flick(WEST, 60), (60, 60), (87, 60))[:1] == [(0, 1)]


def test_a_blow_travels_down_a_row():
    row = [(30, 60), (80, 60), (107, 60), (134, 60)]
    assert touches(Flick(EAST, 20), *row)[:3] == [(0, 1), (1, 2), (2, 3)]


def test_a_long_log_drops_repeats_but_no_first_wall_or_touch():
    run = new_run()
    totals, contact, body = run.totals[0], run.contacts[0], run.bodies[0]
    totals.events, contact.closing = MOST_REPEATS, 500
    for contact.other in (WALL, 1, WALL, 1, 2):
        totals.time, body.touching = totals.time + 1, 0
        watch_contact(body, contact, run.log, totals)
    assert [event.kind for event in events_of(run)[MOST_REPEATS:]] == [Kind.WALL, *[Kind.TOUCH] * 2]


AWKWARD = {
    "open floor": [(150, 100)],
    "against a wall": [(100, 16)],
    "grazing a wall": [(30, 18)],
    "in a corner": [(16, 16)],
    "facing a corner": [(70, 70)],
    "against a door frame": [(300, 86)],
    "two in a door": [(300, 86), (300, 113)],
    "a row against a wall": [(97, 60), (70, 60), (43, 60), (16, 60)],
    "a row through a door": [(230, 100), (273, 100), (300, 100), (327, 100)],
    "boxed into a corner": [(16, 16), (43, 16), (16, 43), (43, 43)],
    "a heap in a corner": [(80, 80), (16, 16), (43, 16), (16, 43)],
}


@pytest.mark.parametrize("places", AWKWARD.values(), ids=AWKWARD)
def test_awkward_flicks_have_no_faults(places):
    run, directions = new_run(), [*range(0, 3600, 450), 10, 880, 2690]
    for flick in product(directions, (1, 100), (0, -100), (0, 50, 100)):
        play(BOARD, run, trial := Trial(tuple(places), 0, Flick(*flick)))
        assert faults(BOARD, run, trial) == [], trial


@pytest.mark.slow
def test_random_flicks_have_no_faults():
    run = new_run()
    for trial in played_trials(BOARD, run, 3000, seed=5):
        assert faults(BOARD, run, trial) == [], trial


def test_a_hole_in_a_wall_would_be_found():
    run, trial = new_run(), Trial(((250, 40),), 0, Flick(EAST, 20))
    world = world_of(BOARD)
    shoot(world._replace(boxes=world.boxes[:0]), run, *packed(trial.places), 0, trial.flick)
    assert faults(BOARD, run, trial) == ["tunnelling"]


def test_neither_filming_nor_reusing_a_run_nor_other_threads_change_an_outcome():
    run = new_run()
    expected = {
        trial: (tuple((place.x, place.y) for place in run.rest), events_of(run))
        for trial in played_trials(BOARD, run, 100, seed=6)
    }
    with ThreadPoolExecutor(2) as pool:
        shots = pool.map(lambda trial: simulate(BOARD, *trial, film=True), expected)
    assert [(each.places, each.events) for each in shots] == list(expected.values())


@compiled
def flick_as_a_bot_does(world, run, places, present, rng):
    return shoot(world, run, places, present, 0, with_error(Flick(EAST, 60, 45, 20), rng, 2.0))


def test_compiled_code_gets_the_same_outcome_as_python():
    run, places = new_run(), [(150, 100), (220, 110)]
    for seed in range(20):
        count = flick_as_a_bot_does(world_of(BOARD), run, *packed(places), new_rng(seed))
        outcome = simulate(BOARD, places, 0, Flick(EAST, 60, 45, 20), new_rng(seed), error=2.0)
        assert (count, events_of(run)) == (len(outcome.events), outcome.events)
        assert (run.rest[0].x, run.rest[0].y) == outcome.places[0]


def test_a_film_runs_smoothly_from_the_start_to_upright_at_rest():
    for trial in played_trials(BOARD, new_run(), 200, seed=7):
        outcome = simulate(BOARD, *trial, film=True)
        moved = {p for p, place in enumerate(outcome.places) if place != trial.places[p]}
        assert moved <= set(outcome.film.tracks)
        for penguin, frames in outcome.film.tracks.items():
            (x, y), (end_x, end_y) = trial.places[penguin], outcome.places[penguin]
            assert frames[0] == (x, 13.5, y, 0, 0, 0, 1)
            assert frames[-1][0:3:2] == (end_x, end_y)
            assert frames[-1][3:6:2] == (0, 0)
            assert all(hypot(*frame[3:]) == pytest.approx(1, abs=0.002) for frame in frames)
            assert all(dist(a[:3], b[:3]) < 100 for a, b in pairwise(frames))
            assert all(event.time < len(frames) / 30 for event in outcome.events)


def test_the_end_of_a_film_does_not_swing_into_a_wall():
    for power in range(20, 101, 5):
        frames = shot(Flick(EAST, power), (320, 200), film=True).film.tracks[0]
        assert max(frame[0] for frame in frames[-15:]) <= 498 - 13.5 + 1


def test_a_film_leans_the_way_that_the_penguin_falls():
    x, y, z, w = np.array(shot(Flick(EAST, 20), (30, 60), film=True).film.tracks[0][3][3:])
    east, south = 2 * (x * y - w * z), 2 * (y * z + w * x)  # of the y axis, once turned
    assert (east > 0.3, south) == (True, 0)


def test_a_film_of_a_slide_is_short_and_small():
    film = shot(Flick(EAST, 20), (30, 60), film=True).film
    assert len(film.tracks[0]) < 1.5 * film.frame_rate
    assert len(json.dumps(film)) < 2000


@pytest.mark.parametrize(
    ("flick", "name"),
    [
        (Flick(3600, 50), "direction"),
        (Flick(0, 0), "power"),
        (Flick(0, float("nan")), "power"),
        (Flick(0, 50, "left"), "side"),
        (Flick(0, 50, 0, 101), "height"),
    ],
)
def test_a_bad_flick_is_refused_by_name(flick, name):
    with pytest.raises(IllegalMove, match=name):
        shot(flick, (100, 100))


@pytest.mark.parametrize(
    "places", [[], [None], [(15, 99)], [(-50, 99)], [(99.5, 99)], [(99, 99), (125, 99)], [None] * 5]
)
def test_impossible_places_are_refused(places):
    with pytest.raises(SetupError):
        shot(Flick(0, 50), *places)
