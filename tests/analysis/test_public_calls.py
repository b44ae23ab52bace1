"""`icetable.analyse` and `icetable.review`."""

import json
from dataclasses import asdict

import pytest

import icetable
from icetable.analysis.hints import hint
from icetable.analysis.move_values import move_values
from icetable.bots.strategies.registry import strategy_for
from tests.support import RECORDS, play, python, sample

pytestmark = pytest.mark.usefixtures("example_games")


def played(game, moves, **options):
    match, bot = icetable.Match(game, 1, **options), icetable.new_bot("easy", 1)
    while (moves := moves - 1) >= 0 or not (match.state.is_open or match.state.legal[2:]):
        match.play(bot.choose(match.state))
    return match.state


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("icedice", {"players": 3}),
        ("snowman", {}),
        ("snowman", {"players": 3}),
        ("blackice", {}),
        ("icepack", {"players": 1}),
        ("icepack", {"players": 2}),
        ("icecool", {}),
        ("connect_four", {}),
    ],
)
@pytest.mark.slow
def test_every_legal_move_has_the_value_that_a_review_would_give_it(game, options):
    state = played(game, 6, **options)
    found, key = icetable.analyse(state), state.key()
    values = list(found.values.values())
    assert set(state.legal_moves()) <= set(found.values)
    assert (found.best, values) == (next(iter(found.values)), sorted(values, reverse=True))
    assert 0 <= values[-1] < values[0] <= (81 if state.players == 1 else 1)
    assert (found.best, found.reason) == (hint(state).move, str(hint(state).reason))
    worst = state.read(list(found.values)[-1])
    reviewed = {each.move: each.value for each in move_values(state, strategy_for(game), [worst])}
    assert reviewed[worst] == pytest.approx(values[-1], abs=0.03)
    assert state.key() == key


def test_a_seed_repeats_and_another_tries_other_games():
    state = play(icetable.new_state("connect_four"), "drop 2; drop 7; drop 2; drop 7; drop 2")
    first, again, other = (icetable.analyse(state, seed) for seed in (1, 1, 2))
    assert (first == again, first.values == other.values, other.best) == (True, False, "drop 2")


@pytest.mark.slow
def test_an_unseen_code_changes_no_value():
    def analysed(codes):
        return icetable.analyse(
            play(icetable.new_state("blackice"), f"{codes}; rolled peek set wild")
        )

    assert analysed("hid red; hid red; hid red") == analysed("hid blue; hid green; hid red")


def test_what_cannot_be_analysed_or_reviewed_is_refused_with_the_cause():
    pig = icetable.new_state("pig")
    for call, cause in [
        (lambda: icetable.analyse(play(pig.copy(), "roll")), "at a chance step"),
        (lambda: icetable.analyse(play(pig.copy(), "resign 1")), "the game is over"),
        (lambda: icetable.analyse(icetable.Match("pig")), "such as match.state, not a Match"),
        (lambda: icetable.analyse(pig, seed="x"), "a seed is a whole number"),
        (lambda: icetable.review("game: pig\nrol"), "line 2: unknown step 'rol'"),
        (lambda: icetable.review(RECORDS), "a record is text"),
        (lambda: icetable.review(str(RECORDS / "icedice-two.txt")), "names a file"),
    ]:
        with pytest.raises(icetable.Error, match=cause):
            call()


@pytest.mark.slow
def test_a_review_has_the_fields_of_the_commands_json():
    found = icetable.review(sample("icedice-two"))
    printed = python("-m", "icetable", "review", RECORDS / "icedice-two.txt", "--json").stdout
    assert asdict(found) == json.loads(printed)
    assert icetable.review(icetable.replay(sample("icedice-two"))).decisions == found.decisions


def test_an_outside_games_blunder_is_found():
    drops = "; ".join(f"drop {column}" for column in "2727272")
    found = icetable.review(f"game: connect_four\nseat 2: Bo\n{drops}")
    worst = found.worst[0]
    assert (found.names[worst.seat], worst.step, worst.best, worst.verdict) == (
        "Bo",
        5,
        "drop 2",
        "blunder",
    )
