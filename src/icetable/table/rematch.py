"""The next game for the same people: a rematch, or another game."""

from dataclasses import replace

from icetable.core.errors import Error, SetupError
from icetable.core.text.messages import Mention, Message
from icetable.table.caller import Caller
from icetable.table.config import Config
from icetable.table.requests import Player, Setup
from icetable.table.results import tallied
from icetable.table.setup import config_for, for_next_game
from icetable.table.table import Table

LONGEST_BENCH = 20  # players


def rematch_setup(config: Config) -> Setup:
    """The same game and the same order, with the next seat starting."""
    return Setup(
        game=config.game,
        players=[Player(bot=seat.bot, seat=number) for number, seat in enumerate(config.seats)],
        first=1 % len(config.seats),
        options=config.options | config.settings,
        pace=config.pace,
        allows_stand_ins=config.allows_stand_ins,
    )


def next_config(table: Table, caller: Caller, setup: Setup | None) -> Config:
    if not table.is_over:
        raise Error("finish this game first")
    if table.next_table:
        raise Error("the next game has already been set up")
    last, setup = tallied(table.config, table.result), setup or rematch_setup(table.config)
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
