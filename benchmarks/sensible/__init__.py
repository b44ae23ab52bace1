"""What the generic search needs to be a fair baseline in games where random play says little."""

from benchmarks.sensible import blackice, icepack
from icetable.bots.search import Search

SEARCHES: dict[str, Search] = {"blackice": blackice.SEARCH, "icepack": icepack.SEARCH}
