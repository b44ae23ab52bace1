"""Compiling all that a game will need, or reading it from the cache, a stage at a time."""

from collections.abc import Callable
from functools import partial
from typing import Literal, TypeAlias

from icetable.bots.ladder import EASY, HARD
from icetable.bots.strategies.registry import strategy_for
from icetable.compiled.engine import Entry
from icetable.compiled.position import CHANCE
from icetable.core.registry import load_game
from icetable.core.seeds import new_rng
from icetable.core.state import State

Part: TypeAlias = Literal["rules", "bots"]
Stage: TypeAlias = Callable[[], object]

PARTS: tuple[Part, ...] = ("rules", "bots")
STEPS_AFTER_SET_UP = 5  # enough to reach a simulation, in a game that has one


def precompile(game: str) -> None:
    for part in PARTS:
        precompile_part(game, part)


def precompile_part(game: str, part: Part) -> None:
    for stage in stages_of(game, part):
        stage()


def stages_of(game: str, part: Part) -> list[Stage]:
    """People can play each other once the rules are ready."""
    found = load_game(game)
    if part == "bots":  # a fuller table may have a search of its own
        tables = ((found.seats[-1], EASY), (found.seats[0], HARD))
        return [partial(choose_twice, game, players, level) for players, level in tables]
    rules = found.compiled_rules
    entries = [partial(rules.address_of, each) for each in Entry] if rules else []
    return [*entries, *(partial(play_steps, game, steps) for steps in (0, STEPS_AFTER_SET_UP))]


def first_choice(game: str, players: int) -> State:
    state, rng = State(load_game(game), {"players": players}), new_rng(0)
    while state.to_move == CHANCE:
        state.apply(state.sample(rng))
    return state


def play_steps(game: str, steps: int) -> object:
    state, rng = first_choice(game, load_game(game).seats[0]), new_rng(0)
    for _ in range(steps):
        if state.to_move is not None:
            state.apply(state.sample(rng))
    return state.scores, state.legal, state.view(0), state.events(0)


def choose_twice(game: str, players: int, level: int) -> None:
    """The first choice may only set the board up."""
    state, rng = first_choice(game, players), new_rng(0)
    state.apply(strategy_for(game).choose(state, level, rng))
    if state.to_move not in (None, CHANCE):
        strategy_for(game).choose(state, level, rng)
