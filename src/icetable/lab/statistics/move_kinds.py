"""What was played in one variant: how often each kind of move, and by whom."""

from collections import defaultdict
from dataclasses import dataclass

from icetable.lab.game_result import GameResult
from icetable.lab.job import Variant
from icetable.lab.statistics.estimates import Estimate, Ratio


@dataclass(frozen=True)
class MoveKind:
    """The shares are of the decisions at which it stood beside another kind."""

    variant: str
    kind: str
    per_game: Estimate
    taken: Estimate | None
    by_winners: Estimate | None
    by_losers: Estimate | None


class KindRatios:
    def __init__(self, seeds: int) -> None:
        self.per_game = Ratio(seeds, is_share=False)
        self.taken, self.by_winners, self.by_losers = (Ratio(seeds, True) for _ in range(3))


class MoveKinds:
    def __init__(self, variant: Variant, seeds: int) -> None:
        game = variant.game
        self._name, self._games = variant.name, Ratio(seeds, is_share=False)
        self._ratios = defaultdict[str, KindRatios](lambda: KindRatios(seeds))
        self._never = game.notation.kinds() - set(game.interruptions)

    def add(self, trial: int, result: GameResult) -> None:
        self._games.add(trial, 0)
        for kind, seats in (result.kinds or {}).items():
            self._never.discard(kind)
            for seat, (made, offered, taken) in enumerate(seats):
                ratios = self._ratios[kind]
                ratios.per_game.add(trial, made, 0)
                ratios.taken.add(trial, taken, offered)
                if 0 < len(result.winners) < len(seats):
                    side = ratios.by_winners if seat in result.winners else ratios.by_losers
                    side.add(trial, taken, offered)

    def found(self) -> list[MoveKind]:
        """With those that never came up at all."""
        kinds = []
        for kind in sorted({*self._ratios, *self._never} if self._games.seeds else ()):
            own = self._ratios[kind]
            own.per_game.wholes, own.per_game.seeds = self._games.wholes, self._games.seeds
            shares = (
                r.estimate() if r.seeds else None
                for r in (own.taken, own.by_winners, own.by_losers)
            )
            kinds.append(MoveKind(self._name, kind, own.per_game.estimate(), *shares))
        return kinds
