"""Ice Pack as players see it. Nothing in this game is secret."""

from math import ceil

from typing_extensions import TypedDict

from icetable.compiled.bitset import members_of
from icetable.compiled.moves import parts
from icetable.games.icepack.notation import NOTATION, PATTERN_NAMES
from icetable.games.icepack.patterns import CELLS, CIRCLES, TIERS, cells_of
from icetable.games.icepack.position import (
    PLACES,
    PLAIN,
    POINTS_FOR_A_CHANGE,
    Phase,
    Position,
    Step,
    die_at,
)
from icetable.games.icepack.rules import (
    alike_in_hand,
    column_for_doubles,
    holds_opponents_die,
    marks_in_tier,
    repeated_value,
    score,
)


class IcePackDie(TypedDict):
    id: int
    place: int  # the board's cells in reading order, and then the hand
    value: int
    owner: int | None


class IcePackPattern(TypedDict):
    name: str  # as in a sentence
    title: str
    circles: list[int]


class IcePackPoints(TypedDict):
    """The parts of a score."""

    patterns: list[int]
    changes: int
    bonuses: int


class IcePackSheet(TypedDict):
    marks: list[int]
    changes: list[bool]  # whether each is still unused
    bonuses: int
    score: int
    points: IcePackPoints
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


def board(position: Position, seat: int | None, moves: list[int]) -> IcePackBoard:
    marks = [move for move in moves if parts(move)[0] == Step.MARK]
    marks.sort(key=lambda move: holds_opponents_die(position, marked_cells(move)))
    return IcePackBoard(
        player=position.player,
        turn=own_turn(position),
        turns=position.last_turn // position.players,
        super_packed=position.super_packed,
        dice=[die(position, place) for place in range(PLACES) if position.values[place]],
        forced_column=forced_column(position),
        patterns=list(map(pattern_of, PATTERN_NAMES, CIRCLES)),
        sheets=[sheet(position, owner) for owner in range(position.players)],
        drops=[drop(position, move) for move in moves if parts(move)[0] == Step.DROP],
        marks=list(map(mark, marks)),
    )


def own_turn(position: Position) -> int:
    """How many turns the player has begun."""
    return ceil(position.turn / position.players)


def pattern_of(name: str, circles: tuple[int, ...]) -> IcePackPattern:
    title = name.removeprefix("a ").capitalize()
    return IcePackPattern(name=name, title=title, circles=list(filter(None, circles)))


def marked_cells(move: int) -> int:
    return cells_of(*parts(move)[1:])


def die(position: Position, place: int) -> IcePackDie:
    owner = None if position.colours[place] == PLAIN else position.colours[place] - 1
    return IcePackDie(
        id=position.die_ids[place], place=place, value=position.values[place], owner=owner
    )


def forced_column(position: Position) -> int | None:
    repeated = repeated_value(position)
    is_doubles = position.phase == Phase.DROPPING and alike_in_hand(position, repeated) == 2
    return column_for_doubles(repeated) if is_doubles else None


def sheet(position: Position, seat: int) -> IcePackSheet:
    tiers = range(TIERS if position.has_goals else 0)
    return IcePackSheet(
        marks=position.marks[seat],
        changes=[change < position.changes[seat] for change in range(position.first_changes)],
        bonuses=position.bonuses[seat],
        score=score(position, seat),
        points=IcePackPoints(
            patterns=[sum(row[:n]) for row, n in zip(CIRCLES, position.marks[seat], strict=True)],
            changes=POINTS_FOR_A_CHANGE * position.changes[seat],
            bonuses=position.bonus * position.bonuses[seat],
        ),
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
