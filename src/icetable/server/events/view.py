"""A club night as a page gets it, and as a spreadsheet does."""

import csv
import io

from typing_extensions import TypedDict

from icetable.core.text.messages import Message
from icetable.core.text.words import as_cell
from icetable.server.events.changes import why_no_round
from icetable.server.events.event import Event, Results, Round, System
from icetable.server.events.standings import BYE_POINTS, points_from, standings
from icetable.server.views.frames import as_sentence

DECIMALS = 2
HEADINGS = ("rank", "name", "points", "buchholz", "sonneborn_berger", "wins")


class EventSummary(TypedDict):
    id: str
    title: str
    game: str
    is_finished: bool


class EntrantView(TypedDict):
    entrant: int
    name: str
    rank: int
    points: float
    buchholz: float
    sonneborn_berger: float
    wins: int
    is_playing: bool
    has_been_paired: bool


class PairingView(TypedDict):
    table: str
    entrants: list[int]  # by seat
    places: list[int] | None  # for each seat, how many did better
    points: list[float] | None
    is_corrected: bool


class RoundView(TypedDict):
    pairings: list[PairingView]
    byes: list[int]


class EventView(EventSummary):
    mode: str | None
    system: System
    table_size: int
    bye_points: int
    standings: list[EntrantView]
    rounds: list[RoundView]
    why_no_round: str
    you: int | None  # as an entrant
    organises: bool


class EventNews(TypedDict):
    stamp: str  # of what the page now knows
    event: EventView | None  # None if it knew that already
    key: str | None  # for a link that brings an entrant back


def summary(event: Event) -> EventSummary:
    return EventSummary(
        id=event.id, title=event.title, game=event.game, is_finished=event.is_finished
    )


def view_for(event: Event, results: Results, player: str) -> EventView:
    return EventView(
        **summary(event),
        mode=event.mode,
        system=event.system,
        table_size=event.table_size,
        bye_points=BYE_POINTS[event.system],
        standings=entrant_views(event, results),
        rounds=[round_view(each, results) for each in event.rounds],
        why_no_round=as_sentence(Message.verbatim(why_no_round(event))),
        you=event.entrant_of(player),
        organises=player == event.organiser,
    )


def entrant_views(event: Event, results: Results) -> list[EntrantView]:
    return [
        EntrantView(
            entrant=number,
            name=event.entrants[number].name,
            rank=rank,
            points=round(float(merit.points), DECIMALS),
            buchholz=round(float(merit.buchholz), DECIMALS),
            sonneborn_berger=round(float(merit.sonneborn_berger), DECIMALS),
            wins=merit.wins,
            is_playing=event.entrants[number].is_playing,
            has_been_paired=event.has_been_paired(number),
        )
        for number, rank, merit in standings(event, results)
    ]


def round_view(played: Round, results: Results) -> RoundView:
    pairings = [
        PairingView(
            table=each.table,
            entrants=list(each.entrants),
            places=list(places) if (places := each.places(results)) else None,
            points=[
                round(float(points_from(places, seat)), DECIMALS) for seat in range(len(places))
            ]
            if places
            else None,
            is_corrected=each.correction is not None,
        )
        for each in played.pairings
    ]
    return RoundView(pairings=pairings, byes=list(played.byes))


def as_csv(event: Event, results: Results) -> bytes:
    """The standings, and each round's opponents and points. Excel needs the byte order mark."""
    rounds, sheet = [round_view(each, results) for each in event.rounds], io.StringIO()
    writer, parts = csv.writer(sheet), ("opponents", "points")
    numbers = range(1, len(rounds) + 1)
    writer.writerow([*HEADINGS, *(f"round_{n}_{part}" for n in numbers for part in parts)])
    for row in entrant_views(event, results):
        cells = {**row, "name": name_cell(row["name"])}
        games = [cell for each in rounds for cell in round_cells(event, each, row["entrant"])]
        writer.writerow([*(cells[heading] for heading in HEADINGS), *games])
    return sheet.getvalue().encode("utf-8-sig")


def round_cells(event: Event, played: RoundView, entrant: int) -> tuple[object, object]:
    for pairing in played["pairings"]:
        if entrant in (seated := pairing["entrants"]):
            names = ", ".join(event.entrants[each].name for each in seated if each != entrant)
            points = pairing["points"]
            return name_cell(names), points[seated.index(entrant)] if points else ""
    return ("(bye)", float(BYE_POINTS[event.system])) if entrant in played["byes"] else ("", "")


def name_cell(name: str) -> str:
    """A spreadsheet would also take "007" for a number, and "1-2" for a date."""
    return f"'{as_cell(name)}" if name[0].isdigit() else as_cell(name)
