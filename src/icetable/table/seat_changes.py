"""People come and go. Each function gives the table as it is afterwards, or refuses."""

from dataclasses import replace
from math import inf

from icetable.bots.ladder import ratings_for
from icetable.core.errors import Error
from icetable.core.text.words import quoted
from icetable.table.caller import Caller
from icetable.table.config import Config
from icetable.table.results import steps_by
from icetable.table.seat import (
    DELETED,
    YOU,
    Seat,
    Stint,
    checked_name,
    is_taken,
    name_for_bot,
    numbered,
)
from icetable.table.table import Table

STAND_IN = "medium"
ONE_SEAT_EACH = "in a rated game, each person needs a screen of their own"


def sit(table: Table, holder: str, typed: str) -> Table:
    """In the first open seat. Someone from the bench brings their wins along."""
    config = table.config
    if not config.has_open_seat:
        raise Error("all the seats are taken, but you can watch")
    if config.is_rated and config.seats_of(holder):
        raise Error(ONE_SEAT_EACH)
    name = free_name(typed, config.names)
    own = [seat for seat in config.bench if seat.holder == holder]
    if len(own) > 1 or config.seats_of(holder):
        own = [seat for seat in own if is_taken(name, [seat.name])]
    seat = replace(own[0], name=name, is_named=True) if own else Seat(name, holder=holder)
    seat = replace(seat, is_guest=config.own_seat(holder) is not None)
    bench = tuple(each for each in config.bench if not own or each is not own[0])
    number = next(number for number, each in enumerate(config.seats) if each.is_open)
    return replace(table, config=replace(config.with_seat(number, seat), bench=bench))


def free_name(typed: str, others: list[str]) -> str:
    if not (name := checked_name(typed)):
        raise Error("type a name, so that the others know who you are")
    if is_taken(name, [*others, YOU]):
        raise Error(f"{quoted(name)} is taken at this table: choose another name")
    return name


def check_not_begun(table: Table) -> None:
    if not table.config.has_open_seat:
        raise Error("the game has begun, so the seats stay as they are")


def rename(table: Table, holder: str, number: int, typed: str) -> Table:
    check_not_begun(table)
    if number not in table.config.seats_of(holder):
        raise Error("that seat is not yours to name")
    others = [name for each, name in enumerate(table.config.names) if each != number]
    named = replace(table.config.seats[number], name=free_name(typed, others), is_named=True)
    return table.with_seat(number, named)


def open_seat(table: Table, holder: str, number: int) -> Table:
    """A player with wins in the series keeps them, on the bench."""
    check_not_begun(table)
    config, seat = table.config, table.config.seats[number]
    if holder not in (seat.holder, config.host):
        raise Error("only the host can open somebody else's seat")
    leaving = (replace(seat, hints_allowed_by=frozenset()),) if config.games_before else ()
    seats = tuple(
        Seat() if each is seat else replace(each, hints_allowed_by=each.hints_allowed_by - {number})
        for each in config.seats
    )
    bench = config.bench if seat.is_open else config.bench + leaving
    return replace(table, config=replace(config, seats=seats, bench=bench))


def move_seat(table: Table, holder: str, key: str) -> Table:
    """The seat of a private link goes to whoever opened it, and so does one on the bench."""
    config = table.config
    seat = next((seat for seat in (*config.seats, *config.bench) if seat.key == key), None)
    if seat is None:
        raise Error("that private link does not open a seat here: make a new one")
    if seat.holder == holder:
        return table
    check_movable(config)
    taken = replace(seat, holder=holder, is_guest=config.own_seat(holder) is not None)

    def moved(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        return tuple(taken if each is seat else each for each in seats)

    hosts_seats = [each for each in config.seats if each.holder == config.host]
    host = holder if hosts_seats == [seat] else config.host
    config = replace(config, seats=moved(config.seats), bench=moved(config.bench), host=host)
    return replace(table, config=config)


def check_movable(config: Config) -> None:
    if config.is_competitive:
        raise Error("this game counts, so its seats stay with their players")


def hand_over(config: Config, old: str, new: str) -> Config:
    """All that one holder has at a table goes to another."""

    def moved(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        return tuple(replace(each, holder=new) if each.holder == old else each for each in seats)

    host = new if config.host == old else config.host
    return replace(config, seats=moved(config.seats), bench=moved(config.bench), host=host)


def without_player(config: Config, holder: str) -> Config:
    """Their seats stay in the game, with no name and no way back to them."""
    for number in config.seats_of(holder):
        name = numbered("Former player", config.names)
        config = config.with_seat(number, replace(config.seats[number], name=name, key=None))
    bench = tuple(seat for seat in config.bench if seat.holder != holder)
    return hand_over(replace(config, bench=bench), holder, DELETED)


def set_key(table: Table, holder: str, number: int, key: str) -> Table:
    if number not in table.config.seats_of(holder):
        raise Error("that seat is not yours to move")
    check_movable(table.config)
    if table.next_table:
        raise Error("join the next game first, and move your seat from there")
    return table.with_seat(number, replace(table.config.seats[number], key=key))


def come_back(table: Table, holder: str) -> Table:
    """To each seat in which a bot has stood in."""
    for number in table.config.seats_of(holder):
        seat = table.config.seats[number]
        if seat.stand_in and not seat.resigned and not table.is_over:
            *stints, last = seat.stints
            if has_moved := bool(steps_by(table.state, number, last.start)):
                stints.append(replace(last, end=table.state.steps))
            missed = seat.missed_moves or has_moved
            back = replace(seat, stand_in=None, stints=tuple(stints), missed_moves=missed)
            table = table.with_seat(number, back)
    return table


def seat_bot(table: Table, caller: Caller, number: int) -> Table:
    config, seat = table.config, table.config.seats[number]
    attendance = caller.attendance.get(seat.holder)
    is_absent = attendance != "here" if config.days_a_turn else attendance == "absent"
    if table.is_over or seat.acting_bot or not (seat.is_open or is_absent):
        raise Error("a bot can take only an open seat, or that of someone who has gone")
    if config.people == {number}:
        raise Error("no person would be left at the table")
    if not seat.is_open:
        check_stand_in(table, number, caller.unix_time)
        return stand_in(table, number)
    if caller.holder != config.host:
        raise Error("only the host can give an open seat to a bot")
    if config.is_rated and not ratings_for(config.game):
        raise Error("this game's bots have no ratings, so they cannot play a rated game")
    name = name_for_bot(STAND_IN)
    name = numbered(name, config.names) if is_taken(name, config.names) else name
    return table.with_seat(number, Seat(name, bot=STAND_IN))


def check_stand_in(table: Table, number: int, unix_time: float) -> None:
    config = table.config
    if config.is_competitive:
        raise Error("this game counts, so no bot stands in")
    if config.days_a_turn:
        if number not in table.wait.seats or unix_time < (table.due_at or inf):
            raise Error("in a slow game, a bot can stand in only for someone whose time is up")
    elif not config.allows_stand_ins:
        raise Error("this table waits for each player, however long they are away")


def stand_in(table: Table, number: int, resigned: bool = False) -> Table:
    seat = table.config.seats[number]
    stints = (*seat.stints, Stint(name_for_bot(STAND_IN), table.state.steps, is_stand_in=True))
    taken_over = replace(seat, stand_in=STAND_IN, resigned=resigned, stints=stints)
    return table.with_seat(number, taken_over)
