"""What the generic search needs to be a fair baseline in games where random play says little."""

from typing import cast

from benchmarks.strength.pruned_moves import blackice, icepack
from icetable.bots.search.mcts import Mcts
from icetable.compiled.position import Position

SEARCHES = cast(dict[str, Mcts[Position]], {"blackice": blackice.SEARCH, "icepack": icepack.SEARCH})
