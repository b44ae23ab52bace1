"""A tiny honest game with hidden hands, and ways to break it without compiling anything.

Each seat is dealt a card, and then calls "high" or "low". The last call decides which card wins.
"""

from dataclasses import replace
from typing import Annotated

from icetable import authoring as kit
from icetable.authoring import CHANCE, below, finish, move_of, offer, only, parts, rule
from icetable.core.rules.plain_encoding import PlainEncoding
from icetable.core.rules.plain_rules import PlainRules

CARDS = 6
DEALT, HIGH, LOW = range(3)
BETS = [move_of(HIGH), move_of(LOW)]
NOTATION = kit.Notation(
    kit.form(DEALT, "dealt {}", {card: str(card) for card in range(1, CARDS + 1)}),
    kit.form(HIGH, "high"),
    kit.form(LOW, "low"),
)


class Table(kit.Position):
    hands: Annotated[kit.Ints, 2]
    last_dealt: int  # secret, and of no effect


def set_up(table):
    table.to_move, table.turn = CHANCE, 1


def legal(table, moves):
    if table.to_move != CHANCE:
        offer(moves, move_of(HIGH))
        offer(moves, move_of(LOW))
        return
    for card in range(1, CARDS + 1):
        if card != table.hands[0]:
            offer(moves, move_of(DEALT, card))


def apply(table, move):
    step, card, _, _ = parts(move)
    if step == DEALT:
        table.hands[table.player] = table.last_dealt = card
        table.player = 1 - table.player
        table.to_move = CHANCE if table.player else 0
    elif table.player == 0:
        table.player = table.to_move = 1
    else:
        finish(table, only(winner(table, step)))


@rule
def winner(table, bet):
    return int((table.hands[1] > table.hands[0]) == (bet == HIGH))


def redraw(table, seat, rng):
    """An honest guess that is not the same for one seed: it counts on from the true card."""
    card = table.hands[1 - seat]
    while card:
        card = (card + below(rng, CARDS)) % CARDS + 1
        if card != table.hands[seat]:
            table.hands[1 - seat] = card
            return


def resample(past, seat, random):
    moves = [played.move for played in past]
    if len(moves) > 1 - seat:
        own = moves[seat] if len(moves) > seat else None
        others = [move for move in NOTATION.moves(DEALT) if move not in (own, moves[1 - seat])]
        moves[1 - seat] = random.choice([moves[1 - seat], *others])
    return moves


def draw(table, seat):
    return f"Your card: {'?' if seat is None else table.hands[seat]}"


def tell(before, move, after, seat):
    is_hidden = before.to_move == CHANCE and seat != before.player
    return "A card was dealt." if is_hidden else NOTATION.write(move)


class Seen:
    card: Annotated[int, kit.UpTo(CARDS)]


def observe(table, seat, seen):
    seen.card = table.hands[seat]


def score(table, seat):
    return 0


RULES = kit.Rules(
    Table, CARDS, set_up, legal, apply, score, redraw=redraw,
    encoding=kit.Encoding(Seen, observe, BETS),
)  # fmt: skip
ENCODING = PlainEncoding(
    Seen, observe, 2, lambda _, n, __: BETS[n], lambda _, move: (BETS.index(move), ())
)


def compiled_game(rules=RULES, players=2, **changes):
    about, options = kit.About("High card", "", ""), [kit.players_option(players, players)]
    words = {"draw": draw, "tell": tell, "resample": resample} | changes
    return kit.text_game("high_card", about, options, rules, NOTATION, **words)


def listed(table):
    legal(table, moves := [0] * (CARDS + 1))
    return moves[1 : 1 + moves[0]]


def plain_game(rules=(), shown=(), encoding=(), game=(), **changes):
    """The same game as plain Python, with changes to any of its parts."""

    def start(players):
        set_up(table := RULES.layout.blank())
        table.players = players
        return table

    def sample(table, rng):
        return (moves := plain.legal(table))[below(rng, len(moves))]

    def never(_):
        return False

    numbers = replace(ENCODING, **dict(encoding))
    honest = start, listed, apply, score, lambda *_: 1, sample, redraw, never, never, True, numbers
    plain = replace(PlainRules(*honest), **dict(rules))
    base = compiled_game(**changes)
    presentation = replace(base.presentation, **dict(shown))
    return replace(base, rules=plain, presentation=presentation, **dict(game))
