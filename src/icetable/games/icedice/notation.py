"""How IceDice's steps are written, and why a step is refused."""

from typing import NoReturn

from icetable.compiled.moves import parts
from icetable.core.errors import IllegalMove
from icetable.core.notation import Notation, form, numbers
from icetable.core.text.messages import Mention, Message
from icetable.games.icedice import rules
from icetable.games.icedice.rules import Phase, Position, Step

COLOUR_NAMES = ("red", "blue", "green", "yellow", "black")
SIZE_NAMES = ("small", "medium", "large")
COLOUR_FACES = (*COLOUR_NAMES, "wild")
SIZE_FACES = (*SIZE_NAMES, "small/medium", "small/large", "medium/large")

NOTATION = Notation(
    form(Step.ROLLED, "rolled {} {}", COLOUR_FACES, SIZE_FACES),
    form(Step.TAKE, "take {} {}", COLOUR_NAMES, SIZE_NAMES),
    form(Step.STEAL, "steal {} {} from {}", COLOUR_NAMES, SIZE_NAMES, numbers(rules.MOST_PLAYERS)),
    form(Step.ROLL, "roll"),
    form(Step.STOP, "stop"),
)


def piece_name(colour: int, size: int) -> str:
    return f"{SIZE_NAMES[size]} {COLOUR_NAMES[colour]}"


def judge(position: Position, move: int, legal: list[int]) -> NoReturn:
    raise IllegalMove(why_not(position, move, legal))


def why_not(position: Position, move: int, legal: list[int]) -> Message:
    step, colour, size, _ = parts(move)
    if position.phase == Phase.ROLLING:
        return Message("the dice come next, as in 'rolled red small'")
    if position.phase == Phase.DECIDING:
        return Message("the choice now is 'roll' or 'stop'")
    if step not in (Step.TAKE, Step.STEAL):
        example = NOTATION.write(legal[0])
        return Message("a piece must be taken first, as in '{example}'", example=example)
    if rules.on_counter(position, colour):
        return Message("{colour} is already on the Counter", colour=COLOUR_NAMES[colour])
    if not rules.roll_allows(position, colour, size):
        colours, sizes = COLOUR_FACES[position.colour_face], SIZE_FACES[position.size_face]
        return Message("the dice show {colours} {sizes}", colours=colours, sizes=sizes)
    return why_not_claim(position, move)


def why_not_claim(position: Position, move: int) -> Message:
    step, colour, size, victim = parts(move)
    piece, wanted = piece_name(colour, size), rules.piece_of(colour, size)
    if not position.stealing:
        return Message("this table plays without stealing, so only the Bank's pieces can be taken")
    if step == Step.TAKE:
        return Message(
            "the Bank has no {piece}, so it can only be stolen from another Vault", piece=piece
        )
    if position.bank[wanted] > 0:
        return Message("the Bank still has a {piece}, so take that one", piece=piece)
    if victim == position.player:
        return Message("nobody steals from their own Vault")
    if victim >= position.players:
        return Message("there are only {seats} seats", seats=position.players)
    if position.vaults[victim][wanted]:
        return Message("this table's rules do not let you steal that {piece} now", piece=piece)
    return Message("there is no {piece} in {owner:'s} Vault", piece=piece, owner=Mention(victim))
