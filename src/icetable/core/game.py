"""A game is one `Game` value. This authoring interface is provisional."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from operator import eq
from pathlib import Path
from random import Random
from typing import Generic, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from icetable.compiled.position import P, Position
from icetable.core.errors import SetupError
from icetable.core.notation import Notation
from icetable.core.options import Number, Option, OptionValue, PerSeat, Values, resolve
from icetable.core.rules.compiled_rules import Rules
from icetable.core.rules.referee import K, M, Move, Referee, StoredPosition
from icetable.core.text.messages import Message
from icetable.core.views import Json, JsonObject


@dataclass(frozen=True)
class About:
    """What the lobby says of a game."""

    title: str
    pitch: str
    guide: Path | str
    """How to play, in Markdown: a file, or the text itself."""
    designers: str = ""
    playing_time: str = ""
    shelf: int = 100
    """The lobby shows lower numbers first."""
    phrases: tuple[str, ...] = ()
    """What a player can say with one tap, besides what is said at any table."""
    lesson: Path | None = None
    """A guided first game, as a record with comments: see `server/http/lessons.py`."""

    @property
    def how_to_play(self) -> str:
        """An image in it names a picture that the page draws."""
        return self.guide if isinstance(self.guide, str) else self.guide.read_text(encoding="utf-8")


@dataclass(frozen=True)
class StepDescription:
    """One step as a seat saw it."""

    text: Message
    """What everyone saw, in the past tense. Empty for a step that is not worth a line."""
    seconds: float
    """How long a person needs to follow the step, before the table goes on by itself."""
    cue: JsonObject = field(default_factory=dict)
    """What a board needs in order to animate it."""
    secret: Message = field(default_factory=Message)
    """What this seat alone saw."""


@dataclass(frozen=True)
class Presentation(Generic[P, M]):
    """How a game shows itself. Each function builds its answer from what the seat may know."""

    board: Callable[[P, int | None, list[M]], JsonObject]
    """A position as a seat, or a spectator, sees it. The moves are that seat's legal ones, and
    any continuous one that it is advised to make."""
    board_type: type
    cue_type: type
    tell: Callable[[P, M, P, int | None], StepDescription]
    """A step, from the positions before and after it."""
    prompt: Callable[[P], Message]
    """What the player to move must decide, from public facts."""
    ending: Callable[[P], Message]
    """Why the game ended."""
    draw: Callable[[Json], str]
    """A `board` for the terminal, in Rich's markup."""
    brief_cue: Callable[[JsonObject], JsonObject] = lambda cue: cue
    """A past step's cue, without what is large. A page asks for the whole when it needs that."""
    move_in_words: Callable[[P, M], Message] | None = None
    """A player's move as an order, such as "Take the small red". Without this, the notation."""


@dataclass(frozen=True)
class Mode:
    """A way to play that has a name. Its values are options or settings, as text."""

    name: str
    help: str
    fixed: Mapping[str, str] = field(default_factory=dict)
    suggested: Mapping[str, str] = field(default_factory=dict)
    """Where the form starts from. Values for each seat are given for a full table."""
    least: Mapping[str, int] = field(default_factory=dict)
    """For numbers that must be higher here than their option allows."""


@dataclass(frozen=True)
class TimeLimits(Generic[M]):
    seconds: float
    """For the whole game."""
    step: str
    """The interruption that ends the game when they are used up."""
    turn_seconds: float | None
    is_idle: Callable[[M], bool]
    """Which legal moves may be played for a player whose turn has taken too long."""


@dataclass(frozen=True)
class Practice:
    """Trying things out away from any game. It keeps nothing between one question and the next."""

    question_type: type
    answer_type: type
    answer: Callable[[Json], JsonObject]


class Played(NamedTuple, Generic[P, M]):
    """A step of a history, between the positions that it joins."""

    before: P
    move: M
    after: P


@dataclass(frozen=True)
class Measure(Generic[P, M]):
    """A figure of a game's own for `icetable balance`: one total over another."""

    key: str
    label: str
    count: Callable[[list[Played[P, M]]], tuple[int, int]]
    """From the steps of one game: as in 3 rounds out of 4, or 40 flicks in 4 rounds."""
    is_share: bool = False


def turn_of(position: Position) -> int:
    return position.turn


