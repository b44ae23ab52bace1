"""Why to play a move in IceDice. Every number comes from playing the rules."""

from icetable.core.kit import move_of, parts
from icetable.core.position import OVER
from icetable.core.words import counted, seat_name
from icetable.games.icedice import rules
from icetable.games.icedice.notation import COLOUR_NAMES, piece_name
from icetable.games.icedice.rules import FACES, SIZES, Step, Table


def reason(table: Table, move: int) -> str:
    step = parts(move)[0]
    kept = after(table, move) if step == Step.STOP else banked(after(table, move))
    if step == Step.STOP:
        return why_stop(table, kept)
    return why_roll(table, kept) if step == Step.ROLL else why_claim(table, move, kept)


def after(table: Table, move: int) -> Table:
    return rules.RULES.position_in(rules.RULES.after(rules.RULES.layout.pack(table), move))


def banked(table: Table) -> Table:
    """The table if the player were to keep the Counter now."""
    if table.to_move != OVER:
        rules.keep_counter(table)
    return table


def risk(table: Table) -> str:
    return f"{sum(rules.busts(table, face) for face in range(FACES)) / FACES:.0%} to bust"


def new_trees(table: Table, kept: Table) -> int:
    return rules.solid_trees(kept, table.player) - rules.solid_trees(table, table.player)


def stake(table: Table, kept: Table) -> str:
    if trees := new_trees(table, kept):
        return "a tree" if trees == 1 else f"{trees} trees"
    return counted(rules.colours_on_counter(table), "piece")


def why_stop(table: Table, kept: Table) -> str:
    if kept.winners:
        return "stop: your Counter wins the game"
    if not rules.colours_on_counter(table):
        return "stop: it passes the dice on, with nothing won or lost"
    return f"stop: {risk(table)}, and you would keep {stake(table, kept)}"


def why_roll(table: Table, kept: Table) -> str:
    colours = rules.colours_on_counter(table)
    if not colours:
        return "roll: you cannot bust with an empty Counter"
    if kept.winners:
        return f"roll: {risk(table)}, though your Counter already wins"
    if winning := sum(can_win(table, *divmod(roll, FACES)) for roll in range(FACES * FACES)):
        return f"roll: {winning / FACES**2:.0%} to win on this roll, and {risk(table)}"
    if table.turn == table.max_turns:
        return f"roll: {risk(table)}, but stopping now is only a draw"
    if colours == rules.COLOURS - 1:
        return f"roll: {risk(table)}, but a fifth colour keeps them all and lets you roll on"
    return f"roll: {risk(table)}, with {stake(table, kept)} at stake"


def can_win(table: Table, colour_face: int, size_face: int) -> bool:
    rolled = after(after(table, move_of(Step.ROLL)), move_of(Step.ROLLED, colour_face, size_face))
    if rolled.to_move != table.player or rolled.phase != rules.Phase.TAKING:
        return False
    claims = rules.RULES.legal_in(rules.RULES.layout.pack(rolled))
    return any(banked(after(rolled, claim)).winners for claim in claims)


def why_claim(table: Table, move: int, kept: Table) -> str:
    step, colour, size, victim = parts(move)
    gain = gain_from(table, colour, size, kept)
    if step == Step.TAKE:
        return f"take the {piece_name(colour, size)}: {gain}"
    breaks = rules.solid_trees(kept, victim) < rules.solid_trees(table, victim)
    harm = ", and it breaks one of their trees" if breaks else ""
    return f"steal the {piece_name(colour, size)} from {seat_name(victim)}: {gain}{harm}"


def gain_from(table: Table, colour: int, size: int, kept: Table) -> str:
    is_rainbow = rules.colours_on_counter(table) == rules.COLOURS - 1
    if kept.winners:
        return "it wins the game" if is_rainbow else "then stop, and you win"
    if is_rainbow:
        return "it makes a rainbow, so you keep all five and roll on"
    owned = [table.vaults[table.player][rules.piece_of(colour, each)] for each in range(SIZES)]
    # The copy that is taken belongs to the tree that has as many copies before it.
    mates, name = sum(count > owned[size] for count in owned), COLOUR_NAMES[colour]
    if mates == SIZES - 1:
        return f"it would finish a {name} tree"
    if mates:
        return f"it would leave a {name} tree one piece short"
    return f"it would start {'another' if owned[size] else 'a'} {name} tree"
