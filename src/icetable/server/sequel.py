"""A table that plays on from the middle of a reviewed game."""

from random import SystemRandom

from icetable.core.errors import IllegalMove, SetupError
from icetable.core.options import resolve, written
from icetable.core.registry import load_game
from icetable.core.resampling import resampled
from icetable.core.state import restore
from icetable.server.forms import Player, PlayOn, Setup
from icetable.server.header import Header
from icetable.server.seating import seat_players

OPPONENT = "hard"


def sequel(wish: PlayOn, host: str) -> tuple[Header, list[str]]:
    """Its header and first steps. The review showed the secrets, so they are drawn afresh."""
    seats = range(resolve(load_game(wish.game).options, wish.options)["players"])
    if wish.seat not in seats:
        raise SetupError("there is no such seat")
    players = [Player(bot=None if seat == wish.seat else OPPONENT) for seat in seats]
    setup = Setup(game=wish.game, players=players, first=0, options=wish.options, pace=wish.pace)
    header = seat_players(setup, host).but(head_start=len(wish.steps))
    try:
        state = restore(header.game, header.options, wish.steps)
    except IllegalMove:  # a cap that is lifted for people has shaped these steps, so it stays
        state = restore(header.game, wish.options, wish.steps)
        header = header.but(options=written(state.game.options, state.options))
    if state.to_move is None:
        raise SetupError("the game is over there: go back a move")
    return header, resampled(state, wish.seat, SystemRandom()).history
