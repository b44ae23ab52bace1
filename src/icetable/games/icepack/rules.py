"""The rules of Ice Pack. `docs/games/icepack.md` has the rulings."""

from icetable.core.engine import Rules
from icetable.core.jit import rule
from icetable.core.kit import NOBODY, Moves, finish, has, move_of, offer, only, parts, seat_after
from icetable.core.position import CHANCE, Ints
from icetable.games.icepack.chance import offer_deals, offer_rolls, sample, weight
from icetable.games.icepack.patterns import (
    CELLS,
    CIRCLES,
    COLUMNS,
    HEIGHTS,
    PATTERNS,
    ROWS,
    SLOPES,
    TIERS,
    VALUES,
    cells_of,
    matches,
    tier_of,
)
from icetable.games.icepack.table import (
    HAND,
    NONE,
    PLACES,
    PLAIN,
    POINTS_FOR_A_BONUS,
    POINTS_FOR_A_CHANGE,
    UNCHANGED,
    Ending,
    Phase,
    Step,
    Table,
    die_at,
    in_hand,
    set_up,
    value_and_colour,
)


@rule
def alike_in_hand(table: Table, value: int) -> int:
    count = 0
    for place in range(CELLS, PLACES):
        count += table.values[place] == value
    return count


@rule
def repeated_value(table: Table) -> int:
    """The value of doubles or triples, if the hand has them."""
    for place in range(CELLS, PLACES):
        if alike_in_hand(table, table.values[place]) > 1:
            return table.values[place]
    return NONE


@rule
def column_for_doubles(value: int) -> int:
    return (value - 1) % COLUMNS


@rule
def next_circle(table: Table, seat: int, pattern: int) -> int:
    return CIRCLES[pattern][table.marks[seat][pattern]]


@rule
def highest_top(table: Table, pattern: int) -> int:
    return lowest_top(pattern) if table.super_packed else 0


@rule
def lowest_top(pattern: int) -> int:
    return ROWS - HEIGHTS[tier_of(pattern)]


@rule
def can_mark(table: Table, pattern: int) -> bool:
    if next_circle(table, table.player, pattern) > 0:
        for top in range(highest_top(table, pattern), lowest_top(pattern) + 1):
            for slope in range(SLOPES[tier_of(pattern)]):
                if matches(table.values, pattern, top, slope):
                    return True
    return False


@rule
def holds_opponents_die(table: Table, cells: int) -> bool:
    for cell in range(CELLS):
        if has(cells, cell) and table.colours[cell] not in (PLAIN, table.player + 1):
            return True
    return False


@rule
def score(table: Table, seat: int) -> int:
    points = POINTS_FOR_A_CHANGE * table.changes[seat] + POINTS_FOR_A_BONUS * table.bonuses[seat]
    for pattern in range(PATTERNS):
        for circle in range(table.marks[seat][pattern]):
            points += CIRCLES[pattern][circle]
    return points


@rule
def marks_in_tier(table: Table, seat: int, tier: int) -> int:
    return table.marks[seat][2 * tier] + table.marks[seat][2 * tier + 1]


@rule
def legal(table: Table, moves: Moves) -> None:
    match table.phase:
        case Phase.DEALING:
            offer_deals(table, moves)
        case Phase.ROLLING:
            offer_rolls(table, moves)
        case Phase.DROPPING:
            offer_drops(table, moves)
        case Phase.MARKING:
            offer_marks(table, moves)


@rule
def offer_drops(table: Table, moves: Moves) -> None:
    repeated = repeated_value(table)
    is_doubles = repeated != NONE and alike_in_hand(table, repeated) == 2
    may_change = repeated == NONE and table.changes[table.player] > 0
    for place in range(CELLS, PLACES):
        die = die_at(table, place)
        if is_doubles:
            if table.values[place] != repeated:
                offer(moves, move_of(Step.DROP, die, column_for_doubles(repeated)))
        elif in_hand(table, die) == place:
            offer_columns(moves, die, may_change)


@rule
def offer_columns(moves: Moves, die: int, may_change: bool) -> None:
    for column in range(COLUMNS):
        offer(moves, move_of(Step.DROP, die, column))
        for value in range(1, VALUES + 1):
            if may_change and value != value_and_colour(die)[0]:
                offer(moves, move_of(Step.DROP, die, column, value))


