"""Lessons and practice."""

from functools import partial

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from pydantic import TypeAdapter

from icetable.core.errors import Error
from icetable.core.registry import load_game
from icetable.server.http.askers import Visitor
from icetable.server.http.lessons import lesson_json, script_of
from icetable.server.http.schema import (
    Attempt,
    Compiling,
)
from icetable.server.sockets.room_registry import RoomRegistry


def learning_routes(rooms: RoomRegistry) -> APIRouter:
    api = APIRouter()

    @api.get("/games/{game}/compiling")
    async def get_progress(game: str) -> Compiling:
        return Compiling(share=rooms.compiler.progress(load_game(game).name, ["rules"]))

    @api.get("/games/{game}/lesson")
    async def get_lesson(game: str, visitor: Visitor) -> Response:
        work = partial(lesson_json, load_game(game).name)
        lesson = await rooms.with_rules(game, visitor, "lesson", work)
        return Response(lesson, media_type="application/json")

    @api.post("/games/{game}/lesson")
    async def check_move(game: str, attempt: Attempt, visitor: Visitor) -> None:
        name = load_game(game).name
        await rooms.with_rules(game, visitor, "lesson", lambda: script_of(name).check(attempt))

    @api.post("/games/{game}/practice")
    async def practise(game: str, question: dict[str, object], visitor: Visitor) -> JSONResponse:
        if (practice := load_game(game).practice) is None:
            raise Error("that game has no practice")

        def answer() -> object:
            return practice.answer(TypeAdapter(practice.question_type).validate_python(question))

        return JSONResponse(await rooms.with_rules(game, visitor, "practice", answer))

    return api
