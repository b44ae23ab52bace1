import json

import pytest
from pydantic import TypeAdapter

from icetable.core.registry import game_names
from icetable.core.seeds import new_rng
from icetable.server.sockets.protocol import encoded
from icetable.server.views.update import Update
from tests.support.rooms import Page, setup_for


@pytest.mark.parametrize("game", game_names())
def test_an_update_is_just_what_the_pages_types_are_generated_from(rooms, game):
    page, rng, schema = (
        Page(rooms.open(setup_for(game, None, None))),
        new_rng(0),
        TypeAdapter(Update),
    )
    page.send("ready")
    while (state := page.room.table.state).to_move is not None and state.steps < 60:
        page.force(state.write(state.sample(rng)))
    assert any(update["events"] and update["view"]["board"] for update in page.updates)
    for text in map(encoded, page.updates):
        assert json.loads(text) == json.loads(
            schema.dump_json(schema.validate_json(text, strict=True))
        )
