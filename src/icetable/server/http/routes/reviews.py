"""Reviews, and what can be done from one."""

from collections.abc import AsyncGenerator
from functools import partial

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from starlette.background import BackgroundTask

from icetable.core.registry import load_game
from icetable.server.http.askers import PlayerId, Visitor
from icetable.server.http.schema import (
    Made,
    Preparation,
)
from icetable.server.jobs.review_queue import ReviewQueue
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.views.review_view import Trial, Tried, outcome_of
from icetable.table.from_review import PlayOn


def review_routes(rooms: RoomRegistry, reviews: ReviewQueue) -> APIRouter:
    api = APIRouter()

    @api.post("/reviews/prepare")
    async def prepare(coming: Preparation) -> None:
        reviews.prepare(*([load_game(coming.game).name] if coming.game else []))

    @api.post("/reviews/try")
    async def try_move(trial: Trial, visitor: Visitor) -> Tried:
        game = load_game(trial.played.game).name
        await rooms.compiler.ready(game)
        return await rooms.services.run_for(visitor, ("try", game), partial(outcome_of, trial))

    @api.post("/reviews")
    async def review(
        request: Request, visitor: Visitor, you: int | None = None
    ) -> StreamingResponse:
        lines = reviews.lines(await request.body(), visitor, you)
        return StreamingResponse(
            lines,
            media_type="application/x-ndjson",
            headers={"X-Accel-Buffering": "no"},  # or nginx would hold the progress back
            background=BackgroundTask(close, lines),
        )

    @api.post("/reviews/play-on")
    async def play_on(request: PlayOn, player: PlayerId, visitor: Visitor) -> Made:
        return Made(id=await rooms.play_on(request, player, visitor))

    return api


async def close(lines: AsyncGenerator[bytes, None]) -> None:
    """Starlette leaves a stream as it is when its reader goes."""
    await lines.aclose()
