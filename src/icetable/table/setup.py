"""From a filled-in form to a table's config: who sits where, and with which options."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from icetable.bots.ladder import LEVEL_NAMES, LEVELS
from icetable.core.errors import SetupError
from icetable.core.options import PerSeat, uncapped, written
from icetable.core.registry import load_game
from icetable.core.text.words import counted, listed, quoted
from icetable.table.caller import Caller
from icetable.table.config import Config
from icetable.table.requests import Player, Setup
from icetable.table.seat import YOU, Seat, checked_name, is_taken, name_for_bot, numbered


def config_for(setup: Setup, caller: Caller, earlier: Sequence[Seat] = ()) -> Config:
    """`earlier` has the players of the last game, and then its bench."""
    game, players = load_game(setup.game), len(setup.players)
    bots = sum(player.bot is not None for player in setup.players)
    unused = {setting.key for setting in game.settings if setting.least_players > players}
    given = {key: text for key, text in setup.options.items() if key not in unused}
    values = game.table_for({**given, "players": players}, bots)
    if bots < players:
        values |= uncapped(game.options)
    order = seat_order(setup, caller.random)
    for option in game.options:
        if isinstance(option, PerSeat) and (words := values[option.key]):
            values[option.key] = tuple(words[place] for place in order)
    seats = [seat_for(player, place, caller, earlier) for place, player in enumerate(setup.players)]
    for seat in seats:
        if seat.bot:
            caller.check_bot(seat.bot, game, values)
    new_seat_of = {setup.players[place].seat: number for number, place in enumerate(order)}
    seats = [with_permissions_moved(seat, new_seat_of) for seat in told_apart(seats)]
    return Config(
        game=game.name,
        rules_version=game.version,
        options=written(game.options, values),
        settings=written(game.settings, values),
        seats=tuple(seats[place] for place in order),
        day=caller.today,
        host=caller.holder,
        pace=setup.pace,
        allows_stand_ins=setup.allows_stand_ins,
    )


def seat_order(setup: Setup, random: Random) -> list[int]:
    """Which of the form's players takes each seat. The first seat starts."""
    order = list(range(len(setup.players)))
    if setup.first is None:
        random.shuffle(order)
        return order
    if setup.first not in order:
        raise SetupError(f"who starts must be one of the {counted(len(order), 'player')}")
    return order[setup.first :] + order[: setup.first]


def seat_for(player: Player, place: int, caller: Caller, earlier: Sequence[Seat]) -> Seat:
    if player.seat is not None:
        if player.seat not in range(len(earlier)) or player.bot != earlier[player.seat].bot:
            raise SetupError("a player can come only from their seat in this table's last game")
        return for_next_game(earlier[player.seat])
    name = checked_name(player.name)
    if player.bot is not None:
        # Only the command line can name an agent: to name one is to run its code.
        if player.bot not in caller.bots:
            levels = listed([LEVEL_NAMES, *(bot for bot in caller.bots if bot not in LEVELS)], "or")
            raise SetupError(f"unknown bot level {quoted(player.bot)}: choose {levels}")
        return Seat(name or name_for_bot(player.bot), bot=player.bot)
    if player.open:
        return Seat()
    if not name or is_taken(name, [YOU]):
        return Seat(f"Player {place + 1}", is_named=False, holder=caller.holder)
    return Seat(name, holder=caller.holder)


def for_next_game(seat: Seat) -> Seat:
    """Without what belonged to the last game."""
    return Seat(
        seat.name,
        is_named=seat.is_named,
        bot=seat.bot,
        holder=seat.holder,
        key=seat.key,
        hints_allowed_by=seat.hints_allowed_by,
        wins=seat.wins,
        shared_wins=seat.shared_wins,
    )


def with_permissions_moved(seat: Seat, new_seat_of: dict[int | None, int]) -> Seat:
    allowed_by = {new_seat_of[old] for old in seat.hints_allowed_by if old in new_seat_of}
    return replace(seat, hints_allowed_by=frozenset(allowed_by))


def told_apart(seats: list[Seat]) -> list[Seat]:
    """With a number after each name that two of them have."""
    wanted, given = [seat.name for seat in seats], list[str]()
    for place, name in enumerate(wanted):
        others = wanted[:place] + wanted[place + 1 :]
        given.append(numbered(name, given + others) if is_taken(name, others) else name)
    return [replace(seat, name=name) for seat, name in zip(seats, given, strict=True)]
