"""Ice Pack as players see it. Nothing in this game is secret."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from icetable.compiled.bitset import members_of
from icetable.compiled.moves import parts
from icetable.core.game import StepDescription
from icetable.core.text.words import counted, listed, seat_name
from icetable.games.icepack.notation import NOTATION, PATTERN_NAMES
from icetable.games.icepack.patterns import CELLS, CIRCLES, TIERS, cells_of
from icetable.games.icepack.position import (
    CHANGES,
    NONE,
    PLACES,
    PLAIN,
    POINTS_FOR_A_BONUS,
    Ending,
    Phase,
    Position,
    Step,
    die_at,
    value_and_colour,
)
from icetable.games.icepack.rules import (
    alike_in_hand,
    column_for_doubles,
    holds_opponents_die,
    marks_in_tier,
    next_circle,
    repeated_value,
    score,
)


class IcePackDie(TypedDict):
    id: int
    place: int  # the board's cells in reading order, and then the hand
    value: int
    owner: int | None


class IcePackPattern(TypedDict):
    name: str
    circles: list[int]


class IcePackSheet(TypedDict):
    marks: list[int]
    changes: list[bool]  # whether each is still unused
    bonuses: int
    score: int
    goal: list[list[int]]  # for each tier, the marks made and those needed; empty with no goals


class IcePackDrop(TypedDict):
    move: str
    places: list[int]  # of the alike dice that it may be played with
    column: int
    change: int | None


class IcePackMark(TypedDict):
    move: str
    pattern: int
    cells: list[int]


class IcePackBoard(TypedDict):
    player: int
    turn: int  # of this player
    turns: int  # for each player, or 0 for no limit
    super_packed: bool
    dice: list[IcePackDie]
    forced_column: int | None
    patterns: list[IcePackPattern]
    sheets: list[IcePackSheet]
    drops: list[IcePackDrop]
    marks: list[IcePackMark]  # those that give the opponent no bonus come first


class IcePackCue(TypedDict):
    kind: Literal["rolled", "mark"]
    dice: NotRequired[list[int]]  # their ids
    points: NotRequired[int]


def board(position: Position, seat: int | None, moves: list[int]) -> IcePackBoard:
    marks = [move for move in moves if parts(move)[0] == Step.MARK]
    marks.sort(key=lambda move: holds_opponents_die(position, marked_cells(move)))
    return IcePackBoard(
        player=position.player,
        turn=-(-position.turn // position.players),
        turns=position.last_turn // position.players,
        super_packed=position.super_packed,
        dice=[die(position, place) for place in range(PLACES) if position.values[place]],
        forced_column=forced_column(position),
        patterns=[
            IcePackPattern(name=name, circles=list(filter(None, circles)))
            for name, circles in zip(PATTERN_NAMES, CIRCLES, strict=True)
        ],
        sheets=[sheet(position, owner) for owner in range(position.players)],
        drops=[drop(position, move) for move in moves if parts(move)[0] == Step.DROP],
        marks=list(map(mark, marks)),
    )


def marked_cells(move: int) -> int:
    return cells_of(*parts(move)[1:])


def die(position: Position, place: int) -> IcePackDie:
    owner = None if position.colours[place] == PLAIN else position.colours[place] - 1
    return IcePackDie(
        id=position.names[place], place=place, value=position.values[place], owner=owner
    )


def forced_column(position: Position) -> int | None:
    repeated = repeated_value(position)
    is_doubles = position.phase == Phase.DROPPING and alike_in_hand(position, repeated) == 2
    return column_for_doubles(repeated) if is_doubles else None


def sheet(position: Position, seat: int) -> IcePackSheet:
    tiers = range(TIERS if position.has_goals else 0)
    return IcePackSheet(
        marks=position.marks[seat],
        changes=[change < position.changes[seat] for change in range(CHANGES)],
        bonuses=position.bonuses[seat],
        score=score(position, seat),
        goal=[[marks_in_tier(position, seat, tier), position.goals[seat][tier]] for tier in tiers],
    )


def drop(position: Position, move: int) -> IcePackDrop:
    _, dropped, column, new_value = parts(move)
    places = [place for place in range(CELLS, PLACES) if die_at(position, place) == dropped]
    return IcePackDrop(
        move=NOTATION.write(move), places=places, column=column, change=new_value or None
    )


def mark(move: int) -> IcePackMark:
    cells = members_of(marked_cells(move))
    return IcePackMark(move=NOTATION.write(move), pattern=parts(move)[1], cells=cells)


def prompt(position: Position) -> str:
    if position.phase == Phase.MARKING:
        return "Pick a pattern to score."
    if (column := forced_column(position)) is not None:
        return f"Doubles! The third die goes in column {column + 1}."
    if repeated_value(position) != NONE:
        return "Triples! Drop one in any column."
    return "Drop a die in a column."


def tell(before: Position, move: int, after: Position, seat: int | None) -> StepDescription:
    """Between a person's turns there is no pause at all: this is a speed game."""
    step, first, column, new_value = parts(move)
    player = seat_name(before.player)
    match step:
        case Step.DEALT:
            return StepDescription("The ice was packed." if after.turn else "", 0.05)
        case Step.ROLLED:
            seconds = 1.1 if forced_column(after) is None else 0.75
            values = listed(sorted(after.values[CELLS:]))
            return StepDescription(f"{player} rolled {values}.", seconds, IcePackCue(kind="rolled"))
        case Step.DROP:
            value = value_and_colour(first)[0]
            deed = (
                f"changed a {value} to a {new_value} and dropped it"
                if new_value
                else f"dropped a {value}"
            )
            seconds = 0.9 if after.phase == Phase.MARKING else 0
            return StepDescription(f"{player} {deed} in column {column + 1}.", seconds)
        case Step.MARK:
            return tell_mark(before, move)
        case _:
            return StepDescription(
                "Time ran out." if step == Step.TIME else f"{player} marked nothing.", 0
            )


def tell_mark(position: Position, move: int) -> StepDescription:
    pattern, cells = parts(move)[1], marked_cells(move)
    points = next_circle(position, position.player, pattern)
    text = f"{seat_name(position.player)} scored {points} for {PATTERN_NAMES[pattern]}."
    if holds_opponents_die(position, cells):
        rival = seat_name(1 - position.player)
        text += f" {rival}'s die was in it, for a bonus of {POINTS_FOR_A_BONUS}."
    dice = [position.names[cell] for cell in members_of(cells)]
    return StepDescription(text, 0, IcePackCue(kind="mark", dice=dice, points=points))


def ending(position: Position) -> str:
    turns = counted(-(-position.turn // position.players), "turn")
    if position.ending == Ending.GOAL:
        return f"{seat_name(position.player)} reached the goal in {turns}."
    why = {
        Ending.TURNS: f"The game ended after {turns}",
        Ending.TIME: "Time ran out",
        Ending.FULL_SHEETS: "Every circle was filled",
    }[position.ending]
    scores = sorted((score(position, seat) for seat in range(position.players)), reverse=True)
    return f"{why}, with a score of {' to '.join(map(str, scores))}."
