"""Pig, as a game from outside the package: ICETABLE_GAMES=examples.pig icetable play pig"""

from enum import IntEnum
from typing import Annotated, Final

from icetable.authoring import (
    CHANCE,
    About,
    Area,
    Encoding,
    Ints,
    Moves,
    Notation,
    Number,
    Position,
    Rules,
    UpTo,
    counter,
    cut_short,
    die,
    finish,
    form,
    max_turns_option,
    move_of,
    offer,
    only,
    parts,
    players_option,
    rule,
    seat_after,
    seat_name,
    seen_from,
    text_game,
)

MOST_PLAYERS: Final = 4
HIGHEST_TARGET: Final = 100  # points
FACES: Final = 6
MOST_POINTS: Final = HIGHEST_TARGET - 1 + FACES

GUIDE: Final = """\
Roll the die as often as you dare, and add up what it shows. **Stop**, and the sum is yours to
keep. Roll a **1**, and the sum is lost and your turn is over. The first to the target wins.
"""


class Step(IntEnum):
    ROLL = 0
    STOP = 1
    ROLLED = 2  # pips


class Table(Position):
    target: int
    max_turns: int
    at_stake: int
    pips: int  # of the last roll, or 0
    points: Annotated[Ints, MOST_PLAYERS]


def set_up(table: Table, target: int, max_turns: int) -> None:
    table.target, table.max_turns = target, max_turns
    table.turn = 1


def legal(table: Table, moves: Moves) -> None:
    if table.to_move == CHANCE:
        for pips in range(1, FACES + 1):
            offer(moves, move_of(Step.ROLLED, pips))
        return
    if table.points[table.player] + table.at_stake < table.target:
        offer(moves, move_of(Step.ROLL))
    offer(moves, move_of(Step.STOP))


def apply(table: Table, move: int) -> None:
    step, pips, _, _ = parts(move)
    table.pips = pips
    if step == Step.ROLL:
        table.to_move = CHANCE
    elif step == Step.STOP:
        table.points[table.player] += table.at_stake
        end_turn(table)
    elif pips == 1:
        end_turn(table)
    else:
        table.at_stake += pips
        table.to_move = table.player


@rule
def end_turn(table: Table) -> None:
    table.at_stake = 0
    if table.points[table.player] >= table.target:
        finish(table, only(table.player))
    elif table.turn == table.max_turns:
        cut_short(table)
    else:
        table.turn += 1
        table.player = table.to_move = seat_after(table, table.player)


def score(table: Table, seat: int) -> int:
    return table.points[seat]


NOTATION = Notation(
    form(Step.ROLL, "roll"),
    form(Step.STOP, "stop"),
    form(Step.ROLLED, "rolled {}", {pips: str(pips) for pips in range(1, FACES + 1)}),
)


def draw(table: Table, seat: int | None) -> str:
    rows = [f"{seat_name(s)}: {table.points[s]} of {table.target}" for s in range(table.players)]
    return "\n".join([*rows, f"At stake: {table.at_stake}"])


def layout(table: Table, seat: int | None) -> list[Area]:
    throw = [die(table.pips or None), counter("At stake", table.at_stake)]
    scores = [counter("Points", f"{points} of {table.target}") for points in table.points]
    return [*(Area("", [scores[s]], seat=s) for s in range(table.players)), Area("", throw)]


def tell(before: Table, move: int, after: Table, seat: int | None) -> str:
    step, pips, _, _ = parts(move)
    player = seat_name(before.player)
    if step == Step.STOP:
        return f"{player} stopped and kept {before.at_stake}."
    if step == Step.ROLLED:
        return f"{player} rolled a {pips}{f' and lost {before.at_stake}' if pips == 1 else ''}."
    return ""


class Seen:
    target: Annotated[int, UpTo(HIGHEST_TARGET)]
    at_stake: Annotated[int, UpTo(MOST_POINTS)]
    points: Annotated[Ints, MOST_PLAYERS, UpTo(MOST_POINTS)]
    player: Annotated[Ints, MOST_PLAYERS]


def observe(table: Table, seat: int, seen: Seen) -> None:
    seen.target, seen.at_stake = table.target, table.at_stake
    seen.player[seen_from(table, seat, table.player)] = 1
    for owner in range(table.players):
        seen.points[seen_from(table, seat, owner)] = table.points[owner]


RULES = Rules(
    Table,
    most_moves=FACES,
    set_up=set_up,
    legal=legal,
    apply=apply,
    score=score,
    encoding=Encoding(Seen, observe, actions=NOTATION.moves(Step.ROLL, Step.STOP)),
)

GAME = text_game(
    "pig",
    About("Pig", pitch="Roll as often as you dare, but never a 1.", guide=GUIDE),
    options=(
        players_option(2, MOST_PLAYERS),
        Number("target", "Points to win", default=HIGHEST_TARGET, least=1, most=HIGHEST_TARGET),
        max_turns_option(1000),
    ),
    rules=RULES,
    notation=NOTATION,
    draw=draw,
    layout=layout,
    tell=tell,
    canonical_fields=lambda _: {"pips": None},  # for State.key: no rule reads it
)
