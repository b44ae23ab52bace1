"""Each house rule changes what it says, and none changes a game that does not use it."""

import pytest

import icetable
from icetable import envs
from icetable.bots.search.mcts import Mcts
from icetable.bots.strategies.registry import strategy_for
from icetable.core.registry import load_game
from icetable.core.seeds import new_rng
from icetable.games.icecool.referee.steps import door_name
from icetable.games.icedice.rules import piece_of
from tests.support import moves, play, refusal, rigged

OURS = ["icedice", "snowman", "blackice", "icepack", "icecool"]
ALL_RED_SMALLS = "rolled red small; take red small; stop; " * 2
CODES = "hid red; hid green; hid blue; "


def game(name, steps, **options):
    return play(icetable.new_state(name, **options), steps)


def house_rules(name):
    return [option for option in load_game(name).options if option.is_house_rule]


@pytest.mark.parametrize("name", OURS)
def test_a_record_names_only_the_house_rules_that_are_in_use(name):
    assert len(house_rules(name)) >= 3
    for rule in house_rules(name):
        other = not rule.default if isinstance(rule.default, bool) else rule.default - 1
        usual, changed = (icetable.Match(name, 0, **{rule.key: v}) for v in (rule.default, other))
        assert f"\n{rule.key}:" not in usual.record()
        assert icetable.replay(changed.record()).options[rule.key] == other


def test_without_stealing_a_piece_that_the_bank_lacks_is_not_to_be_had():
    steps = f"{ALL_RED_SMALLS} rolled red small"
    assert game("icedice", steps).legal_moves() == ["steal red small from 2"]
    assert game("icedice", steps, stealing=False).legal_moves() == ["roll", "stop"]
    either = game("icedice", f"{steps}/medium", stealing=False)
    assert "without stealing" in refusal(either, "steal red small from 2")


@pytest.mark.parametrize(("trees", "winners"), [((1, 2), (1,)), ((1, 1), (0, 1))])
def test_without_stealing_an_empty_bank_ends_the_game_on_the_most_trees(trees, winners):
    def nearly_empty(position):
        position.bank = [0] * len(position.bank)
        position.bank[piece_of(0, 0)] = 1
        for seat, count in enumerate(trees):
            position.vaults[seat][3 : 3 + 3 * count] = [1] * 3 * count

    state = rigged(icetable.new_state("icedice", stealing=False), nearly_empty)
    assert play(state, "rolled red small; take red small; stop").winners == winners
    assert str(state.ending).startswith("The Bank is empty")


def test_the_bank_can_come_first():
    state = game("icedice", f"{ALL_RED_SMALLS} rolled red small/medium", bank_first=True)
    assert state.legal_moves() == ["take red medium"]
    assert "do not let you steal" in refusal(state, "steal red small from 2")


@pytest.mark.parametrize(("different_trees", "trees"), [(False, 2), (True, 1)])
def test_a_second_tree_of_one_colour_need_not_count(different_trees, trees):
    def two_red_trees(position):
        position.vaults[0][:3] = [2, 2, 2]

    state = icetable.new_state("icedice", different_trees=different_trees)
    assert rigged(state, two_red_trees).scores[0] == trees


@pytest.mark.parametrize(("rolls_on", "player"), [(True, 0), (False, 1)])
def test_a_rainbow_can_end_the_turn(rolls_on, player):
    colours = ["red", "blue", "green", "yellow", "black"]
    steps = "; roll; ".join(f"rolled {colour} small; take {colour} small" for colour in colours)
    assert game("icedice", steps, rainbow_rolls_on=rolls_on).position().player == player


def comet(**options):
    return icetable.Match("snowman", 3, **options).state


def test_snowmen_start_with_the_coins_that_are_set_and_without_any_buy_nothing():
    assert comet(coins=9).position().coins[:2] == [9, 9]
    poor = comet(coins=0)
    assert set(poor.legal_moves()) < set(comet().legal_moves())
    assert play(poor, min(moves(poor, "melt"))).to_move == 1


