"""The bots that can be asked for by name."""

from icetable.bots.search import best_move
from icetable.core.errors import Error, SetupError
from icetable.core.position import CHANCE
from icetable.core.state import State
from icetable.core.stream import new_stream
from icetable.core.words import listed, quoted, tidied

# A level is an amount of work and not of time, so that a seeded bot repeats on any machine.
SIMULATIONS = {"random": 0, "easy": 60, "medium": 1_200, "hard": 15_000}


class Bot:
    """A computer player with a random stream of its own. Make one with `new_bot`."""

    def __init__(self, simulations: int, seed: int | None) -> None:
        self._simulations = simulations
        self._stream = new_stream(seed, purpose="bot")

    def choose(self, state: State) -> str:
        """A legal move for the seat to move, from what that seat knows. The state is unchanged."""
        if state.to_move is None:
            raise Error("a bot has nothing to choose: the game is over")
        if state.to_move == CHANCE:
            raise Error("a bot cannot choose at a chance step: play an outcome, or use a Match")
        if self._simulations == 0 or state.is_forced:
            return state.write(state.sample(self._stream))
        rules = state.game.rules
        return state.write(best_move(rules, state.packed, self._stream, self._simulations))


def new_bot(level: str, seed: int | None = None) -> Bot:
    """A bot of the level "random", "easy", "medium" or "hard". With a seed, it repeats."""
    simulations = SIMULATIONS.get(tidied(str(level)))
    if simulations is None:
        raise SetupError(f"unknown bot level {quoted(level)}: choose {listed(SIMULATIONS, 'or')}")
    return Bot(simulations, seed)


def warm_up(state: State) -> None:
    """Compile all that playing this game against a bot will need, or read it from the cache."""
    rules, stream = state.game.rules, new_stream(0)
    best_move(rules, state.packed, stream, simulations=1)
    trial = state.copy()
    trial.chances()
    trial.apply(trial.sample(stream))
    _ = trial.scores
