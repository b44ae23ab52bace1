"""Everything that can happen to a club night. Each function gives what follows, or refuses."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple, assert_never

from icetable.core.errors import Error, SetupError
from icetable.core.registry import load_game
from icetable.core.text.words import counted, normalized, one_line, quoted
from icetable.server.events import requests
from icetable.server.events.event import (
    LONGEST_TITLE,
    MOST_ENTRANTS,
    MOST_ROUNDS,
    Entrant,
    Event,
    Pairing,
    Results,
    Round,
)
from icetable.server.events.pairing import have_all_met, next_tables
from icetable.server.refusals import Forbidden
from icetable.server.tokens import hashed, new_token
from icetable.table.caller import Caller
from icetable.table.requests import Player, Setup
from icetable.table.rows import TABLE_ID_BYTES, StoredTable
from icetable.table.seat import DELETED, YOU, Seat, checked_name, is_taken, numbered
from icetable.table.setup import config_for
from icetable.table.transitions import new_table


class Change(NamedTuple):
    event: Event
    new_tables: Sequence[StoredTable] = ()
    key: str | None = None
    """For the organiser to pass on. Only its hash is kept."""


def new_event(form: requests.NewEvent, organiser: str, random: Random) -> Event:
    game, title = load_game(form.game), one_line(form.title)
    if len(title) > LONGEST_TITLE:
        raise SetupError(f"a title has at most {LONGEST_TITLE} characters")
    if not {2, form.table_size} <= set(game.seats):
        raise SetupError(f"{game.about.title} cannot be played at tables of 2 to {form.table_size}")
    if form.mode not in (None, *(mode.name for mode in game.modes)):
        raise SetupError(f"{game.about.title} has no mode {quoted(form.mode)}")
    event = Event(
        id=random.randbytes(TABLE_ID_BYTES).hex(),
        title=title if normalized(title) else f"{game.about.title} night",
        game=game.name,
        mode=form.mode,
        system=form.system,
        table_size=form.table_size,
        organiser=organiser,
    )
    for size in range(2, form.table_size + 1):  # now, and not when everyone is waiting
        table_for(event, [Entrant("", str(seat)) for seat in range(size)], random)
    return event


def handle(
    event: Event, results: Results, player: str, request: requests.EventRequest, random: Random
) -> Change:
    match request:
        case requests.Join():
            return Change(join(event, player, request.name))
        case requests.Recover():
            return Change(recover(event, player, request.key))
        case requests.SetPlaying():
            entrant = entrant_at(event, request.entrant)
            if player not in (entrant.player, event.organiser):
                raise Forbidden("only the organiser can do that for someone else")
            playing = request.is_playing and entrant.player != DELETED
            return Change(event.with_entrant(request.entrant, replace(entrant, is_playing=playing)))
    if player != event.organiser:
        raise Forbidden("only the organiser can do that")
    return organise(event, results, request, random)


def organise(
    event: Event, results: Results, request: requests.OrganisersRequest, random: Random
) -> Change:
    match request:
        case requests.RenameEntrant():
            entrant = entrant_at(event, request.entrant)
            named = replace(entrant, name=free_name(event, request.name, entrant))
            return Change(event.with_entrant(request.entrant, named))
        case requests.RemoveEntrant():
            return Change(remove(event, request.entrant))
        case requests.MakeRecoveryKey():
            keyed = replace(entrant_at(event, request.entrant), key=hashed(key := new_token()))
            return Change(event.with_entrant(request.entrant, keyed), key=key)
        case requests.StartRound():
            return start_round(event, results, request.number, random)
        case requests.Correct():
            return Change(correct(event, request.table, request.places))
        case requests.Finish():
            if request.is_finished:
                check_round_is_over(event, results)
            return Change(replace(event, is_finished=request.is_finished))
        case _:
            assert_never(request)


def entrant_at(event: Event, number: int) -> Entrant:
    if number not in event.entrants:
        raise Error("there is no such player here")
    return event.entrants[number]


def free_name(event: Event, typed: str, own: Entrant | None = None) -> str:
    if not (name := checked_name(typed)):
        raise Error("type a name, so that the others know who you are")
    if is_taken(name, [YOU, *(each.name for each in event.entrants.values() if each is not own)]):
        advice = "choose another, or if that is you, ask the organiser for a link"
        raise Error(f"{quoted(name)} has already joined: {advice}")
    return name


def join(event: Event, player: str, typed: str) -> Event:
    """At any time. A latecomer is paired from the next round."""
    if event.entrant_of(player) is not None:
        return event
    if event.is_finished:
        raise Error("this club night is over")
    if len(event.entrants) >= MOST_ENTRANTS:
        raise Error(f"a club night takes at most {MOST_ENTRANTS} players")
    return event.with_entrant(event.version, Entrant(free_name(event, typed), player))


def recover(event: Event, player: str, key: str) -> Event:
    found = [number for number, each in event.entrants.items() if each.key == hashed(key)]
    if not found:
        raise Error("that link has been used or replaced: ask the organiser for a new one")
    if (own := event.entrant_of(player)) not in (None, *found):
        assert own is not None
        if event.has_been_paired(own):
            raise Error(f"this browser already plays here, as {event.entrants[own].name}")
        event = remove(event, own)
    return event.with_entrant(found[0], replace(event.entrants[found[0]], player=player, key=None))


def remove(event: Event, number: int) -> Event:
    name = entrant_at(event, number).name
    if event.has_been_paired(number):
        raise Error(f"{name} is in the results, and can only be left out of the next rounds")
    return replace(event, entrants={n: each for n, each in event.entrants.items() if n != number})


def without_player(event: Event, player: str) -> Event:
    """One who has been deleted. Their results stay, for their opponents' tie-breaks."""
    if event.organiser == player:
        event = replace(event, organiser=DELETED, is_finished=True)
    if (number := event.entrant_of(player)) is None:
        return event
    if not event.has_been_paired(number):
        return remove(event, number)
    name = numbered("Former player", [each.name for each in event.entrants.values()])
    return event.with_entrant(number, Entrant(name, DELETED, is_playing=False))


