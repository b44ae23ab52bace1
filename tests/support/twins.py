"""Two games that differ only in secrets must look alike to whoever never saw them."""

from contextlib import closing

import icetable
from icetable.server.sockets.protocol import encoded
from icetable.server.storage.data_folder import DataFolder
from icetable.server.storage.store import Store
from tests.support.rooms import STRANGER, TOKEN, ManualScheduler, Page, Rooms, setup_for


def all_sent(folder, game, steps, seat, probes):
    """Every byte sent to a seat or a spectator: live, in refusals and on a reload."""
    players = [None if number == seat else "easy" for number in range(2)]
    token = STRANGER if seat is None else TOKEN
    with closing(Store(DataFolder(folder), scheduler := ManualScheduler())) as store:
        room = Rooms(store, scheduler).open(setup_for(game, *players))
        page, reloads = Page(room, token), []
        for step in steps:
            page.force(step)
            for probe in probes:
                if room.table.state.to_move != seat or not playable(room.table.state, probe):
                    page.play(probe)
            reloaded = Page(room, token)
            reloads.append(reloaded.last)
            reloaded.leave()
            assert page.last["why_no_record"]
    return [encoded(update) for update in page.updates + reloads]


def playable(state, move):
    try:
        return state.read_choice(move) is not None
    except icetable.IllegalMove:
        return False
