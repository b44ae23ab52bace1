"""A puzzle, and the JSON Lines file that holds some. `docs/puzzles.md` describes it."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Final, TypeAlias

from pydantic import BaseModel, Field, ValidationError

from icetable.compiled.position import CHANCE
from icetable.core.errors import Error
from icetable.core.record import replay
from icetable.core.state import State
from icetable.core.text.words import quoted
from icetable.core.text_files import decoded

FORMAT: Final = 1
ID_BYTES: Final = 5
LARGEST_FILE_BYTES: Final = 50_000_000
LONGEST_LINE, MOST_LINES, MOST_THEMES = 30, 50, 10  # steps, solutions and themes of one puzzle

Line: TypeAlias = Annotated[list[str], Field(min_length=1, max_length=LONGEST_LINE)]
Word: TypeAlias = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")]


class Puzzle(BaseModel, frozen=True):
    version: int = FORMAT
    id: Word
    record: str
    solution: Line
    also_right: list[Line] = Field(default=[], max_length=MOST_LINES)
    themes: list[Word] = Field(max_length=MOST_THEMES)
    rating: int = Field(ge=0, le=4_000)

    @property
    def lines(self) -> list[list[str]]:
        return [self.solution, *self.also_right]


def id_for(record: str) -> str:
    return blake2b(record.encode(), digest_size=ID_BYTES).hexdigest()


def as_file(puzzles: Iterable[Puzzle]) -> bytes:
    return "".join(f"{puzzle.model_dump_json()}\n" for puzzle in puzzles).encode()


def read_puzzles(path: Path) -> Iterator[tuple[Puzzle, State]]:
    """Each with its position, checked against the rules that are installed."""
    ids: dict[str, int] = {}
    for number, line in enumerate(
        text_of(path).replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1
    ):
        if line := line.strip("\ufeff\x1a \t"):
            try:
                puzzle, state = checked(line)
                if ids.setdefault(puzzle.id, number) != number:
                    raise Error(f"line {ids[puzzle.id]} has the id {puzzle.id} too")
            except Error as error:
                raise Error(f"{path}, line {number}: {error}") from None
            yield puzzle, state
    if not ids:
        raise Error(f"{path} has no puzzles")


def text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE_BYTES + 1)
    except OSError as error:
        raise Error(f"cannot read {path}: {error.strerror}") from None
    if len(data) > LARGEST_FILE_BYTES:
        raise Error(f"{path} is over {LARGEST_FILE_BYTES:,} bytes, the most for a puzzle file")
    if (text := decoded(data)) is None:
        raise Error(f"{path} is not a text file")
    return text


class Versioned(BaseModel):
    version: int


def checked(line: str) -> tuple[Puzzle, State]:
    try:
        if (version := Versioned.model_validate_json(line).version) != FORMAT:
            raise Error(f"this icetable reads puzzles of version {FORMAT}, not {quoted(version)}")
        puzzle = Puzzle.model_validate_json(line)
    except ValidationError as error:
        first = error.errors()[0]
        raise Error(": ".join([*map(str, first["loc"][:1]), first["msg"]])) from None
    try:
        state = replay(puzzle.record)
    except Error as error:
        raise Error(f"in its record, {error}") from None
    if state.to_move in (None, CHANCE):
        raise Error("its record does not end where a player has a choice")
    return puzzle.model_copy(update=in_usual_spelling(puzzle, state)), state


def in_usual_spelling(puzzle: Puzzle, start: State) -> dict[str, object]:
    lines = []
    for line in puzzle.lines:
        state = start.copy()
        try:
            for step in line:
                state.apply(state.read_choice(step))
        except Error as error:
            raise Error(f"in its solution, {error}") from None
        lines.append(state.history[start.steps :])
    return {"solution": lines[0], "also_right": lines[1:]}
