"""Print the JSON Schema of the wire types and of each game's board, for the page's types."""

import json
from collections.abc import Hashable
from typing import cast

from pydantic import TypeAdapter
from typing_extensions import TypeAliasType

from icetable.authoring.text_game import TextBoard
from icetable.core.registry import game_names, load_game
from icetable.core.views import Json
from icetable.server.events.requests import Asked, NewEvent
from icetable.server.events.view import EventNews
from icetable.server.http import lessons, schema
from icetable.server.http.routes.puzzles import Today
from icetable.server.jobs import review_process
from icetable.server.players.accounts import Me
from icetable.server.players.overview import Overview
from icetable.server.puzzles.daily import DailyBoard
from icetable.server.sockets import protocol
from icetable.server.views import profile, puzzle_view, review_view
from icetable.table.from_review import PlayOn

# Named, so that the page can import each union.
Request = TypeAliasType("Request", protocol.Request)
Reply = TypeAliasType("Reply", protocol.Reply)
ReviewNews = TypeAliasType("ReviewNews", review_process.News)


def without_field_titles(schema: Json) -> Json:
    """Pydantic gives every field a title, and each would become a type of its own."""
    if isinstance(schema, list):
        return list(map(without_field_titles, schema))
    if not isinstance(schema, dict):
        return schema
    kept = {k: v for k, v in schema.items() if not (k == "title" and isinstance(v, str))}
    return {key: without_field_titles(value) for key, value in kept.items()}


def main() -> None:
    kinds: list[Hashable] = [
        schema.Lobby,
        schema.Made,
        schema.Home,
        schema.History,
        schema.Key,
        schema.OldTokens,
        Me,
        profile.Profile,
        profile.OwnSeats,
        Overview,
        TextBoard,
        Today,
        DailyBoard,
        puzzle_view.PuzzleView,
        puzzle_view.TryView,
        NewEvent,
        Asked,
        EventNews,
        schema.Links,
        schema.Compiling,
        PlayOn,
        schema.Attempt,
        lessons.Lesson,
        ReviewNews,
        review_view.Trial,
        review_view.Tried,
        protocol.Hello,
        Request,
        Reply,
    ]
    for game in map(load_game, game_names()):
        kinds += [game.presentation.board_type, game.presentation.cue_type]
        kinds += [game.practice.question_type, game.practice.answer_type] if game.practice else []
    roots, shared = TypeAdapter.json_schemas(
        [(k, "serialization", TypeAdapter(cast(type, k))) for k in kinds]
    )
    whole = without_field_titles({"anyOf": list(roots.values()), **shared})
    print(json.dumps({"title": "Wire", **whole}))


if __name__ == "__main__":
    main()
