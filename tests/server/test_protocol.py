import json

import pytest

from icetable.core.registry import game_names
from icetable.core.seeds import new_rng
from icetable.server.protocol import encoded
from tests.support.rooms import Page, open_room, setup_for


@pytest.mark.parametrize("game", game_names())
def test_an_update_goes_out_as_its_model_would_write_it(store, scheduler, game):
    room, rng = open_room(store, scheduler, setup_for(game, None, None)), new_rng(0)
    page = Page(room)
    page.send("ready")
    while room.state.to_move is not None and room.state.steps < 60:
        room.dealer.play(room.state.sample(rng))
    assert any(update.events and update.view["board"] for update in page.updates)
    for update in page.updates:
        assert json.loads(encoded(update)) == json.loads(update.model_dump_json())
