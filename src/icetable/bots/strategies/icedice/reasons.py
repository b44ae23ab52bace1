"""Why to play a move in IceDice. Every number comes from playing the rules."""

from icetable.bots.strategy import percent
from icetable.compiled.bitset import only
from icetable.compiled.moves import move_of, parts
from icetable.compiled.position import OVER
from icetable.core.text.messages import Mention, Message
from icetable.games.icedice import rules
from icetable.games.icedice.notation import COLOUR_NAMES, piece_name
from icetable.games.icedice.rules import FACES, SIZES, Position, Step


def reason(position: Position, move: int) -> Message:
    step = parts(move)[0]
    kept = after(position, move) if step == Step.STOP else banked(after(position, move))
    if step == Step.STOP:
        return why_stop(position, kept)
    return why_roll(position, kept) if step == Step.ROLL else why_claim(position, move, kept)


def after(position: Position, move: int) -> Position:
    return rules.RULES.position_in(rules.RULES.after(rules.RULES.layout.pack(position), move))


def banked(position: Position) -> Position:
    """The position if the player were to keep the Counter now."""
    if position.to_move != OVER:
        rules.keep_counter(position)
    return position


def wins(position: Position, kept: Position) -> bool:
    return kept.winners == only(position.player)


def risk(position: Position) -> str:
    return percent(sum(rules.busts(position, face) for face in range(FACES)) / FACES)


def stake(position: Position, kept: Position) -> Message:
    player = position.player
    if trees := rules.solid_trees(kept, player) - rules.solid_trees(position, player):
        return Message("{count} new {count:tree|trees}", count=trees)
    return Message("{count} {count:piece|pieces}", count=rules.colours_on_counter(position))


def why_stop(position: Position, kept: Position) -> Message:
    if wins(position, kept):
        return Message("Stopping wins the game.")
    if kept.to_move == OVER:
        return Message(
            "Stopping ends the game." if kept.winners else "Stopping ends the game in a draw."
        )
    if not rules.colours_on_counter(position):
        return Message("Stopping passes the dice on, with nothing won or lost.")
    return Message(
        "A roll is {risk} to bust, and stopping keeps {stake}.",
        risk=risk(position),
        stake=stake(position, kept),
    )


def why_roll(position: Position, kept: Position) -> Message:
    colours = rules.colours_on_counter(position)
    if not colours:
        return Message("A roll cannot bust with an empty Counter.")
    odds = sum(can_win(position, *divmod(roll, FACES)) for roll in range(FACES**2)) / FACES**2
    if wins(position, kept):
        template = "A roll is {risk} to bust, though stopping wins the game."
    elif odds:
        template = "This roll is {wins} to win, and {risk} to bust."
    elif position.turn == position.max_turns:
        template = "A roll is {risk} to bust, but stopping ends the game in a draw."
    elif colours == rules.COLOURS - 1 and position.rainbow_rolls_on:
        template = "A roll is {risk} to bust, but a fifth colour keeps them all and rolls on."
    else:
        template = "Rolling on is {risk} to bust, with {stake} at stake."
    return Message(template, risk=risk(position), wins=percent(odds), stake=stake(position, kept))


def can_win(position: Position, colour_face: int, size_face: int) -> bool:
    rolled = after(
        after(position, move_of(Step.ROLL)), move_of(Step.ROLLED, colour_face, size_face)
    )
    if rolled.to_move != position.player or rolled.phase != rules.Phase.TAKING:
        return False
    claims = rules.RULES.legal_in(rules.RULES.layout.pack(rolled))
    return any(wins(position, banked(after(rolled, claim))) for claim in claims)


def why_claim(position: Position, move: int, kept: Position) -> Message:
    step, colour, size, victim = parts(move)
    piece = piece_name(colour, size)
    gain = Message(gain_from(position, colour, size, kept), piece=piece, hue=COLOUR_NAMES[colour])
    if step == Step.STEAL and rules.solid_trees(kept, victim) < rules.solid_trees(position, victim):
        harm = Message("Stealing it breaks one of {victim:'s} trees.", victim=Mention(victim))
        return Message.joined(gain, harm)
    return gain


def gain_from(position: Position, colour: int, size: int, kept: Position) -> str:
    """The template that says what a piece brings."""
    is_rainbow = rules.colours_on_counter(position) == rules.COLOURS - 1
    if wins(position, kept):
        return "The {piece} wins the game." if is_rainbow else "The {piece}, and a stop, wins."
    if is_rainbow and not position.rainbow_rolls_on:
        return "The {piece} makes a rainbow, which keeps all five."
    if is_rainbow:
        return "The {piece} makes a rainbow, which keeps all five and rolls on."
    vault = position.vaults[position.player]
    owned = [vault[rules.piece_of(colour, each)] for each in range(SIZES)]
    if position.different_trees and owned[size]:
        return "The {piece} is a spare, as only one {hue} tree counts."
    # The copy that is taken belongs to the tree that has as many copies before it.
    mates = sum(count > owned[size] for count in owned)
    if mates == SIZES - 1:
        return "The {piece} would finish a {hue} tree."
    if mates:
        return "The {piece} would leave a {hue} tree one piece short."
    return "The {piece} would start a new {hue} tree."
