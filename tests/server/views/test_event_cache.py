"""A page that joins a long game is sent its recent steps, and asks for the rest."""

import icetable
from icetable.server.sockets.protocol import encoded
from icetable.server.views import event_cache
from icetable.server.views.table_view import whole_cue
from tests.support.rooms import STRANGER, Page, setup_for, words


def test_earlier_steps_come_when_they_are_asked_for_with_only_the_askers_secrets(
    rooms, monkeypatch
):
    monkeypatch.setattr(event_cache, "RECENT_STEPS", 3)
    steps = ["hid red", "hid green", "hid blue", "rolled peek set wild", "peek 2", "set 1 red"]
    room = rooms.open(setup_for("blackice", None, "easy"), steps)
    Page(room).force("end", "rolled peek set wild")
    for page, secrets in ((Page(room), ["Lock 2 hid green."]), (Page(room, STRANGER), [])):
        assert [event["step"] for event in page.updates[0]["events"]] == [5, 6, 7]
        page.send("earlier", before=5)
        rooms.scheduler.wait()
        [earlier] = [each["events"] for each in page.messages if each["type"] == "earlier"]
        assert [event["step"] for event in earlier] == [2, 3, 4]
        assert [words(event["secret"]) for event in earlier if event["secret"]] == secrets


def test_a_film_is_sent_as_it_happens_and_afterwards_only_when_it_is_asked_for(rooms):
    match, bot = icetable.Match("icecool", seed=1), icetable.new_bot("random", seed=1)
    while match.state.steps < 400 and match.state.to_move is not None:
        match.play(bot.choose(match.state))
    steps = match.state.history
    last = max(number for number, step in enumerate(steps) if step.startswith("landed"))
    live = Page(rooms.open(setup_for("icecool", None, None), steps[:last]))
    live.force(steps[last])
    film = live.last["events"][-1]["cue"]["shot"]["film"]
    late = Page(live.room)
    assert late.last["events"][-1]["cue"]["shot"]["film"] is None
    assert whole_cue(live.room.table, last)["shot"]["film"] == film is not None
    assert (len(late.last["events"]), len(encoded(late.last)) < 80_000) == (200, True)
