import tracemalloc
from collections import Counter
from itertools import product
from math import prod

import pytest

import icetable
from icetable.analysis.hints import hint
from icetable.analysis.move_values import move_values
from icetable.bots.strategies.blackice import STRATEGY
from icetable.bots.strategies.blackice.beliefs import BELIEF, CERTAIN, beliefs_of
from icetable.core.seeds import new_rng
from icetable.games.blackice.notation import COLOUR_NAMES
from tests.support import play
from tests.support.games.blackice import TWINS, twin

LEVELS = ["easy", "medium", "hard"]
ALL_SEEN = """hid red; hid green; hid blue
rolled peek wild wild; peek 1; peek 2; peek 3
rolled peek swap set; end
"""
# The second seat has seen all three codes and capped its keys, and may guess next turn.
TOLD = """hid red; hid green; hid blue
rolled peek swap set; end
rolled peek wild wild; peek 1; peek 2; peek 3
rolled peek swap set; end
rolled set wild wild; set 1 red; set 2 green; set 3 blue; end
"""


def game(steps, **options):
    return play(icetable.new_state("blackice", **options), steps)


def belief(state, seat=0):
    return BELIEF.unpack(beliefs_of(state, [seat])[0])


def likelihood(steps):
    """Of the draws from the bag, as the rules give it."""
    state, odds = icetable.new_state("blackice"), []
    for step in steps.replace("\n", ";").split(";"):
        if step.strip().startswith("hid"):
            odds.append(state.chances().get(step.strip(), 0))
            if not odds[-1]:
                return 0
        state.play(step)
    return prod(odds)


def test_the_odds_are_those_of_every_way_that_the_bag_could_have_gone():
    steps = """hid red; hid {0}; hid red
    rolled reset wild wild; reset 1; hid red; swap locks 1 2; reset 2; hid {1}
    rolled peek swap set; end
    rolled peek set wild; peek 3; set 3 red; set 1 green with wild
    rolled peek swap set; end
    rolled peek swap set; set 2 red"""
    worlds = {
        codes: likelihood(steps.format(*codes)) for codes in product(COLOUR_NAMES[:4], repeat=2)
    }
    total, known = sum(worlds.values()), belief(game(steps.format("blue", "blue")))
    for lock, colour in product(range(2), range(4)):
        weights = sum(
            weights for codes, weights in worlds.items() if codes[lock] == COLOUR_NAMES[colour]
        )
        assert known.odds[lock][colour] / CERTAIN == pytest.approx(weights / total, abs=1e-6)
    assert known.fit / CERTAIN == pytest.approx(worlds["green", "red"] / total, abs=1e-6)


def test_a_cap_tells_only_after_a_peek_and_follows_its_code_until_a_reset():
    start = "hid red; hid green; hid blue; rolled peek swap set; end; rolled peek set wild;"
    blind = belief(game(start + "set 1 red; peek 1 with wild"))
    assert blind.odds[0][0] == CERTAIN / 4
    told = start + "peek 1; set 1 red; swap locks 1 3"
    assert belief(game(told)).odds[2][0] / CERTAIN == pytest.approx(0.7)
    reset = belief(game(told + "; rolled reset wild wild; reset 3; hid blue"))
    assert reset.odds[2][0] / CERTAIN < 0.25


def test_twin_games_give_the_same_belief_hint_values_and_reasons():
    def answers(state):
        reasons = [STRATEGY.reason(state, move, new_rng(0)) for move in state.legal]
        played = [move_values(state, STRATEGY, [move]) for move in state.legal[::9]]
        return beliefs_of(state, [0]).tolist(), hint(state), played, reasons

    first, *others = (answers(twin(secrets)) for secrets in TWINS)
    assert others == [first, first]


