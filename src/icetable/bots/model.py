"""A trained network with what it is for, and the one file format that holds it.

The file is a NumPy archive: a header in JSON, and the layers. Reading it runs no code.
"""

import io
import os
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
from pydantic import BaseModel, FiniteFloat

from icetable.bots.arrays import Inputs, Values
from icetable.bots.network import Network
from icetable.core.errors import SetupError
from icetable.core.text.words import quoted

FORMAT: Final = 1
LARGEST_FILE: Final = 64 << 20  # bytes, also when unpacked
MOST_LAYERS: Final = 16


class ModelError(SetupError):
    """A model file that cannot be read, or that is for something else."""


class Design(NamedTuple):
    """What a network must be like, to serve a game under some options."""

    encoding: str
    """It names the meaning of the inputs and the outputs, with a version."""
    sizes: tuple[int, ...]
    """How many inputs there are, and then each layer's units."""
    constants: Mapping[str, Sequence[float]] = {}
    """Numbers that are fitted beside the network, as they are before any training."""


class Versioned(BaseModel):
    format: int


class Header(Versioned):
    game: str
    options: dict[str, str]
    encoding: str
    constants: dict[str, list[FiniteFloat]]
    layers: int


@dataclass(frozen=True, eq=False)
class Model:
    game: str
    options: dict[str, str]
    """Those that it was trained for."""
    encoding: str
    layers: list[Inputs] = field(repr=False)
    """Each has a row of weights for each of its inputs, and then a row of biases."""
    constants: dict[str, Values] = field(repr=False)

    @cached_property
    def network(self) -> Network:
        return Network.of(self.layers)

    def has_shape_of(self, design: Design) -> bool:
        shapes = [(rows + 1, units) for rows, units in pairwise(design.sizes)]
        lengths = {name: len(numbers) for name, numbers in design.constants.items()}
        return shapes == [layer.shape for layer in self.layers] and lengths == {
            name: len(numbers) for name, numbers in self.constants.items()
        }

    def to_bytes(self) -> bytes:
        """The weights are rounded to 16 bits. Equal models give equal bytes."""
        header = Header(
            format=FORMAT,
            game=self.game,
            options=self.options,
            encoding=self.encoding,
            constants={name: numbers.tolist() for name, numbers in self.constants.items()},
            layers=len(self.layers),
        )
        arrays = {f"layer{n}": layer.astype(np.float16) for n, layer in enumerate(self.layers)}
        text, file = np.array(header.model_dump_json()), io.BytesIO()
        np.savez_compressed(file, allow_pickle=False, header=text, **arrays)
        return file.getvalue()


def load_model(path: Path, called: str = "") -> Model:
    name = quoted(called or os.fspath(path))
    try:
        if not path.is_file():
            cause = "it is a folder" if path.is_dir() else "there is no such file"
            raise ModelError(f"cannot read {name}: {cause}")
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise ModelError(f"cannot read {name}: {error.strerror}") from error
    try:
        return from_bytes(data, name)
    except ModelError:
        raise
    except Exception as error:  # each of the layers of an archive has errors of its own
        raise ModelError(f"{name} is damaged, or was not written by icetable train") from error


@cache
def shipped_model(path: Path) -> Model:
    return load_model(path)


def from_bytes(data: bytes, name: str) -> Model:
    if len(data) > LARGEST_FILE or unpacked_size(data) > LARGEST_FILE:
        raise ModelError(f"{name} is larger than {LARGEST_FILE >> 20} MB, which no model is")
    with np.load(io.BytesIO(data), allow_pickle=False) as stored:
        text = str(stored["header"])
        if (version := Versioned.model_validate_json(text).format) != FORMAT:
            raise ModelError(f"{name} has format {version}, and this icetable reads {FORMAT}")
        header = Header.model_validate_json(text)
        layers = [stored[f"layer{n}"].astype(np.float32) for n in range(header.layers)]
    if not 0 < len(layers) <= MOST_LAYERS or not all(np.isfinite(each).all() for each in layers):
        raise ValueError("the layers are not those of a network")
    constants = {key: np.array(numbers) for key, numbers in header.constants.items()}
    return Model(header.game, header.options, header.encoding, layers, constants)


def unpacked_size(data: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(member.file_size for member in archive.infolist())
