"""Which strategy plays a game."""

from functools import cache
from importlib.metadata import entry_points
from typing import cast

from icetable.bots.search.guided_mcts import GuidedMcts
from icetable.bots.search.mcts import Mcts
from icetable.bots.strategy import Learner, Strategy
from icetable.compiled.engine import Entry
from icetable.core.errors import Error
from icetable.core.game import AnyGame
from icetable.core.registry import load_game

ENTRY_POINT_GROUP = "icetable.strategies"


def strategy_for(game: str) -> Strategy:
    """What is registered for the game, or else the plain search."""
    return _strategy_for(load_game(game))


def learner_for(game: AnyGame) -> Learner:
    """The game's own strategy if that has a network, or else the search that a network guides."""
    strategy = strategy_for(game.name)
    return strategy if isinstance(strategy, Learner) and not game.base else GuidedMcts(game)


@cache  # by the game and not by its name, which a notebook may give to new rules
def _strategy_for(game: AnyGame) -> Strategy:
    for entry in entry_points(group=ENTRY_POINT_GROUP, name=game.name):
        found: Strategy = entry.load()
        return found
    if game.base and keeps_its_bots(game, game.base):
        return _strategy_for(game.base)
    if game.compiled_rules is None:
        raise Error(f"the search needs compiled rules, and {game.name} has no bot of its own")
    return cast(Strategy, Mcts(game.compiled_rules))


def keeps_its_bots(variant: AnyGame, base: AnyGame) -> bool:
    """They search by the base game's rules, which may differ only if nothing else can play."""
    rules, names = variant.compiled_rules, (entry.name.lower() for entry in Entry)
    return not rules or all(getattr(rules, name) is getattr(base.rules, name) for name in names)
