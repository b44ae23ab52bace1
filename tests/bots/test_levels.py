import numpy as np
import pytest

import icetable
from icetable.bots.ladder import ratings_for
from tests.support import play
from tests.support.games.icepack import game as icepack


@pytest.mark.parametrize(
    ("game", "players"),
    [("icedice", 2), ("snowman", 2), ("snowman", 4), ("blackice", 2), ("icepack", 2)],
)
def test_the_search_beats_random_play_from_any_seat(game, players):
    wins = 0
    for seed in range(12):
        match, seat = icetable.Match(game, seed=seed, players=players), seed % players
        bots = [icetable.new_bot("medium" if s == seat else "random", seed) for s in range(players)]
        while match.state.to_move is not None:
            match.play(bots[match.state.to_move].choose(match.state))
        wins += match.state.winners == (seat,)
    assert wins >= 9


@pytest.mark.parametrize("game", ["icedice", "snowman", "blackice", "icepack", "icecool", "pig"])
@pytest.mark.parametrize(("alias", "level"), [("easy", 2), ("medium", 5), ("hard", 8)])
def test_three_levels_have_a_second_name(example_games, game, alias, level):
    def opening(name):
        match, bot = icetable.Match(game, seed=1), icetable.new_bot(name, seed=2)
        for _ in range(3):
            match.play(bot.choose(match.state))
        return match.record()

    assert opening(alias) == opening(f"level{level}")


@pytest.mark.parametrize("game", ["icedice", "snowman", "blackice", "icepack", "icecool"])
def test_the_ratings_rise_by_less_than_odds_of_nine_to_one(game):
    steps = np.diff(ratings_for(game))
    assert len(steps) == 7
    assert 0 < steps.min() <= steps.max() < 400 * np.log10(9)


def test_choosing_changes_neither_the_state_nor_the_dice():
    asked, alone = (icetable.Match("icedice", seed=2) for _ in range(2))
    bot = icetable.new_bot("easy")
    for _ in range(20):
        bot.choose(asked.state)
        for match in (asked, alone):
            match.play(match.state.legal_moves()[0])
    assert asked.record() == alone.record()


def test_a_bot_says_when_there_is_nothing_for_it_to_choose():
    bot, state = icetable.new_bot("easy"), icetable.new_state("icedice")
    with pytest.raises(icetable.Error, match="chance step"):
        bot.choose(state)
    with pytest.raises(icetable.Error, match="the game is over"):
        bot.choose(play(state, "resign 1"))


def test_a_wrong_level_or_seed_is_refused():
    with pytest.raises(icetable.Error, match="choose random, easy, medium, hard, level1 to level8"):
        icetable.new_bot("expert")
    with pytest.raises(icetable.Error, match="a seed is a whole number"):
        icetable.new_bot("easy", seed="lucky")
    with pytest.raises(icetable.Error, match=r"such as match\.state"):
        icetable.new_bot("easy").choose(icetable.Match("icedice"))


def test_an_ice_pack_bot_goes_for_its_goal_before_points():
    state = icepack(
        "1 5 5 / 1 4 1 / 4 1 1 / 6a 6b 2", "rolled 2 3 6", players=2, goals="1-0-0,1-0-0"
    )
    bot = icetable.new_bot("easy", seed=0)
    for _ in range(2):
        state.play(bot.choose(state))
    assert state.winners == (0,)
