"""Why to play a move in Snowman Meltdown. Every claim is read off the rules."""

from icetable.bots.strategies.snowman.threats import (
    FOR_A_COIN,
    FOR_FREE,
    NO_ACCESS,
    access_to,
    reach_from,
    rivals_reach,
    rivals_squares,
)
from icetable.compiled.bitset import has, members_of, only
from icetable.compiled.moves import parts
from icetable.core.text.words import counted, seat_name
from icetable.games.snowman.notation import SQUARE_NAMES
from icetable.games.snowman.rules import (
    IDLE_LIMIT,
    RULES,
    Position,
    Step,
    must_melt,
    occupied_by,
    seat_of,
    total_height,
)


def reason(position: Position, move: int, is_won: bool) -> str:
    """`is_won` is for a move that the search has proved to win."""
    after = RULES.position_in(RULES.after(RULES.layout.pack(position), move))
    if has(after.winners, position.to_move):
        return "it melts the last rival snowman, and wins"
    if is_won:
        return "it leads to a win, whatever your rival does"
    step, first, second, third = parts(move)
    match step:
        case Step.MOVE:
            return why_walk(position, after, first, third)
        case Step.MELT:
            return why_melt(position)
        case Step.ATTACK | Step.HOLDUP:
            return why_fight(position, after, seat_of(position, first), second)
        case Step.PAY | Step.REFUSE:
            return why_answer(position, step)
        case Step.FIELD:
            return why_shield(position, first)
        case _:
            return why_end(position)


def threat_to(position: Position, seat: int, squares: int) -> int:
    """The cheapest way for a rival, as things stand, to land on any of the squares."""
    return access_to(rivals_reach(position, seat), squares)


def why_walk(position: Position, after: Position, square: int, destination: int) -> str:
    player, goal, there = position.player, SQUARE_NAMES[destination], only(destination)
    price = "for a coin" if after.coins[player] < position.coins[player] else "for free"
    threat = threat_to(after, player, there)
    if has(rivals_squares(position, player), destination):
        answer = {
            NO_ACCESS: ", where nobody can hit back",
            FOR_A_COIN: ", and hitting back there costs a coin",
        }
        return f"it starts a fight on {goal} {price}{answer.get(threat, '')}"
    if threat < threat_to(position, player, only(square)):
        shelter = "no rival can land" if threat == NO_ACCESS else "a rival must pay to land"
        return f"it gets away to {goal} {price}, where {shelter}"
    if (
        access_to(reach_from(after, player, destination), rivals_squares(position, player))
        == FOR_FREE
    ):
        return f"from {goal} it threatens to start a fight for free"
    if threat != FOR_FREE:
        return f"it waits on {goal}, out of {'' if threat == NO_ACCESS else 'free '}reach"
    return f"it goes to {goal} {price}, which looks best when the replies are played out"


def why_melt(position: Position) -> str:
    if must_melt(position):
        return f"after {IDLE_LIMIT} turns with no fight one must melt, and this costs least"
    return "melting costs a size, but no coin, and gives up no ground"


def why_fight(position: Position, after: Position, victim: int, height: int) -> str:
    name, left = seat_name(victim), total_height(after, victim)
    if left == total_height(position, victim):
        loss = "that snowman" if height == 1 else "a size"
        purse = "their last coin" if position.coins[victim] == 1 else "a coin"
        return f"hold up: {name} must give you {purse} or lose {loss}"
    if left == 0:
        return f"it melts the last snowman of {name}, who is then out"
    if height == 1:
        return f"it melts that snowman away, and {name} cannot buy it off"
    return f"it melts a size for certain, and leaves {name} a height of {left} in all"


def why_answer(position: Position, step: int) -> str:
    seat = position.to_move
    if step == Step.REFUSE:
        return f"refuse: you lose a size, but keep your {counted(position.coins[seat], 'coin')}"
    saved = "this snowman" if position.heights[seat][position.victim] == 1 else "a size"
    return f"pay: it saves {saved}, and leaves you {counted(position.coins[seat] - 1, 'coin')}"


def why_shield(position: Position, square: int) -> str:
    others = occupied_by(position, position.player) & ~only(square)
    rest = {
        NO_ACCESS: ", and no other snowman of yours is in reach",
        FOR_A_COIN: ", and reaching your others costs a coin",
    }
    clause = rest.get(threat_to(position, position.player, others), "") if others else ""
    return f"the field keeps rivals off {SQUARE_NAMES[square]} until your next turn{clause}"


def why_end(position: Position) -> str:
    held = occupied_by(position, position.player)
    exposed = [
        s for s in members_of(held) if threat_to(position, position.player, only(s)) == FOR_FREE
    ]
    if len(exposed) > 1:
        return (
            f"keep the coin: {len(exposed)} of your tiles are in free reach, and a field covers one"
        )
    return {
        NO_ACCESS: "keep the coin: no rival can reach your snowmen",
        FOR_A_COIN: "keep the coin: a rival must pay to reach your snowmen",
        FOR_FREE: "keep the coin: it looks worth more than a field here",
    }[threat_to(position, position.player, held)]
