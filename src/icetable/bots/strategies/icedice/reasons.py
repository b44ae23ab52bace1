"""Why to play a move in IceDice. Every number comes from playing the rules."""

from icetable.compiled.moves import move_of, parts
from icetable.compiled.position import OVER
from icetable.core.text.words import counted, seat_name
from icetable.games.icedice import rules
from icetable.games.icedice.notation import COLOUR_NAMES, piece_name
from icetable.games.icedice.rules import FACES, SIZES, Position, Step


def reason(position: Position, move: int) -> str:
    step = parts(move)[0]
    kept = after(position, move) if step == Step.STOP else banked(after(position, move))
    if step == Step.STOP:
        return why_stop(position, kept)
    return why_roll(position, kept) if step == Step.ROLL else why_claim(position, move, kept)


def after(position: Position, move: int) -> Position:
    return rules.RULES.position_in(rules.RULES.after(rules.RULES.layout.pack(position), move))


def banked(position: Position) -> Position:
    """The table if the player were to keep the Counter now."""
    if position.to_move != OVER:
        rules.keep_counter(position)
    return position


def risk(position: Position) -> str:
    return f"{sum(rules.busts(position, face) for face in range(FACES)) / FACES:.0%} to bust"


def new_trees(position: Position, kept: Position) -> int:
    return rules.solid_trees(kept, position.player) - rules.solid_trees(position, position.player)


def stake(position: Position, kept: Position) -> str:
    if trees := new_trees(position, kept):
        return "a tree" if trees == 1 else f"{trees} trees"
    return counted(rules.colours_on_counter(position), "piece")


def why_stop(position: Position, kept: Position) -> str:
    if kept.winners:
        return "stop: your Counter wins the game"
    if not rules.colours_on_counter(position):
        return "stop: it passes the dice on, with nothing won or lost"
    return f"stop: {risk(position)}, and you would keep {stake(position, kept)}"


def why_roll(position: Position, kept: Position) -> str:
    colours = rules.colours_on_counter(position)
    if not colours:
        return "roll: you cannot bust with an empty Counter"
    if kept.winners:
        return f"roll: {risk(position)}, though your Counter already wins"
    if winning := sum(can_win(position, *divmod(roll, FACES)) for roll in range(FACES * FACES)):
        return f"roll: {winning / FACES**2:.0%} to win on this roll, and {risk(position)}"
    if position.turn == position.max_turns:
        return f"roll: {risk(position)}, but stopping now is only a draw"
    if colours == rules.COLOURS - 1:
        return f"roll: {risk(position)}, but a fifth colour keeps them all and lets you roll on"
    return f"roll: {risk(position)}, with {stake(position, kept)} at stake"


def can_win(position: Position, colour_face: int, size_face: int) -> bool:
    rolled = after(
        after(position, move_of(Step.ROLL)), move_of(Step.ROLLED, colour_face, size_face)
    )
    if rolled.to_move != position.player or rolled.phase != rules.Phase.TAKING:
        return False
    claims = rules.RULES.legal_in(rules.RULES.layout.pack(rolled))
    return any(banked(after(rolled, claim)).winners for claim in claims)


def why_claim(position: Position, move: int, kept: Position) -> str:
    step, colour, size, victim = parts(move)
    gain = gain_from(position, colour, size, kept)
    if step == Step.TAKE:
        return f"take the {piece_name(colour, size)}: {gain}"
    breaks = rules.solid_trees(kept, victim) < rules.solid_trees(position, victim)
    harm = ", and it breaks one of their trees" if breaks else ""
    return f"steal the {piece_name(colour, size)} from {seat_name(victim)}: {gain}{harm}"


def gain_from(position: Position, colour: int, size: int, kept: Position) -> str:
    is_rainbow = rules.colours_on_counter(position) == rules.COLOURS - 1
    if kept.winners:
        return "it wins the game" if is_rainbow else "then stop, and you win"
    if is_rainbow:
        return "it makes a rainbow, so you keep all five and roll on"
    owned = [
        position.vaults[position.player][rules.piece_of(colour, each)] for each in range(SIZES)
    ]
    # The copy that is taken belongs to the tree that has as many copies before it.
    mates, name = sum(count > owned[size] for count in owned), COLOUR_NAMES[colour]
    if mates == SIZES - 1:
        return f"it would finish a {name} tree"
    if mates:
        return f"it would leave a {name} tree one piece short"
    return f"it would start {'another' if owned[size] else 'a'} {name} tree"
