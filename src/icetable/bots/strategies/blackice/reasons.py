"""Why to play a move, from one seat's belief alone."""

from typing import Final

from icetable.bots.strategies.blackice.beliefs import BELIEF, CERTAIN, Belief
from icetable.bots.strategies.blackice.features import chance_for
from icetable.bots.strategies.blackice.successors import likeliest
from icetable.compiled.bitset import has, size_of
from icetable.compiled.moves import parts
from icetable.compiled.position import Packed
from icetable.games.blackice.notation import COLOUR_NAMES
from icetable.games.blackice.rules import NONE, Step, can_guess, opponent

SLIGHT: Final = 0.3  # of a key


def reason(packed: Packed, move: int) -> str:
    belief = BELIEF.unpack(packed)
    step, place, detail, _ = parts(move)
    match step:
        case Step.PEEK:
            return for_peek(belief, place)
        case Step.SET:
            return for_cap(belief, place, detail)
        case Step.COPY:
            return for_cap(belief, place, belief.keys[opponent(belief)][place])
        case Step.RESET:
            return for_reset(belief, place)
        case Step.SWAP_KEYS | Step.SWAP_LOCKS:
            return for_swap(belief, place, detail, moves_locks=step == Step.SWAP_LOCKS)
        case Step.GUESS:
            return for_guess(belief)
    return for_end(belief)


def has_seen(belief: Belief, lock: int) -> bool:
    return has(belief.peeked[belief.seat], lock)


def odds(belief: Belief, chance: float, locks: range | list[int]) -> str:
    """Odds that rest on a reading of the opponent say so."""
    words = f"{min(max(chance, 0.01), 0.99):.0%}"
    tells = belief.tells[opponent(belief)]
    if any(tells[lock] != NONE and not has_seen(belief, lock) for lock in locks):
        return f"about {words} (going by your opponent's caps)"
    return words


def for_peek(belief: Belief, lock: int) -> str:
    if has_seen(belief, lock):
        return f"you have seen lock {lock + 1} already, so this is only a reminder"
    colour = likeliest(belief, lock)
    if belief.tells[opponent(belief)][lock] == colour:
        return (
            f"lock {lock + 1} looks {COLOUR_NAMES[colour]} by your opponent's caps; this makes sure"
        )
    chance = odds(belief, chance_for(belief, lock, colour), [lock])
    return f"you have not seen lock {lock + 1}, and its likeliest colour has a chance of {chance}"


def for_cap(belief: Belief, lock: int, colour: int) -> str:
    chance, name = chance_for(belief, lock, colour), COLOUR_NAMES[colour]
    if has_seen(belief, lock):
        return f"you saw that lock {lock + 1} {'hides' if chance else 'does not hide'} {name}"
    if not chance:
        return f"it caps key {lock + 1}, though that lock cannot hide {name}"
    return f"the chance that lock {lock + 1} hides {name} is {odds(belief, chance, [lock])}"


def for_reset(belief: Belief, lock: int) -> str:
    rival = opponent(belief)
    if has_seen(belief, lock) and belief.keys[rival][lock] == belief.codes[lock]:
        return f"your opponent's key {lock + 1} fits, and this takes its code away"
    if has(belief.peeked[rival], lock):
        return f"your opponent has seen lock {lock + 1}, and this takes its code away"
    return f"lock {lock + 1} gets a new code, which nobody knows"


def for_swap(belief: Belief, one: int, other: int, moves_locks: bool) -> str:
    rival, effects = opponent(belief), []
    gain, own_hedge = gain_by_swap(belief, belief.seat, one, other)
    rivals_gain, rivals_hedge = gain_by_swap(belief, rival, one, other)
    if gain > SLIGHT:
        effects.append(f"more of your keys {own_hedge} fit")
    if moves_locks and rivals_gain < -SLIGHT:
        effects.append(f"fewer of your opponent's keys {rivals_hedge} fit")
    if effects:
        return ", and ".join(effects)
    if moves_locks and any(has(belief.peeked[rival], lock) for lock in (one, other)):
        return "it moves a code that your opponent has seen"
    if moves_locks and not any(has_seen(belief, lock) for lock in (one, other)):
        return "nobody has seen these two codes, so this just uses up the die"
    return "it rearranges things for what comes next"


def gain_by_swap(belief: Belief, seat: int, one: int, other: int) -> tuple[float, str]:
    """How many more of a seat's keys are expected to fit, and a word for how sure that is."""
    keys = belief.keys[seat]
    now = [chance_for(belief, lock, keys[lock]) for lock in (one, other)]
    then = [chance_for(belief, one, keys[other]), chance_for(belief, other, keys[one])]
    return sum(then) - sum(now), "will" if {*now, *then} <= {0, 1} else "are likely to"


def for_guess(belief: Belief) -> str:
    if belief.fit == CERTAIN:
        return "every key is sure to fit"
    if not belief.fit:
        return "a key is sure to be wrong"
    words = f"{odds(belief, belief.fit / CERTAIN, range(belief.locks))} that every key fits"
    seen = size_of(belief.peeked[opponent(belief)])
    return f"{words}, and your opponent has seen {seen} of the {belief.locks} codes"


def for_end(belief: Belief) -> str:
    if not can_guess(belief):
        return "you cannot guess until every key has a cap"
    if not belief.fit:
        return "one of your keys is wrong, so a guess would lose"
    if belief.fit == CERTAIN:
        return "it passes up a sure win"
    chance = odds(belief, belief.fit / CERTAIN, range(belief.locks))
    return f"a guess would be a gamble: {chance} that every key fits"
