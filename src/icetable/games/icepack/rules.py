"""The rules of Ice Pack. `docs/games/icepack.md` has the rulings."""

from icetable.compiled.bitset import least_of, only, only_if, without_least
from icetable.compiled.jit import rule
from icetable.compiled.moves import Moves, move_of, offer, parts
from icetable.compiled.position import CHANCE, Ints
from icetable.compiled.turns import NOBODY, finish, seat_after
from icetable.core.rules.compiled_rules import Rules
from icetable.games.icepack.chance import offer_deals, offer_rolls, sample, weight
from icetable.games.icepack.patterns import (
    CELLS,
    CIRCLES,
    COLUMNS,
    HEIGHTS,
    PATTERNS,
    ROWS,
    TIERS,
    VALUES,
    cells_of,
    lying_at,
    places_shown,
    tier_of,
)
from icetable.games.icepack.position import (
    HAND,
    NONE,
    PLACES,
    POINTS_FOR_A_CHANGE,
    UNCHANGED,
    Ending,
    Phase,
    Position,
    Step,
    die_at,
    in_hand,
    set_up,
    value_and_colour,
)


@rule
def alike_in_hand(position: Position, value: int) -> int:
    count = 0
    for place in range(CELLS, PLACES):
        count += position.values[place] == value
    return count


@rule
def repeated_value(position: Position) -> int:
    """The value of doubles or triples, if the hand has them."""
    values = position.values
    first, second, third = values[CELLS], values[CELLS + 1], values[CELLS + 2]
    if (first == second) | (first == third):
        return first
    return second if second == third else NONE


@rule
def allows_a_change(position: Position) -> bool:
    repeated = repeated_value(position)
    if repeated == NONE:
        return True
    return bool(position.change_triples) and alike_in_hand(position, repeated) == HAND


@rule
def column_for_doubles(value: int) -> int:
    return (value - 1) % COLUMNS


@rule
def next_circle(position: Position, seat: int, pattern: int) -> int:
    return CIRCLES[pattern][position.marks[seat][pattern]]


@rule
def highest_top(position: Position, pattern: int) -> int:
    return lowest_top(pattern) if position.super_packed else 0


@rule
def lowest_top(pattern: int) -> int:
    return ROWS - HEIGHTS[tier_of(pattern)]


@rule
def markable(position: Position) -> int:
    """The set of the places at which the player may score a pattern."""
    shown, places = places_shown(position.values), 0
    while shown:
        pattern, top, _ = lying_at(least_of(shown))
        has_circle = next_circle(position, position.player, pattern) > 0
        places |= only_if(least_of(shown), has_circle & (top >= highest_top(position, pattern)))
        shown = without_least(shown)
    return places


@rule
def holds_opponents_die(position: Position, cells: int) -> bool:
    theirs, colour = 0, seat_after(position, position.player) + 1
    for cell in range(CELLS):
        theirs |= only_if(cell, position.colours[cell] == colour)
    return theirs & cells != 0


@rule
def score(position: Position, seat: int) -> int:
    points = POINTS_FOR_A_CHANGE * position.changes[seat]
    points += position.bonus * position.bonuses[seat]
    for pattern in range(PATTERNS):
        for circle in range(position.marks[seat][pattern]):
            points += CIRCLES[pattern][circle]
    return points


@rule
def marks_in_tier(position: Position, seat: int, tier: int) -> int:
    return position.marks[seat][2 * tier] + position.marks[seat][2 * tier + 1]


@rule
def legal(position: Position, moves: Moves) -> None:
    match position.phase:
        case Phase.DEALING:
            offer_deals(position, moves)
        case Phase.ROLLING:
            offer_rolls(position, moves)
        case Phase.DROPPING:
            offer_drops(position, moves)
        case Phase.MARKING:
            offer_marks(position, moves)


@rule
def offer_drops(position: Position, moves: Moves) -> None:
    repeated = repeated_value(position)
    is_doubles = repeated != NONE and alike_in_hand(position, repeated) == 2
    may_change = allows_a_change(position) and position.changes[position.player] > 0
    for place in range(CELLS, PLACES):
        die = die_at(position, place)
        if is_doubles:
            is_third = position.values[place] != repeated
            offer(moves, move_of(Step.DROP, die, column_for_doubles(repeated)), when=is_third)
        elif in_hand(position, die) == place:
            offer_columns(moves, die, may_change)


