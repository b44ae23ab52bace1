"""The daily game: beginning it, and its board."""

from dataclasses import replace
from datetime import date
from functools import lru_cache, partial

from typing_extensions import TypedDict

from icetable.bots.levels import new_bot
from icetable.compiled.position import CHANCE
from icetable.core.errors import Error
from icetable.core.game import AnyGame
from icetable.core.registry import load_game
from icetable.core.state import State
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.storage import daily
from icetable.table.caller import Caller
from icetable.table.config import Config, Pace
from icetable.table.daily import ONE_DAY, daily_roll, open_days
from icetable.table.requests import Player, Setup
from icetable.table.setup import config_for
from icetable.table.transitions import new_table

MOST_SHOWN = 50  # scores
PAST_DAYS = 30  # whose boards can be seen
BOT_SEED = 0


class DailyStatus(TypedDict):
    """How a player stands in one day's game."""

    game: str
    table: str | None
    score: int | None
    streak: int


class DailyScore(TypedDict):
    rank: int
    name: str
    score: int
    is_own: bool


class DailyBoard(DailyStatus):
    day: str
    is_open: bool
    players: int
    rank: int | None
    scores: list[DailyScore]
    bots_score: int  # the hard bot's, with the same dice
    most: int  # that can be scored


class DailyGames:
    def __init__(self, rooms: RoomRegistry) -> None:
        self._rooms, self._services, self._store = rooms, rooms.services, rooms.services.store

    def nearest_open(self, day: date) -> date:
        """For a device whose clock is wrong."""
        first, last = open_days(self._services.scheduler.unix_time())
        return min(max(day, first), last)

    def status(self, game: str, day: date, player: str) -> DailyStatus:
        table, score = self._store.read(daily.game_of, player, game, day) or (None, None)
        streak = self._store.read(daily.streak, player, game, day)
        return DailyStatus(game=game, table=table, score=score, streak=streak)

    async def begin(
        self, game: str, day: date, name: str, pace: Pace, player: str, visitor: str
    ) -> str:
        """The first try counts, so asking again gives the same table."""
        found = load_game(game)
        if not self._store.read(daily.game_of, player, found.name, day):
            if day != self.nearest_open(day):
                raise Error(f"it is not {day} anywhere now: reload the page, or check its clock")
            self._services.admit_new_table(player, visitor)
            caller = Caller(player, today=day)
            table = new_table(daily_config(found, caller, name, pace), caller.random)
            self._store.count_new_tables(1)
            await self._services.write(daily.begin, player, table)
        return self.status(found.name, day, player)["table"] or ""

    async def board(self, game: str, day: date, player: str, visitor: str) -> DailyBoard:
        found, nearest = load_game(game), self.nearest_open(day)
        if not nearest - PAST_DAYS * ONE_DAY <= day <= nearest:
            raise Error(f"a day has a board from when it begins, for {PAST_DAYS} days")
        await self._rooms.compiler.ready(found.name)
        return await self._services.run_for(
            visitor, "daily", partial(self._board, found, day, player)
        )

    def _board(self, game: AnyGame, day: date, player: str) -> DailyBoard:
        status = self.status(game.name, day, player)
        best = self._store.read(daily.board, game.name, day, MOST_SHOWN)
        count, rank = self._store.read(daily.count_and_rank, game.name, day, status["score"] or 0)
        scores = [score for _, _, score in best]
        return DailyBoard(
            **status,
            day=str(day),
            is_open=day == self.nearest_open(day),
            players=count,
            rank=None if status["score"] is None else rank,
            scores=[
                DailyScore(
                    rank=1 + scores.index(score),
                    name=name or "Someone",
                    score=score,
                    is_own=who == player,
                )
                for who, name, score in best
            ],
            bots_score=bots_score(game, day, self._store.dice_secret),
            most=max(game.solo_range(daily_config(game, Caller(player)).options) or [0]),
        )


def daily_config(game: AnyGame, caller: Caller, name: str = "", pace: Pace = "normal") -> Config:
    if game.daily is None:
        raise Error(f"{game.about.title} has no daily game")
    setup = Setup(game=game.name, players=[Player(name=name)], options=dict(game.daily), pace=pace)
    return replace(config_for(setup, caller), is_daily=True)


@lru_cache(maxsize=2 * PAST_DAYS)
def bots_score(game: AnyGame, day: date, secret: str) -> int:
    state, bot = State(game, daily_config(game, Caller("bot")).options), new_bot("hard", BOT_SEED)
    while state.to_move is not None:
        if state.to_move == CHANCE:
            state.apply(daily_roll(secret, day, state))
        else:
            state.play(bot.choose(state))
    return state.scores[0]
