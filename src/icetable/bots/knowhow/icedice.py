"""IceDice."""

from icetable.bots.search import Search
from icetable.games.icedice.rules import RULES

KNOW_HOW = Search(RULES)
