"""Why to play a move in Snowman Meltdown. Every claim is read off the rules."""

from icetable.bots.knowhow.snowman.threats import (
    FOR_A_COIN,
    FOR_FREE,
    NO_WAY,
    reach_from,
    rivals_reach,
    rivals_squares,
    way_to,
)
from icetable.core.kit import has, members_of, only, parts
from icetable.core.words import counted, seat_name
from icetable.games.snowman.notation import SQUARE_NAMES
from icetable.games.snowman.rules import (
    IDLE_LIMIT,
    RULES,
    Step,
    Table,
    must_melt,
    occupied_by,
    seat_of,
    total_height,
)


def reason(table: Table, move: int, is_won: bool) -> str:
    """`is_won` is for a move that the search has proved to win."""
    after = RULES.position_in(RULES.after(RULES.layout.pack(table), move))
    if has(after.winners, table.to_move):
        return "it melts the last rival snowman, and wins"
    if is_won:
        return "it leads to a win, whatever your rival does"
    step, first, second, third = parts(move)
    match step:
        case Step.MOVE:
            return why_walk(table, after, first, third)
        case Step.MELT:
            return why_melt(table)
        case Step.ATTACK | Step.HOLDUP:
            return why_fight(table, after, seat_of(table, first), second)
        case Step.PAY | Step.REFUSE:
            return why_answer(table, step)
        case Step.FIELD:
            return why_shield(table, first)
        case _:
            return why_end(table)


def threat_to(table: Table, seat: int, squares: int) -> int:
    """The cheapest way for a rival, as things stand, to land on any of the squares."""
    return way_to(rivals_reach(table, seat), squares)


def why_walk(table: Table, after: Table, square: int, destination: int) -> str:
    player, goal, there = table.player, SQUARE_NAMES[destination], only(destination)
    price = "for a coin" if after.coins[player] < table.coins[player] else "for free"
    threat = threat_to(after, player, there)
    if has(rivals_squares(table, player), destination):
        answer = {
            NO_WAY: ", where nobody can hit back",
            FOR_A_COIN: ", and hitting back there costs a coin",
        }
        return f"it starts a fight on {goal} {price}{answer.get(threat, '')}"
    if threat < threat_to(table, player, only(square)):
        shelter = "no rival can land" if threat == NO_WAY else "a rival must pay to land"
        return f"it gets away to {goal} {price}, where {shelter}"
    if way_to(reach_from(after, player, destination), rivals_squares(table, player)) == FOR_FREE:
        return f"from {goal} it threatens to start a fight for free"
    if threat != FOR_FREE:
        return f"it waits on {goal}, out of {'' if threat == NO_WAY else 'free '}reach"
    return f"it goes to {goal} {price}, which looks best when the replies are played out"


def why_melt(table: Table) -> str:
    if must_melt(table):
        return f"after {IDLE_LIMIT} turns with no fight one must melt, and this costs least"
    return "melting costs a size, but no coin, and gives up no ground"


def why_fight(table: Table, after: Table, victim: int, height: int) -> str:
    name, left = seat_name(victim), total_height(after, victim)
    if left == total_height(table, victim):
        loss = "that snowman" if height == 1 else "a size"
        purse = "their last coin" if table.coins[victim] == 1 else "a coin"
        return f"hold up: {name} must give you {purse} or lose {loss}"
    if left == 0:
        return f"it melts the last snowman of {name}, who is then out"
    if height == 1:
        return f"it melts that snowman away, and {name} cannot buy it off"
    return f"it melts a size for certain, and leaves {name} a height of {left} in all"


def why_answer(table: Table, step: int) -> str:
    seat = table.to_move
    if step == Step.REFUSE:
        return f"refuse: you lose a size, but keep your {counted(table.coins[seat], 'coin')}"
    saved = "this snowman" if table.heights[seat][table.victim] == 1 else "a size"
    return f"pay: it saves {saved}, and leaves you {counted(table.coins[seat] - 1, 'coin')}"


def why_shield(table: Table, square: int) -> str:
    others = occupied_by(table, table.player) & ~only(square)
    rest = {
        NO_WAY: ", and no other snowman of yours is in reach",
        FOR_A_COIN: ", and reaching your others costs a coin",
    }
    clause = rest.get(threat_to(table, table.player, others), "") if others else ""
    return f"the field keeps rivals off {SQUARE_NAMES[square]} until your next turn{clause}"


def why_end(table: Table) -> str:
    held = occupied_by(table, table.player)
    exposed = [s for s in members_of(held) if threat_to(table, table.player, only(s)) == FOR_FREE]
    if len(exposed) > 1:
        return (
            f"keep the coin: {len(exposed)} of your tiles are in free reach, and a field covers one"
        )
    return {
        NO_WAY: "keep the coin: no rival can reach your snowmen",
        FOR_A_COIN: "keep the coin: a rival must pay to reach your snowmen",
        FOR_FREE: "keep the coin: it looks worth more than a field here",
    }[threat_to(table, table.player, held)]
