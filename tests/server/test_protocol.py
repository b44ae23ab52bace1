import json

import pytest

from icetable.core.game import game_names
from icetable.core.stream import new_stream
from icetable.server.protocol import encoded
from tests.server.rooms import Page, open_room, setup_for


@pytest.mark.parametrize("game", game_names())
def test_an_update_goes_out_as_its_model_would_write_it(store, scheduler, game):
    room, stream = open_room(store, scheduler, setup_for(game, None, None)), new_stream(0)
    page = Page(room)
    page.send("ready")
    while room.state.to_move is not None and room.state.steps < 60:
        room.dealer.play(room.state.sample(stream))
    assert any(update.events and update.view["board"] for update in page.updates)
    for update in page.updates:
        assert json.loads(encoded(update)) == json.loads(update.model_dump_json())
