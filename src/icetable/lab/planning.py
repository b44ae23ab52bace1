"""From what a user asks for to a job, with every refusal before any game is played."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import entry_points
from itertools import pairwise, product
from math import prod
from numbers import Integral
from pathlib import Path
from typing import NamedTuple

from icetable.bots.agents.names import SEARCH
from icetable.bots.agents.programs import checked_seconds
from icetable.bots.ladder import LADDER
from icetable.bots.levels import bot_name, check_can_play
from icetable.core import registry
from icetable.core.errors import SetupError
from icetable.core.game import AnyGame
from icetable.core.options import (
    PerSeat,
    Values,
    key_of,
    resolve,
    text_of,
    whole_number,
    with_files_read,
    written,
)
from icetable.core.registry import load_game
from icetable.core.state import State
from icetable.core.text.words import counted, normalized, quoted
from icetable.lab.job import ArenaJob, BalanceJob, Variant

DEFAULT_RIVALS = {"random": "easy", "easy": "random", "medium": "easy", "hard": "medium"} | {
    level: below for below, level in pairwise(LADDER)
}
AGENTS_RIVAL = "random"
NO_RIVAL = "none"
MOST_VARIANTS = 12
MOST_BOTS = 16
SMALLEST_SEARCH, MOST_DOUBLINGS = 8, 12
MOST_GAMES = 10**12


class JobSettings(NamedTuple):
    """The last fields of a job, which both kinds have."""

    seed: int
    requested_games: int
    move_seconds: float
    keeps_records: bool


def check_settings(games: int, seed: int, seconds: float, records: bool) -> JobSettings:
    if not isinstance(seed, Integral):
        raise SetupError(f"a seed is a whole number, not {quoted(seed)}")
    games = whole_number("games", games, MOST_GAMES)
    return JobSettings(int(seed), games, checked_seconds(seconds), bool(records))


def plan_arena(name: str, bots: Iterable[str], options: Values, settings: JobSettings) -> ArenaJob:
    game = load_game(name)
    entered = tuple(check_bot(bot) for bot in ([bots] if isinstance(bots, str) else bots))
    if not 1 <= len(entered) <= MOST_BOTS:
        raise SetupError(f"an arena takes 1 to {MOST_BOTS} bots, not {len(entered)}")
    if not any(key_of(key) == "players" and options[key] is not None for key in options):
        options = {**options, "players": default_players(game, len(entered))}
    variant = variant_of(game, options, {})
    if len(entered) == 1 < variant.players:
        raise SetupError(f"a game for {variant.players} needs two bots or more, as in hard medium")
    check_tables(entered, [variant])
    return ArenaJob(game.name, source_of(game), (variant,), entered, *settings)


def default_players(game: AnyGame, bots: int) -> int:
    """A seat for each bot if the game allows it, and otherwise its smallest contest."""
    if bots in game.seats:
        return bots
    return next((players for players in game.seats if players > 1), 1)


def plan_balance(
    names: str | list[str],
    bot: str,
    against: str | None,
    vary: Mapping[str, object],
    options: Values,
    settings: JobSettings,
    depth: int = 0,
) -> BalanceJob:
    given = list(names) if isinstance(names, list | tuple) else [names]
    if not 1 <= len(given) <= MOST_VARIANTS:
        raise SetupError(f"a report holds 1 to {MOST_VARIANTS} games, not {len(given)}")
    games = list(map(load_game, given))
    bots = [check_bot(bot)]
    if against is None:
        against = DEFAULT_RIVALS.get(bots[0], AGENTS_RIVAL)
    if normalized(str(against)) != NO_RIVAL:
        bots.append(check_bot(against))
    variants = variants_across(games, options, vary)
    if depth != 0:
        doublings = range(1 + whole_number("depth", depth, MOST_DOUBLINGS))
        bots += [f"{SEARCH}:{SMALLEST_SEARCH << each}" for each in doublings]
        if any(variant.players == 1 for variant in variants):
            raise SetupError("depth is a win rate, so it needs two players or more")
    check_tables(bots, variants)
    first = variants[0]
    return BalanceJob(first.game_name, first.source, variants, tuple(bots), *settings, int(depth))


def variants_across(
    games: list[AnyGame], options: Values, vary: Mapping[str, object]
) -> tuple[Variant, ...]:
    if len(games) == 1:
        return variants_of(games[0], options, vary)
    variants = []
    for game in games:
        if games.count(game) > 1:
            raise SetupError(f"{game.name} is named twice: to compare its options, vary them")
        try:
            own = variants_of(game, options, vary)
        except SetupError as error:
            raise SetupError(f"in {game.name}: {error}") from None
        variants += [v._replace(name=", ".join(filter(None, [game.name, v.name]))) for v in own]
    check_count(len(variants))
    return tuple(variants)


def check_count(variants: int) -> None:
    if variants > MOST_VARIANTS:
        raise SetupError(f"that makes {variants:,} variants, and a report holds {MOST_VARIANTS}")


def check_bot(typed: str) -> str:
    """An agent is not imported here: only workers run its code."""
    name = bot_name(typed, imports=False)
    if name.startswith("__main__:"):
        raise SetupError("workers cannot import __main__: put the agent in a file, and name that")
    return name


def check_tables(bots: Iterable[str], variants: Iterable[Variant]) -> None:
    for bot, variant in product(bots, variants):
        check_can_play(bot, State(variant.game, variant.options))


def variants_of(game: AnyGame, options: Values, vary: Mapping[str, object]) -> tuple[Variant, ...]:
    if not isinstance(vary, Mapping):
        raise SetupError(f'vary is a dict, as in {{"players": [2, 3]}}, not {quoted(vary)}')
    values = {key_of(key): values_of(game, key_of(key), given) for key, given in vary.items()}
    for key in values.keys() & map(key_of, options):
        raise SetupError(f"{key} is both set and varied: keep one of the two")
    check_count(prod(map(len, values.values())))
    variants: list[Variant] = []
    for chosen in product(*values.values()):
        variant = variant_of(game, options, dict(zip(values, chosen, strict=True)))
        if same := next((each for each in variants if each.options == variant.options), None):
            raise SetupError(f"{quoted(same.name)} and {quoted(variant.name)} are the same variant")
        variants.append(variant)
    return tuple(variants)


def values_of(game: AnyGame, key: str, given: object) -> Sequence[str]:
    """From a list, or from text as it is typed. A value for each seat has commas of its own."""
    is_per_seat = any(o.key == key and isinstance(o, PerSeat) for o in game.options)
    if isinstance(given, Iterable) and not isinstance(given, str):
        values = [text_of(value) for value in given]
    else:
        values = [
            value.strip() for value in re.split("[/;]" if is_per_seat else "[,;]", str(given))
        ]
        if any(re.fullmatch("0[0-9]{2}", value) for value in values):
            raise SetupError(f"commas separate the values of {key}: write 1000, and not 1,000")
    if len(values) < 2:
        separator = "a slash, as each has commas in it" if is_per_seat else "commas"
        raise SetupError(
            f"{quoted(key)} is varied over {counted(len(values), 'value')}: "
            f"give two or more, separated by {separator}"
        )
    return values


def variant_of(game: AnyGame, options: Values, own: dict[str, str]) -> Variant:
    values = resolve(game.options, with_files_read(game.options, {**options, **own}))
    name = ", ".join(f"{key}={value}" for key, value in own.items())
    varied = {
        o.key: o.write(values[o.key]) for o in game.options if o.is_house_rule and o.key in own
    }
    return Variant(name, written(game.options, values) | varied, game.name, source_of(game))


def source_of(game: AnyGame) -> str:
    for entry in entry_points(group=registry.ENTRY_POINT_GROUP, name=game.name):
        return entry.value
    module, _, attribute = (registry.source_of(game) or "").partition(":")
    if module == "__main__":
        main = sys.modules[module]
        module = main.__spec__.name if main.__spec__ else Path(getattr(main, "__file__", "")).stem
    if not module.replace(".", "_").isidentifier():
        advice = "define it at the top level of a module, and not in a notebook or a function"
        raise SetupError(f"workers cannot import the game {game.name}: {advice}")
    return f"{module}:{attribute}"
