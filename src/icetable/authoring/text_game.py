"""A whole `Game` from its rules, its notation and a board that is described, or drawn as text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any, Final, NoReturn, NotRequired

from typing_extensions import TypedDict

from icetable.authoring.hidden import Hidden, check_hidden, redraw_for
from icetable.authoring.layout import Area, ShownArea, as_text, fault_of, shown
from icetable.authoring.redealing import Redealer
from icetable.authoring.validation import check_notation, check_options, check_position
from icetable.compiled.bitset import members_of
from icetable.compiled.position import CHANCE, P, Position
from icetable.core.errors import IllegalMove, SetupError
from icetable.core.game import About, Game, Measure, Played, Presentation, StepDescription
from icetable.core.mistakes import explained, place_of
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
    areas: NotRequired[list[ShownArea]]


class NoCue(TypedDict):
    """A board of text has nothing to animate."""


def text_game(
    name: str,
    about: About,
    options: Sequence[Option],
    rules: Rules[P],
    notation: Notation,
    draw: Callable[[P, int | None], str] | None = None,
    tell: Callable[[P, int, P, int | None], str] | None = None,
    *,
    layout: Callable[[P, int | None], Sequence[Area]] | None = None,
    hidden: Sequence[Hidden] = (),
    judge: Callable[[P, int, list[int]], int] | None = None,
    resample: Callable[[list[Played[P]], int, Random], list[int]] | None = None,
    measures: tuple[Measure[P], ...] = (),
    **more: Any,
) -> Game[P]:
    """A game that needs no code in the page. Further keywords are fields of `Game`.

    `layout(position, seat)` describes the board as a seat sees it, or a spectator if the seat is
    None. `draw(position, seat)` gives it as text, and a game needs one of the two.
    `tell(before, move, after, seat)` is a step as that seat saw it, for the log.
    """
    check_options(options)
    check_position(rules, options)
    check_notation(notation)
    check_hidden(hidden, rules)
    if not (draw or layout):
        raise SetupError(f"{name} needs a board: give text_game a `layout` or a `draw`")
    if (rules.has_secrets or hidden) and tell is None:
        raise SetupError(f"{name} has secrets, so it needs a `tell` that keeps them out of the log")
    board, describe_step = board_for(notation, draw, layout), teller_for(notation, tell)

    def perceived(before: P, move: int, after: P, seat: int) -> object:
        step = describe_step(before, move, after, seat)
        return str(step.text), str(step.secret), board(after, seat, [])

    if hidden:
        rules = replace(rules, redraw=rules.redraw or redraw_for(hidden, rules))
        resample = resample or Redealer(hidden, rules, perceived)
        more.setdefault("moves_are_public", True)

    def refuse(position: P, move: int, legal: list[int]) -> NoReturn:
        if rules.has_secrets or len(legal) > MOVES_IN_A_REFUSAL:
            raise IllegalMove("it is not among the legal moves")
        choices = (repr(notation.write(choice)) for choice in legal)
        raise IllegalMove(f"the next step must be {listed(choices, 'or')}")

    def ending(position: P) -> Message:
        """With the scores, if they say more than who won."""
        packed = rules.layout.pack(position)
        scores = [rules.score_in(packed, seat) for seat in range(position.players)]
        if len(scores) == 1 or set(scores) <= {0, 1}:
            return outcome(position)
        each = [Message("{who} had {n}", who=Mention(seat), n=n) for seat, n in enumerate(scores)]
        return Message.joined(outcome(position), Message("In the end, {each}.", each=each))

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


def board_for(
    notation: Notation,
    draw: Callable[[P, int | None], str] | None,
    layout: Callable[[P, int | None], Sequence[Area]] | None,
) -> Callable[[P, int | None, list[int]], TextBoard]:
    def board(position: P, seat: int | None, moves: list[int]) -> TextBoard:
        areas = explained(layout)(position, seat) if layout else []
        if layout and (fault := fault_of(areas)):
            raise SetupError(f"{place_of(layout)}: {fault}")
        text = explained(draw)(position, seat) if draw else "\n".join(map(as_text, areas))
        plain = TextBoard(text=text, moves=list(map(notation.write, moves)))
        return {**plain, "areas": [shown(a, moves, notation) for a in areas]} if layout else plain

    return board


def teller_for(
    notation: Notation, tell: Callable[[P, int, P, int | None], str] | None
) -> Callable[[P, int, P, int | None], StepDescription]:
    def describe_step(before: P, move: int, after: P, seat: int | None) -> StepDescription:
        if tell is None:
            template = "Chance: {move}." if before.to_move == CHANCE else "{who}: {move}."
            step = Message(template, who=Mention(before.to_move), move=notation.write(move))
            return StepDescription(step, STEP_SECONDS)
        text, own = (explained(tell)(before, move, after, each) or "" for each in (None, seat))
        secret = Message.from_text("" if own == text else own)
        return StepDescription(Message.from_text(text), STEP_SECONDS if own else 0, secret=secret)

    return describe_step


def prompt(position: Position) -> Message:
    return Message("Choose a move.")


def outcome(position: Position) -> Message:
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
