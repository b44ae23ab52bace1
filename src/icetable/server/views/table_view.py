"""This is the one place where a live game leaves the server, apart from its record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from icetable.analysis.hints import Hint
from icetable.compiled.bitset import members_of
from icetable.compiled.payoff import credited
from icetable.core.errors import Error
from icetable.core.text.messages import Mention, Message, Reader
from icetable.server.views.event_cache import EventCache
from icetable.server.views.frames import VisibleEvent, as_sentence, frame_of, visible_event
from icetable.server.views.update import (
    Best,
    ClockView,
    HintView,
    Seating,
    SeatRating,
    SeatStatus,
    SeatView,
    Standing,
    Update,
)
from icetable.table.caller import Attendance
from icetable.table.config import Config
from icetable.table.hints import why_no_record
from icetable.table.phrases import has_chat, may_chat
from icetable.table.ratings import Rating
from icetable.table.rematch import suggested_level
from icetable.table.results import SoloScore, tallied
from icetable.table.schedule import is_cut_off
from icetable.table.seat import YOU, Seat
from icetable.table.table import Table
from icetable.table.undo import UndoPoint

INTERVENTIONS = {
    "late_turn": "Time ran out on the last turn, so the table played it.",
    "failed_bot": "A bot broke down, and so resigned.",
    "unrated": "Time ran out before everyone had moved, so this game is not rated.",
}
MISSED_MOVES = "A bot played for you while you were away. The log shows its moves."
HOUSE_RULES = "This table has house rules. How to play lists them."
CUT_OFF = "The bots have stopped, since this game could go on for ever."


class Audience(NamedTuple):
    """Who is at a table. A new one is made when that changes, or the config or the result."""

    attendance: Mapping[str | None, Attendance]
    """By holder."""
    spectators: int


class Snapshot(NamedTuple):
    """A table, and all that the server knows of it besides."""

    table: Table
    undo: UndoPoint | None
    events: EventCache
    audience: Audience
    bests: Mapping[str, SoloScore]
    ratings: Sequence[SeatRating]
    unix_time: float
    hint: Hint | None
    trouble: Error | None
    """Why the table's own next step could not be stored."""


@dataclass(eq=False)
class Viewer:
    """A page, and what it has been sent."""

    holder: str
    steps_sent: int = 0
    seating: tuple[Audience, Seating] | None = None


def update_for(snapshot: Snapshot, viewer: Viewer, refusal: Error | None = None) -> Update:
    table, undo = snapshot.table, snapshot.undo
    config, state, seating = table.config, table.state, seating_for(snapshot, viewer)
    own, held = seating["own"], seating["held"]
    since = max(min(viewer.steps_sent, state.steps), snapshot.events.first)
    viewer.steps_sent, reader = state.steps, config.reader(own, state.steps)
    to_move, due_at = state.to_move, table.due_at
    is_to_move = to_move in held and not table.is_halted
    # A shared screen gets the view of whoever is to move on it, and otherwise nobody's.
    seat = held[0] if len(held) == 1 else to_move if to_move in held else None
    hint = snapshot.hint if is_to_move else None
    board = {} if table.hides_board else state.board(seat, *([hint.move] if hint else []))
    return {
        "type": "update",
        **frame_of(state, seat, reader, board, state.legal_moves() if is_to_move else []),
        **seating,
        "revision": table.revision,
        "thrower": table.thrower,
        "clock": clock_view(table),
        "next_table": table.next_table,
        "may_chat": seating["has_chat"] and may_chat(table, viewer.holder),
        "waits_for": sorted(table.wait.seats),
        "seconds_left": None if due_at is None else max(due_at - snapshot.unix_time, 0),
        "may_undo": undo is not None and undo.seat in held,
        "hint": hint_view(hint, reader) if hint else None,
        "since": since,
        "events": snapshot.events.visible(held, partial(config.reader, own), since),
        "unseen_secret": unseen_secret(snapshot, held) if seating["has_secrets"] else None,
        "why_no_record": why_no_record(table),
        "refusal": as_sentence(refusal.message, reader) if refusal else "",
        "notice": notice(snapshot, held),
    }


def seating_for(snapshot: Snapshot, viewer: Viewer) -> Seating:
    if viewer.seating and viewer.seating[0] is snapshot.audience:
        return viewer.seating[1]
    table = snapshot.table
    config = tallied(table.config, table.result)
    own, held = config.seats_of(viewer.holder), config.held_by(viewer.holder)
    if viewer.seating and viewer.seating[1]["held"] != held:
        viewer.steps_sent = 0  # as the secrets in them are now others
    reader = config.reader(own, table.state.steps)
    seating = Seating(
        seats=[seat_view(snapshot, config, n, own, reader) for n in range(len(config.seats))],
        bench=list(map(standing, config.bench)),
        own=own,
        held=held,
        hosts=viewer.holder == config.host,
        watching=snapshot.audience.spectators,
        pace=config.pace,
        allows_stand_ins=config.allows_stand_ins,
        is_rated=config.is_rated,
        house_rules=house_rules(table),
        days_a_turn=config.days_a_turn,
        turn_seconds=config.turn_seconds,
        event=config.event if own else None,
        daily=str(config.day) if config.is_daily else None,
        has_chat=has_chat(table),
        has_secrets=table.state.has_secrets,
        settings=config.settings,
        bests=[best(score, each == table.id) for each, score in snapshot.bests.items()],
        headline=headline(snapshot).render(reader) if table.result else "",
        suggested_level=suggested_level(table),
        games=config.games_before,
        draws=config.draws_before,
    )
    viewer.seating = snapshot.audience, seating
    return seating


