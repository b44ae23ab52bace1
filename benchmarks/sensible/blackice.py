"""Black ICE: random play never finds a password, so the search tries only moves with a purpose."""

from icetable.bots.search import Search
from icetable.core.jit import rule
from icetable.core.kit import Moves, all_below, has, move_of, offer, parts, size_of
from icetable.games.blackice.rules import RULES, Phase, Step, Table, legal, opponent


def sensible(table: Table, moves: Moves) -> None:
    """This reads a code only where the player to move has peeked at it."""
    legal(table, moves)
    if table.phase != Phase.ACTING:
        return
    count, moves[0] = moves[0], 0
    for index in range(1, count + 1):
        move = moves[index]
        if move == Step.GUESS if keys_right(table) == table.locks else has_purpose(table, move):
            offer(moves, move)
    if moves[0] == 0 or (
        moves[0] == 1 and moves[1] == Step.GUESS and keys_right(table) < table.locks
    ):
        offer(moves, move_of(Step.END))


@rule
def has_purpose(table: Table, move: int) -> bool:
    step, place, detail, _ = parts(move)
    keys, theirs = table.keys[table.player], table.peeked[opponent(table)]
    match step:
        case Step.PEEK:
            return not has(table.peeked[table.player], place)
        case Step.SET:
            return fits(table, place, detail)
        case Step.COPY:
            is_tip = has(theirs, place) and not has(table.peeked[table.player], place)
            return is_tip or fits(table, place, table.keys[opponent(table)][place])
        case Step.RESET:
            return has(theirs, place) and (
                is_threatened(table) or not fits(table, place, keys[place])
            )
        case Step.SWAP_KEYS:
            return gain_by_swap(table, place, detail) > 0
        case Step.SWAP_LOCKS:
            gain = gain_by_swap(table, place, detail)
            return gain > 0 or (gain == 0 and (has(theirs, place) or has(theirs, detail)))
    # A guess on incomplete knowledge is for when the opponent is about to win anyway.
    return (
        step == Step.GUESS
        and is_threatened(table)
        and keys_right(table) == size_of(table.peeked[table.player])
    )


@rule
def fits(table: Table, lock: int, colour: int) -> bool:
    return has(table.peeked[table.player], lock) and table.codes[lock] == colour


@rule
def keys_right(table: Table) -> int:
    count = 0
    for lock in range(table.locks):
        count += fits(table, lock, table.keys[table.player][lock])
    return count


@rule
def gain_by_swap(table: Table, one: int, other: int) -> int:
    keys = table.keys[table.player]
    after = int(fits(table, one, keys[other])) + int(fits(table, other, keys[one]))
    return after - int(fits(table, one, keys[one])) - int(fits(table, other, keys[other]))


@rule
def is_threatened(table: Table) -> bool:
    return table.peeked[opponent(table)] == all_below(table.locks)


SEARCH = Search(RULES, sensible, horizon=80)
