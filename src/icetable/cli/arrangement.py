"""From the command line's words to a game, its options and who sits where."""

from dataclasses import dataclass
from typing import Any

from icetable.bots.agents import AGENT_FORM, names_an_agent
from icetable.bots.levels import LEVELS, bot_name
from icetable.core.errors import SetupError
from icetable.core.game import Game
from icetable.core.options import PerSeat, key_of, uncapped, with_files_read
from icetable.core.registry import load_game
from icetable.core.text.words import alphanumeric, counted, listed, normalized, quoted

PERSON = "person"
USUAL_BOT = "medium"


@dataclass(frozen=True)
class Arrangement:
    game: Game[Any]
    values: dict[str, Any]  # options and settings
    seats: list[str]  # PERSON, a bot's level or an agent's name

    @property
    def people(self) -> list[int]:
        return [seat for seat, who in enumerate(self.seats) if who == PERSON]


def arrange(name: str, seats: list[str], pairs: list[str], mode: str | None) -> Arrangement:
    game, given = load_game(name), read_options(pairs)
    for setting in game.settings:
        if setting.needs_a_page and setting.key in given:
            raise SetupError(f"{setting.key} is for the browser table: leave it out here")
    given.setdefault("players", str(max(len(seats), game.seats[0])))
    players = game.resolve_table({"players": given["players"]}, bots=0)["players"]
    seats = fill_seats(seats, players)
    bots = players - seats.count(PERSON)
    implied: dict[str, object] = {**uncapped(game.options)} if bots < players else {}
    if mode is not None:
        implied |= mode_values(game, mode, players)
    return Arrangement(
        game, game.table_for(with_files_read(game.options, implied | given), bots), seats
    )


def read_options(
    pairs: list[str], flag: str = "--option", example: str = "players=3"
) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise SetupError(f"{flag} takes KEY=VALUE, such as {example}, not {quoted(pair)}")
        if key_of(key) in options:
            raise SetupError(f"{flag} {quoted(key)} is given twice: keep one of them")
        options[key_of(key)] = value
    return options


def fill_seats(given: list[str], players: int) -> list[str]:
    seats = list(map(read_seat, given)) or [PERSON]
    if len(seats) > players:
        raise SetupError(f"--seat is given {len(seats)} times, for {counted(players, 'player')}")
    return seats + [USUAL_BOT] * (players - len(seats))


def read_seat(typed: str) -> str:
    if names_an_agent(typed):
        return bot_name(typed)
    if normalized(typed) not in (PERSON, *LEVELS):
        choices = f"{listed([PERSON, *LEVELS], 'or')}, or an agent's {AGENT_FORM}"
        raise SetupError(f"--seat must be {choices}, not {quoted(typed)}")
    return normalized(typed)


def mode_values(game: Game[Any], typed: str, players: int) -> dict[str, str]:
    """A mode is known by its name, or the start of it."""
    for mode in game.modes:
        if alphanumeric(typed) and alphanumeric(mode.name).startswith(alphanumeric(typed)):
            values = {**mode.suggested, **mode.fixed}
            for key in values.keys() & {o.key for o in game.options if isinstance(o, PerSeat)}:
                values[key] = ",".join(values[key].split(",")[:players])
            return values
    if not game.modes:
        raise SetupError(f"{game.about.title} has no modes: leave --mode out")
    names = listed((repr(mode.name) for mode in game.modes), "or")
    raise SetupError(f"--mode must be {names}, not {quoted(typed)}")
