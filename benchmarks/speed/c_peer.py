"""Connect Four in hand-written C, and ours, replaying the same moves in a batch. It needs `cc`."""

import ctypes
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from benchmarks.speed.batches import SIZE
from benchmarks.speed.timing import Race, timed
from icetable.envs import Batch
from icetable.envs.rl.vector_env import random_actions

STEPS = 200
SOURCE = Path(__file__).with_name("connect_four.c")
ALL_LEGAL = -1


def compiled_step() -> Callable[..., int]:
    with TemporaryDirectory() as folder:
        library = Path(folder, "connect_four.so")
        flags = "-O3", "-march=native", "-shared", "-fPIC"
        subprocess.run(["cc", *flags, "-o", library, SOURCE], check=True)
        step = ctypes.CDLL(str(library)).step
    step.argtypes = [ctypes.c_int, *[ctypes.c_void_p] * 7]
    return step


class BatchInC:
    def __init__(self, step: Callable[..., int]) -> None:
        self.games, self.rewards = np.zeros((SIZE, 2), np.uint64), np.zeros((SIZE, 2), np.float32)
        # It writes past the ends of these, so each has a spare row or two.
        self.seen, self.masks = (
            np.zeros((SIZE + 1, 2, 6, 7), np.int8),
            np.zeros((SIZE + 2, 7), bool),
        )
        self.over, self.to_move = np.zeros((2, SIZE), np.int8)
        outputs = self.seen, self.masks, self.rewards, self.over, self.to_move
        self._step = partial(step, SIZE, self.games.ctypes.data)
        self._outputs = [array.ctypes.data for array in outputs]

    def step(self, actions_address: int) -> None:
        assert self._step(actions_address, *self._outputs) == ALL_LEGAL


def agreed_actions(theirs: BatchInC) -> list[NDArray[np.intp]]:
    """Random moves, under which both sides are seen to give the same answers."""
    batch, random, actions = Batch("connect_four", SIZE), np.random.default_rng(0), []
    for _ in range(STEPS):
        actions.append(random_actions(batch.masks, random))
        rewards, terminated, _ = batch.step(actions[-1])
        theirs.step(actions[-1].ctypes.data)
        assert np.array_equal(batch.observations, theirs.seen[:SIZE, :, ::-1])
        assert np.array_equal(batch.masks, theirs.masks[:SIZE])
        assert np.array_equal(terminated, theirs.over)
        assert np.array_equal(rewards, theirs.rewards)
    return actions


def c_race() -> Race:
    step = compiled_step()
    actions = agreed_actions(BatchInC(step))

    def ours() -> tuple[int, float]:
        batch = Batch("connect_four", SIZE, threads=1)
        return timed(lambda: all(map(batch.step, actions)), SIZE * STEPS)

    def theirs() -> tuple[int, float]:
        batch, addresses = BatchInC(step), [each.ctypes.data for each in actions]
        return timed(lambda: list(map(batch.step, addresses)), SIZE * STEPS)

    return Race("Connect Four, batch of 1,024", ours, "Hand-written C", theirs)
