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


class Proof(NamedTuple):
    """At least so many of a card were among these draws."""

    card: Card
    least: int
    draws: list[int]  # places in the pile of cards that the seat has not drawn


def resample(past: list[Played[Position]], seat: int, random: Random) -> list[Step]:
    steps = [played.move for played in past]
    cards, unseen = Counter(DECK), []
    for index, (before, step, _) in enumerate(past):
        if isinstance(step, Drew) and before.owed_cards[0] == seat:
            cards[step.card] -= 1
        elif isinstance(step, Drew):
            unseen.append(index)
    if unseen:
        proofs = proofs_in(past, seat)
        pile = dealt(cards, proofs, random)
        if proofs:
            mix(pile, len(unseen), proofs, random)
        for index, card in zip(unseen, pile, strict=False):
            steps[index] = Drew(card)
    return steps


def proofs_in(past: list[Played[Position]], seat: int) -> list[Proof]:
    """In the order of play. Each asks for one more of its card than its owner's last one did."""
    draws: dict[int, list[int]] = {o: [] for o in range(past[0].before.players) if o != seat}
    proven: Counter[tuple[int, Card]] = Counter()
    proofs = []
    for before, step, after in past:
        if isinstance(step, Drew) and before.owed_cards[0] != seat:
            draws[before.owed_cards[0]].append(sum(map(len, draws.values())))
        if (owner := before.player) != seat:
            shown = shown_by(after, owner)
            for card in dict.fromkeys(shown):
                while proven[owner, card] < shown.count(card):
                    proven[owner, card] += 1
                    proofs.append(Proof(card, proven[owner, card], draws[owner].copy()))
    return proofs


def shown_by(position: Position, owner: int) -> list[Card]:
    announced = [Card(1, position.task)] if position.task and position.player == owner else []
    return [card for card in position.face_up[owner] if card in DECK] + announced


def dealt(cards: Counter[Card], proofs: list[Proof], random: Random) -> list[Card]:
    """A pile that meets the proofs. It leans towards having more of the cards that were shown."""
    placed: dict[int, Card] = {}
    for proof in proofs:
        placed[random.choice([draw for draw in proof.draws if draw not in placed])] = proof.card
    rest = list((cards - Counter(placed.values())).elements())
    random.shuffle(rest)
    return [placed[place] if place in placed else rest.pop() for place in range(cards.total())]


def mix(pile: list[Card], drawn: int, proofs: list[Proof], random: Random) -> None:
    """Swap cards at random, but never against a proof. That evens out the odds of all orders."""
    about = {card: [proof for proof in proofs if proof.card == card] for card in DECK}
    for _ in range(SWAPS_PER_CARD * drawn):
        a, b = random.randrange(drawn), random.randrange(len(pile))
        pile[a], pile[b] = pile[b], pile[a]
        if not all(holds(proof, pile) for proof in about[pile[a]] + about[pile[b]]):
            pile[a], pile[b] = pile[b], pile[a]


def holds(proof: Proof, pile: list[Card]) -> bool:
    return [pile[draw] for draw in proof.draws].count(proof.card) >= proof.least
