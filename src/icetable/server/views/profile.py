"""A player's games and figures, as a page gets them."""

import json
from typing import Literal, NamedTuple, TypeAlias

from typing_extensions import TypedDict

from icetable.core.errors import Error
from icetable.core.options import written
from icetable.core.registry import load_game
from icetable.table.config import Config
from icetable.table.results import Result
from icetable.table.seat import YOU
from icetable.table.table import Wait

Outcome: TypeAlias = Literal["won", "lost", "drawn", "played", "closed"]
Turn: TypeAlias = Literal["yours", "theirs", "open"]


class ListedTable(NamedTuple):
    id: str
    number: int
    """Later tables have higher ones."""
    config: Config
    wait: Wait
    result: Result | None
    rating_change: int | None


class OwnSeats(TypedDict):
    """Where a player sits at a table."""

    game: str
    seats: list[int]
    players: list[str]  # "You" for the player, if they gave no name


class Entry(OwnSeats):
    table: str
    day: str
    is_rated: bool
    is_daily: bool


class UnderWay(Entry):
    turn: Turn
    is_with_others: bool
    seconds_left: float | None


class Finished(Entry):
    number: int  # to ask for the ones before it
    outcome: Outcome
    scores: list[int]
    rating_change: int | None


class Totals(TypedDict):
    played: int
    won: int
    level_beaten: int  # 0 for none


class RatingPoint(TypedDict):
    games: int  # rated so far
    rating: int
    deviation: int
    change: int  # by that game
    peak: int  # 0 while every rating has been provisional
    day: str


class Rival(TypedDict):
    name: str
    won: int
    drawn: int
    lost: int


class OwnBest(TypedDict):
    """Of solo games without hints."""

    rules: str
    score: int
    turns: int
    has_goal: bool
    day: str


class GameProfile(Totals):
    game: str
    ratings: list[RatingPoint]
    is_provisional: bool
    ladder: list[int]  # the ratings of the levels
    bests: list[OwnBest]
    rivals: list[Rival]  # this and the history are empty for anyone else
    history: list[Finished]


class Profile(TypedDict):
    name: str
    is_own: bool
    games: list[GameProfile]


def own_seats(config: Config, player: str) -> OwnSeats:
    own = config.seats_of(player)
    names = [
        YOU if own == [number] and not seat.is_named else seat.name
        for number, seat in enumerate(config.seats)
    ]
    return OwnSeats(game=config.game, seats=own, players=names)


def entry(table: ListedTable, player: str) -> Entry:
    config = table.config
    day, seats = config.day.isoformat(), own_seats(config, player)
    return Entry(
        **seats, table=table.id, day=day, is_rated=config.is_rated, is_daily=config.is_daily
    )


def under_way(tables: list[ListedTable], player: str, unix_time: float) -> list[UnderWay]:
    """First those at which someone waits for the player, the most urgent at the top."""

    def shown(table: ListedTable) -> UnderWay:
        config, due_at = table.config, table.wait.due_at(table.config)
        is_with_others = any(seat.holder not in (None, player) for seat in config.seats)
        is_theirs = is_with_others and table.wait.seats.isdisjoint(config.seats_of(player))
        return UnderWay(
            **entry(table, player),
            turn="open" if config.has_open_seat else "theirs" if is_theirs else "yours",
            is_with_others=is_with_others,
            seconds_left=None if due_at is None else max(due_at - unix_time, 0),
        )

    def order(game: UnderWay) -> tuple[bool, bool, float, bool]:
        left = game["seconds_left"]
        return game["turn"] != "yours", left is None, left or 0, not game["is_with_others"]

    return sorted(map(shown, tables), key=order)


def finished(table: ListedTable, player: str) -> Finished:
    return Finished(
        **entry(table, player),
        number=table.number,
        outcome=outcome(table.result, table.config.own_seat(player)),
        scores=list(table.result.scores) if table.result else [],
        rating_change=table.rating_change,
    )


def outcome(result: Result | None, seat: int | None) -> Outcome:
    if result is None:
        return "closed"
    if seat is None or len(result.places) == 1:
        return "played"
    if result.places[seat] > 0:
        return "lost"
    return "won" if result.winners == (seat,) else "drawn"


def rules_label(category: str) -> str:
    """What sets a solo game's options apart from the defaults."""
    rules, options, settings = json.loads(category)
    try:
        game = load_game(rules.split()[0])
    except Error:
        return ""
    schema, values = (*game.options, *game.settings), options | settings
    usual = written(schema, game.resolve_table({"players": 1}, bots=0))
    differing = [each for each in schema if values.get(each.key) != usual.get(each.key)]
    limits = game.time_limits(game.resolve_table(values, bots=0))
    words = {"true": "{}", "false": "{}: off"}
    parts = [
        words.get(value, "{}: {}").format(each.label, value)
        for each in differing
        if (value := values.get(each.key, "0")) != "0" or each.is_house_rule
    ]
    return ", ".join(["Timed" if limits else "Untimed", *parts])
