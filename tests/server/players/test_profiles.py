"""What a finished game counts for, and for whom."""

from contextlib import closing

import pytest

from benchmarks.server.profiles import store_games
from icetable.server.players.accounts import Accounts
from icetable.server.players.profiles import history, profile_for
from icetable.server.storage import players, profiles
from icetable.server.storage.database import open_for_writing
from icetable.server.tokens import hashed
from icetable.table.requests import Player
from tests.support.rooms import DECIDING, FRIEND, OPEN, OTHER, TOKEN, Page, setup_for


def game_of(store, token=TOKEN):
    [game] = profile_for(store, hashed(token))["games"]
    return game


def totals(store, token=TOKEN):
    return [game_of(store, token)[key] for key in ("played", "won", "level_beaten")]


def test_the_highest_level_is_that_of_a_win_without_hints(rooms, store):
    for table, (level, loser, is_hinted) in enumerate([(2, 2, 0), (8, 1, 0), (7, 2, 1), (1, 2, 0)]):
        page = Page(rooms.open(setup_for("icedice", None, f"level{level}"), DECIDING, str(table)))
        if is_hinted:
            page.answer("hint")
            rooms.scheduler.wait()
        page.force(f"resign {loser}")
    assert totals(store) == [4, 3, 2]
    assert [each["outcome"] for each in game_of(store)["history"]] == ["won", "won", "lost", "won"]


@pytest.mark.parametrize("first", [0, 1])
def test_on_a_shared_screen_only_the_players_own_seat_counts(rooms, store, first):
    setup = setup_for("icedice", first=first).model_copy(
        update={"players": [Player(name="Ada"), Player(name="Guest")]}
    )
    page = Page(rooms.open(setup))
    page.send("resign", seat=first)
    assert (totals(store), game_of(store)["rivals"]) == ([1, 0, 0], [])
    assert store.read(players.by_id, hashed(TOKEN)).name == "Ada"
    page.send("again")
    rooms.next_game(page).send("resign", seat=first)
    assert totals(store) == [2, 1, 0]


def test_a_guest_whose_seat_moves_to_their_own_phone_plays_for_themselves(rooms, store):
    page = Page(rooms.open(setup_for("icedice", None, None)))
    page.send("key", seat=1)
    Page(page.room, OTHER, page.messages[-1]["key"])
    page.send("resign", seat=0)
    assert (totals(store), totals(store, OTHER)) == ([1, 0, 0], [1, 1, 0])


def test_each_friend_has_a_record_from_both_sides(rooms, store):
    for table, loser in enumerate([1, 1, 0]):
        room = rooms.open(setup_for("icedice", None, OPEN), table=str(table))
        pages = Page(room), Page(room, FRIEND)
        pages[1].send("sit", name="Bo")
        pages[loser].send("resign", seat=loser)
    assert game_of(store)["rivals"] == [{"name": "Bo", "won": 2, "drawn": 0, "lost": 1}]
    assert game_of(store, FRIEND)["rivals"] == [
        {"name": "A friend", "won": 1, "drawn": 0, "lost": 2}
    ]


def test_a_solo_best_is_the_highest_score_under_the_same_rules(rooms, store):
    scores = []
    for table in range(3):
        setup = setup_for("icepack", None, options={"turns": "6", "minutes": "0"}, pace="instant")
        page = Page(rooms.open(setup, table=str(table)))
        while rooms.scheduler.wait() or not page.room.table.is_over:
            page.play(page.last["moves"][-table])
        scores += page.room.table.state.scores
    [best] = game_of(store)["bests"]
    assert (best["score"], best["rules"]) == (max(scores), "Untimed, Turns for each player: 6")


def test_deleting_a_player_resigns_for_them_and_leaves_their_opponents_games_whole(
    rooms, registry, store
):
    for table in ("over", "running"):
        room = rooms.open(setup_for("icedice", None, OPEN, is_rated=True), DECIDING, table)
        (friend := Page(room, FRIEND)).send("sit", name="Zebedee")
        friend.send("say", text="my address is")
        if table == "over":
            friend.send("resign", seat=1)
        friend.leave()
        room.close()
    rooms.save(setup_for("icedice", OPEN, "easy"), table="hosted")
    registry.run(Accounts(registry).delete(hashed(FRIEND)))
    stored = "\n".join(store._writer._database.iterdump())
    assert [each for each in ("Zebedee", "my address", hashed(FRIEND)) if each in stored] == []
    assert (totals(store), len(game_of(store)["ratings"])) == ([2, 2, 0], 2)
    page = Page(rooms.restart("running"))
    assert (page.history, page.of_seats("name")[1]) == ([*DECIDING, "resign 2"], "Former player 1")
    page.send("again")
    assert "open" in rooms.next_game(page).of_seats("status")


def test_deleting_a_player_removes_the_games_that_were_theirs_alone(rooms, registry, store):
    rooms.save(setup_for("icedice", None, "easy"), DECIDING)
    page = Page(registry.call("room", "t"))
    registry.run(Accounts(registry).delete(hashed(TOKEN)))
    assert (store.load("t"), page.messages[-1]["type"], len(registry)) == (None, "dropped", 0)


def test_a_profile_reads_no_more_for_a_thousand_games_than_for_two_hundred(tmp_path, store):
    with closing(open_for_writing(tmp_path / "tables.sqlite")) as database, database:
        database.execute("BEGIN")
        store_games(database, TOKEN, 200)
        store_games(database, FRIEND, 1000)

    def instructions(token):
        counted = []
        store.read(lambda database: database.set_progress_handler(lambda: counted.append(1), 10))
        profile_for(store, hashed(token))
        store.read(profiles.under_way, hashed(token))
        return len(counted)

    instructions(TOKEN)  # the first also reads the schema
    assert instructions(FRIEND) == pytest.approx(instructions(TOKEN), rel=0.02)
    pages = [game_of(store)["history"]]
    while pages[-1]:
        pages.append(history(store, hashed(TOKEN), "icedice", pages[-1][-1]["number"]))
    assert len({game["table"] for page in pages for game in page}) == 200