@pytest.mark.parametrize("limit", [1, 3, 5])
def test_a_snowman_must_melt_at_the_idle_limit_which_is_observed_as_the_rulebooks(limit):
    def idle_for(turns):
        return rigged(comet(idle_limit=limit), lambda p: p.idle.__setitem__(0, turns))

    assert moves(idle_for(limit - 1), "move")
    assert not moves(idle_for(limit), "move")
    usual = rigged(comet(), lambda position: position.idle.__setitem__(0, 3))
    differences = envs.observation(idle_for(limit), 0) != envs.observation(usual, 0)
    assert differences.sum() == (limit < 3)  # the other seat is nearer to its own limit


def test_a_snowman_can_be_kept_from_going_right_round():
    [lost, *_] = barred = set(comet().legal_moves()) - set(comet(full_circle=False).legal_moves())
    assert all(move.split()[1][:2] == move.split()[-1] for move in barred)
    assert "where it started" in refusal(comet(full_circle=False), lost)


@pytest.mark.parametrize("one_coin", [False, True])
def test_a_paid_move_can_rule_a_force_field_out(one_coin):
    paid = set(comet().legal_moves()) - set(comet(coins=0).legal_moves())
    after = (play(comet(one_coin=one_coin), move) for move in sorted(paid))
    quiet = next(state for state in after if not moves(state, "attack"))
    assert bool(moves(quiet, "field")) != one_coin


def test_which_of_black_ices_dice_are_null_and_whether_a_second_look_is_allowed():
    early = f"{CODES} rolled peek swap set"
    seen = f"{CODES} rolled peek wild wild; peek 1; peek 2; peek 3"
    late = f"{seen}; rolled peek swap set; end; rolled peek swap set"

    def pays_for_a_reset(steps, die, **options):
        return f"reset 1 with {die}" in game("blackice", steps, **options).legal_moves()

    assert [pays_for_a_reset(early, "swap", null_swap=on) for on in (False, True)] == [False, True]
    assert [pays_for_a_reset(late, "peek", null_peek=on) for on in (False, True)] == [False, True]
    assert "no second look" in refusal(game("blackice", late, peek_again=False), "peek 1")


def pack(roll, **options):
    state = icetable.Match("icepack", 0, **options).state
    return play(state.rewound(state.steps - 1), roll)


def test_ice_packs_changes_count_in_the_score_and_in_its_range():
    assert [pack("rolled 1 2 3", changes=n).scores[0] for n in (0, 4, 8)] == [0, 12, 24]
    assert " as " not in "".join(pack("rolled 1 2 3", changes=0).legal_moves())
    assert [load_game("icepack").solo_range({"changes": n}) for n in (4, 8)] == [(0, 81), (0, 93)]


def test_a_change_can_be_allowed_on_triples_and_still_not_on_doubles():
    assert "drop 2 in 1 as 5" in pack("rolled 2 2 2", change_triples=True).legal_moves()
    assert "doubles or triples" in refusal(pack("rolled 2 2 2"), "drop 2 in 1 as 5")
    assert "on doubles" in refusal(pack("rolled 2 2 3", change_triples=True), "drop 3 in 2 as 5")


def test_a_bonus_is_worth_what_is_set():
    state = icetable.Match("icepack", 0, players=2, bonus=5).state
    assert rigged(state, lambda position: position.bonuses.__setitem__(1, 2)).scores == (12, 22)


def school(landed, **options):
    state = icetable.new_state("icecool", tournament=True, **options)
    return play(state, f"place 365 445; flick 0 5; {landed}")


def test_icecools_opening_tries_touches_and_flights():
    assert [school("landed", opening_tries=n).to_move for n in (2, 1)] == [1, 0]
    touches = (school("landed 2 touch 1", any_touch=on) for on in (True, False))
    assert [state.position().catches[1] for state in touches] == [1, 0]
    door = door_name(school("landed").position().fish[1][0])
    flights = (school(f"landed 2 door {door}, 2 out", out_counts=on) for on in (True, False))
    assert [state.scores[1] for state in flights] == [1, 0]


def test_without_stealing_icedices_bots_are_the_generic_search():
    state = game("icedice", "rolled wild small/large", stealing=False)
    ours, generic = strategy_for("icedice"), Mcts(state.game.rules)
    assert ours.move_values(state, new_rng(0)) == generic.move_values(state, new_rng(0))
