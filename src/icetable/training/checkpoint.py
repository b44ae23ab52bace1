"""All that a stopped training needs to go on as if it had never stopped."""

import io
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from icetable.bots.arrays import Inputs
from icetable.bots.model import Model
from icetable.core.atomic_files import write_whole
from icetable.core.errors import SetupError
from icetable.core.text.words import quoted
from icetable.training.recipe import Samples


@dataclass
class Checkpoint:
    settings: dict[str, str]
    """What must be the same to resume it."""
    rounds: int  # done so far
    seconds: float
    model: Model
    actor: Model
    """The next round is played while this one is fitted, and so by the model before."""
    moments: list[Inputs]
    replay: list[Samples]  # a round in each
    replaced: str = ""
    """The digest of the model's file as this was saved, which is just before that is rewritten."""

    def save(self, path: Path) -> None:
        groups: dict[str, Sequence[np.ndarray]] = {
            "model": self.model.layers,
            "actor": self.actor.layers,
            "moments": self.moments,
            "constants": [*self.model.constants.values(), *self.actor.constants.values()],
            "replay": [array for samples in self.replay for array in samples],
        }
        counts = {name: len(group) for name, group in groups.items()}
        header = np.array(
            json.dumps([self.settings, self.rounds, self.seconds, self.replaced, counts])
        )
        arrays = {f"{name}{n}": each for name in groups for n, each in enumerate(groups[name])}
        np.savez(file := io.BytesIO(), allow_pickle=False, header=header, **arrays)
        write_whole(path, file.getvalue())

    def resumed_from(self, path: Path) -> Self:
        """This one must be that of a training that has not begun."""
        try:
            with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
                settings, rounds, seconds, replaced, counts = json.loads(str(stored["header"]))
                groups = {n: [stored[f"{n}{i}"] for i in range(counts[n])] for n in counts}
        except Exception as error:  # each of the layers of an archive has errors of its own
            raise SetupError(f"{path} is damaged: delete it to train afresh") from error
        keys = [
            key for key in settings | self.settings if settings.get(key) != self.settings.get(key)
        ]
        if keys:
            others = " ".join(f"{key}={settings.get(key, 'none')}" for key in keys)
            raise SetupError(
                f"{path} is from a training with {quoted(others)}: "
                "ask for that to resume it, delete it, or give --out another file"
            )
        constants, arrays = iter(groups["constants"]), groups["replay"]
        model, actor = (
            replace(
                self.model,
                layers=groups[name],
                constants={key: next(constants) for key in self.model.constants},
            )
            for name in ("model", "actor")
        )
        fields = len(Samples._fields)
        replay = [Samples(*arrays[n : n + fields]) for n in range(0, len(arrays), fields)]
        return type(self)(
            settings, rounds, seconds, model, actor, groups["moments"], replay, replaced
        )