def check_round_is_over(event: Event, results: Results) -> None:
    if running := event.open_pairings(results):
        tables = counted(len(running), "table")
        raise Error(f"no result yet from {tables}: wait for that, or enter it yourself")


def why_no_round(event: Event) -> str:
    """Apart from results that are missing. Empty if there can be another."""
    if event.is_finished:
        return "this club night is over"
    if len(event.playing) < 2:
        return "a round needs at least two players"
    if event.system == "round_robin" and have_all_met(event):
        return "everyone has played everyone"
    return f"the most is {MOST_ROUNDS} rounds" if len(event.rounds) >= MOST_ROUNDS else ""


def start_round(event: Event, results: Results, number: int, random: Random) -> Change:
    if number != len(event.rounds) + 1:
        return Change(event)
    check_round_is_over(event, results)
    if reason := why_no_round(event):
        raise Error(reason)
    groups = next_tables(event, results, random)
    tables = [table_for(event, [event.entrants[n] for n in group], random) for group in groups]
    pairings = tuple(Pairing(table.id, group) for table, group in zip(tables, groups, strict=True))
    byes = tuple(each for each in event.playing if not any(each in group for group in groups))
    return Change(replace(event, rounds=(*event.rounds, Round(pairings, byes))), tables)


def table_for(event: Event, entrants: Sequence[Entrant], random: Random) -> StoredTable:
    game, size = load_game(event.game), len(entrants)
    mode = next((each for each in game.modes if event.mode in (None, each.name)), None)
    options = game.mode_values(mode, size) if mode else {}
    setup = Setup(game=game.name, players=[Player(open=True)] * size, first=0, options=options)
    config = config_for(setup, Caller(event.organiser))
    seats = tuple(Seat(entrant.name, holder=entrant.player) for entrant in entrants)
    return new_table(replace(config, seats=seats, host=None, event=event.id), random)


def correct(event: Event, table: str, given: list[int] | None) -> Event:
    found = next((each for each in event.pairings if each.table == table), None)
    if found is None:
        raise Error("that table is not part of this club night")
    if given is not None and len(given) != len(found.entrants):
        raise Error(f"a result needs a place for each of the {len(found.entrants)} players")
    places = tuple(sum(other < own for other in given) for own in given) if given else None
    corrected = replace(found, correction=places)
    rounds = (
        replace(each, pairings=tuple(corrected if p is found else p for p in each.pairings))
        for each in event.rounds
    )
    return replace(event, rounds=tuple(rounds))
