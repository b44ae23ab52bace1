"""Until every seat is taken, people can stand up again and change their names."""

import pytest

from tests.support.rooms import FRIEND, OPEN, OTHER, Page, setup_for


@pytest.fixture
def pages(rooms):
    room = rooms.open(setup_for("icedice", None, OPEN, OPEN))
    host, friend = Page(room), Page(room, FRIEND)
    friend.send("sit", name="Bo")
    return host, friend


def test_a_player_stands_up_and_the_host_frees_a_seat(pages):
    host, friend = pages
    assert "nly the host" in friend.send("open", seat=0)
    for asker in (friend, host):
        assert asker.send("open", seat=1) == ""
        assert (host.of_seats("status"), friend.last["own"]) == (["here", "open", "open"], [])
        friend.send("sit", name="Bo")


def test_a_host_who_gave_no_name_takes_one(pages):
    host, friend = pages
    assert "is taken" in host.send("rename", seat=0, name="bo")
    assert "not yours" in host.send("rename", seat=1, name="Cy")
    host.send("rename", seat=0, name="Ada")
    assert friend.of_seats("label")[:2] == ["Ada", "Bo"]


def test_once_the_game_has_begun_the_seats_stay(pages):
    host, friend = pages
    Page(host.room, OTHER).send("sit", name="Cy")
    assert "has begun" in host.send("open", seat=1)
    assert "has begun" in friend.send("rename", seat=1, name="Di")
