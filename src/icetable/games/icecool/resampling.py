"""Other face-down cards for a game of ICECOOL2, which fit all that one seat has seen.

A seat knows its own cards, and of the others' only that whoever turned a card up, or announced
its task, had drawn one by then. Every order of the deck that agrees with this is equally likely.
"""

from collections import Counter
from random import Random
from typing import Final, NamedTuple

from icetable.core.game import Played
from icetable.games.icecool.referee.position import DECK, Position
from icetable.games.icecool.referee.steps import Card, Drew, Step

SWAPS_PER_CARD: Final = 60  # about 4 mix a deck with nothing shown, and the rest is a margin


class Constraint(NamedTuple):
    """At least so many of a card were among these draws."""

    card: Card
    least: int
    draws: list[int]  # places in the pile of cards that the seat has not drawn


def resample(past: list[Played[Position, Step]], seat: int, random: Random) -> list[Step]:
    steps = [played.move for played in past]
    cards, unseen = Counter(DECK), []
    for index, (before, step, _) in enumerate(past):
        if isinstance(step, Drew) and before.owed_cards[0] == seat:
            cards[step.card] -= 1
        elif isinstance(step, Drew):
            unseen.append(index)
    if unseen:
        constraints = constraints_in(past, seat)
        pile = dealt(cards, constraints, random)
        if constraints:
            shuffle_within(pile, len(unseen), constraints, random)
        for index, card in zip(unseen, pile, strict=False):
            steps[index] = Drew(card)
    return steps


def constraints_in(past: list[Played[Position, Step]], seat: int) -> list[Constraint]:
    """In the order of play. Each asks for one more of its card than its owner's last one did."""
    draws: dict[int, list[int]] = {o: [] for o in range(past[0].before.players) if o != seat}
    known: Counter[tuple[int, Card]] = Counter()
    constraints = []
    for before, step, after in past:
        if isinstance(step, Drew) and before.owed_cards[0] != seat:
            draws[before.owed_cards[0]].append(sum(map(len, draws.values())))
        if (owner := before.player) != seat:
            shown = shown_by(after, owner)
            for card in dict.fromkeys(shown):
                while known[owner, card] < shown.count(card):
                    known[owner, card] += 1
                    constraints.append(Constraint(card, known[owner, card], draws[owner].copy()))
    return constraints


def shown_by(position: Position, owner: int) -> list[Card]:
    announced = [Card(1, position.task)] if position.task and position.player == owner else []
    return [card for card in position.face_up[owner] if card in DECK] + announced


def dealt(cards: Counter[Card], constraints: list[Constraint], random: Random) -> list[Card]:
    """A pile that meets the constraints, with a bias towards the cards that were shown."""
    placed: dict[int, Card] = {}
    for constraint in constraints:
        placed[random.choice([draw for draw in constraint.draws if draw not in placed])] = (
            constraint.card
        )
    rest = list((cards - Counter(placed.values())).elements())
    random.shuffle(rest)
    return [placed[place] if place in placed else rest.pop() for place in range(cards.total())]


def shuffle_within(
    pile: list[Card], drawn: int, constraints: list[Constraint], random: Random
) -> None:
    """Metropolis swaps that keep the constraints, which make all allowed orders equally likely."""
    about = {
        card: [constraint for constraint in constraints if constraint.card == card] for card in DECK
    }
    for _ in range(SWAPS_PER_CARD * drawn):
        a, b = random.randrange(drawn), random.randrange(len(pile))
        pile[a], pile[b] = pile[b], pile[a]
        if not all(holds(constraint, pile) for constraint in about[pile[a]] + about[pile[b]]):
            pile[a], pile[b] = pile[b], pile[a]


def holds(constraint: Constraint, pile: list[Card]) -> bool:
    return [pile[draw] for draw in constraint.draws].count(constraint.card) >= constraint.least
