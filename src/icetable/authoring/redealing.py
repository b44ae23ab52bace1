"""The `resample` that follows from a game's hidden fields: the same game, with other deals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Final, Generic, NamedTuple

import numpy as np

from icetable.authoring.hidden import EMPTY, Hidden
from icetable.compiled.moves import move_of, parts
from icetable.compiled.position import CHANCE, P, Position
from icetable.core.errors import Error
from icetable.core.game import Played
from icetable.core.rules.compiled_rules import Rules

MOST_TRIES: Final = 5_000  # at deals under which all that happened could have happened


class Hand(NamedTuple):
    hidden: Hidden
    owner: int | None

    def held_in(self, position: Position) -> Counter[int]:
        values = getattr(position, self.hidden.field)
        numbers = np.ravel(values if self.owner is None else values[self.owner]).tolist()
        return Counter(number for number in numbers if number != EMPTY)


class Passage(NamedTuple):
    """A card that came into a hand, or left it."""

    step: int
    value: int
    is_dealt: bool


@dataclass(frozen=True)
class Redealer(Generic[P]):
    hidden: Sequence[Hidden]
    rules: Rules[P]
    perceived: Callable[[P, int, P, int], object]
    """All that a seat sees of a step."""

    def __call__(self, past: list[Played[P]], seat: int, random: Random) -> list[int]:
        if not past:
            return []
        hands = {hand: list(passages(hand, past)) for hand in self._unseen(past[0].before, seat)}
        seen = [self.perceived(*played, seat) for played in past]
        for _ in range(MOST_TRIES):
            moves = [played.move for played in past]
            for step, value in new_deals(hands, past, random):
                kind, _, *others = parts(moves[step])
                moves[step] = move_of(kind, value, *others)
            if self._looks_the_same(past[0].before, moves, seen, seat):
                return moves
        raise Error(
            f"none of {MOST_TRIES:,} other deals looks the same to seat {seat + 1}: "
            "hide the cards in `tell` and on the board, or write `redraw` and `resample` yourself"
        )

    def _unseen(self, start: P, seat: int) -> Iterator[Hand]:
        others = [owner for owner in range(start.players) if owner != seat]
        for each in self.hidden:
            yield from (Hand(each, owner) for owner in (others if each.is_owned else [None]))

    def _looks_the_same(self, before: P, moves: list[int], seen: list[object], seat: int) -> bool:
        packed = self.rules.layout.pack(before)
        for move, sight in zip(moves, seen, strict=True):
            if move not in self.rules.legal_in(packed):
                return False
            after = self.rules.position_in(packed := self.rules.after(packed, move))
            if self.perceived(before, move, after, seat) != sight:
                return False
            before = after
        return True


def passages(hand: Hand, past: list[Played[P]]) -> Iterator[Passage]:
    for step, (before, move, after) in enumerate(past):
        was, now = hand.held_in(before), hand.held_in(after)
        yield from (Passage(step, value, False) for value in (was - now).elements())
        if before.to_move == CHANCE and parts(move)[0] == hand.hidden.dealt_by and now - was:
            yield Passage(step, parts(move)[1], True)


def new_deals(
    hands: dict[Hand, list[Passage]], past: list[Played[P]], random: Random
) -> Iterator[tuple[int, int]]:
    """Each unseen deal's step and its new value. A card that was shown came by any earlier deal."""
    end, open_steps = past[-1].after, defaultdict[str, list[int]](list)
    unseen = defaultdict[str, list[int]](list)
    for hand, own in hands.items():
        deals, held = list[int](), Counter[int]()
        for step, value, is_dealt in own:
            if is_dealt:
                deals.append(step)
                held[value] += 1
            elif held[value]:
                held[value] -= 1
                yield deals.pop(random.randrange(len(deals))), value
        if stock := hand.hidden.stock:
            open_steps[stock] += deals
            unseen[stock] += held.elements()
        else:
            sides = hand.hidden.sides
            count = getattr(end, sides) if isinstance(sides, str) else sides
            yield from ((step, random.randint(1, count)) for step in deals)
    for stock, steps in open_steps.items():
        left = Counter(dict(enumerate(getattr(end, stock))))
        cards = random.sample(sorted([*unseen[stock], *left.elements()]), len(steps))
        yield from zip(steps, cards, strict=True)
