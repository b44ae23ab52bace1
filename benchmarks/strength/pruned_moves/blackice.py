"""Black ICE: random play never finds a password, so the search tries only moves with a purpose."""

from icetable.bots.search.mcts import Mcts
from icetable.compiled.bitset import all_below, has, size_of
from icetable.compiled.jit import rule
from icetable.compiled.moves import Moves, move_of, offer, parts
from icetable.games.blackice.rules import RULES, Phase, Position, Step, legal, opponent


def pruned_moves(position: Position, moves: Moves) -> None:
    """This reads a code only where the player to move has peeked at it."""
    legal(position, moves)
    if position.phase != Phase.ACTING:
        return
    count, moves[0] = moves[0], 0
    for index in range(1, count + 1):
        move = moves[index]
        if (
            move == Step.GUESS
            if keys_right(position) == position.locks
            else has_purpose(position, move)
        ):
            offer(moves, move)
    if moves[0] == 0 or (
        moves[0] == 1 and moves[1] == Step.GUESS and keys_right(position) < position.locks
    ):
        offer(moves, move_of(Step.END))


@rule
def has_purpose(position: Position, move: int) -> bool:
    step, place, detail, _ = parts(move)
    keys, theirs = position.keys[position.player], position.peeked[opponent(position)]
    match step:
        case Step.PEEK:
            return not has(position.peeked[position.player], place)
        case Step.SET:
            return fits(position, place, detail)
        case Step.COPY:
            is_tip = has(theirs, place) and not has(position.peeked[position.player], place)
            return is_tip or fits(position, place, position.keys[opponent(position)][place])
        case Step.RESET:
            return has(theirs, place) and (
                is_threatened(position) or not fits(position, place, keys[place])
            )
        case Step.SWAP_KEYS:
            return gain_by_swap(position, place, detail) > 0
        case Step.SWAP_LOCKS:
            gain = gain_by_swap(position, place, detail)
            return gain > 0 or (gain == 0 and (has(theirs, place) or has(theirs, detail)))
    # A guess on incomplete knowledge is for when the opponent is about to win anyway.
    return (
        step == Step.GUESS
        and is_threatened(position)
        and keys_right(position) == size_of(position.peeked[position.player])
    )


@rule
def fits(position: Position, lock: int, colour: int) -> bool:
    return has(position.peeked[position.player], lock) and position.codes[lock] == colour


@rule
def keys_right(position: Position) -> int:
    count = 0
    for lock in range(position.locks):
        count += fits(position, lock, position.keys[position.player][lock])
    return count


@rule
def gain_by_swap(position: Position, one: int, other: int) -> int:
    keys = position.keys[position.player]
    after = int(fits(position, one, keys[other])) + int(fits(position, other, keys[one]))
    return after - int(fits(position, one, keys[one])) - int(fits(position, other, keys[other]))


@rule
def is_threatened(position: Position) -> bool:
    return position.peeked[opponent(position)] == all_below(position.locks)


SEARCH = Mcts(RULES, pruned_moves, horizon=80)