@rule
def offer_marks(table: Table, moves: Moves) -> None:
    for pattern in range(PATTERNS):
        has_circle = next_circle(table, table.player, pattern) > 0
        for top in range(highest_top(table, pattern), lowest_top(pattern) + 1):
            for slope in range(SLOPES[tier_of(pattern)]):
                if has_circle and matches(table.values, pattern, top, slope):
                    offer(moves, move_of(Step.MARK, pattern, top, slope))
    offer(moves, move_of(Step.SKIP))


def apply(table: Table, move: int) -> None:
    step, first, second, third = parts(move)
    match step:
        case Step.DEALT:
            deal(table, first)
        case Step.ROLLED:
            take_roll(table, (first, second, third))
        case Step.DROP:
            drop(table, first, second, third)
        case Step.MARK:
            mark(table, first, cells_of(first, second, third))
        case Step.SKIP:
            end_turn(table)
        case Step.TIME:
            finish_on_scores(table, Ending.TIME)


@rule
def deal(table: Table, die: int) -> None:
    table.values[table.dealt], table.colours[table.dealt] = value_and_colour(die)
    table.dealt += 1
    if table.dealt == CELLS:
        start_turn(table, 0)


@rule
def take_roll(table: Table, dice: tuple[int, int, int]) -> None:
    """Each die in the hand keeps its place, and takes a value that was rolled for its colour."""
    turned = 0
    for die in dice:
        value, colour = value_and_colour(die)
        place = CELLS
        while table.colours[place] != colour or has(turned, place):
            place += 1
        table.values[place] = value
        turned |= only(place)
    table.phase, table.to_move = Phase.DROPPING, table.player


@rule
def push(row: Ints, place: int, column: int) -> None:
    """Trade the die in the hand for the bottom one of a column, which moves down."""
    for cell in range(column, CELLS, COLUMNS):
        row[cell], row[place] = row[place], row[cell]


@rule
def drop(table: Table, die: int, column: int, new_value: int) -> None:
    place = in_hand(table, die)
    if new_value != UNCHANGED:
        table.values[place] = new_value
        table.changes[table.player] -= 1
    push(table.values, place, column)
    push(table.colours, place, column)
    push(table.names, place, column)
    for pattern in range(PATTERNS):
        if can_mark(table, pattern):
            table.phase = Phase.MARKING
            return
    end_turn(table)


@rule
def mark(table: Table, pattern: int, cells: int) -> None:
    table.marks[table.player][pattern] += 1
    if holds_opponents_die(table, cells):
        table.bonuses[seat_after(table, table.player)] += 1
    if meets_goal(table):
        table.ending = Ending.GOAL
        finish(table, only(table.player) if table.players > 1 else NOBODY)
    elif sheets_are_full(table):
        finish_on_scores(table, Ending.FULL_SHEETS)
    else:
        end_turn(table)


@rule
def meets_goal(table: Table) -> bool:
    for tier in range(TIERS):
        if marks_in_tier(table, table.player, tier) < table.goals[table.player][tier]:
            return False
    return bool(table.has_goals)


@rule
def sheets_are_full(table: Table) -> bool:
    for seat in range(table.players):
        for pattern in range(PATTERNS):
            if next_circle(table, seat, pattern) > 0:
                return False
    return True


@rule
def end_turn(table: Table) -> None:
    if table.turn == table.last_turn:
        finish_on_scores(table, Ending.TURNS)
    else:
        start_turn(table, seat_after(table, table.player))


@rule
def start_turn(table: Table, seat: int) -> None:
    table.turn += 1
    table.player, table.phase, table.to_move = seat, Phase.ROLLING, CHANCE


@rule
def finish_on_scores(table: Table, ending: Ending) -> None:
    table.ending = ending
    winners = NOBODY
    for seat in range(table.players):
        if table.players > 1 and score(table, seat) >= score(table, seat_after(table, seat)):
            winners |= only(seat)
    finish(table, winners)


RULES = Rules(
    Table,
    most_moves=VALUES**HAND,
    set_up=set_up,
    legal=legal,
    apply=apply,
    score=score,
    weight=weight,
    sample=sample,
    encoding="icetable.games.icepack.encoding:ENCODING",
)
