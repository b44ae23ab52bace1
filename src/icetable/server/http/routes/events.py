"""Club nights. Whoever has one's id may join it and follow it."""

from fastapi import APIRouter, Response

from icetable.server.events.club_nights import ClubNights
from icetable.server.events.requests import Asked, NewEvent
from icetable.server.events.view import EventNews
from icetable.server.http.askers import PlayerId, Reader, Visitor
from icetable.server.http.routes.tables import download
from icetable.server.http.schema import Made


def event_routes(nights: ClubNights) -> APIRouter:
    api = APIRouter(prefix="/events")

    @api.post("")
    async def create(form: NewEvent, player: PlayerId, visitor: Visitor) -> Made:
        return Made(id=await nights.create(form, player, visitor))

    @api.get("/{event}")
    async def get_news(event: str, reader: Reader, visitor: Visitor, known: str = "") -> EventNews:
        return await nights.news(event, reader, visitor, known)

    @api.post("/{event}")
    async def ask(event: str, asked: Asked, player: PlayerId, visitor: Visitor) -> EventNews:
        return await nights.ask(event, asked.request, player, visitor)

    @api.get("/{event}/results")
    async def get_results(event: str, visitor: Visitor) -> Response:
        sheet = await nights.csv(event, visitor)
        return Response(sheet, media_type="text/csv", headers=download("club-night.csv"))

    return api
