"""How a model does against fixed opponents, on seeds of their own."""

from statistics import fmean
from typing import Final

from icetable.analysis.review import outcome
from icetable.bots.ladder import LEVELS
from icetable.bots.model import Model
from icetable.bots.strategies.registry import learner_for, strategy_for
from icetable.compiled.position import CHANCE
from icetable.core.seeds import new_rng
from icetable.training.recipe import Recipe

OPPONENTS: Final = ("easy", "medium")


def opponents_for(recipe: Recipe) -> tuple[str, ...]:
    return OPPONENTS if recipe.players > 1 else OPPONENTS[:1]


def trial(recipe: Recipe, model: Model, opponent: str) -> str:
    """The result, as it is shown."""
    seats = range(recipe.players)
    results = [
        play(recipe, model, seat, LEVELS[opponent], seed)
        for seed in range(recipe.trial_seeds)
        for seat in seats
    ]
    if recipe.players == 1:
        return f"a mean score of {fmean(results):.1f} in {len(results)} games"
    return f"{fmean(results):.0%} of {len(results)} games against {opponent}"


def play(recipe: Recipe, model: Model, seat: int, others_level: int, seed: int) -> float:
    learner, others = learner_for(recipe.game).with_model(model), strategy_for(recipe.game.name)
    state, dice, rng = recipe.start(), new_rng(seed, "trial dice"), new_rng(seed, "trial")
    last_turn = recipe.game.cutoff(state.options)
    while state.to_move is not None:
        if last_turn and state.position().turn > last_turn:
            return state.scores[seat] if recipe.players == 1 else 1 / recipe.players
        if state.to_move == CHANCE or state.is_forced:
            state.apply(state.sample(dice if state.to_move == CHANCE else rng))
        elif state.to_move == seat:
            state.apply(learner.choose(state, recipe.trial_level, rng))
        else:
            state.apply(others.choose(state, others_level, rng))
    return outcome(state)[seat]
