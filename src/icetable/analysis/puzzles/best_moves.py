"""Puzzles in which one move, or one short line, is clearly the best."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from random import Random
from statistics import fmean
from typing import Final, Generic, TypeAlias, cast

import numpy as np

from icetable.analysis.puzzles.clear_moves import (
    Clear,
    after,
    clear_moves,
    is_confirmed,
    looks_wrong,
)
from icetable.analysis.puzzles.continuation import margin_of, reasons_for, shown, what_goes_wrong
from icetable.analysis.puzzles.kind import Found, Judged, choices_in
from icetable.analysis.puzzles.puzzle import MOST_LINES, Puzzle, id_for
from icetable.bots.ladder import HARD
from icetable.bots.strategies.registry import strategy_for
from icetable.bots.strategy import Strategy
from icetable.compiled.position import CHANCE, P
from icetable.core.errors import IllegalMove
from icetable.core.game import AnyGame, Played
from icetable.core.record import write_record
from icetable.core.resampling import past_of
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rng
from icetable.core.state import CompiledState, State
from icetable.core.text.messages import Message

Steps: TypeAlias = list[Move]

CHANCE_MARGIN, POINTS_MARGIN = 0.1, 2.0
MOST_CHOICES: Final = 3  # in a line
LOW_LEVELS, LOW_TRIES, TRIES = (1, 2), 10, 4
# A position is looked at only if one of these goes wrong in it, so that some puzzles are hard.
SIEVE_LEVELS: Final = (1, 1, 2, 2, 3, 4, 6)
MOST_SOLVED: Final = 0.5  # of the low levels' tries
COMMON_SHARE: Final = 0.35  # of the games, in which a common theme is taken
HARDEST, POINTS_A_LEVEL = 2_200, 200  # the rating of a puzzle that no level below hard solves
FORCED_WIN, BEST_MOVE = "forced-win", "best-move"
GENERAL_THEMES: Final = {FORCED_WIN: "A forced win", BEST_MOVE: "The best move"}


@dataclass(frozen=True)
class BestMoves(Generic[P]):
    own_themes: Mapping[str, str] = field(default_factory=dict)
    themes_of: Callable[[CompiledState[P], list[Played[P, int]]], list[str]] | None = None
    """From the position and its solution. With none, it is dull, and so no puzzle."""
    margin: float | None = None
    """As a chance of winning, or in a solo game's points."""
    common_theme: str = ""
    """One that would crowd out the others, and so is taken from only a few of the games."""

    @property
    def themes(self) -> Mapping[str, str]:
        return {**GENERAL_THEMES, **self.own_themes}

    def task(self, puzzle: Puzzle) -> Message:
        return Message("Find the win." if FORCED_WIN in puzzle.themes else "Find the best move.")

    def find(self, game: AnyGame, seed: int) -> Found | None:
        """At most one from a game, as its positions are much alike."""
        choices = list(choices_in(game, {}, seed))
        random, rng, strategy = Random(seed), new_rng(seed, "sieve"), strategy_for(game.name)
        random.shuffle(choices)
        level = random.choice(SIEVE_LEVELS)
        unwanted = "" if random.random() < COMMON_SHARE else self.common_theme
        for state in choices:
            margin = self.margin or (POINTS_MARGIN if state.players == 1 else CHANCE_MARGIN)
            is_missed = looks_wrong(state, strategy, strategy.choose(state, level, rng), margin)
            if is_missed and (found := self._puzzle_at(state, strategy, margin, unwanted)):
                return found
        return None

    def _puzzle_at(
        self, state: State, strategy: Strategy, margin: float, unwanted: str
    ) -> Found | None:
        if state.is_open or not (clear := clear_moves(state, strategy, margin)):
            return None
        firsts = [[move] for move in clear.right]
        themes = self._themes(state, firsts[0], clear)
        if themes in ([], [unwanted]) or is_obvious(state, strategy, firsts):
            return None
        if not is_confirmed(state, strategy, clear, margin):
            return None
        lines = lines_from(state, strategy, clear, margin, MOST_CHOICES)
        if len(lines) > MOST_LINES or not (themes := self._themes(state, lines[0], clear)):
            return None
        solved = sum(share_solved(state, strategy, lines, n, TRIES) for n in range(1, HARD))
        texts, record = [list(map(state.write, line)) for line in lines], write_record(state)
        puzzle = Puzzle(
            id=id_for(record),
            record=record,
            solution=texts[0],
            also_right=texts[1:],
            themes=themes,
            rating=round(HARDEST - POINTS_A_LEVEL * solved),
        )
        worth = round(clear.value, 3), round(clear.gap, 3), len(state.legal)
        return Found(puzzle, np.asarray(state.stored), worth)

    def _themes(self, start: State, line: Steps, clear: Clear) -> list[str]:
        win = [FORCED_WIN] * clear.is_win(start)
        if self.themes_of is None:
            return win or [BEST_MOVE]
        end = reduce(after, line, start)
        played = cast(list[Played[P, int]], past_of(end)[start.steps :])
        return win + self.themes_of(cast(CompiledState[P], start), played)

    def judge(self, puzzle: Puzzle, start: State, choices: Sequence[str]) -> Judged:
        state, lines, seat = start.copy(), puzzle.lines, start.to_move
        for choice in choices:
            if not lines[0]:
                raise IllegalMove("this puzzle is solved already")
            text = state.write(move := state.read_choice(choice))
            if not (lines := [line[1:] for line in lines if line[:1] == [text]]):
                return Judged("wrong", *what_goes_wrong(state, move))
            state.apply(move)
            while lines[0] and (state.to_move != seat or state.is_forced):
                state.play(reply := lines[0][0])
                lines = [line[1:] for line in lines if line[:1] == [reply]]
        if lines[0]:
            return Judged("right", state, Message("That is right. Go on."))
        return solved_at(state, start)

    def solved(self, puzzle: Puzzle, start: State) -> Judged:
        state = start.copy()
        for step in puzzle.solution:
            state.play(step)
        return solved_at(state, start)


