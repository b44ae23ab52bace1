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
from icetable.compiled.bitset import has, members_of, only, size_of
from icetable.compiled.moves import parts
from icetable.core.text.messages import Mention, Message
from icetable.games.snowman.notation import SQUARE_NAMES
from icetable.games.snowman.rules import (
    RULES,
    Position,
    Step,
    must_melt,
    occupied_by,
    seat_of,
    survivors,
    total_height,
)


def reason(position: Position, move: int, is_won: bool) -> Message:
    """`is_won` is for a move that the search has proved to win."""
    after = RULES.position_in(RULES.after(RULES.layout.pack(position), move))
    if has(after.winners, position.to_move):
        return Message("It melts the last rival snowman, and wins.")
    if is_won:
        return Message("It leads to a win against any defence.")
    if after.is_cut_short:
        return Message("It ends the game in a draw.")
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


def why_walk(position: Position, after: Position, square: int, destination: int) -> Message:
    player, targets = position.player, rivals_squares(position, position.player)
    threat = threat_to(after, player, only(destination))
    moves_again = position.turn + size_of(survivors(position)) <= position.max_turns
    if has(targets, destination):
        template = {
            NO_ACCESS: "It starts a fight on {goal} for {price}, where nobody can hit back.",
            FOR_A_COIN: "It starts a fight on {goal} for {price}, and hitting back costs a coin.",
            FOR_FREE: "It starts a fight on {goal} for {price}.",
        }[threat]
    elif threat < threat_to(position, player, only(square)):
        template = {
            NO_ACCESS: "It gets away to {goal} for {price}, where no rival can land.",
            FOR_A_COIN: "It gets away to {goal} for {price}, where a rival must pay to land.",
        }[threat]
    elif moves_again and access_to(reach_from(after, player, destination), targets) == FOR_FREE:
        template = "From {goal} it threatens to start a fight for free."
    else:
        template = {
            NO_ACCESS: "It waits on {goal}, out of reach.",
            FOR_A_COIN: "It waits on {goal}, out of free reach.",
            FOR_FREE: "It goes to {goal} for {price}, which did best in the search.",
        }[threat]
    price = "a coin" if after.coins[player] < position.coins[player] else "free"
    return Message(template, goal=SQUARE_NAMES[destination], price=price)


def why_melt(position: Position) -> Message:
    if must_melt(position):
        idle = "After {turns} {turns:turn|turns} with no fight, a snowman must melt."
        return Message(idle, turns=position.idle_limit)
    return Message("Melting costs a size, but no coin.")


def why_fight(position: Position, after: Position, victim: int, height: int) -> Message:
    left = total_height(after, victim)
    if left == total_height(position, victim):
        template = "{victim} must pay a coin or lose {loss}."
    elif left == 0:
        template = "It melts {victim:'s} last snowman."
    elif height == 1:
        template = "It melts that snowman away, and {victim} cannot buy it off."
    else:
        template = "It melts a size for certain, and leaves {victim} a height of {left} in all."
    return Message(template, victim=Mention(victim), loss=loss_at(height), left=left)


def loss_at(height: int) -> Message:
    return Message("the snowman" if height == 1 else "a size")


def why_answer(position: Position, step: int) -> Message:
    seat = position.to_move
    return Message(
        "Paying saves {loss}, and leaves {who} {coins} {coins:coin|coins}."
        if step == Step.PAY
        else "Refusing costs {loss}, but leaves {who} {coins} {coins:coin|coins}.",
        who=Mention(seat),
        loss=loss_at(position.heights[seat][position.victim]),
        coins=position.coins[seat] - (step == Step.PAY),
    )


def why_shield(position: Position, square: int) -> Message:
    who, others = Mention(position.player), occupied_by(position, position.player) & ~only(square)
    field = Message("The field keeps rivals off {tile} for a round.", tile=SQUARE_NAMES[square])
    rest = {
        NO_ACCESS: "No rival can reach {who:'s} other tiles.",
        FOR_A_COIN: "A rival must pay to reach {who:'s} other tiles.",
        FOR_FREE: "",
    }[threat_to(position, position.player, others)]
    return Message.joined(field, Message(rest if others else "", who=who))


def why_end(position: Position) -> Message:
    player, held = position.player, occupied_by(position, position.player)
    exposed = sum(threat_to(position, player, only(each)) == FOR_FREE for each in members_of(held))
    template = {
        NO_ACCESS: "No rival can reach {who:'s} snowmen, so the coin is better kept.",
        FOR_A_COIN: "A rival must pay to reach {who:'s} snowmen, so the coin is better kept.",
        FOR_FREE: "The coin looks worth more than a field here.",
    }[threat_to(position, player, held)]
    if exposed > 1:
        template = "A field covers one tile, and {exposed} of {who:'s} tiles are in free reach."
    return Message(template, who=Mention(player), exposed=exposed)
