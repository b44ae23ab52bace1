import pytest

import icetable
from icetable.table.caller import Caller
from icetable.table.requests import Player, Setup
from icetable.table.setup import config_for
from tests.support.rooms import setup_for

HOST = Caller("host")


def names(setup):
    return config_for(setup, HOST).names


def test_who_starts_is_random_unless_chosen():
    setup = setup_for("icedice", None, "easy", "hard", first=None)
    assert len({names(setup)[0] for _ in range(200)}) == 3
    assert names(setup_for("icedice", None, "easy", "hard", first=2)) == [
        "Hard bot",
        "Player 1",
        "Easy bot",
    ]


def test_a_suit_follows_its_player_to_their_seat():
    setup = setup_for("snowman", None, "easy", first=1, options={"suits": "arms,crowns"})
    assert config_for(setup, HOST).options["suits"] == "crowns,arms"


@pytest.mark.parametrize(("player", "max_turns"), [(None, "10000"), ("easy", "5")])
def test_a_table_with_a_person_uses_the_largest_turn_cap(player, max_turns):
    setup = setup_for("icedice", player, "easy", options={"max_turns": "5"})
    assert config_for(setup, HOST).options["max_turns"] == max_turns


def test_names_are_one_line_and_tell_players_apart():
    players = [Player(name=" A\nb "), Player(), Player(bot="easy"), Player(bot="easy")]
    setup = Setup(game="icedice", players=players, first=0)
    assert names(setup) == ["A b", "Player 2", "Easy bot 1", "Easy bot 2"]


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        (setup_for("icedice", None), "players must be a whole number from 2 to 4"),
        (setup_for("icedice", None, "genius"), "unknown bot level"),
        (setup_for("icedice", None, "os:getcwd"), "unknown bot level"),
        (setup_for("icedice", None, ""), "unknown bot level"),
        (setup_for("icedice", None, None, first=2), "who starts"),
        (Setup(game="icedice", players=[Player(name="x" * 25), Player()]), "at most 24"),
    ],
)
def test_a_wrong_form_is_refused(setup, cause):
    with pytest.raises(icetable.Error, match=cause):
        config_for(setup, HOST)