def solved_at(end: State, start: State) -> Judged:
    margin = margin_of(start, end.rewound(start.steps + 1).last_move)
    return Judged("solved", shown(end), Message.joined(reasons_for(end, start.steps), margin))


def lines_from(
    state: State, strategy: Strategy, clear: Clear, margin: float, choices: int
) -> list[Steps]:
    """Each right move, and then the seat's next choices while they are clear and not obvious."""
    lines, seat = [], state.to_move
    for move in clear.right:
        later, between = after(state, move), list[Move]()
        while later.to_move not in (None, CHANCE) and (
            later.is_forced or (later.to_move != seat and clear.is_win(state))
        ):
            between.append(strategy.choose(later, HARD, new_rng(later.steps)))
            later.apply(between[-1])
        shows_secret = state.has_secrets and state.game.reveals(move)
        goes_on = choices > 1 and later.to_move == seat and not shows_secret
        found = clear_moves(later, strategy, margin) if goes_on else None
        if (
            found
            and not found.is_win(later)
            and is_obvious(later, strategy, [[m] for m in found.right])
        ):
            found = None
        if found and is_confirmed(later, strategy, found, margin):
            rest = lines_from(later, strategy, found, margin, choices - 1)
            lines += [[move, *between, *line] for line in rest]
        else:
            lines.append([move])
    return sorted(lines, key=len, reverse=not clear.is_win(state))


def is_obvious(state: State, strategy: Strategy, lines: list[Steps]) -> bool:
    shares = (share_solved(state, strategy, lines, level, LOW_TRIES) for level in LOW_LEVELS)
    return fmean(shares) > MOST_SOLVED


def share_solved(
    start: State, strategy: Strategy, lines: list[Steps], level: int, tries: int
) -> float:
    def solves(seed: int) -> bool:
        state, left, rng = start.copy(), lines, new_rng(seed, f"level {level} {start.steps}")
        while left and left[0]:
            is_own = state.to_move == start.to_move and not state.is_forced
            move = strategy.choose(state, level, rng) if is_own else left[0][0]
            left = [line[1:] for line in left if line[:1] == [move]]
            state.apply(move)
        return bool(left)

    return fmean(map(solves, range(tries)))
