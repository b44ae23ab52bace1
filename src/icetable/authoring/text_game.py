"""A whole `Game` from its rules, its notation and a board drawn as text."""

import re
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Final, NoReturn

from typing_extensions import TypedDict

from icetable.authoring.validation import check_notation, check_options, check_position
from icetable.compiled.bitset import members_of
from icetable.compiled.position import CHANCE, P, Position
from icetable.core.errors import IllegalMove, SetupError
from icetable.core.game import About, Game, Measure, Played, Presentation, StepDescription
from icetable.core.notation import Notation
from icetable.core.options import Option
from icetable.core.rules.compiled_rules import Rules
from icetable.core.text.messages import Mention, Message
from icetable.core.text.words import listed

STEP_SECONDS: Final = 0.8
MOVES_IN_A_REFUSAL: Final = 8
BACKSLASH_BEFORE_NO_TAG: Final = re.compile(r"\\(?=\[(?![a-z#/@][^[]*?]))")


class TextBoard(TypedDict):
    text: str
    moves: list[str]


class NoCue(TypedDict):
    """A board of text has nothing to animate."""


def text_game(
    name: str,
    about: About,
    options: Sequence[Option],
    rules: Rules[P],
    notation: Notation,
    draw: Callable[[P, int | None], str],
    tell: Callable[[P, int, P, int | None], str] | None = None,
    *,
    judge: Callable[[P, int, list[int]], int] | None = None,
    resample: Callable[[list[Played[P]], int, Random], list[int]] | None = None,
    measures: tuple[Measure[P], ...] = (),
    **more: Any,
) -> Game[P]:
    """A game whose board is plain text. Further keywords are fields of `Game`.

    `draw(position, seat)` is the board as a seat sees it, or a spectator if the seat is None.
    `tell(before, move, after, seat)` is a step as that seat saw it, for the log.
    """
    check_options(options)
    check_position(rules, options)
    check_notation(notation)
    if rules.has_secrets and tell is None:
        raise SetupError(f"{name} has secrets, so it needs a `tell` that keeps them out of the log")

    def board(position: P, seat: int | None, moves: list[int]) -> TextBoard:
        return TextBoard(text=draw(position, seat), moves=list(map(notation.write, moves)))

    def describe_step(before: P, move: int, after: P, seat: int | None) -> StepDescription:
        if tell is None:
            template = "Chance: {move}." if before.to_move == CHANCE else "{who}: {move}."
            step = Message(template, who=Mention(before.to_move), move=notation.write(move))
            return StepDescription(step, STEP_SECONDS)
        text, own = tell(before, move, after, None), tell(before, move, after, seat)
        secret = Message.from_text("" if own == text else own)
        return StepDescription(Message.from_text(text), STEP_SECONDS if own else 0, secret=secret)

    def refuse(position: P, move: int, legal: list[int]) -> NoReturn:
        if rules.has_secrets or len(legal) > MOVES_IN_A_REFUSAL:
            raise IllegalMove("it is not among the legal moves")
        choices = (repr(notation.write(choice)) for choice in legal)
        raise IllegalMove(f"the next step must be {listed(choices, 'or')}")

    presentation = Presentation(board, TextBoard, NoCue, describe_step, prompt, ending, as_markup)
    return Game(
        name,
        about,
        tuple(options),
        rules,
        notation,
        judge or refuse,
        presentation,
        resample,
        measures=measures,
        **more,
    )


def prompt(position: Position) -> Message:
    return Message("Choose a move.")


def ending(position: Position) -> Message:
    if position.is_cut_short:
        return Message("The game reached its limit.")
    if position.winners:
        return Message("{winners} won.", winners=list(map(Mention, members_of(position.winners))))
    return Message("The game is over." if position.players == 1 else "It is a draw.")


def as_markup(board: TextBoard) -> str:
    from rich.markup import escape

    # `escape` guards tags alone, and it doubles a last backslash for a tag that might follow.
    guarded = BACKSLASH_BEFORE_NO_TAG.sub(r"\\\\", board["text"])
    return escape(f"{guarded}\n")[:-1]