@dataclass(frozen=True, eq=False)
class Game(Generic[P, M, K]):
    name: str
    about: About
    options: tuple[Option, ...]
    """The first one is `players`."""
    rules: Referee[P, M, K]
    notation: Notation[M]
    judge: Callable[[P, M, list[M]], M]
    """Given a move that is not among the legal ones, raise IllegalMove with the rule that it
    breaks. For a shorthand, an interruption or a continuous move, return the move to play."""
    presentation: Presentation[P, M]
    resample: Callable[[list[Played[P, M]], int, Random], list[M]] | None = None
    """For a game with secrets: the steps of an unfinished game, with all that a seat has not seen
    drawn afresh by its odds. They must be legal, look the same to that seat, and be independent
    of the truth. A user's agent is handed the state that they lead to."""
    reveals: Callable[[M], bool] = lambda _: True
    """For a game with secrets: whether a move shows one to anybody, and so cannot be undone."""
    keeps_secrets: Callable[[Values], bool] = lambda _: True
    """For a game with secrets: whether it has any under these options."""
    moves_are_public: bool = False
    """For a game with secrets: everyone sees each player's move just as it is written."""
    canonical_fields: Callable[[P], Mapping[str, object]] = lambda _: {}
    """For `State.key`: what counts of each field that also holds an order or a past that no rule
    reads, such as which of two equal pieces stands where."""
    information_state: Callable[[P, list[Played[P, M]], int], NDArray[np.float32]] | None = None
    """From the start, the steps and a seat: all that the seat has seen and done, in an array whose
    size depends on the start alone. With the observation, it is OpenSpiel's tensor."""
    is_near: Callable[[M, M], bool] = eq
    """Whether a learner's move will do for the one that a lesson asks for."""
    is_thrown: Callable[[P], bool] = lambda _: False
    """At a chance step: whether a table lets the player throw the dice, and so waits for them."""
    line_of: Callable[[P], int] = turn_of
    """A record starts a new line wherever this changes."""
    turn_shown: Callable[[P], int] = turn_of
    """The number of the turn, as the board shows it."""
    interruptions: tuple[str, ...] = ()
    """Steps that can be played and recorded, but are no player's choice."""
    warnings: Mapping[str, str] = field(default_factory=dict)
    """Moves that a person is asked to confirm, each with what is at stake."""
    practice: Practice | None = None
    settings: tuple[Option, ...] = ()
    """Choices about a table that are no part of the rules. Their defaults may depend on the
    options, and on `bots`: how many seats are not people's."""
    modes: tuple[Mode, ...] = ()
    """The table's form starts with the first."""
    time_limits: Callable[[Values], TimeLimits[M] | None] = lambda _: None
    """A table's clock, given its options and settings."""
    cutoff: Callable[[Values], int | None] = lambda _: None
    """If these options let the game run for ever, the last turn that the environments and the lab
    play. It counts the turns of all players together, as a position's `turn` does."""
    solo_scores: tuple[int, int] | Callable[[Values], tuple[int, int]] | None = None
    """No solo game ends with a score outside these, which may depend on the options."""
    measures: tuple[Measure[P, M], ...] = ()
    daily: Mapping[str, str] | None = None
    """The options and settings of a solo game that everyone plays with the same dice each day.
    What its dice can show must not depend on the moves, and nobody may have to throw them."""
    version: int = 1
    """Of the rules. It goes up whenever the same steps would play out otherwise."""
    solo_goal_reached: Callable[[P], bool | None] = lambda _: None
    """At the end of a solo game: whether its goal was reached, or None if it had none."""
    base: "AnyGame | None" = None
    """Of a variant: the game that it is derived from, whose pictures and sounds it has."""

    def solo_range(self, options: Values) -> tuple[int, int] | None:
        scores = self.solo_scores
        return scores(resolve(self.options, options)) if callable(scores) else scores

    def resolve_table(self, given: Values, bots: int) -> dict[str, OptionValue]:
        """Every option and every setting, checked."""
        return resolve((*self.options, *self.settings), given, bots=bots)

    def mode_values(self, mode: Mode, players: int) -> dict[str, str]:
        values = {**mode.suggested, **mode.fixed}
        for key in values.keys() & {o.key for o in self.options if isinstance(o, PerSeat)}:
            values[key] = ",".join(values[key].split(",")[:players])
        return values

    def table_for(self, given: Values, bots: int) -> dict[str, OptionValue]:
        """Like `resolve_table`, for a table that is about to be played."""
        values = self.resolve_table(given, bots)
        if self.time_limits(values) and bots == values["players"]:
            raise SetupError("the clock never runs for bots: seat a person, or play untimed")
        return values

    @property
    def compiled_rules(self) -> Rules[P] | None:
        rules: object = self.rules
        return rules if isinstance(rules, Rules) else None

    @property
    def seats(self) -> range:
        """The numbers of players that the game allows."""
        players = self.options[0]
        assert isinstance(players, Number)
        return range(players.least, players.most + 1)


# A game as the code that serves every game sees it.
AnyGame: TypeAlias = Game[Position, Move, StoredPosition]
