"""The one fitter: Adam, in PyTorch. No other module imports that."""

from collections.abc import Sequence
from typing import Final

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from icetable.bots.arrays import Inputs
from icetable.training.recipe import ILLEGAL, Loss, Samples

ADAM_BETAS: Final = (0.9, 0.99)
WEIGHT_DECAY: Final = 0.02
VALUE_WEIGHT: Final = 4.0  # beside the policy's
NEVER: Final = -1e4  # as a logit
OPTIMISER_STATE: Final = ("step", "exp_avg", "exp_avg_sq")


class Fitter:
    def __init__(self, layers: Sequence[Inputs], loss: Loss, players: int) -> None:
        torch.set_num_threads(
            1
        )  # the workers have the cores, and more threads would round otherwise
        self._loss, self._players = loss, players
        parts = (part for layer in layers for part in (layer[:-1], layer[-1]))
        self._weights = [torch.tensor(part, requires_grad=True) for part in parts]
        self._optimiser = torch.optim.AdamW(
            self._weights, betas=ADAM_BETAS, weight_decay=WEIGHT_DECAY, fused=True
        )

    @property
    def layers(self) -> list[Inputs]:
        parts = [part.detach().numpy() for part in self._weights]
        return [np.vstack(pair) for pair in zip(parts[::2], parts[1::2], strict=True)]

    def fit(self, samples: Samples, batches: Sequence[np.ndarray], rate: float) -> float:
        """One step for each batch of indexes into the samples. Returns the mean loss."""
        self._optimiser.param_groups[0]["lr"], total = rate, 0.0
        # Idle weights' moments would fall to subnormal numbers, which are many times slower.
        torch.set_flush_denormal(True)
        try:
            for batch in batches:
                outputs = self.outputs(torch.from_numpy(samples.inputs[batch]))
                targets = torch.from_numpy(samples.targets[batch])
                loss = loss_of(self._loss, outputs, targets, self._players)
                self._optimiser.zero_grad()
                torch.autograd.backward(loss)
                self._optimiser.step()
                total += loss.item()
        finally:
            torch.set_flush_denormal(False)
        return total / len(batches)

    def outputs(self, inputs: Tensor) -> Tensor:
        first, biases, *later = self._weights
        if not inputs.is_floating_point():
            sums = (
                functional.embedding_bag(inputs.flatten(0, -2).long(), first, mode="sum") + biases
            )
        else:
            sums = torch.addmm(biases, inputs.float(), first)
        for weights, biases in zip(later[::2], later[1::2], strict=True):
            sums = torch.addmm(biases, sums.relu(), weights)
        return sums.reshape(len(inputs), -1)

    @property
    def moments(self) -> list[Inputs]:
        """The optimiser's memory, from which it can go on."""
        states = self._optimiser.state
        return [states[part][key].numpy() for part in self._weights for key in OPTIMISER_STATE]

    @moments.setter
    def moments(self, arrays: list[Inputs]) -> None:
        tensors = map(torch.tensor, arrays)
        for part in self._weights:
            self._optimiser.state[part] = {key: next(tensors) for key in OPTIMISER_STATE}


def loss_of(kind: Loss, outputs: Tensor, targets: Tensor, players: int) -> Tensor:
    match kind:
        case Loss.POINTS:
            return functional.mse_loss(outputs, targets)
        case Loss.CHANCES:
            chances, weights = targets.unbind(1)
            return functional.binary_cross_entropy_with_logits(outputs, chances, weights)
        case Loss.STRENGTHS:
            biases, shares = targets.unbind(1)
            return functional.cross_entropy(outputs + biases, shares)
        case Loss.POLICY_AND_VALUE:
            policies, logits = targets[:, :-players], outputs[:, :-players]
            logits = logits.masked_fill(policies == ILLEGAL, NEVER)
            value_loss = functional.mse_loss(outputs[:, -players:].tanh(), targets[:, -players:])
            return (
                functional.cross_entropy(logits, policies.clamp(min=0)) + VALUE_WEIGHT * value_loss
            )
