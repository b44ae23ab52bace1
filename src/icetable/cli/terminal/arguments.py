"""From the command line's words to a table's set-up."""

from icetable.bots.ladder import LEVEL_NAMES, LEVELS
from icetable.bots.levels import OTHER_NAMES, bot_name, check_can_play
from icetable.cli.options import read_options
from icetable.core.errors import SetupError
from icetable.core.game import AnyGame
from icetable.core.options import with_files_read
from icetable.core.registry import load_game
from icetable.core.state import State
from icetable.core.text.words import alphanumeric, counted, listed, normalized, quoted
from icetable.table.requests import Player, Setup

PERSON = "person"
USUAL_BOT = "medium"


def setup_from(name: str, seats: list[str], pairs: list[str], mode: str | None) -> Setup:
    game, given = load_game(name), read_options(pairs)
    for setting in game.settings:
        if setting.needs_a_page and setting.key in given:
            raise SetupError(f"{setting.key} is for the browser table: leave it out here")
    given.setdefault("players", str(max(len(seats), game.seats[0])))
    players = game.resolve_table({"players": given["players"]}, bots=0)["players"]
    implied = {} if mode is None else mode_values(game, mode, players)
    options = with_files_read(game.options, implied | given)
    seated = fill_seats(seats, players)
    rules = {key: value for key, value in options.items() if key in {o.key for o in game.options}}
    for who in filter(lambda who: ":" in who, seated):
        check_can_play(who, State(game, rules))
    return Setup(
        game=game.name,
        players=[Player(bot=None if who == PERSON else who) for who in seated],
        first=0,
        options=dict(options),
        pace="instant",
    )


def fill_seats(given: list[str], players: int) -> list[str]:
    seats = list(map(read_seat, given)) or [PERSON]
    if len(seats) > players:
        raise SetupError(f"--seat is given {len(seats)} times, for {counted(players, 'player')}")
    return seats + [USUAL_BOT] * (players - len(seats))


def read_seat(typed: str) -> str:
    if ":" in typed:
        return bot_name(typed)
    if normalized(typed) not in (PERSON, *LEVELS):
        choices = f"{PERSON}, {LEVEL_NAMES}, or {OTHER_NAMES}"
        raise SetupError(f"--seat must be {choices}, not {quoted(typed)}")
    return normalized(typed)


def mode_values(game: AnyGame, typed: str, players: int) -> dict[str, str]:
    """A mode is known by its name, or the start of it."""
    for mode in game.modes:
        if alphanumeric(typed) and alphanumeric(mode.name).startswith(alphanumeric(typed)):
            return game.mode_values(mode, players)
    if not game.modes:
        raise SetupError(f"{game.about.title} has no modes: leave --mode out")
    names = listed((repr(mode.name) for mode in game.modes), "or")
    raise SetupError(f"--mode must be {names}, not {quoted(typed)}")
