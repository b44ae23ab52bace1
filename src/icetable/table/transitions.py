"""Everything that can happen to a table: a request, a timer, or a bot's answer.

Each takes the table and the time, and gives a `Change`, or raises the `Error` that refuses it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple, assert_never

from icetable.core.errors import Error
from icetable.core.rules.referee import Move
from icetable.core.state import Resign
from icetable.table import hints, requests, seat_changes, turns
from icetable.table.caller import Caller
from icetable.table.config import Config
from icetable.table.rematch import next_config
from icetable.table.results import result_of, solo_score
from icetable.table.rows import TABLE_ID_BYTES, Rows, StoredTable, log_line
from icetable.table.schedule import AutoStep, BotTurn, Task, next_task
from icetable.table.table import Table, Wait
from icetable.table.turns import play


class Change(NamedTuple):
    table: Table
    rows: Rows | None
    """To store before anyone hears of it. None if nothing has changed."""
    task: Task | None
    """What to do next."""


def new_table(config: Config, random: Random, steps: Sequence[str] = ()) -> StoredTable:
    """The first of a series."""
    table = random.randbytes(TABLE_ID_BYTES).hex()
    return StoredTable(id=table, series=table, config=config, log=steps)


def handle(table: Table, now: float, caller: Caller, request: requests.TableRequest) -> Change:
    """A person's request."""
    if not isinstance(request, requests.Sit) and caller.holder not in table.config.members:
        raise Error("you are watching, and only the players can do that")
    if getattr(request, "seat", 0) not in range(table.state.players):
        raise Error("there is no such seat")
    if isinstance(request, requests.PlayAgain):
        created = new_table(next_config(table, caller, request), caller.random)
        created = replace(created, series=table.series, follows=table.id)
        return change(table, replace(table.at(now), next_table=created.id), created)
    return update(table, now, lambda current: after_request(current, caller, request))


def after_request(table: Table, caller: Caller, request: requests.GameRequest) -> Table:  # noqa: C901
    match request:
        case requests.MakeMove():
            return turns.make_move(table, caller.holder, request)
        case requests.Throw():
            return turns.throw(table, caller, request.revision)
        case requests.Undo():
            return turns.undo(table, caller.holder, request.revision)
        case requests.ResignSeat():
            return turns.resign(table, caller.holder, request.seat)
        case requests.Sit():
            return seat_changes.sit(table, caller.holder, request.name)
        case requests.OpenSeat():
            return seat_changes.open_seat(table, caller.holder, request.seat)
        case requests.Rename():
            return seat_changes.rename(table, caller.holder, request.seat, request.name)
        case requests.SeatBot():
            return seat_changes.seat_bot(table, caller, request.seat)
        case requests.AllowHints():
            return hints.allow_hints(table, caller.holder, request.seat, request.allowed)
        case requests.SecretSeen():
            return turns.see_secret(table, caller.holder, request)
        case requests.SetPace():
            return replace(table, config=replace(table.config, pace=request.pace))
        case requests.Ready():
            return turns.start_clock(table, caller.holder)
        case requests.Pause():
            return turns.pause(table, caller.holder)
        case _:
            assert_never(request)


def play_task(table: Table, now: float, task: AutoStep | BotTurn, move: Move) -> Change:
    """A roll, a forced move or a bot's choice. It is dropped if the table has moved on."""
    is_due = next_task(table) == task
    return update(table, now, lambda current: play(current, move) if is_due else current)


def bot_failed(table: Table, now: float, task: BotTurn) -> Change:
    if next_task(table) != task:
        return unchanged(table)
    return change(table, play(table.at(now), Resign(task.seat), "failed_bot"))


def check_clock(table: Table, now: float, random: Random) -> Change:
    """Store the time used, and play for a person whose time is up."""
    current, limits = table.at(now), table.config.time_limits
    if limits is None or not current.is_overdue:
        return change(table, current) if table.clock_runs else unchanged(table)
    if current.clock.left(limits) == 0:
        return change(table, play(current, current.state.read(limits.step)))
    idle = random.choice([move for move in current.state.legal if limits.is_idle(move)])
    return change(table, play(current, idle, "late_turn"))


def arrive(table: Table, now: float, holder: str, key: str | None) -> Change:
    """A page has opened, perhaps by a private link with this key's hash."""

    def step(current: Table) -> Table:
        moved = seat_changes.move_seat(current, holder, key) if key else current
        return seat_changes.come_back(moved, holder)

    return update(table, now, step)


def players_left(table: Table, now: float) -> Change:
    """A clock does not run out while no player is there to see it."""
    if table.config.time_limits is None or table.is_halted or table.is_over:
        return unchanged(table)
    current = table.at(now)
    return change(table, replace(current, clock=replace(current.clock, paused=True)))


def settle(table: Table, now: float) -> Change:
    """Store the result of a finished game that has none, as database version 2 kept none."""
    return change(table, table.at(now)) if table.is_over and not table.result else unchanged(table)


def dated(made: Change, unix_time: float) -> Change:
    """The change, with the time at which the turn has passed to someone else, if it has."""
    table = made.table
    seats, is_running = table.waits_for, not (table.is_over or table.config.has_open_seat)
    if (seats, is_running) == (table.wait.seats, table.wait.since is not None):
        return made
    table, rows, task = made if made.rows else change(table, table)
    assert rows
    wait = Wait(seats, unix_time if is_running else None)
    rows = replace(rows, wait=wait, made_at=unix_time, forfeit_at=wait.forfeit_at(table.config))
    return Change(replace(table, wait=wait), rows, task)


def update(table: Table, now: float, step: Callable[[Table], Table]) -> Change:
    current = table.at(now)
    after = step(current)
    return unchanged(table) if after is current else change(table, after)


def unchanged(table: Table) -> Change:
    return Change(table, None, next_task(table))


def change(before: Table, after: Table, created: StoredTable | None = None) -> Change:
    has_ended = after.is_over and after.result is None
    result = result_of(after.config, after.state) if has_ended else after.result
    after = replace(after, version=before.version + 1, result=result)
    rows = Rows(
        table=before.id,
        version=before.version,
        forfeit_at=after.wait.forfeit_at(after.config),
        log_line=log_line(before, after),
        config=None if after.config is before.config else after.config,
        is_reseated=after.config is not before.config
        and after.config.seating != before.config.seating,
        clock=None if after.clock is before.clock else after.clock,
        result=result if has_ended else None,
        solo_score=solo_score(after.config, after.state, after.clock) if has_ended else None,
        new_table=created,
    )
    return Change(after, rows, next_task(after))
