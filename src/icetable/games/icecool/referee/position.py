"""A position of ICECOOL2."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Final

from icetable.compiled.position import Position as BasePosition
from icetable.games.icecool.board import Board
from icetable.games.icecool.physics import Flick, Point
from icetable.games.icecool.referee.steps import Card, Rooms, Task

DECK: Final = {**{Card(1, task): 6 for task in Task}, Card(2): 18, Card(3): 18}
ONE_POINT: Final = Card(1)  # face up and with no ability: in a tournament, or from an empty deck
MOST_TRIES: Final = 3  # at an opening flick
MOST_FLICKS: Final = 1000  # in a round, whatever the options


class Phase(Enum):
    PLACING = auto()
    AIMING = auto()
    SLIDING = auto()
    DRAWING = auto()
    USING_CARDS = auto()


class Next(Enum):
    """What follows a flick, once its cards are drawn."""

    TRY_AGAIN = auto()
    USE_CARDS = auto()
    NEXT_PLAYER = auto()
    NEXT_ROUND = auto()


@dataclass
class Position(BasePosition):
    players: int
    board: Board
    tournament: bool
    max_flicks: int
    opening_tries: int
    any_touch: bool
    out_counts: bool
    places: list[Point | None]  # None for a penguin that is not on the board
    fish: list[tuple[Rooms, ...]]  # where each seat's still hang
    face_down: list[tuple[Card, ...]]
    face_up: list[tuple[Card, ...]]
    deck: dict[Card, int]
    to_move: int = 0
    player: int = 0
    turn: int = 0
    winners: int = 0
    phase: Phase = Phase.PLACING

    round: int = 0  # counted from 1
    flicks: int = 0  # in this round
    catches: list[int] = field(default_factory=list)  # how often each seat was caught in it
    openers: list[int] = field(default_factory=list)  # the Runners who owe an opening flick

    tries: int = 0
    task: Task | None = None  # announced, and not yet done
    has_announced: bool = False
    flick: Flick | None = None
    left_the_boxes: bool = False
    owed_cards: list[int] = field(default_factory=list)  # the seats that draw next
    then: Next = Next.NEXT_PLAYER

    @property
    def rounds(self) -> int:
        return 4 if self.players == 2 else self.players

    @property
    def catcher(self) -> int:
        return (self.round - 1) % self.players

    @property
    def runners(self) -> list[int]:
        """From the Catcher's left."""
        return [(self.catcher + step) % self.players for step in range(1, self.players)]

    @property
    def catches_needed(self) -> int:
        return 2 if self.players == 2 else 1

    @property
    def penguin(self) -> Point:
        """The place of the player's penguin, which is on the board once their turn has begun."""
        place = self.places[self.player]
        assert place is not None
        return place

    def others(self, seat: int) -> list[Point | None]:
        return self.places[:seat] + self.places[seat + 1 :]

    def cards(self, seat: int) -> tuple[Card, ...]:
        return self.face_up[seat] + self.face_down[seat]


def canonical_fields(position: Position) -> dict[str, object]:
    """Cards and fish lie in no order, and the last flick is forgotten."""
    return {
        "fish": list(map(sorted, position.fish)),
        "face_down": [sorted(hand, key=repr) for hand in position.face_down],
        "face_up": [sorted(hand, key=repr) for hand in position.face_up],
        "flick": position.flick if position.phase == Phase.SLIDING else None,
        "then": position.then if position.phase == Phase.DRAWING else None,
    }


def score(position: Position, seat: int) -> int:
    return sum(card.value for card in position.cards(seat))
