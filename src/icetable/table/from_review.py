"""A table that plays on from the middle of a reviewed game."""

from dataclasses import replace

from pydantic import Field

from icetable.core.errors import IllegalMove, SetupError
from icetable.core.options import resolve, written
from icetable.core.registry import load_game
from icetable.core.resampling import resampled
from icetable.core.state import restore
from icetable.core.text.words import one_line
from icetable.table.caller import Caller
from icetable.table.config import Config, Pace
from icetable.table.requests import MOST_OPTIONS, MOST_PLAYERS, Form, Player, Setup
from icetable.table.seat import LONGEST_NAME, YOU, Seat, Stint, is_taken
from icetable.table.setup import config_for

OPPONENT = "hard"
MOST_STEPS = 5_000  # of a game that is reviewed or played on
LONGEST_CREDITS = 4 * LONGEST_NAME  # characters


class PlayedGame(Form):
    """A record, as a review's page has it."""

    game: str
    options: dict[str, str] = Field(max_length=MOST_OPTIONS)
    steps: list[str] = Field(max_length=MOST_STEPS, fail_fast=True)
    # Of those who played these steps.
    names: list[str] = Field(max_length=MOST_PLAYERS, fail_fast=True)


class PlayOn(PlayedGame):
    """A game to take up in one seat, against bots."""

    seat: int
    name: str  # of whoever takes that seat now
    is_own_seat: bool  # they also played it before
    pace: Pace


def played_on(request: PlayOn, caller: Caller) -> tuple[Config, list[str]]:
    """Its config and first steps. The review showed the secrets, so they are drawn afresh."""
    seats = range(resolve(load_game(request.game).options, request.options)["players"])
    if request.seat not in seats or len(request.names) != len(seats):
        raise SetupError("there is no such seat")
    players = [
        Player(name=request.name) if seat == request.seat else Player(bot=OPPONENT)
        for seat in seats
    ]
    setup = Setup(
        game=request.game, players=players, first=0, options=request.options, pace=request.pace
    )
    config = config_for(setup, caller)
    try:
        state = restore(config.game, config.options, request.steps)
    except IllegalMove:  # a cap that is lifted for people has shaped these steps, so it stays
        state = restore(config.game, request.options, request.steps)
        config = replace(config, options=written(state.game.options, state.options))
    if state.to_move is None:
        raise SetupError("the game is over there: go back a move")
    taken_over = tuple(
        with_predecessor(seat, number, request) for number, seat in enumerate(config.seats)
    )
    config = replace(config, seats=taken_over, inherited_steps=state.steps)
    return config, resampled(state, request.seat, caller.random).history


def with_predecessor(seat: Seat, number: int, request: PlayOn) -> Seat:
    """The earlier steps stay those of whoever played them, and their secrets are no news."""
    name, steps = one_line(request.names[number][:LONGEST_CREDITS]), len(request.steps)
    seat = replace(seat, secrets_seen=steps)
    if not steps or name == seat.name or (number == request.seat and request.is_own_seat):
        return seat
    name = f"Player {number + 1}" if not name or is_taken(name, [YOU]) else name
    return replace(seat, stints=(Stint(name, 0, steps),))
