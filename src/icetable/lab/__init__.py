"""Tournaments and balance reports. `docs/lab.md` is the manual, and `__all__` the public API."""

from collections.abc import Iterable, Mapping
from os import PathLike

from icetable.lab.estimates import Estimate
from icetable.lab.fairness import Fairness
from icetable.lab.planning import Terms, plan_arena, plan_balance
from icetable.lab.results import ArenaResult, BalanceResult
from icetable.lab.running import Venue, run
from icetable.lab.tournament import Tournament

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
    """Play bots, or agents named "module:factory", against each other, from every seat."""
    job = plan_arena(game, bots, options or {}, Terms(games, seed, move_seconds, records))
    return run(Tournament(job), Venue(workers, cluster, out, progress))


def balance(
    game: str,
    *,
    bot: str = "medium",
    against: str | None = None,
    vary: Mapping[str, object] | None = None,
    options: Mapping[str, object] | None = None,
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

    `vary={"players": [2, 3]}` sets variants side by side. The run's folder gets report.html.
    """
    terms = Terms(games, seed, move_seconds, records)
    job = plan_balance(game, bot, against, vary or {}, options or {}, terms)
    return run(Fairness(job), Venue(workers, cluster, out, progress))
