"""What is stored of a table, and the way back from that."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from icetable.core.errors import Error, IllegalMove
from icetable.core.registry import load_game
from icetable.core.state import restore
from icetable.table.clock import Clock
from icetable.table.config import Config
from icetable.table.results import Result, SoloScore
from icetable.table.table import Table, Wait, last_event_of

UNDO: Final = "# undo to "  # and the steps that are left. As a comment, it is no game's step
TABLE_ID_BYTES: Final = 8  # an id is an invitation, so it must not be guessed


class RulesChanged(Error):
    """The game's rules are not those under which a table was played."""

    def __init__(self, result: Result | None) -> None:
        cause = "the game's rules have changed since this table was played"
        if result is None:
            super().__init__(f"{cause}, so it cannot go on")
        else:
            scores = ", ".join(map("{} {}".format, result.names, result.scores))
            super().__init__(f"{cause}. Its result stands: {result.ending} Scores: {scores}")
        self.result = result


@dataclass(frozen=True, kw_only=True)
class StoredTable:
    id: str
    series: str
    config: Config
    log: Sequence[str] = ()
    """A line for each step, and for each undo."""
    clock: Clock = Clock()  # noqa: RUF009 (it is frozen)
    wait: Wait = Wait()  # noqa: RUF009
    version: int = 0
    result: Result | None = None
    follows: str | None = None
    next_table: str | None = None

    @property
    def steps(self) -> list[str]:
        """Less those that were taken back."""
        steps: list[str] = []
        for line in self.log:
            if line.startswith(UNDO):
                del steps[int(line.removeprefix(UNDO)) :]
            else:
                steps.append(line)
        return steps


@dataclass(frozen=True, slots=True)
class Rows:
    """One change, to be stored wholly or not at all. What is None stays as it is."""

    table: str
    version: int
    """That they were made from."""
    forfeit_at: float | None
    """The Unix time at which a rated turn is lost. It is stored even if it is None."""
    log_line: tuple[int, str] | None = None
    config: Config | None = None
    is_reseated: bool = False
    """The config's `seating` has changed."""
    clock: Clock | None = None
    wait: Wait | None = None
    made_at: float = 0
    """With a wait, the Unix time."""
    result: Result | None = None
    solo_score: SoloScore | None = None
    new_table: StoredTable | None = None


def log_line(before: Table, after: Table) -> tuple[int, str] | None:
    if after.revision == before.revision:
        return None
    if after.state.steps < before.state.steps:
        return before.revision, f"{UNDO}{after.state.steps}"
    [(_, last)] = after.state.steps_since(before.state.steps)
    return before.revision, after.state.write(last.move)


def rebuild(stored: StoredTable) -> Table:
    """The table as it was stored, at the driver's time 0."""
    config, result = stored.config, stored.result
    if config.rules_version != load_game(config.game).version:
        raise RulesChanged(result)
    try:
        state = restore(config.game, config.options, stored.steps)
    except IllegalMove as error:
        if result:
            raise RulesChanged(result) from None
        raise Error(f"this game is damaged, or its rules have changed: {error}") from None
    ends_alike = state.to_move is None and result and state.scores == result.scores
    if result and not (ends_alike and state.winners == result.winners):
        raise RulesChanged(result)
    return Table(
        id=stored.id,
        series=stored.series,
        config=config,
        state=state,
        clock=stored.clock.in_turn(state.position().turn) if config.time_limits else stored.clock,
        version=stored.version,
        revision=len(stored.log),
        result=result,
        next_table=stored.next_table,
        wait=stored.wait,
        last_event=last_event_of(state),
    )
