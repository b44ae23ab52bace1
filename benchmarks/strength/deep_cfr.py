"""OpenSpiel's Deep CFR on an endgame of Black ICE: `python -m benchmarks.strength.deep_cfr`.

Deep CFR tries every one of a player's moves, and a whole turn has tens of thousands of lines. So
the opening is scripted. The learner has the last turn, a Peek and a Set, and one code still unseen.
It must peek there, cap that key with what it saw, and guess, which pays 1. Without the code,
nothing pays more than 0, so the baseline is the same solver with its tensor blanked.
"""

import argparse
import time
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from open_spiel.python.jax.deep_cfr import DeepCFRSolver

from benchmarks.strength.matches import print_headings, print_row
from icetable import envs

COLOURS = ("red", "yellow", "green", "blue")
OPENING = (
    "hid {0}; hid {1}; hid {2}; rolled peek wild wild; peek 1; peek 2 with wild; "
    "set 1 {0} with wild; rolled peek swap set"
)
LAST_TURN = "end; rolled peek set wild; set 2 {1} with wild"


class Endgame:
    """The game, with a first chance node that plays a whole opening. It is also that node."""

    def __init__(self, is_blind: bool) -> None:
        self._game, self.is_blind = envs.openspiel_game("blackice", max_turns=3), is_blind
        self._openings = [self._after(codes) for codes in product(COLOURS, repeat=3)]

    def _after(self, codes: tuple[str, ...]) -> tuple[Any, float]:
        state, chance = self._game.new_initial_state(), 1.0
        for step in OPENING.format(*codes).split("; "):
            action = state.string_to_action(step)
            chance *= dict(state.chance_outcomes())[action] if step.startswith("hid") else 1
            state.apply_action(action)
        later = state.clone()
        for step in LAST_TURN.format(*codes).split("; "):
            later.apply_action(later.string_to_action(step))
        return RivalsEnd(state, Node(later, self.is_blind)), chance

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def new_initial_state(self) -> "Endgame":
        return self

    def is_terminal(self) -> bool:
        return False

    def is_chance_node(self) -> bool:
        return True

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(enumerate(chance for _, chance in self._openings))

    def child(self, outcome: int) -> Any:
        return self._openings[outcome][0]

    def information_state_tensor(self, player: int) -> Any:
        return self.child(0).information_state_tensor(player)


class Node:
    """OpenSpiel's own state. It keeps its children, so that each is made only once."""

    def __init__(self, state: Any, is_blind: bool) -> None:
        self._state, self._is_blind = state, is_blind
        self.child = cache(lambda action: Node(state.child(action), is_blind))
        self.information_state_tensor = cache(self._tensor)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._state, name)

    def _tensor(self, player: int = 0) -> Any:
        return np.float32(self._state.information_state_tensor(player)) * (not self._is_blind)


class RivalsEnd(Node):
    """The other seat ends its turn. The solver needs a decision for each player."""

    def __init__(self, state: Any, last_turn: Node) -> None:
        super().__init__(state, is_blind=True)
        self.child, self._end = cache(lambda _: last_turn), state.string_to_action("end")

    def legal_actions(self, _player: int = 1) -> list[int]:
        return [self._end]

    def legal_actions_mask(self, player: int) -> Any:
        return np.arange(len(self._state.legal_actions_mask(player))) == self._end


def payoff(node: Any, solver: Any) -> float:
    """The learner's, exactly, under the solver's average policy, or else at random."""
    if node.is_terminal():
        return float(node.returns()[0])
    if node.is_chance_node():
        odds = dict(node.chance_outcomes())
    elif solver:
        odds = solver.action_probabilities(node)
    else:
        odds = dict.fromkeys(node.legal_actions(), 1 / len(node.legal_actions()))
    return sum(
        float(chance) * payoff(node.child(action), solver) for action, chance in odds.items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--iterations", type=int, default=24)
    parser.add_argument("--traversals", type=int, default=20)
    options = parser.parse_args()
    print_headings("Player", "Payoff", "Seconds")
    print_row("Random", f"{payoff(Endgame(is_blind=False), None):.2f}", "")
    for name, is_blind in (("Deep CFR", False), ("Deep CFR, with a blank tensor", True)):
        began, game = time.perf_counter(), Endgame(is_blind)
        np.random.seed(0)  # the solver samples from the global generator
        solver = DeepCFRSolver(
            game,
            policy_network_layers=(64,),
            advantage_network_layers=(64,),
            num_iterations=options.iterations,
            num_traversals=options.traversals,
            learning_rate=3e-3,
            batch_size_advantage=128,
            batch_size_strategy=128,
            memory_capacity=10_000,
            policy_network_train_steps=1_000,
            advantage_network_train_steps=400,
        )
        solver.solve()
        print_row(name, f"{payoff(game, solver):.2f}", f"{time.perf_counter() - began:.0f}")


if __name__ == "__main__":
    main()
