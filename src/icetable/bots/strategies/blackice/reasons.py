"""Why to play a move, from one seat's belief alone."""

from typing import Final

from icetable.bots.strategies.blackice.beliefs import BELIEF, CERTAIN, Belief
from icetable.bots.strategies.blackice.features import chance_for
from icetable.bots.strategies.blackice.successors import is_bluff, likeliest
from icetable.bots.strategy import percent
from icetable.compiled.bitset import has, size_of
from icetable.compiled.moves import parts
from icetable.compiled.position import Packed
from icetable.core.text.messages import Mention, Message
from icetable.games.blackice.notation import COLOUR_NAMES
from icetable.games.blackice.rules import NONE, Step, can_guess, opponent

LEAST_GAIN: Final = 0.3  # keys, for a swap to be said to help


def reason(packed: Packed, move: int) -> Message:
    belief = BELIEF.unpack(packed)
    step, place, detail, _ = parts(move)
    match step:
        case _ if is_bluff(belief, move):
            template = "A bluff, as {rival} {rival:has|have} not seen lock {lock}."
            return sentence(belief, template, lock=place + 1)
        case Step.PEEK:
            return why_peek(belief, place)
        case Step.SET:
            return why_cap(belief, place, detail)
        case Step.COPY:
            return why_cap(belief, place, belief.keys[opponent(belief)][place])
        case Step.RESET:
            return why_reset(belief, place)
        case Step.SWAP_KEYS | Step.SWAP_LOCKS:
            return why_swap(belief, place, detail, moves_locks=step == Step.SWAP_LOCKS)
        case Step.GUESS:
            return why_guess(belief)
    return why_end(belief)


def sentence(belief: Belief, template: str, **arguments: object) -> Message:
    return Message(template, who=Mention(belief.seat), rival=Mention(opponent(belief)), **arguments)


def has_seen(belief: Belief, lock: int) -> bool:
    return has(belief.peeked[belief.seat], lock)


def odds(belief: Belief, chance: float) -> Message:
    """Odds that rest on a model of the opponent say so."""
    tells, locks = belief.tells[opponent(belief)], range(belief.locks)
    is_modelled = any(tells[lock] != NONE and not has_seen(belief, lock) for lock in locks)
    template = "{chance}, going by {rival:'s} caps" if is_modelled else "{chance}"
    return sentence(belief, template, chance=percent(chance))


def why_peek(belief: Belief, lock: int) -> Message:
    colour = likeliest(belief, lock)
    if has_seen(belief, lock):
        template = "{who} {who:has|have} seen lock {lock} already, so this is only a reminder."
    elif belief.tells[opponent(belief)][lock] == colour:
        template = "Lock {lock} looks {colour} by {rival:'s} caps, and this makes sure."
    else:
        template = (
            "{who} {who:has|have} not seen lock {lock}, whose likeliest colour has a chance "
            "of {odds}."
        )
    chance = odds(belief, chance_for(belief, lock, colour))
    return sentence(belief, template, lock=lock + 1, colour=COLOUR_NAMES[colour], odds=chance)


def why_cap(belief: Belief, lock: int, colour: int) -> Message:
    chance = chance_for(belief, lock, colour)
    if not has_seen(belief, lock):
        template = "The chance that lock {lock} hides {colour} is {odds}."
    elif chance:
        template = "{who} saw that lock {lock} hides {colour}."
    else:
        template = "{who} saw that lock {lock} does not hide {colour}."
    words = odds(belief, chance)
    return sentence(belief, template, lock=lock + 1, colour=COLOUR_NAMES[colour], odds=words)


def why_reset(belief: Belief, lock: int) -> Message:
    rival = opponent(belief)
    if has_seen(belief, lock) and belief.keys[rival][lock] == belief.codes[lock]:
        template = "{rival:'s} key {lock} fits, and this takes its code away."
    elif has(belief.peeked[rival], lock):
        template = "{rival} {rival:has|have} seen lock {lock}, and this takes its code away."
    else:
        template = "Lock {lock} gets a new code, which nobody knows."
    return sentence(belief, template, lock=lock + 1)


def why_swap(belief: Belief, one: int, other: int, moves_locks: bool) -> Message:
    rival, effects = opponent(belief), []
    gain, is_sure = gain_by_swap(belief, belief.seat, one, other)
    if gain > LEAST_GAIN:
        sure, likely = "More of {who:'s} keys will fit.", "More of {who:'s} keys should fit."
        effects.append(sure if is_sure else likely)
    gain, is_sure = gain_by_swap(belief, rival, one, other)
    if moves_locks and gain < -LEAST_GAIN:
        sure, likely = "Fewer of {rival:'s} keys will fit.", "Fewer of {rival:'s} keys should fit."
        effects.append(sure if is_sure else likely)
    if effects:
        return Message.joined(*(sentence(belief, template) for template in effects))
    if moves_locks and any(has(belief.peeked[rival], lock) for lock in (one, other)):
        return sentence(belief, "It moves a code that {rival} {rival:has|have} seen.")
    if moves_locks and not any(has_seen(belief, lock) for lock in (one, other)):
        return Message("Nobody has seen these two codes, so this just uses up the die.")
    return Message("It rearranges things for what comes next.")


def gain_by_swap(belief: Belief, seat: int, one: int, other: int) -> tuple[float, bool]:
    """How many more of a seat's keys are expected to fit, and whether that is certain."""
    keys = belief.keys[seat]
    now = [chance_for(belief, lock, keys[lock]) for lock in (one, other)]
    then = [chance_for(belief, one, keys[other]), chance_for(belief, other, keys[one])]
    return sum(then) - sum(now), {*now, *then} <= {0, 1}


def odds_of_guess(belief: Belief) -> Message:
    if belief.fit == CERTAIN:
        return Message("Every key is sure to fit.")
    if not belief.fit:
        return Message("A key is sure to be wrong, so a guess would lose.")
    chance = odds(belief, belief.fit / CERTAIN)
    return Message("The chance that every key fits is {odds}.", odds=chance)


def why_guess(belief: Belief) -> Message:
    if belief.fit in (0, CERTAIN):
        return odds_of_guess(belief)
    template = "{rival} {rival:has|have} seen {seen} of the {locks} codes."
    seen = size_of(belief.peeked[opponent(belief)])
    threat = sentence(belief, template, seen=seen, locks=belief.locks)
    return Message.joined(odds_of_guess(belief), threat)


def why_end(belief: Belief) -> Message:
    if not can_guess(belief):
        return sentence(belief, "{who} cannot guess until every key has a cap.")
    if belief.fit in (0, CERTAIN):
        return odds_of_guess(belief)
    return Message.joined(Message("A guess would be a gamble."), odds_of_guess(belief))
