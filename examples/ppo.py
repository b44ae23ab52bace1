"""Teach an agent IceDice by masked PPO, then test it against the random bot.

pip install ".[rl]" sb3-contrib
python -m examples.ppo
icetable serve --agent examples.ppo:Player
"""

import time
from pathlib import Path
from statistics import mean, stdev
from typing import Final

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import icetable
from icetable import envs

WEIGHTS: Final = Path(f"icedice-v{envs.encoding_version('icedice')}-ppo.zip")
TABLES: Final = 64  # their seeds count from 0
STEPS: Final = 600_000
TEST_SEEDS: Final = range(1_000_000, 1_000_500)


def train() -> None:
    tables = make_vec_env(lambda: envs.gymnasium_env("icedice", "random", seat=None), TABLES)
    model = MaskablePPO(
        "MlpPolicy", tables, learning_rate=1e-3, n_steps=128, batch_size=512, n_epochs=4, seed=0
    )
    model.learn(STEPS).save(WEIGHTS)


class Player:
    """The trained policy, as an agent. It can sit wherever a bot's level is named."""

    def __init__(self) -> None:
        if not WEIGHTS.exists():
            raise FileNotFoundError(f"there is no {WEIGHTS} here: run python -m examples.ppo")
        self.model = MaskablePPO.load(WEIGHTS)

    def choose(self, state: icetable.State) -> str:
        if state.to_move is None or state.view()["game"] != "icedice":
            raise ValueError("this agent knows only how to move in IceDice")
        seen, mask = envs.observation(state, state.to_move), envs.action_mask(state)
        action, _ = self.model.predict(seen, action_masks=mask, deterministic=True)
        return envs.action_to_move(state, action)


def wins(player: Player, seat: int, seed: int) -> bool:
    match, bot = icetable.Match("icedice", seed=seed), icetable.new_bot("random", seed=seed)
    while match.state.to_move is not None:
        match.play((player if match.state.to_move == seat else bot).choose(match.state))
    return match.state.winners == (seat,)


def main() -> None:
    torch.set_num_threads(1)  # the network is too small to gain from more
    print(f"Training for {STEPS:,} steps.", flush=True)
    start = time.process_time()
    train()
    print(
        f"That took {time.process_time() - start:.0f} s of CPU time. Saved {WEIGHTS}.", flush=True
    )
    player = Player()
    shares = [(wins(player, 0, seed) + wins(player, 1, seed)) / 2 for seed in TEST_SEEDS]
    margin = 1.96 * stdev(shares) / len(shares) ** 0.5
    print(f"It won {mean(shares):.1%} ± {margin:.1%} of {2 * len(shares):,} games against random.")


if __name__ == "__main__":
    main()
