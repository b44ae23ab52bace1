import pytest

from icetable.server import limits
from tests.support.rooms import FRIEND, STRANGER, Page, setup_for


@pytest.fixture
def two(rooms):
    return rooms.gather()


def heard(page):
    said = [
        [each["line"]] if each["type"] == "said" else each.get("lines", [])
        for each in page.messages
    ]
    return [f"{line['name']}: {line['text']}" for lines in said for line in lines]


def test_a_line_reaches_the_players_as_text_and_waits_for_one_who_is_away(two, rooms):
    assert two[1].send("say", text=" <b>hi</b>\n\x1b[2J there ") == ""
    expected = ["Friend: <b>hi</b> [2J there"]
    assert heard(two[0]) == heard(two[1]) == heard(Page(rooms.restart())) == expected


def test_a_spectator_hears_only_the_phrases_and_is_silent_until_the_game_is_over(two):
    spectator = Page(two[0].room, STRANGER)
    two[1].send("say", text="between us")
    two[1].send("say", text="Good luck!")
    for text in ("take the red one", "Oops."):
        assert "once the game is over" in spectator.send("say", text=text)
    two[1].send("resign", seat=1)
    assert spectator.send("say", text="well done") == ""
    public = ["Friend: Good luck!", "Someone: well done"]
    assert heard(spectator) == heard(Page(two[0].room, STRANGER)) == public
    assert heard(two[0]) == ["Friend: between us", *public]


def test_a_spectator_cannot_talk_into_the_next_game_from_the_last(two):
    two[1].send("resign", seat=1)
    two[0].send("again")
    assert Page(two[0].room, STRANGER).send("say", text="psst")


def test_a_table_with_no_friend_has_only_its_phrases(rooms):
    page = Page(rooms.open(setup_for("icedice", None, "easy")))
    assert (page.send("say", text="Oops."), page.last["has_chat"]) == ("", False)
    assert "only its phrases" in page.send("say", text="hello")


@pytest.mark.parametrize(
    ("text", "cause"), [("x" * 301, "at most 300"), ("\u200b ", "Type something")]
)
def test_a_line_that_is_too_long_or_blank_is_refused(two, text, cause):
    assert cause in two[0].send("say", text=text)
    assert heard(two[1]) == []


def test_each_person_has_a_rate_that_a_second_tab_shares(two):
    refusals = [two[1].send("say", text="la") for _ in range(limits.CHAT.at_once)]
    assert not any(refusals)
    assert Page(two[0].room, FRIEND).send("say", text="la") == "Give the others a moment."
    assert two[0].send("say", text="hush") == ""


def test_a_table_keeps_its_latest_lines(two, scheduler, monkeypatch):
    monkeypatch.setattr("icetable.server.storage.chat.MOST_CHAT_LINES", 2)
    for text in "abc":
        two[1].send("say", text=text)
    assert heard(Page(two[0].room)) == ["Friend: b", "Friend: c"]
