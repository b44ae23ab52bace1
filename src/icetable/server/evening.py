"""One game after another for the same people, with a tally of who won."""

from collections.abc import Collection, Sequence

from icetable.core.errors import SetupError
from icetable.core.state import State
from icetable.server.forms import Pace, Player, Setup
from icetable.server.header import Header
from icetable.server.seating import seat_players


def tally(header: Header, state: State) -> dict[str, int]:
    """Wins by name, with this game's once it is over. A bot's win is not for one who resigned."""
    winners = state.winners
    return {
        seat.player.name: seat.wins + (number in winners and not seat.resigned)
        for number, seat in enumerate(header.seats)
    }


def rematch(header: Header, pace: Pace) -> Setup:
    """The same game and the same order, with the next seat starting."""
    players = [Player(bot=seat.player.bot, seat=number) for number, seat in enumerate(header.seats)]
    return Setup(
        game=header.game,
        players=players,
        first=1 % len(players),
        options=header.options | header.settings,
        pace=pace,
    )


def next_header(
    header: Header,
    state: State,
    setup: Setup,
    asker: str,
    bots: Sequence[str],
    present: Collection[int],
) -> Header:
    kept = [player.seat for player in setup.players if player.seat is not None]
    if len(set(kept)) < len(kept):
        raise SetupError("nobody can take two seats in the next game")
    if left_out := [seat for seat in present if seat not in kept]:
        raise SetupError(f"{header.names[left_out[0]]} is still here, and needs a seat")
    wins = tally(header, state)
    seats = [seat.model_copy(update={"wins": wins[seat.player.name]}) for seat in header.seats]
    following = seat_players(setup, asker, bots, seats)
    return following.but(host=header.host, games_before=header.games_before + 1)
