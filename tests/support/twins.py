"""Two games that differ only in secrets must look alike to whoever never saw them."""

from contextlib import closing

import icetable
from icetable.server.protocol import encoded
from icetable.server.room import Room
from icetable.server.store import Store
from tests.support.rooms import STRANGER, TOKEN, ManualScheduler, Page, save_table, setup_for


def all_sent(folder, game, steps, seat, probes):
    """Every byte sent to a seat or a spectator: live, in refusals and on a reload."""
    players = [None if number == seat else "easy" for number in range(2)]
    token = STRANGER if seat is None else TOKEN
    with closing(Store(folder)) as store:
        save_table(store, "t", setup_for(game, *players))
        room = Room(store.load("t"), store, ManualScheduler())
        page, reloads = Page(room, token), []
        for step in steps:
            room.dealer.play(room.state.read(step))
            for probe in probes:
                if room.state.to_move != seat or not playable(room.state, probe):
                    page.play(probe)
            reloaded = Page(room, token)
            reloads.append(reloaded.last)
            reloaded.leave()
            assert not page.last.record_ready
    return [encoded(update) for update in page.updates + reloads]


def playable(state, move):
    try:
        return state.read_choice(move) is not None
    except icetable.IllegalMove:
        return False