def earlier_events(table: Table, holder: str, before: int) -> list[VisibleEvent]:
    """Those that lead up to a step, for a page that has only the later ones."""
    config, events = table.config, EventCache(table.state.rewound(before), is_brief=True)
    return events.visible(config.held_by(holder), partial(config.reader, config.seats_of(holder)))


def whole_cue(table: Table, step: int) -> Mapping[str, object] | None:
    """As everyone saw it."""
    if step not in range(table.state.steps):
        raise Error("the game has no such step")
    return table.state.rewound(step + 1).described_steps(None, step)[0].cue


def standing(seat: Seat) -> Standing:
    return Standing(name=seat.name, bot=seat.bot, wins=seat.wins, shared_wins=seat.shared_wins)


def seat_view(
    snapshot: Snapshot, config: Config, number: int, own: list[int], reader: Reader
) -> SeatView:
    seat, attendance = config.seats[number], snapshot.audience.attendance
    others = set(own) - {number}
    shows_rating = config.is_rated and snapshot.ratings and (seat.bot or (own and seat.holder))
    return SeatView(
        **standing(seat),
        rating=snapshot.ratings[number] if shows_rating else None,
        label=YOU if number == reader.seat and not seat.is_named else reader.name_of(number),
        level=seat.level,
        status=status_of(seat, attendance),
        connected=attendance.get(seat.holder) == "here",
        may_hint=number in config.seats_with_hints,
        allowed_hints=bool(others) and others <= seat.hints_allowed_by,
        hints_taken=seat.hints_taken,
        had_stand_in=any(stint.is_stand_in for stint in seat.stints),
    )


def seat_rating(rating: Rating, change: int | None) -> SeatRating:
    return SeatRating(
        rating=round(rating.mean), is_provisional=rating.is_provisional, change=change
    )


def status_of(seat: Seat, attendance: Mapping[str | None, Attendance]) -> SeatStatus:
    if seat.holder is None:
        return "open" if seat.is_open else "bot"
    if seat.stand_in:
        return "resigned" if seat.resigned else "replaced"
    return attendance[seat.holder]


def clock_view(table: Table) -> ClockView | None:
    if (limits := table.config.time_limits) is None:
        return None
    return ClockView(
        left=table.clock.left(limits),
        turn_left=table.clock.turn_left(limits),
        running=table.clock_runs,
        awaited=sorted(table.awaited),
        paused=table.clock.paused,
        may_pause=table.may_pause,
    )


def best(score: SoloScore, is_this_game: bool) -> Best:
    return Best(
        name=score.name,
        score=score.score,
        turns=score.turns,
        seconds=score.seconds,
        day=score.day,
        hinted=bool(score.hinted),
        has_goal=score.goal_reached is not None,
        is_this_game=is_this_game,
    )


def hint_view(hint: Hint, reader: Reader) -> HintView:
    return HintView(
        move=hint.move,
        words=hint.words.parts(reader),
        reason=hint.reason.parts(reader),
        odds=hint.odds.parts(reader),
        is_private=hint.is_private,
    )


def headline(snapshot: Snapshot) -> Message:
    table, state = snapshot.table, snapshot.table.state
    if state.players == 1:
        is_best = next(iter(snapshot.bests), None) == table.id
        return Message("A new best!" if is_best else "Game over!")
    if len(state.winners) == state.players:
        return Message("It’s a tie!")
    if not state.winners and state.position().seats_out:
        standing = list(map(Mention, members_of(credited(state.position()))))
        return Message("{standing} drew.", standing=standing)
    if not state.winners:
        return Message("It’s a draw.")
    assert table.result
    winners = [
        Mention(number)
        if number in table.result.credited or table.config.seats[number].stand_in
        else table.result.names[number]
        for number in state.winners
    ]
    return Message("{winners} won!", winners=winners)


def unseen_secret(snapshot: Snapshot, held: list[int]) -> VisibleEvent | None:
    config = snapshot.table.config
    waiting = [
        (event.step, seat, event)
        for seat in held
        if (event := snapshot.events.first_secret(seat, config.seats[seat].secrets_seen))
    ]
    if not waiting or snapshot.table.is_over:
        return None
    step, seat, event = min(waiting)
    return visible_event(event, seat, config.reader([seat], step))


def notice(snapshot: Snapshot, held: list[int]) -> str:
    config = snapshot.table.config
    if snapshot.trouble:
        return as_sentence(snapshot.trouble.message)
    if config.intervention:
        return INTERVENTIONS[config.intervention]
    if any(config.seats[seat].missed_moves for seat in held):
        return MISSED_MOVES
    if snapshot.table.state.position().turn <= 1 and house_rules(snapshot.table):
        return HOUSE_RULES
    return CUT_OFF if is_cut_off(snapshot.table) else ""


def house_rules(table: Table) -> dict[str, str]:
    keys = {option.key for option in table.state.game.options if option.is_house_rule}
    return {key: value for key, value in table.config.options.items() if key in keys}
