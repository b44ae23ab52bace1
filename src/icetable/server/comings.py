"""People come and go: each function gives the header as it is afterwards, or refuses."""

from icetable.core.errors import Error
from icetable.core.text.words import quoted
from icetable.server.forms import Player
from icetable.server.header import Header
from icetable.server.seating import YOU, bot_name, checked_name, is_taken, numbered

STAND_IN = "medium"


def seated(header: Header, holder: str, typed: str) -> Header:
    """With this person in the first open seat."""
    name = checked_name(typed)
    if not header.is_gathering:
        raise Error("all the seats are taken, but you can watch")
    if not name:
        raise Error("type a name, so that the others know who you are")
    if is_taken(name, [*header.names, YOU]):
        raise Error(f"{quoted(name)} is taken at this table: choose another name")
    number = next(number for number, seat in enumerate(header.seats) if seat.is_open)
    player = Player(name=name, hints=header.seats[number].player.hints)
    return header.with_seat(number, player=player, holder=holder)


def moved(header: Header, holder: str, key: str) -> Header:
    """With the seat of a private link in the hands of whoever opened it."""
    number = next((number for number, seat in enumerate(header.seats) if seat.key == key), None)
    if number is None:
        raise Error("that private link does not open a seat here: make a new one")
    takes_the_host_along = header.seats_of(header.host or "") == [number]
    header = header.with_seat(number, holder=holder)
    return header.but(host=holder) if takes_the_host_along else header


def returned(header: Header, holder: str) -> Header:
    """With this person back in the seats that a bot kept warm."""
    for number in header.seats_of(holder):
        if header.seats[number].stand_in and not header.seats[number].resigned:
            header = header.with_seat(number, stand_in=None)
    return header


def replaced(header: Header, number: int, resigned: bool = False) -> Header:
    """With a bot in this seat."""
    if header.people == {number}:
        raise Error("no person would be left at the table")
    if not header.seats[number].is_open:
        return header.with_seat(number, stand_in=STAND_IN, resigned=resigned)
    name = bot_name(STAND_IN)
    name = numbered(name, header.names) if is_taken(name, header.names) else name
    return header.with_seat(number, player=Player(name=name, bot=STAND_IN))
