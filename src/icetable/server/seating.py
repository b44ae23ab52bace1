"""From a filled-in form to a table: who sits where, under which name and with which options."""

import hashlib
import json
from collections import Counter
from datetime import date
from random import SystemRandom

from pydantic import BaseModel

from icetable.bots.levels import new_bot
from icetable.core.errors import SetupError
from icetable.core.game import TimeLimits, load_game
from icetable.core.options import PerSeat, uncapped, written
from icetable.core.words import counted, one_line, quoted
from icetable.server.protocol import LONGEST_NAME, Player, Setup


class Seat(BaseModel):
    player: Player
    holder: str | None  # the hash of the token that plays it, for a person


class Header(BaseModel):
    """All that is settled before a table's first step."""

    game: str
    options: dict[str, str]
    settings: dict[str, str]
    seats: list[Seat]
    setup: Setup  # as it was asked for, so that a rematch can ask again
    day: date

    @property
    def people(self) -> set[int]:
        return {number for number, seat in enumerate(self.seats) if seat.player.bot is None}

    @property
    def league(self) -> str:
        """Solo games are compared with those that have the same options and settings."""
        return json.dumps([self.game, self.options, self.settings], sort_keys=True)

    def time_limits(self) -> TimeLimits | None:
        game = load_game(self.game)
        bots = len(self.seats) - len(self.people)
        return game.time_limits(game.resolve_table(self.options | self.settings, bots))


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def seat_players(setup: Setup, token: str) -> Header:
    game = load_game(setup.game)
    bots = sum(player.bot is not None for player in setup.players)
    options = game.table_for({**setup.options, "players": len(setup.players)}, bots)
    if bots < len(setup.players):
        options |= uncapped(game.options)
    order = seat_order(setup)
    for option in game.options:
        if isinstance(option, PerSeat) and (values := options[option.key]):
            options[option.key] = tuple(values[index] for index in order)
    players = named(setup.players)
    return Header(
        game=game.name,
        options=written(game.options, options),
        settings=written(game.settings, options),
        seats=[
            Seat(player=players[index], holder=None if players[index].bot else hashed(token))
            for index in order
        ],
        setup=setup,
        day=date.today(),
    )


def seat_order(setup: Setup) -> list[int]:
    """Which of the form's players takes each seat. The first seat starts."""
    order = list(range(len(setup.players)))
    if setup.first is None:
        SystemRandom().shuffle(order)
        return order
    if setup.first not in order:
        raise SetupError(f"who starts must be one of the {counted(len(order), 'player')}")
    return order[setup.first :] + order[: setup.first]


def named(players: list[Player]) -> list[Player]:
    """The players with names that tell them apart."""
    people = sum(player.bot is None for player in players)
    names = [name_of(player, place, people) for place, player in enumerate(players)]
    seen: Counter[str] = Counter()
    distinct = []
    for player, name in zip(players, names, strict=True):
        seen[name] += 1
        suffix = f" {seen[name]}" if names.count(name) > 1 else ""
        distinct.append(Player(name=name + suffix, bot=player.bot))
    return distinct


def name_of(player: Player, place: int, people: int) -> str:
    name = one_line(player.name)
    if len(name) > LONGEST_NAME:
        raise SetupError(f"a name has at most {LONGEST_NAME} characters: shorten {quoted(name)}")
    if player.bot is not None:
        new_bot(player.bot)  # refuses an unknown level
        return name or f"{player.bot.title()} bot"
    return name or ("You" if people == 1 else f"Player {place + 1}")
