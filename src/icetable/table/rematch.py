"""The next game for the same people: a rematch, or another game."""

from dataclasses import replace

from icetable.bots.ladder import HARD, LADDER
from icetable.core.errors import Error, SetupError
from icetable.core.text.messages import Mention, Message
from icetable.table.caller import Caller
from icetable.table.config import Config
from icetable.table.requests import PlayAgain, Player, Setup
from icetable.table.results import tallied
from icetable.table.setup import config_for, for_next_game
from icetable.table.table import Table

LONGEST_BENCH = 20  # players


def suggested_level(table: Table) -> int | None:
    """For one person against the ladder: a step up after a win, and down after a loss."""
    seats, result = table.config.seats, table.result
    levels = [seat.level for seat in seats if seat.bot]
    if result is None or len(levels) != len(seats) - 1 or not levels or not all(levels):
        return None
    person = next(number for number, seat in enumerate(seats) if not seat.bot)
    if person in result.credited and len(result.credited) == 1:
        return min(max(filter(None, levels)) + 1, HARD)
    if result.credited and person not in result.credited:
        return max(min(filter(None, levels)) - 1, 1)
    return None


def rematch_setup(config: Config, level: int | None = None) -> Setup:
    """The same game and the same order, with the next seat starting. A level replaces the bots."""
    players = [
        Player(bot=LADDER[level - 1])
        if level and seat.bot and seat.level != level
        else Player(bot=seat.bot, seat=number)
        for number, seat in enumerate(config.seats)
    ]
    return Setup(
        game=config.game,
        players=players,
        first=1 % len(config.seats),
        options=config.options | config.settings,
        pace=config.pace,
        allows_stand_ins=config.allows_stand_ins,
        is_rated=config.is_rated,
        days_a_turn=config.days_a_turn,
    )


def next_config(table: Table, caller: Caller, request: PlayAgain) -> Config:
    if not table.is_over:
        raise Error("finish this game first")
    if table.config.event:
        raise Error("at a club night, the organiser starts the next game")
    if table.config.is_daily:
        raise Error("there is one daily game a day")
    if table.next_table:
        raise Error("the next game has already been set up")
    last = tallied(table.config, table.result)
    setup = request.setup or rematch_setup(table.config, request.level)
    staying = [player.seat for player in setup.players if player.seat is not None]
    if len(set(staying)) < len(staying):
        raise SetupError("nobody can take two seats in the next game")
    for number, seat in enumerate(last.seats):
        if caller.attendance.get(seat.holder) == "here" and number not in staying:
            words = "{who} {who:is|are} still here, and {who:needs|need} a seat"
            raise SetupError(Message(words, who=Mention(number)))
    earlier = (*last.seats, *last.bench)
    bench = [
        replace(for_next_game(seat), hints_allowed_by=frozenset())
        for number, seat in enumerate(earlier)
        if number not in staying and (seat.holder or seat.wins or seat.shared_wins)
    ]
    return replace(
        config_for(setup, caller, earlier),
        host=last.host,
        bench=tuple(bench[:LONGEST_BENCH]),
        games_before=last.games_before,
        draws_before=last.draws_before,
    )
