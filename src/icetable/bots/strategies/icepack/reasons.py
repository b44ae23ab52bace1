"""Why to play a move: what it scores now, and the exact odds of what it sets up."""

from functools import partial
from typing import Final

import numpy as np

from icetable.bots.arrays import structs
from icetable.bots.strategies.icepack.expectimax import endings_of, with_horizon
from icetable.bots.strategies.icepack.turn_endings import turns_from
from icetable.bots.strategy import percent
from icetable.compiled.moves import parts
from icetable.compiled.position import OVER, Packed
from icetable.core.text.messages import Mention, Message
from icetable.games.icepack.notation import PATTERN_NAMES
from icetable.games.icepack.patterns import PATTERNS
from icetable.games.icepack.position import UNCHANGED, Ending, Position, Step
from icetable.games.icepack.rules import RULES, next_circle

NAMES: Final = tuple(
    name.replace(", all different", " of all six values") for name in PATTERN_NAMES
)


def reason(packed: Packed, move: int, last_turn: int) -> Message:
    objective, bounded = with_horizon(packed, last_turn)
    before = RULES.position_in(packed)
    planned = endings_of(RULES.after(bounded, move))
    best = np.argmax(objective.values(np.array(planned), depth=1) * (1 - 2 * before.player))
    ending = endings_of(RULES.after(packed, move))[best]
    after = RULES.position_in(ending)
    if after.to_move == OVER:
        is_goal = after.ending == Ending.GOAL
        then = Message("That reaches the goal." if is_goal else "That ends the game.")
    elif RULES.to_move_in(planned[best]) == OVER:
        then = Message("There is little time for another turn.")
    else:
        then = next_roll(ending)
    return Message.joined(gain(before, after, move), then)


def gain(before: Position, after: Position, move: int) -> Message:
    seat, (step, _, _, new_value) = before.player, parts(move)
    say = partial(
        Message,
        move=Message("The change" if step == Step.DROP and new_value != UNCHANGED else "It"),
        rival=Mention(1 - seat),
        bonus=before.bonus,
    )
    for pattern in range(PATTERNS):
        if after.marks[seat][pattern] > before.marks[seat][pattern]:
            return say(
                "{move} scores {points} for {pattern}."
                if after.bonuses == before.bonuses
                else "{move} scores {points} for {pattern}, but gives {rival} {bonus} points.",
                points=next_circle(before, seat, pattern),
                pattern=NAMES[pattern],
            )
    if step == Step.SKIP and all(
        RULES.position_in(end).bonuses != before.bonuses
        for end in endings_of(RULES.layout.pack(before))[:-1]
    ):
        return say("Any mark would give {rival} {bonus} points.")
    return say("{move} scores nothing now.")


def next_roll(ending: Packed) -> Message:
    """What the next roll offers, to the same solo player or to the opponent."""
    position, odds = RULES.position_in(ending), odds_of_marks(ending)
    if position.players > 1:
        template = "{who:'s} chance to score next, without a change, is {odds}."
        return Message(template, odds=percent(odds[PATTERNS]), who=Mention(position.player))
    pattern = max(range(PATTERNS), key=lambda each: odds[each] * next_circle(position, 0, each))
    if not odds[pattern]:
        return Message("No roll scores next turn without a change.")
    template = "The chance of {pattern} next turn is {odds}."
    return Message(template, odds=percent(odds[pattern]), pattern=NAMES[pattern])


def odds_of_marks(ending: Packed) -> list[float]:
    """The share of rolls that allow each pattern with no change, and last, that allow any."""
    position, turns = RULES.position_in(ending), turns_from(np.array([ending]))
    seat, later = position.player, structs(RULES.layout, turns.endings)
    is_free = later["changes"][:, seat] == position.changes[seat]
    marked = (later["marks"][:, seat] > position.marks[seat]) & is_free[:, None]
    hits = [*marked.T, marked.any(axis=1)]
    return [float(hit[turns.picks(turns.signs * hit)].mean()) for hit in hits]
