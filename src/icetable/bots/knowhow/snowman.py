"""Snowman Meltdown."""

from icetable.bots.search import Search
from icetable.games.snowman.rules import RULES

KNOW_HOW = Search(RULES)
