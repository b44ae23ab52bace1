"""From a filled-in form to a table's config: who sits where, and with which options."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from icetable.bots.ladder import LEVEL_NAMES, LEVELS, ratings_for
from icetable.core.errors import SetupError
from icetable.core.game import AnyGame
from icetable.core.options import PerSeat, Sides, Values, uncapped, written
from icetable.core.registry import load_game
from icetable.core.text.words import counted, listed, quoted
from icetable.table.caller import Caller
from icetable.table.config import Config
from icetable.table.requests import Player, Setup
from icetable.table.seat import DELETED, YOU, Seat, checked_name, is_taken, name_for_bot, numbered
from icetable.table.seat_changes import ONE_SEAT_EACH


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
    seats = with_guests_marked(seats)
    if setup.days_a_turn and game.time_limits(values):
        raise SetupError("a slow game cannot be played against the clock: choose an untimed one")
    if setup.is_rated:
        check_ratable(game, values, seats)
    return Config(
        game=game.name,
        rules_version=game.version,
        options=written(game.options, values),
        settings=written(game.settings, values),
        seats=tuple(seats[place] for place in order),
        day=caller.today,
        host=caller.holder,
        pace=setup.pace,
        allows_stand_ins=setup.allows_stand_ins and not (setup.is_rated or setup.days_a_turn),
        is_rated=setup.is_rated,
        days_a_turn=setup.days_a_turn,
    )


def check_ratable(game: AnyGame, values: Values, seats: Sequence[Seat]) -> None:
    holders = [seat.holder for seat in seats if seat.holder]
    if len(seats) < 2 or all(seat.bot for seat in seats):
        raise SetupError("a rated game needs a person and an opponent")
    if len(set(holders)) < len(holders):
        raise SetupError(ONE_SEAT_EACH)
    if any(seat.bot and not (seat.level and ratings_for(game.name)) for seat in seats):
        raise SetupError("only a bot that has a rating can play a rated game: choose a level")
    if not has_usual_rules(game, values):
        raise SetupError("a rated game is played by the usual rules: put the options back")


def has_usual_rules(game: AnyGame, values: Values) -> bool:
    """The defaults, or the game's first mode. Sides are free, and a cap is no rule."""
    caps = uncapped(game.options)
    rules = [each for each in game.options if each.key not in caps and not isinstance(each, Sides)]

    def essence(values: Values) -> object:
        limits = game.time_limits(values)
        return written(rules, values), limits and limits.seconds

    ways = [{}, *(mode.fixed for mode in game.modes[:1])]
    usual = (game.resolve_table({**way, "players": values["players"]}, bots=0) for way in ways)
    return essence(values) in map(essence, usual)


def with_guests_marked(seats: list[Seat]) -> list[Seat]:
    """Of the people at one screen, the first in the form is the player."""
    marked: list[Seat] = []
    for seat in seats:
        follows = any(each.holder == seat.holder and not each.is_guest for each in marked)
        marked.append(replace(seat, is_guest=True) if seat.holder and follows else seat)
    return marked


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
        was = earlier[player.seat]
        return Seat() if was.holder == DELETED else for_next_game(was)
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
        is_guest=seat.is_guest,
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