@rule
def offer_columns(moves: Moves, die: int, may_change: bool) -> None:
    for column in range(COLUMNS):
        offer(moves, move_of(Step.DROP, die, column))
        if may_change:
            for value in range(1, VALUES + 1):
                is_other = value != value_and_colour(die)[0]
                offer(moves, move_of(Step.DROP, die, column, value), when=is_other)


@rule
def offer_marks(position: Position, moves: Moves) -> None:
    places = markable(position)
    while places:
        offer(moves, move_of(Step.MARK, *lying_at(least_of(places))))
        places = without_least(places)
    offer(moves, move_of(Step.SKIP))


def apply(position: Position, move: int) -> None:
    step, first, second, third = parts(move)
    match step:
        case Step.DEALT:
            deal(position, first)
        case Step.ROLLED:
            take_roll(position, (first, second, third))
        case Step.DROP:
            drop(position, first, second, third)
        case Step.MARK:
            mark(position, first, cells_of(first, second, third))
        case Step.SKIP:
            end_turn(position)
        case Step.TIME:
            finish_on_scores(position, Ending.TIME)


@rule
def deal(position: Position, die: int) -> None:
    position.values[position.dealt], position.colours[position.dealt] = value_and_colour(die)
    position.dealt += 1
    if position.dealt == CELLS:
        start_turn(position, 0)


@rule
def take_roll(position: Position, dice: tuple[int, int, int]) -> None:
    """Each die in the hand keeps its place, and takes a value that was rolled for its colour."""
    turned = 0
    for die in dice:
        value, colour = value_and_colour(die)
        alike = 0
        for place in range(CELLS, PLACES):
            alike |= only_if(place, position.colours[place] == colour)
        place = least_of(alike & ~turned)
        position.values[place] = value
        turned |= only(place)
    position.phase, position.to_move = Phase.DROPPING, position.player


@rule
def push(row: Ints, place: int, column: int) -> None:
    """Trade the die in the hand for the bottom one of a column, which moves down."""
    for cell in range(column, CELLS, COLUMNS):
        row[cell], row[place] = row[place], row[cell]


@rule
def drop(position: Position, die: int, column: int, new_value: int) -> None:
    place = in_hand(position, die)
    if new_value != UNCHANGED:
        position.values[place] = new_value
        position.changes[position.player] -= 1
    push(position.values, place, column)
    push(position.colours, place, column)
    push(position.die_ids, place, column)
    if markable(position):
        position.phase = Phase.MARKING
    else:
        end_turn(position)


@rule
def mark(position: Position, pattern: int, cells: int) -> None:
    position.marks[position.player][pattern] += 1
    if holds_opponents_die(position, cells):
        position.bonuses[seat_after(position, position.player)] += 1
    if meets_goal(position):
        position.ending = Ending.GOAL
        finish(position, only(position.player) if position.players > 1 else NOBODY)
    elif sheets_are_full(position):
        finish_on_scores(position, Ending.FULL_SHEETS)
    else:
        end_turn(position)


@rule
def meets_goal(position: Position) -> bool:
    for tier in range(TIERS):
        if marks_in_tier(position, position.player, tier) < position.goals[position.player][tier]:
            return False
    return bool(position.has_goals)


@rule
def sheets_are_full(position: Position) -> bool:
    for seat in range(position.players):
        for pattern in range(PATTERNS):
            if next_circle(position, seat, pattern) > 0:
                return False
    return True


@rule
def end_turn(position: Position) -> None:
    if position.turn == position.last_turn:
        finish_on_scores(position, Ending.TURNS)
    else:
        start_turn(position, seat_after(position, position.player))


@rule
def start_turn(position: Position, seat: int) -> None:
    position.turn += 1
    position.player, position.phase, position.to_move = seat, Phase.ROLLING, CHANCE


@rule
def finish_on_scores(position: Position, ending: Ending) -> None:
    position.ending = ending
    winners = NOBODY
    for seat in range(position.players):
        rival = seat_after(position, seat)
        if rival != seat and score(position, seat) >= score(position, rival):
            winners |= only(seat)
    finish(position, winners)


RULES = Rules(
    Position,
    most_moves=VALUES**HAND,
    set_up=set_up,
    legal=legal,
    apply=apply,
    score=score,
    weight=weight,
    sample=sample,
    encoding="icetable.games.icepack.encoding:ENCODING",
)
