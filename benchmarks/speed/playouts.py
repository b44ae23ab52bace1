"""Random playouts of each game, compiled, beside the same rules run as plain Python."""

import random
import time
from collections.abc import Callable
from statistics import median
from typing import cast

import icetable
from icetable.compiled.engine import play_out
from icetable.compiled.position import OVER, Packed, Position
from icetable.core.registry import game_names, load_game
from icetable.core.rules.compiled_rules import Rules
from icetable.core.seeds import new_rng

ROUNDS = 5
ROUND_SECONDS = 0.25
MOST_STEPS = 100_000


def compiled_playout(rules: Rules[Position], start: Packed) -> Callable[[], int]:
    rng, moves = new_rng(0), rules.new_moves()
    return lambda: play_out(rules.entries, start.copy(), rng, moves, MOST_STEPS)


def plain_playout(rules: Rules[Position], start: Packed) -> Callable[[], int]:
    """On one plain object with lists, so that the baseline pays for no conversions."""
    source = random.Random(0)
    rng, moves = list(map(int, new_rng(0))), [0] * (1 + rules.most_moves)

    def step(position: Position) -> int:
        by_chance = position.to_move == icetable.CHANCE
        if by_chance and rules.sample:
            return rules.sample(position, rng)
        moves[0] = 0
        rules.legal(position, moves)
        legal = moves[1 : 1 + moves[0]]
        if by_chance and rules.weight:
            return source.choices(legal, [rules.weight(position, move) for move in legal])[0]
        return source.choice(legal)

    def playout() -> int:
        position, steps = rules.position_in(start), 0
        while position.to_move != OVER:
            rules.apply(position, step(position))
            steps += 1
        return steps

    return playout


def steps_a_second(playout: Callable[[], int]) -> float:
    steps, began = 0, time.process_time()
    while (spent := time.process_time() - began) < ROUND_SECONDS:
        steps += sum(playout() for _ in range(20))
    return steps / spent


def main() -> None:
    print("| Game | Players | Compiled | Plain Python |\n|---|---|---|---|")
    for game in map(load_game, game_names()):
        if not (rules := game.compiled_rules):
            continue  # benchmarks.speed.flicks measures ICECOOL2
        for players in sorted({game.seats[0], game.seats[-1]}):
            start = cast(Packed, icetable.new_state(game.name, players=players).stored)
            fast, plain = compiled_playout(rules, start), plain_playout(rules, start)
            fast()
            rounds = [(steps_a_second(fast), steps_a_second(plain)) for _ in range(ROUNDS)]
            rates = (f"{median(rates) / 1e6:.2f} M" for rates in zip(*rounds, strict=True))
            print(f"| {game.about.title} | {players} | {' | '.join(rates)} |")


if __name__ == "__main__":
    main()
