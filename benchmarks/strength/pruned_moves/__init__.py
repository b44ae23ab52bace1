"""What the generic search needs to be a fair baseline in games where random play says little."""

from benchmarks.strength.pruned_moves import blackice, icepack
from icetable.bots.search.mcts import Mcts

SEARCHES: dict[str, Mcts] = {"blackice": blackice.SEARCH, "icepack": icepack.SEARCH}
