"""What a player does in the game. Each function gives the table afterwards, or refuses."""

from dataclasses import replace

from icetable.core.errors import Error, IllegalMove
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rng
from icetable.core.state import Resign
from icetable.table import requests, seat_changes
from icetable.table.caller import Caller
from icetable.table.config import Intervention
from icetable.table.table import Table
from icetable.table.undo import undo_point


def play(table: Table, move: Move, intervention: Intervention | None = None) -> Table:
    state = table.state.copy()
    state.apply(move)
    if intervention:
        table = replace(table, config=replace(table.config, intervention=intervention))
    return table.with_state(state)


def check_in_time(table: Table, revision: int) -> None:
    """Refuse a request unless it answers the table as it stands."""
    if table.config.has_open_seat:
        raise IllegalMove("the game begins when every seat is taken")
    if table.is_halted:
        raise IllegalMove("the clock is not running")
    if table.is_overdue:
        raise IllegalMove("that move arrived after the time")
    if revision != table.revision:
        raise IllegalMove("the game had moved on before that arrived")


def seat_to_move(table: Table, holder: str, revision: int) -> int:
    """Refuses unless the holder has that seat."""
    check_in_time(table, revision)
    seat = table.state.to_move
    if seat is None or seat not in table.config.held_by(holder):
        raise IllegalMove("it is not your move")
    return seat


def make_move(table: Table, holder: str, request: requests.MakeMove) -> Table:
    number = seat_to_move(table, holder, request.revision)
    move, seat = table.state.read_choice(request.move), table.config.seats[number]
    if seat.missed_moves or (table.config.is_rated and not seat.has_moved):
        table = table.with_seat(number, replace(seat, missed_moves=False, has_moved=True))
    if table.config.intervention:
        table = replace(table, config=replace(table.config, intervention=None))
    return play(table, move)


def throw(table: Table, caller: Caller, revision: int) -> Table:
    check_in_time(table, revision)
    if table.thrower not in table.config.held_by(caller.holder):
        raise IllegalMove("the dice are not waiting for you")
    return play(table, table.state.sample(new_rng(caller.random.getrandbits(64))))


def undo(table: Table, holder: str, revision: int) -> Table:
    check_in_time(table, revision)
    point = undo_point(table)
    if point is None or point.seat not in table.config.held_by(holder):
        raise IllegalMove("undo stops at a roll, a flick, a secret and another's move")
    for number, seat in enumerate(table.config.seats):
        if seat.secrets_seen > point.steps:
            table = table.with_seat(number, replace(seat, secrets_seen=point.steps))
    return table.with_state(table.state.rewound(point.steps))


def resign(table: Table, holder: str, seat: int) -> Table:
    if seat not in table.config.held_by(holder):
        raise Error("that seat is not yours to resign")
    if table.is_over or table.config.has_open_seat:
        raise Error("there is no game going on")
    return give_up(table, seat)


def give_up(table: Table, seat: int) -> Table:
    if table.state.players > 2 and len(table.config.people) > 1:
        return seat_changes.stand_in(table, seat, resigned=True)
    return play(table, Resign(seat))


def withdraw(table: Table, holder: str) -> Table:
    """Resign each seat of someone who will not come back, or stand up from it."""
    if table.config.has_open_seat:
        for seat in table.config.seats_of(holder):
            table = seat_changes.open_seat(table, holder, seat)
    for seat in table.config.held_by(holder):
        table = table if table.is_over else give_up(table, seat)
    return table


def time_up(table: Table, unix_time: float) -> Table:
    """At a rated table, whoever is late loses. If someone has yet to move, nobody does."""
    config = table.config
    if not config.is_rated or table.due_at is None or unix_time < table.due_at:
        return table
    if not all(seat.bot or seat.has_moved for seat in config.seats):
        return replace(table, config=replace(config, is_rated=False, intervention="unrated"))
    return give_up(table, min(table.waits_for)) if table.waits_for else table


def see_secret(table: Table, holder: str, request: requests.SecretSeen) -> Table:
    if request.seat not in table.config.seats_of(holder):
        raise Error("that secret is not yours")
    seat = table.config.seats[request.seat]
    if not seat.secrets_seen <= request.step < table.state.steps:
        return table
    return table.with_seat(request.seat, replace(seat, secrets_seen=request.step + 1))


def check_clock_control(table: Table, holder: str) -> None:
    if table.config.time_limits is None or not table.config.held_by(holder):
        raise Error("only a player in a timed game can start or stop the clock")
    if table.config.has_open_seat:
        raise Error("the game begins when every seat is taken")


def start_clock(table: Table, holder: str) -> Table:
    check_clock_control(table, holder)
    ready = table.clock.ready.union(table.config.held_by(holder))
    return replace(table, clock=replace(table.clock, ready=ready, paused=False))


def pause(table: Table, holder: str) -> Table:
    check_clock_control(table, holder)
    if not table.may_pause:
        raise Error("only a running solo game can be paused")
    return replace(table, clock=replace(table.clock, paused=True))
