"""Tournaments and balance reports. `docs/lab.md` is the manual, and `__all__` the public API."""

from collections.abc import Iterable, Mapping
from os import PathLike

from icetable.lab.planning import check_settings, plan_arena, plan_balance
from icetable.lab.report.conclusions import arena_result, balance_result
from icetable.lab.report.results import ArenaResult, BalanceResult
from icetable.lab.run.runner import Runner
from icetable.lab.statistics.arena import ArenaStatistics
from icetable.lab.statistics.balance import BalanceStatistics
from icetable.lab.statistics.estimates import Estimate

__all__ = ["ArenaResult", "BalanceResult", "Estimate", "arena", "balance"]


def arena(
    game: str,
    bots: Iterable[str],
    *,
    options: Mapping[str, object] | None = None,
    games: int = 200,
    seed: int = 0,
    move_seconds: float = 10,
    records: bool = False,
    out: str | PathLike[str] | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: bool = True,
) -> ArenaResult:
    """Play bots, named as for `new_bot`, against each other, from every seat."""
    job = plan_arena(game, bots, options or {}, check_settings(games, seed, move_seconds, records))
    runner = Runner(job, out, workers, cluster, progress)
    return runner.stored_result(ArenaResult) or runner.run(ArenaStatistics(job), arena_result)


def balance(
    game: str | list[str],
    *,
    bot: str = "medium",
    against: str | None = None,
    vary: Mapping[str, object] | None = None,
    options: Mapping[str, object] | None = None,
    depth: int = 0,
    games: int = 200,
    seed: int = 0,
    move_seconds: float = 10,
    records: bool = False,
    out: str | PathLike[str] | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: bool = True,
) -> BalanceResult:
    """Measure a game's fairness, length and luck, with `bot` in every seat.

    `vary={"players": [2, 3]}` sets variants side by side, and so does a list of games.
    """
    settings = check_settings(games, seed, move_seconds, records)
    job = plan_balance(game, bot, against, vary or {}, options or {}, settings, depth)
    runner = Runner(job, out, workers, cluster, progress)
    return runner.stored_result(BalanceResult) or runner.run(BalanceStatistics(job), balance_result)
