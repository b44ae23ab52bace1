"""From a filled-in form to a table: who sits where, under which name and with which options."""

from collections.abc import Sequence
from datetime import date
from itertools import count
from random import SystemRandom

from icetable.bots.levels import LEVELS
from icetable.core.errors import SetupError
from icetable.core.options import PerSeat, uncapped, written
from icetable.core.registry import load_game
from icetable.core.text.words import counted, listed, normalized, one_line, quoted
from icetable.server.forms import Player, Setup
from icetable.server.header import Header, Seat
from icetable.server.limits import LONGEST_NAME

YOU = "You"  # the only person at a table, unless they gave a name


def seat_players(
    setup: Setup, host: str, bots: Sequence[str] = LEVELS, earlier: Sequence[Seat] = ()
) -> Header:
    """`host` is the hash of the token that asks, and `earlier` the seats of the last game."""
    game = load_game(setup.game)
    bot_count = sum(player.bot is not None for player in setup.players)
    options = game.table_for({**setup.options, "players": len(setup.players)}, bot_count)
    if bot_count < len(setup.players):
        options |= uncapped(game.options)
    order = seat_order(setup)
    for option in game.options:
        if isinstance(option, PerSeat) and (values := options[option.key]):
            options[option.key] = tuple(values[index] for index in order)
    seats = named([seat_for(player, host, bots, earlier) for player in setup.players])
    return Header(
        game=game.name,
        options=written(game.options, options),
        settings=written(game.settings, options),
        seats=[seats[index] for index in order],
        pace=setup.pace,
        day=date.today(),
        host=host,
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


def seat_for(player: Player, host: str, bots: Sequence[str], earlier: Sequence[Seat]) -> Seat:
    if player.seat is not None:
        if player.seat not in range(len(earlier)) or player.bot != earlier[player.seat].player.bot:
            raise SetupError("a player can come only from their seat in this table's last game")
        was = earlier[player.seat]
        return Seat(player=was.player, holder=was.holder, key=was.key, wins=was.wins)
    if player.bot is not None:
        # Only the command line can name an agent: to name one is to run its code.
        if player.bot not in bots:
            raise SetupError(f"unknown bot level {quoted(player.bot)}: choose {listed(bots, 'or')}")
        return Seat(player=Player(name=checked_name(player.name), bot=player.bot))
    if player.open:
        return Seat(player=Player(open=True, hints=player.hints))
    return Seat(player=Player(name=checked_name(player.name), hints=player.hints), holder=host)


def checked_name(typed: str) -> str:
    """On one line, and empty if it shows nothing."""
    name = one_line(typed)
    if len(name) > LONGEST_NAME:
        raise SetupError(f"a name has at most {LONGEST_NAME} characters: shorten {quoted(name)}")
    return name if normalized(name) else ""


def bot_name(bot: str) -> str:
    return f"{bot.title()} bot" if bot in LEVELS else bot


def named(seats: list[Seat]) -> list[Seat]:
    """The seats, with names that tell them apart."""
    people = sum(seat.player.bot is None for seat in seats)
    wanted = [name_of(seat.player, place, people) for place, seat in enumerate(seats)]
    given: list[str] = []
    for place, name in enumerate(wanted):
        others = wanted[:place] + wanted[place + 1 :]
        given.append(numbered(name, given + others) if is_taken(name, others) else name)
    return [
        seat.model_copy(update={"player": seat.player.model_copy(update={"name": name})})
        for seat, name in zip(seats, given, strict=True)
    ]


def name_of(player: Player, place: int, people: int) -> str:
    if player.open:
        return "Open seat"
    if player.bot is not None:
        return player.name or bot_name(player.bot)
    if player.name in ("", YOU):
        return YOU if people == 1 else f"Player {place + 1}"
    return player.name


def is_taken(name: str, names: Sequence[str]) -> bool:
    return normalized(name) in map(normalized, names)


def numbered(name: str, names: Sequence[str]) -> str:
    return next(free for number in count(1) if not is_taken(free := f"{name} {number}", names))