def test_a_code_that_the_seat_did_see_changes_its_hint():
    seen = (
        "hid {}; hid green; hid blue; rolled peek swap set; peek 1; end; rolled peek swap set; end"
    )
    hints = [hint(game(seen.format(code) + "; rolled swap set copy")) for code in ("red", "blue")]
    assert hints[0] != hints[1]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_opens_locks_that_it_knows_it_can(level):
    state = game(ALL_SEEN + "rolled set wild wild; set 1 red; set 2 green; set 3 blue")
    assert {icetable.new_bot(level, seed).choose(state) for seed in range(10)} == {"guess"}


def test_a_sure_win_is_worth_one_with_no_noise_and_a_hopeless_guess_nothing():
    state = game(ALL_SEEN + "rolled set wild wild")
    assert str(hint(state).odds) == "100% to win"
    assert "Seat 1 saw that lock" in str(hint(state).reason)
    play(state, "set 1 red; set 2 green; set 3 red")
    guess = state.read("guess")
    assert (guess, 0, 0) in move_values(state, STRATEGY, [guess])
    assert hint(state).move == "end"


def test_on_the_last_turn_a_guess_is_made_only_at_better_than_even_odds():
    copies = "rolled copy wild wild; copy 1; copy 2 with wild; copy 3 with wild"
    assert hint(game(TOLD + copies, max_turns=5)).move == "end"
    checked = TOLD.replace("set; end", "set; peek 1; end", 1).replace(
        "set; end", "set; peek 2; end", 1
    )
    assert hint(game(checked + copies, max_turns=5)).move == "guess"
    assert "going by Seat 2's caps" in str(hint(game(checked + copies, max_turns=5)).reason)
    blind = "hid red; hid red; hid red; rolled set wild wild; set 1 red; set 2 green; set 3 blue"
    assert hint(game(blind, max_turns=1)).move == "end"


def test_a_wrong_cap_is_called_a_bluff_only_while_the_other_has_not_seen_the_code():
    def reason(steps):
        state = game(steps + "rolled peek swap set")
        return str(STRATEGY.reason(state, state.read("set 1 blue"), new_rng(0)))

    assert reason(ALL_SEEN) == "A bluff, as Seat 2 has not seen lock 1."
    both_saw = ALL_SEEN.replace("set; end", "set; peek 1; end")
    assert reason(both_saw) == "Seat 1 saw that lock 1 does not hide blue."


def test_easy_varies_but_never_looks_twice_or_uses_a_cap_that_it_knows_is_wrong():
    state = game(ALL_SEEN + "rolled peek swap set")
    moves = Counter(icetable.new_bot("easy", seed).choose(state) for seed in range(40))
    actions = {move.partition(" with")[0] for move in moves}
    assert len(actions) > 1
    assert {a for a in actions if not a.startswith("swap")} <= {
        "set 1 red",
        "set 2 green",
        "set 3 blue",
        "end",
    }


@pytest.mark.parametrize("options", [{}, {"locks": 6, "colors": 8, "max_turns": 12}])
def test_there_is_a_forecast_at_every_step(options):
    match, bot = icetable.Match("blackice", 3, **options), icetable.new_bot("medium", 3)
    while match.state.to_move is not None:
        match.play(bot.choose(match.state))
    for step in range(match.state.steps):
        first, second = STRATEGY.forecast(match.state.rewound(step), new_rng(0))
        assert 0 < first < 1
        assert first + second == pytest.approx(1)


def test_the_forecast_favours_a_seat_that_has_seen_every_code():
    assert STRATEGY.forecast(game(ALL_SEEN), new_rng(0))[0] > 0.6


@pytest.mark.slow
def test_the_search_of_the_largest_game_takes_little_memory():
    codes = "hid red; hid green; hid blue; hid red; hid green; hid blue"
    state = game(f"{codes}; rolled peek wild wild", locks=6, colors=8)
    hint(game(ALL_SEEN + "rolled set wild wild"))  # so that compiling is not counted
    tracemalloc.start()
    hint(state)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 30e6  # a review runs three at once
