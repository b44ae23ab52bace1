"""The referee and the simulator together: secrets, films, boards, the warm-up and the bot."""

from importlib.resources import files
from random import Random

import pytest

import icetable
from icetable.core.record import write_record
from icetable.core.resampling import resampled
from icetable.core.seeds import new_rng
from icetable.games.icecool.notation import write_flick
from icetable.games.icecool.practice import DRILLS, answer
from icetable.table.caller import Caller
from icetable.table.setup import config_for
from tests.support import play, python
from tests.support.games.icecool import ALL_FISH, HANDS, JUMP, flick, game, twin, under_way
from tests.support.rooms import Page, setup_for
from tests.support.twins import all_sent

PROBES = ["drew 3", "skate jump doors", "task jump", "fish 2 from 2-4 to 1-4", "landed", "dew 2"]
SCHOOL = (files("icetable.games.icecool.board") / "school.toml").read_text()
MY_BOARD = SCHOOL.replace("Workshop", "My Shed")


@pytest.mark.parametrize("seat", [0, None])
def test_twin_games_send_the_same_bytes_to_whoever_never_saw_the_cards(tmp_path, seat):
    first, *others = (
        all_sent(tmp_path / hand[0], "icecool", twin(hand, "end;" + flick()).history, seat, PROBES)
        for hand in HANDS
    )
    assert others == [first, first]


def test_a_task_that_was_called_and_missed_stays_in_a_redrawn_hand():
    state = twin(HANDS[1], "end;" + flick() + "task jump;" + flick() + "end")
    hands = {resampled(state, 0, Random(seed)).position().face_down[1] for seed in range(20)}
    assert len(hands) > 1
    assert all(JUMP in hand for hand in hands)


def test_an_advised_flick_or_place_is_described_to_its_player_alone():
    flick = {"direction": 41.5, "power": 37, "side": -55, "height": 0}
    move = "flick 41.5 37 side -55"
    assert [game().board(seat, move)["flicks"] for seat in (0, 1)] == [
        [],
        [{"move": move, **flick}],
    ]
    placings = icetable.new_state("icecool").board(0, "place 400 450")["placings"]
    assert placings == [{"move": "place 400 450", "place": [400, 450]}]


def test_a_player_sees_their_own_cards_and_everyone_sees_all_at_the_end():
    state = twin(HANDS[0])
    assert [state.view(seat)["board"]["players"][1]["points"] for seat in (0, 1)] == [0, 6]
    assert state.events(1)[-2]["secret"] == "It was a 3."
    assert play(state, "resign 1").view(0)["board"]["players"][1]["points"] == 6


@pytest.mark.parametrize("level", ["random", "easy", "medium"])
def test_a_bot_makes_the_same_move_whatever_the_others_hold(level):
    assert len({icetable.new_bot(level, seed=1).choose(twin(hand)) for hand in HANDS}) == 1


@pytest.mark.parametrize(("opponent", "last_step"), [(None, "drew 3"), ("easy", "end")])
def test_a_lone_end_plays_itself_unless_that_would_show_the_hand_to_a_person(
    rooms, scheduler, opponent, last_step
):
    steps = twin(HANDS[0], more="").history
    scheduler.thinking_seconds = 99
    page = Page(rooms.open(setup_for("icecool", opponent, None), steps))
    scheduler.wait(10)
    assert page.history[-1] == last_step


def test_a_player_flicks_and_the_table_alone_says_where_it_lands(rooms, scheduler):
    page = Page(rooms.open(setup_for("icecool", None, None), ["place 365 445"]))
    assert page.play("flick 90 30") == ""
    assert page.play("landed 2 door 2-3") == "It is not your move."
    scheduler.wait(1)
    shot = page.last["events"][-1]["cue"]["shot"]
    x, _, y, *_ = shot["film"]["tracks"][1][-1]
    assert [x, y] == shot["ends"][1] == page.last["view"]["board"]["players"][1]["place"]


def test_every_flick_gets_a_small_error_so_that_none_can_be_repeated():
    def landing(seed):
        match = icetable.Match("icecool", seed=seed)
        play(match, "place 365 445; flick 90 30")
        return match.state.view()["board"]["players"][1]["place"]

    landings = [landing(seed) for seed in range(20)]
    assert len(set(map(tuple, landings))) > 10
    assert all(abs(x - 433) < 40 and abs(y - 95) < 30 for x, y in landings)


def test_an_outcome_that_the_simulator_does_not_bear_out_has_no_film_and_play_goes_on():
    state = game(flick("2 at 340 20, struck 0 1") + flick("1 at 300 450"), players=2)
    assert state.events()[2]["cue"]["shot"]["film"] is None
    play(state, "flick 180 10")  # from inside a wall
    state.apply(state.sample(new_rng(1)))
    assert state.to_move == 0


