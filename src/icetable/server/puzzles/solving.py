"""Showing puzzles, judging tries, and bringing players' mistakes back to them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from icetable.analysis.puzzles.kind import Judge, Judged
from icetable.analysis.puzzles.mistakes import Mistakes, mistake_at
from icetable.analysis.puzzles.puzzle import Puzzle
from icetable.analysis.puzzles.registry import kind_for
from icetable.core.errors import Error, IllegalMove
from icetable.core.record import replay
from icetable.core.state import State
from icetable.server.puzzles.library import Library, title_of
from icetable.server.refusals import Forbidden, NotFound
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.storage import puzzles
from icetable.server.views.frames import as_sentence
from icetable.server.views.puzzle_view import (
    Answer,
    PuzzleView,
    Solving,
    TryView,
    last_frame,
    past_events,
    reader_for,
    seen_events,
    seen_frame,
)
from icetable.table.config import DAY_SECONDS
from icetable.table.results import steps_by
from icetable.table.rows import rebuild

COMES_BACK_SECONDS = 3 * DAY_SECONDS  # a mistake, after its review or a wrong try


class Offered(NamedTuple):
    game: str
    puzzle: Puzzle
    is_own_mistake: bool

    @property
    def judge(self) -> Judge:
        return Mistakes() if self.is_own_mistake else kind_for(self.game)


class Puzzles:
    def __init__(self, rooms: RoomRegistry, library: Library) -> None:
        self._rooms, self._services, self._store = rooms, rooms.services, rooms.services.store
        self.library, self._time = library, rooms.services.scheduler.unix_time

    def solving(self, player: str, game: str) -> Solving:
        rating, solved = self._store.read(puzzles.solver, player, game)
        return Solving(
            rating=round(rating.mean), is_provisional=rating.is_provisional, solved=solved
        )

    def next_for(self, player: str, game: str, theme: str) -> str:
        rating, read = self.solving(player, game)["rating"], self._store.read
        tried, changed = read(puzzles.tried, player), read(puzzles.changed_ratings)
        return self.library.next_for(game, theme, rating, tried, changed).id

    async def view(self, puzzle: str, player: str, visitor: str) -> PuzzleView:
        offered = self._offered(puzzle, player)

        def work() -> PuzzleView:
            reader = reader_for(start := replay(offered.puzzle.record))
            return PuzzleView(
                id=puzzle,
                game=offered.game,
                seat=start.position().to_move,
                names=list(reader.names),
                task=offered.judge.task(offered.puzzle).parts(reader),
                frame=seen_frame(start, reader),
                steps=start.steps,
                events=past_events(start, reader),
                is_own_mistake=offered.is_own_mistake,
                was_tried=self._store.read(puzzles.first_try, player, puzzle) is not None,
            )

        return await self._rooms.with_rules(offered.game, visitor, "puzzle", work)

    async def attempt(
        self, puzzle: str, moves: Sequence[str], player: str, visitor: str
    ) -> TryView:
        """A move that the rules refuse is no try."""
        offered = self._offered(puzzle, player)
        judge = partial(offered.judge.judge, offered.puzzle, choices=moves)
        return await self._counted(offered, judge, player, visitor, is_own_work=True)

    async def give_up(self, puzzle: str, player: str, visitor: str) -> TryView:
        offered = self._offered(puzzle, player)
        solve = partial(offered.judge.solved, offered.puzzle)
        return await self._counted(offered, solve, player, visitor, is_own_work=False)

    async def keep_mistakes(self, table: str, steps: list[int], player: str, visitor: str) -> int:
        """Of those that a review found, the ones that were the player's own and are clear."""
        config = self._rooms.outline(table).config
        if (seat := config.own_seat(player)) is None:
            raise Forbidden("only a game's own players can keep their mistakes from it")

        def work() -> list[Puzzle]:
            stored = self._store.load(table)
            if not (stored and stored.result):
                raise Error("a game's mistakes wait for its end")
            state = rebuild(stored).state
            own = {n for n in steps_by(state, seat) if config.seats[seat].stint_at(n) is None}
            return list(filter(None, (mistake_at(state, n, player) for n in own & set(steps))))

        await self._rooms.compiler.ready(config.game)
        found = await self._services.run_for(visitor, ("mistakes", config.game), work)
        due_at = self._time() + COMES_BACK_SECONDS
        await self._services.write(puzzles.add_mistakes, player, config.game, found, due_at)
        return len(found)

    def _offered(self, puzzle: str, player: str) -> Offered:
        if found := self.library.find(puzzle):
            return Offered(*found, is_own_mistake=False)
        if found := self._store.read(puzzles.mistake, player, puzzle):
            return Offered(*found, is_own_mistake=True)
        raise NotFound("puzzle")

    async def _counted(
        self,
        offered: Offered,
        judge: Callable[[State], Judged],
        player: str,
        visitor: str,
        is_own_work: bool,
    ) -> TryView:
        """The try is stored before its verdict leaves the server."""
        game, puzzle, is_own_mistake = offered
        await self._rooms.compiler.ready(game)
        view = await self._services.run_for(
            visitor, ("try", game), partial(try_view, offered, judge)
        )
        if view["verdict"] == "right":
            return view
        is_solved, now = view["verdict"] == "solved" and is_own_work, self._time()
        if is_own_mistake:
            due_at = None if is_solved else now + COMES_BACK_SECONDS
            await self._services.write(puzzles.reschedule, puzzle.id, now, due_at)
            return view
        await self._services.write(puzzles.count_try, player, game, puzzle, is_solved)
        first = self._store.read(puzzles.first_try, player, puzzle.id)
        if view["answer"]:
            view["answer"]["rating"] = round(self._store.read(puzzles.rating_of, puzzle).mean)
        return {**view, "solving": self.solving(player, game), "change": first and first.change}


def try_view(offered: Offered, judge: Callable[[State], Judged]) -> TryView:
    reader = reader_for(start := replay(offered.puzzle.record))
    try:
        verdict, state, words = judge(start)
    except IllegalMove as refusal:
        raise IllegalMove(as_sentence(refusal.message, reader)) from None
    move = offered.puzzle.solution[0]
    answer = Answer(
        move=move,
        frame=seen_frame(start, reader, move),
        themes=[title_of(offered.game, theme) for theme in offered.puzzle.themes],
        rating=None,
    )
    return TryView(
        verdict=verdict,
        words=words.parts(reader),
        events=seen_events(state, reader, start.steps),
        frames=[
            *(seen_frame(state.rewound(n), reader) for n in range(start.steps, state.steps)),
            (seen_frame if verdict == "right" else last_frame)(state, reader),
        ],
        answer=answer if verdict == "solved" else None,
        solving=None,
        change=None,
    )
