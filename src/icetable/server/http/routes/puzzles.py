"""Puzzles, a player's own mistakes, and the daily game."""

from datetime import date
from functools import partial

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from icetable.analysis.puzzles.puzzle import LONGEST_LINE
from icetable.core.registry import game_names, load_game
from icetable.server.http.askers import PlayerId, Reader, Visitor
from icetable.server.http.schema import Made
from icetable.server.limits import MOST_MISTAKES_A_GAME
from icetable.server.players.accounts import Accounts
from icetable.server.puzzles.daily import DailyBoard, DailyGames, DailyStatus
from icetable.server.puzzles.library import Library, title_of
from icetable.server.puzzles.solving import Puzzles
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.storage import puzzles as stored
from icetable.server.views.puzzle_view import PuzzleView, Solving, TryView
from icetable.table.config import Pace
from icetable.table.requests import Form


class Theme(TypedDict):
    theme: str
    title: str
    count: int


class GamePuzzles(Solving):
    game: str
    count: int
    themes: list[Theme]
    of_the_day: str
    is_days_solved: bool | None  # None until it is tried


class Today(TypedDict):
    day: str
    games: list[GamePuzzles]
    daily_games: list[DailyStatus]
    mistakes_due: list[str]
    mistakes_waiting: int


class Try(Form):
    moves: list[str] = Field(min_length=1, max_length=LONGEST_LINE)


class Steps(Form):
    steps: list[int] = Field(max_length=MOST_MISTAKES_A_GAME)


class Kept(Form):
    count: int


class DailyEntry(Form):
    name: str
    pace: Pace


def puzzle_routes(rooms: RoomRegistry, accounts: Accounts, library: Library) -> APIRouter:
    api, services, store = APIRouter(), rooms.services, rooms.services.store
    puzzles, daily = Puzzles(rooms, library), DailyGames(rooms)
    api.include_router(solving_routes(puzzles, accounts))

    def game_puzzles(game: str, day: date, player: str) -> GamePuzzles:
        of_the_day = library.of_the_day(game, day, store.server_id).id
        first = store.read(stored.first_try, player, of_the_day)
        themes = library.themes(game).most_common()
        return GamePuzzles(
            **puzzles.solving(player, game),
            game=game,
            count=len(library.by_game[game]),
            themes=[Theme(theme=each, title=title_of(game, each), count=n) for each, n in themes],
            of_the_day=of_the_day,
            is_days_solved=first.is_solved if first else None,
        )

    def today(day: date, player: str) -> Today:
        now, games = services.scheduler.unix_time(), game_names()
        return Today(
            day=str(day),
            games=[game_puzzles(each, day, player) for each in games if each in library.by_game],
            daily_games=[
                daily.status(each, day, player) for each in games if load_game(each).daily
            ],
            mistakes_due=store.read(stored.mistakes_due, player, now),
            mistakes_waiting=store.read(stored.mistakes_waiting, player, now),
        )

    @api.get("/today/{day}")
    async def get_today(day: date, reader: Reader, visitor: Visitor) -> Today:
        return await services.run_for(
            visitor, "today", partial(today, daily.nearest_open(day), reader)
        )

    @api.get("/games/{game}/next-puzzle")
    async def get_next(game: str, reader: Reader, visitor: Visitor, theme: str = "") -> Made:
        work = partial(puzzles.next_for, reader, game, theme)
        return Made(id=await services.run_for(visitor, "today", work))

    @api.get("/games/{game}/daily/{day}")
    async def get_board(game: str, day: date, reader: Reader, visitor: Visitor) -> DailyBoard:
        return await daily.board(game, day, reader, visitor)

    @api.post("/games/{game}/daily/{day}")
    async def begin(
        game: str, day: date, entry: DailyEntry, player: PlayerId, visitor: Visitor
    ) -> Made:
        return Made(id=await daily.begin(game, day, entry.name, entry.pace, player, visitor))

    return api


def solving_routes(puzzles: Puzzles, accounts: Accounts) -> APIRouter:
    api = APIRouter()

    @api.get("/puzzles/{puzzle}")
    async def get_puzzle(puzzle: str, reader: Reader, visitor: Visitor) -> PuzzleView:
        return await puzzles.view(puzzle, reader, visitor)

    @api.post("/puzzles/{puzzle}/try")
    async def attempt(puzzle: str, tried: Try, player: PlayerId, visitor: Visitor) -> TryView:
        await accounts.make(player, visitor)
        return await puzzles.attempt(puzzle, tried.moves, player, visitor)

    @api.post("/puzzles/{puzzle}/solution")
    async def give_up(puzzle: str, player: PlayerId, visitor: Visitor) -> TryView:
        await accounts.make(player, visitor)
        return await puzzles.give_up(puzzle, player, visitor)

    @api.post("/tables/{table}/mistakes")
    async def keep_mistakes(table: str, found: Steps, player: PlayerId, visitor: Visitor) -> Kept:
        return Kept(count=await puzzles.keep_mistakes(table, found.steps, player, visitor))

    return api