def test_a_record_carries_the_whole_of_a_board_file_and_never_a_path(tmp_path):
    path = tmp_path / "Mine.toml"
    path.write_text(MY_BOARD)
    text = write_record(icetable.new_state("icecool", board=path))
    assert "Mine" not in text
    assert icetable.replay(text).view()["board"]["plan"]["rooms"][3]["name"] == "My Shed"
    assert icetable.replay(text.upper()).view()["board"]["plan"]["rooms"][3]["name"] == "MY SHED"
    with pytest.raises(icetable.RecordError, match="line 2: a board is school"):
        icetable.replay(f"game: icecool\nboard: {path}")
    with pytest.raises(icetable.Error, match="a board is school"):
        config_for(setup_for("icecool", None, None, options={"board": str(path)}), Caller("host"))


def test_a_browser_sends_the_text_of_its_board_file():
    config = config_for(
        setup_for("icecool", None, None, options={"board": MY_BOARD}), Caller("host")
    )
    assert 'name="My Shed"' in config.options["board"]


@pytest.mark.parametrize("number", range(3))
def test_each_drills_example_passes_it_and_a_tap_does_not(number):
    def done(flick):
        return answer({"drill": number, "flick": flick, "preview": True})["done"]

    assert (done(write_flick(DRILLS[number].example)), done("0 1")) == (True, False)


@pytest.mark.parametrize(
    ("drill", "flick", "remark"),
    [
        (0, "0 1", "did not reach the lit room"),
        (1, "116 38 side -100", "did not curve to the right"),
        (2, "180 100 height 100", "flew out of the school"),
    ],
)
def test_a_flick_that_fails_a_drill_is_told_why(drill, flick, remark):
    found = answer({"drill": drill, "flick": flick, "preview": True})
    assert (found["done"], remark in found["remark"]) == (False, True)


def test_the_warm_up_run_ends_where_the_penguin_rests():
    def run(place, flick):
        return answer({"drill": 3, "place": place, "goal": 0, "flick": flick, "preview": True})

    through = run((420, 95), "270 100")
    assert any(moment["kind"] == "door" for moment in through["film"]["moments"])
    assert through["done"] == (through["place"][0] < 350 and through["place"][1] < 190)
    assert run((175, 95), "0 1")["done"]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (flick("2 at 176 95") * 3, "had 3 tries to leave the red circle"),
        (flick("2 out"), "went back to where the flick began"),
        (flick("2 touch 1, 2 at 60 60, 1 out"), "Seat 1 was knocked out of the school"),
        (flick(ALL_FISH + ", 2 at 60 60"), "Each ID draws a card: 1 for Seat 1, 1 for Seat 2 and"),
    ],
)
def test_a_shot_says_what_followed_from_it(steps, words):
    assert words in game(steps).events()[-1]["text"]


def test_a_missed_task_is_reported_and_leaves_the_board():
    state = play(under_way([JUMP, JUMP]), f"task jump; {flick()}")
    assert "The task was missed." in state.events()[-1]["text"]
    assert state.view(1)["board"]["task"] is None


def test_a_tournament_has_no_secret_and_so_gives_its_record(rooms):
    def withheld(table, **options):
        setup = setup_for("icecool", None, "easy", options=options)
        return Page(rooms.open(setup, table=table)).last["why_no_record"]

    assert (bool(withheld("usual")), withheld("open", tournament="true")) == (True, "")


def test_the_warm_up_run_goes_to_the_kitchen_and_back():
    def run(place, goal, flick):
        return answer({"drill": 3, "place": place, "goal": goal, "flick": flick, "preview": True})

    there = run((445, 280), 1, "180 18")
    assert (there["goal"], there["done"]) == (0, False)
    assert run((420, 95), 0, "270 18")["done"]
    assert not run((420, 95), 1, "270 18")["done"]


@pytest.mark.slow
def test_the_bot_as_a_runner_goes_for_its_fish_and_as_the_catcher_for_a_runner():
    def outcome(steps):
        state = game(steps, players=2)
        state.play(icetable.new_bot("hard", seed=1).choose(state))
        state.apply(state.sample(new_rng(1)))
        return state.history[-1]

    assert "2 door 2-4" in outcome(flick("2 at 60 445") + flick("1 at 445 60"))
    assert "1 touch 2" in outcome(flick("2 at 470 445"))


def test_the_bot_uses_its_cards():
    bot = icetable.new_bot("medium", seed=1)
    assert bot.choose(twin(HANDS[1], more="")) == "skate jump doors"
    far = game(flick("2 door 3-5, 2 door 2-3, 2 at 445 100") + "drew 2; drew 2", players=2)
    assert bot.choose(far).startswith("fish 2 from 2-4")


@pytest.mark.slow
def test_the_terminal_takes_typed_flicks_and_shows_a_map():
    typed = "place 0 0\nplace 365 445\nflick 90 lots\nflick 90 30 side 20\n"
    command = ["-m", "icetable", "play", "icecool", "--seat", "person", "--seat", "person"]
    shown = python(*command, stdin=typed).stdout
    for said in ("x from 225 to 505", "the power must be a number", "Seat 2 curved", "-----"):
        assert said in shown
